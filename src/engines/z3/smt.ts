import { unsupported } from "../../math/halt.js";
import type { Rational } from "../../math/numbers/rational.js";

/** An expression of SMT-LIB. */
export type Smt = string;
export type Sort = "Int" | "Real" | "Bool";

const MAX_LENGTH = 2 ** 18;

export function apply(operator: string, ...operands: readonly Smt[]): Smt {
  if (operands.reduce((length, operand) => length + operand.length, 0) > MAX_LENGTH) {
    throw unsupported("the claim is too large for a solver");
  }
  return `(${operator} ${operands.join(" ")})`;
}

function connective(operator: string, neutral: Smt, decisive: Smt) {
  return (...parts: readonly Smt[]): Smt => {
    const kept = [...new Set(parts)].filter((part) => part !== neutral);
    if (kept.includes(decisive)) return decisive;
    return kept.length > 1 ? apply(operator, ...kept) : (kept[0] ?? neutral);
  };
}

export const all = connective("and", "true", "false");
export const any = connective("or", "false", "true");

export function not(formula: Smt): Smt {
  if (formula === "true" || formula === "false") return formula === "true" ? "false" : "true";
  return formula.startsWith("(not ") ? formula.slice("(not ".length, -1) : apply("not", formula);
}

export const when = (premise: Smt, ...consequences: readonly Smt[]): Smt => apply("=>", premise, all(...consequences));
export const choose = (test: Smt, yes: Smt, no: Smt): Smt => (test === "true" ? yes : apply("ite", test, yes, no));
export const equal = (left: Smt, right: Smt): Smt => apply("=", left, right);

export const integer = (value: bigint): Smt => (value < 0n ? `(- ${-value})` : `${value}`);

export function real({ numerator, denominator }: Rational): Smt {
  const top = numerator < 0n ? `(- ${-numerator}.0)` : `${numerator}.0`;
  return denominator === 1n ? top : `(/ ${top} ${denominator}.0)`;
}

/** A product spelled out, since Z3's own `^` has other conventions at 0 and can ignore its time limit. */
export const repeated = (base: Smt, times: number): Smt =>
  times === 1 ? base : apply("*", ...new Array<Smt>(times).fill(base));
