import { unsupported } from "../halt.js";
import { abs, bitLength, lcm } from "../numbers/integer.js";
import { totient } from "../numbers/primes.js";
import { ZERO } from "../syntax/build.js";
import type { Statement, Term } from "../syntax/tree.js";
import { freeVariables } from "../syntax/walk.js";
import { rationalValue } from "../transform/fold.js";
import type { Evaluator } from "./evaluator.js";
import { linksOf } from "./ranges.js";

/** How something varies with integer variables: adding `period` to any one of them changes nothing. */
export interface Repetition {
  readonly period: bigint;
  /** Exponents repeat only once they are large enough, so each must rise with its variables and have reached this. */
  readonly exponents: readonly { readonly term: Term; readonly atLeast: bigint }[];
}

const CONSTANT: Repetition = { period: 1n, exponents: [] };

const together = (parts: readonly Repetition[]): Repetition => ({
  period: parts.reduce((period, part) => lcm(period, part.period), 1n),
  exponents: parts.flatMap(({ exponents }) => exponents),
});

/** How a statement about divisibility repeats. Inconclusive for any other. */
export function repetitionOf(statement: Statement, evaluator: Evaluator): Repetition {
  if (freeVariables(statement).size === 0) return CONSTANT;
  if ("parts" in statement && !("variable" in statement))
    return together(statement.parts.map((part) => repetitionOf(part, evaluator)));
  if (statement.kind === "compare")
    return together(
      linksOf(statement).flatMap(([left, , right]) => [left, right].map((side) => ofValue(side, evaluator))),
    );
  if (statement.kind === "predicate") {
    const [x = ZERO, second = ZERO, third = ZERO] = statement.args;
    switch (statement.name) {
      case "integer":
        return ofResidue(x, 1n, evaluator);
      case "even":
      case "odd":
        return ofResidue(x, 2n, evaluator);
      case "divides":
        return ofResidue(second, evaluator.integer(x), evaluator);
      case "congruent":
        return together([x, second].map((side) => ofResidue(side, evaluator.integer(third), evaluator, false)));
    }
  }
  throw unsupported("the statement is not about residues");
}

function ofValue(term: Term, evaluator: Evaluator): Repetition {
  if (freeVariables(term).size === 0) return CONSTANT;
  if (term.kind === "call" && term.name === "mod") {
    return ofResidue(term.args[0] ?? ZERO, evaluator.integer(term.args[1] ?? ZERO), evaluator);
  }
  if (!("args" in term) || "body" in term) throw unsupported("the statement is not about residues");
  return together(term.args.map((arg) => ofValue(arg, evaluator)));
}

/** How a term repeats up to multiples of the modulus. With `mayDivide`, it may be a fraction with a fixed denominator. */
function ofResidue(term: Term, modulus: bigint, evaluator: Evaluator, mayDivide = true): Repetition {
  if (modulus === 0n) throw unsupported("the modulus is 0");
  if (freeVariables(term).size === 0) {
    evaluator.integer(term);
    return CONSTANT;
  }
  const inner = (arg: Term, divides = false) => ofResidue(arg, modulus, evaluator, divides);
  switch (term.kind) {
    case "variable":
      return { ...CONSTANT, period: abs(modulus) };
    case "negate":
    case "add":
      return together(term.args.map((arg) => inner(arg, mayDivide)));
    case "multiply":
      return together(term.args.map((arg) => inner(arg)));
    case "divide":
      if (!mayDivide) break;
      return ofResidue(term.args[0], modulus * evaluator.integer(term.args[1]), evaluator);
    case "power": {
      const [base, exponent] = term.args;
      if (rationalValue(exponent)?.isInteger && rationalValue(exponent)?.sign === 1) return inner(base);
      if (freeVariables(exponent).size === 0 || !risesWithItsVariables(exponent)) break;
      // Powers repeat with period φ(m) once the exponent passes log₂ m.
      const cycle = ofResidue(exponent, totient(abs(modulus), evaluator.setting.tools.fuel), evaluator, false);
      return together([
        inner(base),
        cycle,
        { period: 1n, exponents: [{ term: exponent, atLeast: BigInt(bitLength(modulus)) }] },
      ]);
    }
  }
  throw unsupported("the term is not built from integers by +, × and powers");
}

/** Whether the term is a constant plus positive multiples of variables. */
function risesWithItsVariables(term: Term): boolean {
  if (freeVariables(term).size === 0 || term.kind === "variable") return true;
  if (term.kind === "add") return term.args.every(risesWithItsVariables);
  if (term.kind !== "multiply") return false;
  const varying = term.args.filter((arg) => rationalValue(arg)?.sign !== 1);
  return varying.length === 1 && varying.every(risesWithItsVariables);
}
