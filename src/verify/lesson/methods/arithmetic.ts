import { exactRoot, gcd, lcm, risingProduct } from "../../../math/numbers/integer.js";
import { Rational } from "../../../math/numbers/rational.js";
import { add, divide, multiply, negate, number, ONE, power } from "../../../math/syntax/build.js";
import type { Term, TermOf } from "../../../math/syntax/tree.js";
import { contains, rewrite } from "../../../math/syntax/walk.js";
import { rationalValue } from "../../../math/transform/fold.js";
import { withPart } from "../edit.js";
import { inline } from "../markup.js";
import { equal, looksLike, type Method, type Move, onTheOtherSide, type Run } from "../step.js";

const MOST_MOVES = 16;
const MOST_BITS = 200;
const MOST_PLACES = 12;

/** A value, as a decimal if it is exactly one. */
export function decimal(value: Rational): Term {
  for (let places = 1; places <= MOST_PLACES && !value.isInteger; places++) {
    if (10n ** BigInt(places) % value.denominator === 0n) return { kind: "number", value, place: -places };
  }
  return number(value);
}

const isFraction = (term: Term): boolean => term.kind === "number" && !term.value.isInteger && term.place === undefined;
const over = (top: bigint, bottom: bigint): Term =>
  top < 0n ? negate(over(-top, bottom)) : divide(number(top), number(bottom));

/** A minus sign before a number, and a fraction in lowest terms, are ways to write a number and not work to do. */
const settled = (term: Term, inDecimals: boolean): Term =>
  rewrite(term, (part) => {
    const [first, second] = "args" in part ? part.args : [];
    if (first?.kind !== "number") return { ...part };
    if (part.kind === "negate" && first.value.sign > 0) return { ...first, value: first.value.negate() };
    if (part.kind !== "divide" || second?.kind !== "number" || inDecimals) return part;
    const [top, bottom] = [first.value, second.value];
    const isLowest = top.isInteger && bottom.isInteger && gcd(top.numerator, bottom.numerator) === 1n;
    return isLowest && bottom.numerator > 1n ? number(top.divide(bottom)) : part;
  });

const RANKS: Partial<Record<Term["kind"], number>> = { call: 3, power: 3, multiply: 2, divide: 2, negate: 1, add: 0 };

interface Turn {
  readonly part: Term;
  readonly brackets: number;
}

/** Every operation whose operands are numbers by now, from left to right. */
function turnsIn(part: Term, brackets = 0): Turn[] {
  if (!("args" in part)) return [];
  if (part.args.every((arg) => arg.kind === "number")) return [{ part, brackets }];
  const groups = (arg: Term) => arg.kind === "add" || part.kind === "power" || part.kind === "call";
  return part.args.flatMap((arg) => turnsIn(arg, brackets + Number(groups(arg))));
}

interface Operation {
  readonly says: string;
  readonly value: Rational | undefined;
  /** What stands between the operation and its value. */
  readonly between?: readonly Term[];
}

function addition(a: TermOf<"number">, b: TermOf<"number">): Operation {
  const value = a.value.add(b.value);
  const verb = b.value.sign < 0 ? "subtract" : "add";
  if (!isFraction(a) && !isFraction(b)) {
    const size = inline({ ...b, value: b.value.abs() });
    return { value, says: `${verb} ${size} ${verb === "add" ? "to" : "from"} ${inline(a)}` };
  }
  const bottom = lcm(a.value.denominator, b.value.denominator);
  const tops = [a, b].map((each) => each.value.multiply(Rational.of(bottom)).numerator);
  const total = value.multiply(Rational.of(bottom)).numerator;
  const how =
    a.value.denominator === b.value.denominator
      ? `the denominators agree, so ${verb} the numerators`
      : `write both over the least common denominator, ${inline(bottom)}, and ${verb} the numerators`;
  return {
    value,
    says: value.denominator === bottom ? how : `${how}. Then cancel the common factor ${inline(gcd(total, bottom))}`,
    between: [add(tops.map((top) => over(top, bottom))), over(total, bottom)],
  };
}

function multiplication(a: TermOf<"number">, b: TermOf<"number">): Operation {
  const value = a.value.multiply(b.value);
  if (!isFraction(a) && !isFraction(b)) return { value, says: `multiply ${inline(a)} by ${inline(b)}` };
  const [top, bottom] = [a.value.numerator * b.value.numerator, a.value.denominator * b.value.denominator];
  const cancels = value.denominator === bottom ? "" : `. Then cancel the common factor ${inline(gcd(top, bottom))}`;
  const how =
    a.value.isInteger || b.value.isInteger
      ? "the numerator by the whole number"
      : "the numerators, and the denominators";
  return { value, says: `multiply ${how}${cancels}`, between: [over(top, bottom)] };
}

function division(a: TermOf<"number">, b: TermOf<"number">, inDecimals: boolean): Operation | undefined {
  if (b.value.isZero) return undefined;
  const value = a.value.divide(b.value);
  if (isFraction(a) || isFraction(b)) {
    const reciprocal = number(b.value.invert());
    const says = `to divide by ${inline(b)}, multiply by its reciprocal, ${inline(reciprocal)}`;
    return { value, says, between: [multiply([a, reciprocal])] };
  }
  const common = gcd(a.value.numerator, b.value.numerator);
  if (value.isInteger || inDecimals || common === 1n) return { value, says: `divide ${inline(a)} by ${inline(b)}` };
  const parts = [a, b].map((each) => multiply([number(each.value.numerator / common), number(common)]));
  const says = `divide the top and the bottom of ${inline(divide(a, b))} by their common factor ${inline(common)}`;
  return { value, says, between: [divide(parts[0] ?? a, parts[1] ?? b)] };
}

function raising(base: TermOf<"number">, exponent: TermOf<"number">): Operation {
  const whole = power(base, exponent);
  const count = exponent.value.toNumber();
  const value = rationalValue(whole);
  if (count < 0) {
    const between = [divide(ONE, power(base, number(exponent.value.abs())))];
    return { value, says: `work out ${inline(whole)}, where the negative exponent means a reciprocal`, between };
  }
  const between = value && count >= 2 && count <= 5 ? [multiply(new Array(count).fill(base))] : [];
  return { value, says: `work out the power ${inline(whole)}`, between };
}

function application(part: TermOf<"call">, { value }: TermOf<"number">): Operation | undefined {
  if (part.name === "abs") return { value: value.abs(), says: `take the distance of ${inline(value)} from zero` };
  if (value.sign < 0) return undefined;
  if (part.name === "factorial" && value.isInteger && value.numerator <= 20n) {
    const says = `work out ${inline(part)}, the product of the whole numbers from one to ${inline(value)}`;
    return { value: Rational.of(risingProduct(1n, value.numerator)), says };
  }
  const [top, bottom] = [exactRoot(value.numerator, 2n), exactRoot(value.denominator, 2n)];
  if (part.name !== "sqrt" || top === undefined || bottom === undefined) return undefined;
  const root = Rational.of(top, bottom);
  return { value: root, says: `take the square root: ${inline(value)} is the square of ${inline(root)}` };
}

function operationOf(part: Term, inDecimals: boolean): Operation | undefined {
  const [a, b] = "args" in part ? part.args : [];
  if (a?.kind !== "number") return undefined;
  if (part.kind === "call") return application(part, a);
  if (part.kind === "negate")
    return { value: a.value.negate(), says: `a minus sign before ${inline(a)} changes its sign` };
  if (b?.kind !== "number") return undefined;
  if (part.kind === "add") return addition(a, b);
  if (part.kind === "multiply") return multiplication(a, b);
  if (part.kind === "divide") return division(a, b, inDecimals);
  return part.kind === "power" ? raising(a, b) : undefined;
}

/** Why this operation goes before the others that are waiting. */
function precedenceOf({ part, brackets }: Turn, whole: Term): string {
  if (part === whole) return "args" in part && part.args.length > 2 ? "Work from left to right: " : "";
  if (brackets > 0) return "What is grouped together comes first: ";
  if (part.kind === "power") return "Powers come before the other operations: ";
  if (whole.kind !== "add" || RANKS[part.kind] !== 2) return "";
  return "Multiplication and division come before addition and subtraction: ";
}

const sentence = (text: string) => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;

/** Works a term out one operation at a time. Nothing if it is not plain arithmetic, or too long to follow. */
function calculation(
  from: Term,
): (Run & { readonly hasFractions: boolean; readonly between: readonly Term[] }) | undefined {
  const inDecimals = contains(from, (node) => node.kind === "number" && node.place !== undefined);
  const rewritings: Move<Term>[] = [];
  let line = settled(from, inDecimals);
  let hasFractions = false;
  let last: readonly Term[] = [];
  while (line.kind !== "number") {
    const rank = ({ part, brackets }: Turn) => 4 * brackets + (RANKS[part.kind] ?? 0);
    const [turn] = turnsIn(line).sort((a, b) => rank(b) - rank(a));
    const operation = turn && operationOf(turn.part, inDecimals);
    if (!turn || !operation?.value || operation.value.bits > MOST_BITS || rewritings.length >= MOST_MOVES)
      return undefined;
    const { part } = turn;
    const result = inDecimals ? decimal(operation.value) : number(operation.value);
    const isList = part.kind === "add" || part.kind === "multiply";
    const [done, left] = isList ? [{ ...part, args: part.args.slice(0, 2) }, part.args.slice(2)] : [part, []];
    const says = sentence(precedenceOf(turn, line) + operation.says);
    const usesFractions = isFraction(result) || contains(done, (node) => node.kind === "number" && isFraction(node));
    last = operation.between ?? [];
    hasFractions ||= usesFractions;
    line = settled(
      withPart(line, part, isList && left.length > 0 ? { ...part, args: [result, ...left] } : result),
      inDecimals,
    );
    const aside = last.length > 0 ? { says: "In detail:", shows: [equal(done, ...last, result)] } : undefined;
    rewritings.push({ says, to: line, aside, isRoutine: !usesFractions });
  }
  return { from, rewritings, hasFractions, between: last };
}

/** A relation between numbers: each side is worked out, and then they are compared. */
export const arithmetic: Method = ({ conclusion, variables, isTrue }) => {
  if (conclusion.kind !== "compare" || variables.length > 0) return undefined;
  const runs = conclusion.args.flatMap((side) => calculation(side) ?? []);
  if (runs.length < conclusion.args.length) return undefined;
  const topic = runs.some((run) => run.hasFractions) ? "fractions" : "arithmetic";
  const worked = runs.filter(({ rewritings }) => rewritings.length > 0);
  const parts = worked.map((each, at) => {
    const run = at === 0 ? each : onTheOtherSide(each);
    const [only, other] = run.rewritings;
    return only && !other ? { says: only.says, shows: [equal(run.from, ...each.between, only.to)] } : run;
  });
  const values = runs.flatMap(({ from }) => rationalValue(from) ?? []);
  if (!isTrue || conclusion.relations.every((relation) => relation === "=") || values.length < runs.length) {
    return { topic, parts };
  }
  const bottom = values.reduce((least, { denominator }) => lcm(least, denominator), 1n);
  const isShared = topic === "fractions" || conclusion.args.some((side) => side.kind === "divide");
  if (!isShared || bottom === 1n || conclusion.relations.includes("≈")) {
    const args = runs.map((run) => run.rewritings.at(-1)?.to ?? run.from);
    return { topic, parts: [...parts, { says: "Compare the values.", shows: [{ ...conclusion, args }] }] };
  }
  const args = values.map((value) => over(value.multiply(Rational.of(bottom)).numerator, bottom));
  const says = `Write the values over the common denominator ${inline(bottom)}, and compare the numerators.`;
  const scaled = args.flatMap((arg, at) => {
    const value = number(values[at] ?? 0);
    return looksLike(value, arg) ? [] : [equal(value, arg)];
  });
  return { topic: "fractions", parts: [...parts, { says, shows: [...scaled, { ...conclusion, args }] }] };
};
