import { combine, type Monomial, monomialOf, Polynomial } from "../../math/algebra/polynomial.js";
import { unlessHalted } from "../../math/halt.js";
import { Rational } from "../../math/numbers/rational.js";
import { type Atoms, UNIT } from "../../math/positivity/atoms.js";
import type { Expansion } from "../../math/positivity/expansion.js";
import type { Fact, Formula, Problem } from "../../math/positivity/problem.js";
import type { Step } from "../../math/positivity/steps.js";
import { degreeOfMonomial } from "./degree.js";
import { formulaOf } from "./search.js";

/** A fact that says more than the variables' own signs do, with its denominators cleared. */
export interface Constraint {
  readonly index: number;
  readonly polynomial: Polynomial;
  readonly relation: Fact["relation"];
}

export function constraintsIn({ facts }: Problem, expansion: Expansion): Constraint[] {
  const { atoms } = expansion;
  return facts.flatMap(({ term, relation }, index) => {
    const factored = unlessHalted(() => atoms.factor(expansion.expand(term)));
    const polynomial = factored?.primitive.scale(Rational.of(factored.content.sign));
    return !polynomial || polynomial.isZero || atoms.isEvidentlyPositive(polynomial)
      ? []
      : [{ index, polynomial, relation }];
  });
}

export const isLinear = ({ terms }: Polynomial, atoms: Atoms): boolean =>
  terms.every(({ monomial }) =>
    monomial.every(
      (units, index) =>
        units === 0 || (units === UNIT && index === monomial.length - 1 && typeof atoms.at(index) === "string"),
    ),
  );

/** Changes of variable after which a strict inequality or an equation holds of itself, the most promising first. */
export function waysToUse(constraint: Constraint, named: number, atoms: Atoms): Step[][] {
  return [...singleSteps(constraint, atoms).map((step) => [step]), ...quotientsFor(constraint, named, atoms)];
}

function singleSteps({ polynomial, relation }: Constraint, atoms: Atoms): Step[] {
  const term = formulaOf(polynomial, atoms);
  const solutions = polynomial.unknowns.flatMap((index) => {
    const variable = atoms.at(index);
    const isFirstDegree = polynomial.terms.every(({ monomial }) => [0, UNIT].includes(monomial[index] ?? 0));
    if (typeof variable !== "string" || !isFirstDegree) return [];
    const linear = Polynomial.of(polynomial.terms.filter(({ monomial }) => monomial[index]));
    const rest = polynomial.subtract(linear);
    const isRising = atoms.isEvidentlyPositive(linear) && atoms.isEvidentlyPositive(rest.negate());
    const isFalling = atoms.isEvidentlyPositive(linear.negate()) && atoms.isEvidentlyPositive(rest);
    // Under an upper bound, it is the room that is left as a multiple of the variable that can be any positive number.
    const named = isFalling && relation === ">" ? polynomial.scale(Rational.ONE, monomialOf(index, -UNIT)) : polynomial;
    const step: Step = { rule: "solve", term: named === polynomial ? term : formulaOf(named, atoms), variable };
    return [{ step, rank: atoms.isReal(index) ? 0 : isRising ? 1 : isFalling ? 2 : 3 }];
  });
  const [best] = solutions.sort((a, b) => a.rank - b.rank);
  if (best?.rank === 0) return [best.step];
  const scaling = homogenisation(polynomial, atoms);
  // A solution that may be negative leaves a new constraint behind, so it is a last resort.
  const solving = best && (best.rank < 3 || scaling.length === 0) ? [best.step] : [];
  if (best?.rank === 2 && relation === ">" && isLinear(polynomial, atoms) && polynomial.terms.length > 2) {
    return [...scaling, { ...best.step, term }, best.step];
  }
  const keepsSymmetry = relation === "=" || (polynomial.unknowns.length > 2 && polynomial.terms.length > 2);
  return keepsSymmetry ? [...scaling, ...solving] : [...solving, ...scaling];
}

/** For abc = 1, the partial products 1, a and ab become the variables, as in a = y/x, b = z/y, c = x/z. */
function quotientsFor({ polynomial, relation }: Constraint, named: number, atoms: Atoms): Step[][] {
  const factors = atoms.variablesOf(polynomial).sort((a, b) => Number(a.slice(1)) - Number(b.slice(1)));
  const product = factors.reduce<Monomial>((all, name) => combine(all, monomialOf(atoms.ofVariable(name), UNIT)), []);
  const gap = Polynomial.term(product).subtract(Polynomial.ONE);
  if (relation !== "=" || factors.length < 3 || ![gap.key, gap.negate().key].includes(polynomial.key)) return [];
  return [factors, factors.toReversed()].map(([first = "", ...rest]) =>
    rest.map((variable, at): Step => {
      const term: Formula = ["*", at === 0 ? first : `p${named + at - 1}`, variable];
      return { rule: "solve", term: at === rest.length - 1 ? ["+", term, "-1"] : term, variable };
    }),
  );
}

/** For a constraint between two homogeneous sides of different degrees. */
function homogenisation(polynomial: Polynomial, atoms: Atoms): Step[] {
  const sideWith = (sign: number) =>
    Polynomial.of(polynomial.terms.filter(({ coefficient }) => coefficient.sign === sign));
  const [larger, smaller] = [sideWith(1), sideWith(-1).negate()];
  const [above, below] = [larger, smaller].map(
    ({ terms }) => new Set(terms.map(({ monomial }) => degreeOfMonomial(monomial, atoms))),
  );
  const gap = above?.size === 1 && below?.size === 1 ? Math.max(...below) - Math.max(...above) : 0;
  if (!Number.isInteger(gap) || gap === 0) return [];
  const exponent = `${Rational.of(UNIT, gap)}`;
  return [{ rule: "homogenise", larger: formulaOf(larger, atoms), smaller: formulaOf(smaller, atoms), exponent }];
}
