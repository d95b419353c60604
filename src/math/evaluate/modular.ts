import { bitLength, powerMod, residue } from "../numbers/integer.js";
import { totient } from "../numbers/primes.js";
import { Rational } from "../numbers/rational.js";
import { number, subtract, ZERO } from "../syntax/build.js";
import { isLimiting } from "../syntax/infinity.js";
import type { Term } from "../syntax/tree.js";
import type { Evaluator } from "./evaluator.js";

/**
 * A term's residue to a positive modulus, or nothing if the term is not an integer.
 * It follows the term's structure first, so that 9^9^9^9 need never be written out.
 */
export function residueOf(term: Term, modulus: bigint, evaluator: Evaluator): bigint | undefined {
  const value = byStructure(term, modulus, evaluator) ?? evaluator.asInteger(term);
  return value === undefined ? undefined : residue(value, modulus);
}

/** Gives up unless every part is an integer. */
function byStructure(term: Term, modulus: bigint, evaluator: Evaluator): bigint | undefined {
  const { fuel } = evaluator.setting.tools;
  fuel.spend(1 + bitLength(modulus) / 100);
  const combined = (residues: Iterable<bigint | undefined>, isSum: boolean) => {
    let total = isSum ? 0n : 1n;
    for (const next of residues) {
      if (next === undefined) return undefined;
      total = (isSum ? total + next : total * next) % modulus;
    }
    return total;
  };
  const part = (inner: Term, scope = evaluator) => byStructure(inner, modulus, scope);

  switch (term.kind) {
    case "negate":
      return combined([-1n, part(term.args[0])], false);
    case "add":
    case "multiply":
      return combined(
        term.args.map((arg) => part(arg)),
        term.kind === "add",
      );
    case "power": {
      const base = part(term.args[0]);
      const exponent = base === undefined ? undefined : usableExponent(term.args[1], modulus, evaluator);
      if (base === undefined || exponent === undefined) break;
      fuel.spend(bitLength(exponent) * (0.2 + (bitLength(modulus) / 500) ** 2));
      return powerMod(base, exponent, modulus);
    }
    case "sum":
    case "product": {
      if (isLimiting(term)) break;
      const [from, to] = evaluator.range(term);
      const residues = (function* () {
        for (let index = from; index <= to; index++)
          yield part(term.body, evaluator.with(term.variable, Rational.of(index)));
      })();
      return combined(residues, term.kind === "sum");
    }
    case "call": {
      const [x = ZERO] = term.args;
      const inner = term.name === "abs" || term.name === "factorial" ? part(x) : undefined;
      if (inner === undefined) break;
      if (term.name === "abs") return inner * BigInt(evaluator.sign(x));
      if (isAtLeast(x, modulus, evaluator)) return 0n;
    }
  }
  const value = evaluator.value(term);
  return value instanceof Rational && value.isInteger ? value.numerator % modulus : undefined;
}

const isAtLeast = (term: Term, bound: bigint, evaluator: Evaluator) =>
  evaluator.sign(subtract(term, number(bound))) >= 0;

/** A positive exponent that gives the same residue. Powers repeat with period φ(m) once the exponent passes log₂ m. */
function usableExponent(term: Term, modulus: bigint, evaluator: Evaluator): bigint | undefined {
  const value = evaluator.value(term);
  if (value instanceof Rational && value.bits <= 4096)
    return value.isInteger && value.sign > 0 ? value.numerator : undefined;
  const threshold = BigInt(bitLength(modulus));
  const period = totient(modulus, evaluator.setting.tools.fuel);
  const phase = byStructure(term, period, evaluator);
  if (phase === undefined || !isAtLeast(term, threshold, evaluator)) return undefined;
  return residue(phase, period) + threshold * period;
}
