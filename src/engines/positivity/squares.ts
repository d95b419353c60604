import { monomialOf, Polynomial } from "../../math/algebra/polynomial.js";
import type { Fuel } from "../../math/fuel.js";
import { Rational } from "../../math/numbers/rational.js";
import { type Atoms, UNIT } from "../../math/positivity/atoms.js";
import type { Step } from "../../math/positivity/steps.js";
import { formulaOf } from "./search.js";

/** Completes the square in each variable of a quadratic, if that leaves a constant that is large enough. */
export function squaresIn(quadratic: Polynomial, isStrict: boolean, atoms: Atoms, fuel: Fuel): Step[] | undefined {
  const steps: Step[] = [];
  let rest = quadratic;
  for (const index of quadratic.unknowns) {
    const coefficientOf = (degree: number) =>
      Polynomial.of(rest.terms.filter(({ monomial }) => monomial[index] === degree * UNIT)).scale(
        Rational.ONE,
        monomialOf(index, -degree * UNIT),
      );
    const weight = coefficientOf(2).value;
    if (!weight || weight.sign <= 0 || typeof atoms.at(index) !== "string") continue;
    const base = Polynomial.unknown(index, UNIT).add(coefficientOf(1).scale(Rational.HALF.divide(weight)));
    rest = rest.subtract(base.multiply(base, fuel).scale(weight));
    steps.push({ rule: "square", weight: `${weight}`, base: formulaOf(base, atoms) });
  }
  return rest.value && rest.value.sign >= Number(isStrict) ? steps : undefined;
}
