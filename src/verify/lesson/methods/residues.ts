import { residue } from "../../../math/numbers/integer.js";
import {
  add,
  and,
  implies,
  multiply,
  number,
  ONE,
  power,
  predicate,
  subtract,
  TWO,
  variable,
} from "../../../math/syntax/build.js";
import type { Statement, Term } from "../../../math/syntax/tree.js";
import { descendants, replace } from "../../../math/syntax/walk.js";
import { isNumber, rationalValue } from "../../../math/transform/fold.js";
import { inline } from "../markup.js";
import { equal, type Method } from "../step.js";
import { firstCaseIn } from "./induction.js";

const LONGEST_PERIOD = 30;

/** The claim as "this term leaves that remainder". */
function divisionIn(statement: Statement): { term: Term; divisor: Term; remainder: Term } | undefined {
  if (statement.kind !== "predicate") return undefined;
  const [first, second, third] = statement.args;
  if (!first) return undefined;
  if (statement.name === "even") return { term: first, divisor: TWO, remainder: number(0) };
  if (statement.name === "odd") return { term: first, divisor: TWO, remainder: ONE };
  if (statement.name === "divides" && second) return { term: second, divisor: first, remainder: number(0) };
  if (statement.name !== "congruent" || !second || !third) return undefined;
  if (second.kind === "number") return { term: first, divisor: third, remainder: second };
  return { term: subtract(first, second), divisor: third, remainder: number(0) };
}

/** Division with remainder, written out. */
export function dividedOut(value: bigint, divisor: bigint): Term {
  const left = residue(value, divisor);
  const whole = multiply([number(divisor), number((value - left) / divisor)]);
  return left === 0n ? whole : add([whole, number(left)]);
}

/** Divisibility for every integer: the remainders repeat, so one period of cases covers all. */
export const residues: Method = async ({ conclusion, variables, hypotheses, isTrue }, checker) => {
  const [name, other] = variables;
  const division = divisionIn(conclusion);
  const divisor = division && rationalValue(division.divisor);
  if (!division || !divisor?.isInteger || divisor.sign <= 0 || other) return undefined;
  const { term, remainder } = division;
  if (!name) {
    const value = rationalValue(term);
    const says = `Divide by ${inline(divisor)}, and look at the remainder.`;
    return value?.isInteger
      ? {
          topic: "primes",
          parts: [{ says, shows: [equal(term, number(value), dividedOut(value.numerator, divisor.numerator))] }],
        }
      : undefined;
  }
  const n = variable(name);
  const parity = hypotheses.find(
    (each) => each.kind === "predicate" && /^(even|odd)$/.test(each.name) && each.args[0]?.kind === "variable",
  );
  const start = firstCaseIn(hypotheses, name);
  if (!isTrue || hypotheses.length > Number(parity !== undefined) + Number(start !== undefined)) return undefined;

  const at = (value: bigint) => replace(term, name, number(value));

  const period = periodOf(term, name, divisor.numerator, start ?? 0n, parity ? 2 : 1);
  if (!period) return undefined;
  const later = replace(term, name, add([n, number(period)]));
  const repeats = predicate("divides", division.divisor, subtract(later, term));
  const repetition: Statement = {
    kind: "forall",
    variable: name,
    domain: "integer",
    parts: [hypotheses.length > 0 ? implies(and(hypotheses), repeats) : repeats],
  };
  const cases: Statement[] = [];
  const tried: string[] = [];
  for (let value = start ?? 0n; value < (start ?? 0n) + BigInt(period); value++) {
    const result = rationalValue(at(value));
    if (!result?.isInteger) return undefined;
    if (parity && !(await checker.holds(replace(parity, name, number(value))))) continue;
    cases.push(equal(at(value), number(result), dividedOut(result.numerator, divisor.numerator)));
    tried.push(inline(value));
  }
  const outcome = isNumber(remainder, 0)
    ? `is a multiple of ${inline(divisor)}`
    : `leaves the same remainder as ${inline(remainder)}`;
  const parts = [
    {
      says: `The remainder of a sum or a product depends only on the remainders of its parts. On division by ${inline(divisor)}, those of the parts of ${inline(term)} repeat when ${inline(n)} grows by ${inline(period)}, so the remainder of the whole does too.`,
      shows: [...cyclesIn(term, period, divisor.numerator), repetition],
    },
    {
      says: `So one period covers every case. Put ${tried.join(", ")} for ${inline(n)}: ${tried.length > 1 ? "each" : "the"} result ${outcome}.`,
      shows: cases,
    },
  ];
  return { topic: "residues", parts };
};

/** Why a power with the letter as its exponent repeats: its base, raised to the period, leaves the remainder 1. */
function cyclesIn(term: Term, period: number, divisor: bigint): Statement[] {
  return descendants(term).flatMap((node) => {
    const base = node.kind === "power" && node.args[1].kind === "variable" ? rationalValue(node.args[0]) : undefined;
    if (!base?.isInteger) return [];
    const cycle = period === 1 ? number(base) : power(number(base), number(period));
    return [equal(cycle, dividedOut(base.numerator ** BigInt(period), divisor))];
  });
}

/**
 * The least multiple of `stride` after which the letter, and each power with it in the exponent, seem to repeat.
 * The whole term would not do: one that is always a multiple repeats with period 1, which explains nothing.
 */
function periodOf(term: Term, name: string, divisor: bigint, start: bigint, stride: number): number | undefined {
  const partsOf = (part: Term): Term[] => {
    if (part.kind === "add" || part.kind === "multiply" || part.kind === "negate") return part.args.flatMap(partsOf);
    return part.kind === "power" && part.args[1].kind === "number" ? partsOf(part.args[0]) : [part];
  };
  const remainderOf = (part: Term, at: number) => {
    const value = rationalValue(replace(part, name, number(start + BigInt(at))));
    return value?.isInteger ? residue(value.numerator, divisor) : Number.NaN;
  };
  for (let period = stride; period <= LONGEST_PERIOD; period += stride) {
    const repeats = (part: Term) =>
      [0, 1, 2, 3].every((at) => remainderOf(part, at) === remainderOf(part, at + period));
    if (partsOf(term).every(repeats)) return period;
  }
  return undefined;
}
