import { lcm } from "../../../math/numbers/integer.js";
import { Rational } from "../../../math/numbers/rational.js";
import { toText } from "../../../math/print/text.js";
import { add, call, divide, multiply, negate, number, power } from "../../../math/syntax/build.js";
import type { Term } from "../../../math/syntax/tree.js";
import { freeVariables } from "../../../math/syntax/walk.js";
import { isImaginaryUnit, type Power, powerOn, type Sum, type Summand, scaledSum } from "./sum.js";

/** A sum as people write it: by falling degree, with roots as roots and each summand as one fraction. */
export function written(sum: Sum): Term {
  const isSurd = sum.every(({ powers }) => powers.every(({ base, symbol }) => base.kind === "number" && !symbol));
  const denominator = sum.reduce((all, { coefficient }) => lcm(all, coefficient.denominator), 1n);
  if (isSurd && sum.length > 1 && denominator > 1n && sum.every(({ coefficient }) => !coefficient.isInteger)) {
    return divide(written(scaledSum(sum, Rational.of(denominator))), number(denominator));
  }
  const ordered = inOrder(sum);
  const [first, second, third] = ordered;
  const startsWithMinus = first?.coefficient.sign === -1 && second?.coefficient.sign === 1 && !third;
  const isReversed = startsWithMinus && !second.powers.some(isImaginaryUnit);
  return add((isReversed ? ordered.reverse() : ordered).map(writtenProduct));
}

export function inOrder(sum: Sum): Summand[] {
  const ranked = sum.map((summand) => ({ summand, rank: rankOf(summand) }));
  return ranked.sort((a, b) => b.rank - a.rank || byPowers(a.summand, b.summand)).map(({ summand }) => summand);
}

/** The degree, with real constants after every variable and imaginary ones last. */
export function rankOf({ powers }: Summand): number {
  const open = powers.filter(({ base, symbol }) => freeVariables(symbol ? power(base, symbol) : base).size > 0);
  if (open.length === 0) return powers.some(isImaginaryUnit) ? -0.02 : -0.01;
  const degreeOf = ({ base, exponent, symbol, inner }: Power) =>
    exponent.toNumber() * (inner ? Math.max(...inner.map(rankOf)) : base.kind === "variable" && !symbol ? 1 : 0.001);
  return open.reduce((degree, each) => degree + degreeOf(each), 0);
}

function byPowers({ powers: mine }: Summand, { powers: theirs }: Summand): number {
  for (const [at, a] of mine.entries()) {
    const b = theirs[at];
    const order = !b ? 1 : a.key === b.key ? b.exponent.compare(a.exponent) : a.key < b.key ? -1 : 1;
    if (order !== 0) return order;
  }
  return mine.length - theirs.length;
}

export function writtenProduct({ coefficient, powers }: Summand): Term {
  const [top, bottom]: [Term[], Term[]] = [[], []];
  for (const alike of grouped(powers)) {
    const [{ base, exponent }] = alike;
    if (alike.some(({ symbol }) => symbol)) top.push(power(base, written(alike.flatMap(exponentOf))));
    else (exponent.sign > 0 ? top : bottom).push(raised(productOfBases(alike), exponent.abs()));
  }
  const { numerator, denominator } = coefficient.abs();
  if (numerator !== 1n) top.unshift(number(numerator));
  if (denominator !== 1n) bottom.unshift(number(denominator));
  const size = bottom.length > 0 ? divide(multiply(top), multiply(bottom)) : multiply(top);
  return coefficient.sign < 0 ? negate(size) : size;
}

/** Powers that are written as one: those of one base, and like roots of numbers. */
function grouped(powers: readonly Power[]): [Power, ...Power[]][] {
  const groups = new Map<string, [Power, ...Power[]]>();
  for (const each of powers) {
    const key = each.base.kind === "number" && !each.symbol ? `root ${each.exponent}` : toText(each.base);
    groups.set(key, [each, ...(groups.get(key) ?? [])]);
  }
  return [...groups.values()];
}

function exponentOf({ exponent, symbol }: Power): Sum {
  return [{ coefficient: exponent, powers: symbol ? powersIn(symbol) : [] }];
}

function powersIn(product: Term): Power[] {
  if (product.kind === "multiply") return product.args.flatMap(powersIn);
  if (product.kind !== "divide") return product.kind === "number" ? [] : [powerOn(product)];
  const below = powersIn(product.args[1]).map((each) => ({ ...each, exponent: each.exponent.negate() }));
  return [...powersIn(product.args[0]), ...below];
}

function productOfBases([first, ...rest]: readonly [Power, ...Power[]]): Term {
  const times = (all: Term, { base }: Power) =>
    all.kind === "number" && base.kind === "number" ? number(all.value.multiply(base.value)) : all;
  return rest.reduce(times, first.base);
}

function raised(base: Term, exponent: Rational): Term {
  if (exponent.isOne) return base;
  return exponent.equals(Rational.HALF) ? call("sqrt", base) : power(base, number(exponent));
}
