import type { Polynomial } from "../../math/algebra/polynomial.js";
import { unlessHalted } from "../../math/halt.js";
import { Rational } from "../../math/numbers/rational.js";
import { Expansion } from "../../math/positivity/expansion.js";
import { Form } from "../../math/positivity/form.js";
import type { Problem } from "../../math/positivity/problem.js";
import type { Certificate } from "../../math/positivity/steps.js";
import { cutsFor } from "./cuts.js";
import { centring } from "./equality.js";
import { estimatesFor, normalisersOf } from "./estimates.js";
import { hasRadicalDenominator, radicalsIn, raisingsOf } from "./radicals.js";
import { Samples, samplePoints } from "./samples.js";
import { after, afterAll, type Budget, firstOf } from "./search.js";

/** How many times radicals may be taken away on one branch. */
const MAX_ROUNDS = 4;
const FEW_TERMS = 4;
const MAX_TERMS_WITH_RADICALS = 3000;

function examine(problem: Problem, { fuel }: Budget): { target: Polynomial; samples: Samples } {
  const expansion = new Expansion(problem.facts, fuel);
  const target = expansion.expand(problem.target);
  return { target, samples: new Samples(samplePoints(expansion.atoms.variablesOf(target)), expansion.atoms, fuel) };
}

/** Equality is most likely at (1, …, 1), where rounding can hide a narrow margin but not an exact zero. */
function seemsToHold({ isStrict }: Problem, target: Polynomial, samples: Samples): boolean {
  const hasBracket = target.unknowns.some((index) => typeof samples.atoms.at(index) !== "string");
  const atOnes = target.terms.reduce((sum, { coefficient }) => sum.add(coefficient), Rational.ZERO);
  return samples.seemsNonnegative(target) && !(isStrict && !hasBracket && atOnes.isZero);
}

/** Proves an inequality for all positive values of its variables. The facts serve only for the signs of brackets. */
export function proveOnOrthant(problem: Problem, budget: Budget): Certificate | undefined {
  const { target, samples } = examine(problem, budget);
  if (!seemsToHold(problem, target, samples)) return undefined;
  const steps = samples.atoms.isEvidentlyPositive(target) ? [] : centring(target, samples);
  const onward = (next: Problem) => withoutRadicals(next, budget, MAX_ROUNDS);
  // Centring can bring in roots of numbers, and a solver does not need it.
  const mayDoWithout = steps.length > 0 && budget.mayLeaveOpen;
  return afterAll(steps, problem, budget, onward) ?? (mayDoWithout ? onward(problem) : undefined);
}

function withoutRadicals(problem: Problem, budget: Budget, rounds: number): Certificate | undefined {
  const { target, samples } = examine(problem, budget);
  const { atoms } = samples;
  const onward = (next: Problem) => withoutRadicals(next, budget, rounds - 1);
  const radicals = radicalsIn(target, atoms);
  if (hasRadicalDenominator(target, atoms) && !atoms.isEvidentlyPositive(target)) {
    return rounds > 0 ? after({ rule: "clear" }, problem, budget, onward) : undefined;
  }
  if (atoms.isEvidentlyPositive(target)) return [{ rule: "subdivide", cuts: 0 }];
  if (radicals.length <= 1) {
    const form = Form.of(target, atoms);
    const cuts = unlessHalted(() => cutsFor(form, problem.isStrict, budget.fuel.portion(budget.effort)));
    if (cuts !== undefined) return [{ rule: "subdivide", cuts }];
    return budget.mayLeaveOpen?.(form) && seemsToHold(problem, target, samples) ? [] : undefined;
  }
  if (rounds <= 0 || target.terms.length > MAX_TERMS_WITH_RADICALS) return undefined;

  const raise = () => firstOf(raisingsOf(target, samples), (step) => after(step, problem, budget, onward));
  const estimate = () =>
    firstOf(normalisersOf(target, samples), (by) =>
      after({ rule: "multiply", by }, problem, budget, (scaled) => {
        const view = examine(scaled, budget);
        return firstOf(estimatesFor(view.target, view.samples), (step) => after(step, scaled, budget, onward));
      }),
    );
  // Powers lose nothing, but each doubles the degree at least.
  return radicals.length <= 3 || target.terms.length <= FEW_TERMS ? (raise() ?? estimate()) : (estimate() ?? raise());
}
