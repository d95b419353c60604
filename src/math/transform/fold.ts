import { Rational } from "../numbers/rational.js";
import { add, divide, multiply, negate, number, ONE, power, ZERO } from "../syntax/build.js";
import type { Term } from "../syntax/tree.js";

/** Builders that do the rational arithmetic at once, to keep generated terms small. */

const MAX_FOLDED_BITS = 2 ** 14;

/** The value of a term that is plain arithmetic on modest rationals. */
export function rationalValue(term: Term): Rational | undefined {
  if (term.kind === "number") return term.value;
  if (term.kind === "negate") return rationalValue(term.args[0])?.negate();
  if (term.kind !== "add" && term.kind !== "multiply" && term.kind !== "divide" && term.kind !== "power")
    return undefined;
  let result: Rational | undefined;
  for (const arg of term.args) {
    const value = rationalValue(arg);
    if (!value) return undefined;
    result = result ? applied(term.kind, result, value) : value;
    if (!result) return undefined;
  }
  return result;
}

function applied(kind: "add" | "multiply" | "divide" | "power", a: Rational, b: Rational): Rational | undefined {
  if (a.bits + b.bits > MAX_FOLDED_BITS) return undefined;
  if (kind === "add") return a.add(b);
  if (kind === "multiply") return a.multiply(b);
  if (kind === "divide") return b.isZero ? undefined : a.divide(b);
  const isModest = b.isInteger && a.bits * Math.abs(b.toNumber()) <= MAX_FOLDED_BITS;
  return isModest && (!a.isZero || b.sign > 0) ? a.power(b.numerator) : undefined;
}

export function folded(term: Term): Term {
  const value = rationalValue(term);
  return value ? number(value) : term;
}

export const isNumber = (term: Term, value: number): boolean =>
  term.kind === "number" && term.value.equals(Rational.of(value));

export const sumOf = (terms: readonly Term[]): Term => folded(add(terms.filter((term) => !isNumber(term, 0))));

/** A zero factor is kept beside a term that might be undefined. */
export const productOf = (terms: readonly Term[]): Term => folded(multiply(terms.filter((term) => !isNumber(term, 1))));

export const negativeOf = (term: Term): Term => (term.kind === "negate" ? term.args[0] : folded(negate(term)));
export const differenceOf = (a: Term, b: Term): Term => sumOf([a, negativeOf(b)]);
export const quotientOf = (top: Term, bottom: Term): Term => (isNumber(bottom, 1) ? top : folded(divide(top, bottom)));

export function powerOf(base: Term, exponent: Term): Term {
  if (isNumber(exponent, 0)) return ONE;
  if (isNumber(exponent, 1)) return base;
  return folded(power(base, exponent));
}

/** For a factor that is known to be defined wherever it matters, so that a zero may swallow it. */
export const scaled = (factor: Term, by: Term): Term => (isNumber(by, 0) ? ZERO : productOf([factor, by]));
