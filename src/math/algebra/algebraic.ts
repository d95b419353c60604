import type { Setting } from "../evaluate/evaluator.js";
import { attempt, Inconclusive, isHalt } from "../halt.js";
import { imaginaryPart, realPart } from "../numbers/arithmetic.js";
import { bitLength, gcd, lcm } from "../numbers/integer.js";
import { totient } from "../numbers/primes.js";
import { Rational } from "../numbers/rational.js";
import type { Atom, Atoms } from "./atoms.js";
import { primitive } from "./fractions.js";
import { combine, Polynomial, type PolynomialTerm } from "./polynomial.js";
import { enclosureOf } from "./signs.js";

const MAX_BITS = 40_000;
const GLANCE_BITS = 128;

/** Roots of unity, and real roots of whole-number combinations of such atoms, are algebraic integers. */
export function isAlgebraic(atom: Atom, atoms: Atoms): boolean {
  if (atom.kind === "unity") return true;
  return (
    atom.kind === "modulus" &&
    atom.base !== undefined &&
    atoms.of(atom.base).every((inner) => isAlgebraic(inner, atoms))
  );
}

/** Whether the polynomial is 0 once the relations among its algebraic constants are counted. */
export function vanishes(polynomial: Polynomial, atoms: Atoms, setting: Setting): boolean {
  const algebraic = new Set(atoms.of(polynomial).flatMap((atom) => (isAlgebraic(atom, atoms) ? [atom.index] : [])));
  const coefficients = new Map<string, PolynomialTerm[]>();
  for (const { coefficient, monomial } of polynomial.terms) {
    const inner = combine(
      [],
      monomial.map((exponent, index) => (algebraic.has(index) ? exponent : 0)),
    );
    const outer = combine(monomial, inner, -1).join();
    coefficients.set(outer, [...(coefficients.get(outer) ?? []), { coefficient, monomial: inner }]);
  }
  const groups = [...coefficients.values()];
  return (
    groups.every((terms) => terms.length > 1) &&
    groups.every((terms) => isZero(primitive(Polynomial.of(terms)), atoms, setting))
  );
}

/**
 * The conjugates of an algebraic integer multiply to an integer. So one that is not 0, with at most `degree`
 * conjugates that are each below 2^height, is at least 2^-(height·degree) in size.
 */
function isZero(integer: Polynomial, atoms: Atoms, setting: Setting): boolean {
  const term = atoms.toTerm(integer);
  const height = heightOf(integer, atoms);
  const isBelow = (bits: number): boolean => {
    const value = attempt(() => enclosureOf(term, setting, 2 * (bits + height) + GLANCE_BITS));
    if (value instanceof Inconclusive && value.obstacle !== "precision") throw value;
    if (isHalt(value)) return false;
    return [realPart(value), imaginaryPart(value)].every((part) =>
      part instanceof Rational ? part.isZero : part.abs().high.magnitude < -bits - 1,
    );
  };
  if (height > MAX_BITS || !isBelow(GLANCE_BITS)) return false;
  const gap = height * degreeOf(integer, atoms);
  return gap <= MAX_BITS && isBelow(gap);
}

function heightOf(integer: Polynomial, atoms: Atoms): number {
  const heights = integer.terms.map(({ coefficient, monomial }) =>
    atoms
      .in(monomial)
      .reduce(
        (sum, [{ base, steps }, count]) => sum + (base ? (heightOf(base, atoms) * count) / steps : 0),
        bitLength(coefficient.numerator),
      ),
  );
  return Math.ceil(Math.max(...heights) + Math.log2(heights.length));
}

/** A bound on the degree of the field that the atoms' powers generate. */
function degreeOf(integer: Polynomial, atoms: Atoms): number {
  const finest = new Map<Atom, bigint>();
  const visit = (polynomial: Polynomial): void => {
    for (const [atom, count] of polynomial.terms.flatMap(({ monomial }) => atoms.in(monomial))) {
      if (!finest.has(atom) && atom.base) visit(atom.base);
      finest.set(atom, gcd(finest.get(atom) ?? BigInt(atom.steps), BigInt(count)));
    }
  };
  visit(integer);
  let [radicals, order] = [1, 1n];
  for (const [atom, step] of finest) {
    const parts = BigInt(atom.steps) / step;
    if (atom.kind === "unity") order = lcm(order, 2n * parts);
    else radicals *= Number(parts);
  }
  return radicals * Number(totient(order, atoms.fuel));
}
