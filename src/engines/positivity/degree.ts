import type { Monomial, Polynomial } from "../../math/algebra/polynomial.js";
import { type Atoms, UNIT } from "../../math/positivity/atoms.js";

/** In units of exponent. It is NaN if a bracket is not homogeneous. */
export function degreeOfMonomial(monomial: Monomial, atoms: Atoms): number {
  return monomial.reduce((degree, units, index) => {
    const atom = atoms.at(index);
    if (units === 0) return degree;
    return degree + (typeof atom === "string" ? units : (units * degreeOf(atom, atoms)) / UNIT);
  }, 0);
}

/** The degree that all the terms share, or else NaN. */
export function degreeOf({ terms }: Polynomial, atoms: Atoms): number {
  const [degree = 0, other] = new Set(terms.map(({ monomial }) => degreeOfMonomial(monomial, atoms)));
  return other === undefined ? degree : Number.NaN;
}
