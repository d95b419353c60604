import type { Fuel } from "../../math/fuel.js";
import { Rational } from "../../math/numbers/rational.js";
import { call, divide, multiply, number, ONE, ZERO } from "../../math/syntax/build.js";
import type { Term } from "../../math/syntax/tree.js";
import { mentions, shapeOf } from "../../math/syntax/walk.js";
import { powerOf, productOf, quotientOf, rationalValue } from "../../math/transform/fold.js";

export interface Factor {
  readonly base: Term;
  readonly exponent: Rational;
}

/** A term as a constant times powers of distinct bases, each of which mentions the variable. */
export interface Product {
  readonly constant: Term;
  readonly factors: readonly Factor[];
}

const MAX_EXPANDED_POWER = 8n;
const MINUS_ONE = Rational.ONE.negate();

export function asProduct(term: Term, name: string): Product {
  const found = new Map<string, Factor>();
  for (const { base, exponent } of factorsOf(term, Rational.ONE, name)) {
    const shape = shapeOf(base);
    found.set(shape, { base, exponent: exponent.add(found.get(shape)?.exponent ?? Rational.ZERO) });
  }
  const factors = [...found.values()].filter(({ exponent }) => !exponent.isZero);
  return {
    constant: multiplied(factors.filter(({ base }) => !mentions(base, name))),
    factors: factors.filter(({ base }) => mentions(base, name)),
  };
}

export function multiplied(factors: readonly Factor[]): Term {
  const side = (sign: number) =>
    productOf(
      factors
        .filter(({ exponent }) => exponent.sign === sign)
        .map(({ base, exponent }) =>
          exponent.abs().equals(Rational.HALF) ? call("sqrt", base) : powerOf(base, number(exponent.abs())),
        ),
    );
  return quotientOf(side(1), side(-1));
}

/** Multiplies out the sums above the fraction bar. */
export function asSumOfProducts(term: Term, name: string, fuel: Fuel): Product[] {
  fuel.spend(40);
  const product = asProduct(term, name);
  const { constant, factors } = product;
  const sum = factors.find(
    ({ base, exponent }) =>
      base.kind === "add" && exponent.isInteger && exponent.sign > 0 && exponent.numerator <= MAX_EXPANDED_POWER,
  );
  if (sum?.base.kind !== "add") return [product];
  const rest = multiplied(
    factors.map((factor) => (factor === sum ? { ...sum, exponent: sum.exponent.add(MINUS_ONE) } : factor)),
  );
  return sum.base.args.flatMap((summand) => asSumOfProducts(multiply([constant, rest, summand]), name, fuel));
}

function factorsOf(term: Term, exponent: Rational, name: string): Factor[] {
  const whole = [{ base: term, exponent }];
  if (!mentions(term, name) || !("args" in term)) return whole;
  const within = (part: Term, times = Rational.ONE) => factorsOf(part, exponent.multiply(times), name);
  // A root of a product need not be the product of the roots.
  if (!exponent.isInteger && term.kind !== "call") return whole;
  const [first = ZERO, second = ONE] = term.args;
  switch (term.kind) {
    case "negate":
      return [...within(number(-1)), ...within(first)];
    case "multiply":
      return term.args.flatMap((arg) => within(arg));
    case "divide":
      return [...within(first), ...within(second, MINUS_ONE)];
    case "power":
    case "call": {
      const times = term.kind === "power" ? rationalValue(second) : exponentOfRoot(term.name, second);
      return times ? within(first, times) : whole;
    }
    default:
      return whole;
  }
}

function exponentOfRoot(name: string, degree: Term): Rational | undefined {
  if (name === "sqrt") return Rational.HALF;
  return name === "root" ? rationalValue(divide(ONE, degree)) : undefined;
}
