import { unsupported } from "../halt.js";
import { Rational } from "../numbers/rational.js";
import { add, multiply, number, power, variable } from "../syntax/build.js";
import type { Term } from "../syntax/tree.js";

/** `term` stands in this relation to zero. */
export interface Fact {
  readonly term: Term;
  readonly relation: ">" | ">=" | "=";
}

/**
 * "The target is at least zero (or above, if strict) wherever it is defined and the facts hold."
 * A variable's name gives its range: `p1` is positive, and `x1` is any real number.
 */
export interface Problem {
  readonly target: Term;
  readonly isStrict: boolean;
  readonly facts: readonly Fact[];
  /** How many variables have been named, so that the next is new. */
  readonly named: number;
}

export const isPositiveVariable = (name: string): boolean => name.startsWith("p");

/** A term as JSON: a rational or a variable as text, or an operator with its operands. */
export type Formula = string | readonly ["+" | "*" | "^", ...Formula[]];

export function termOfFormula(formula: Formula, { named }: Problem): Term {
  const read = (inner: Formula): Term => {
    if (typeof inner === "string") {
      const value = Rational.parse(inner);
      if (value) return number(value);
      if (/^[px]\d+$/.test(inner) && Number(inner.slice(1)) < named) return variable(inner);
    } else {
      const [operator, ...operands] = inner;
      const args = operands.map(read);
      if (operator === "+") return add(args);
      if (operator === "*") return multiply(args);
      if (operator === "^" && args[0] && args[1]) return power(args[0], args[1]);
    }
    throw unsupported("the certificate has a malformed formula");
  };
  return read(formula);
}
