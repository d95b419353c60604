import type { Evaluator } from "../evaluate/evaluator.js";
import { imprecise, unsupported } from "../halt.js";
import { add, divide, multiply, number, ONE, power, variable } from "../syntax/build.js";
import type { TermOf } from "../syntax/tree.js";
import { replace } from "../syntax/walk.js";
import { wavesConverge } from "./dirichlet.js";
import { type Curve, elementaryForm } from "./elementary-form.js";
import { readExpansion } from "./expand.js";
import type { Divergence } from "./fate.js";
import { depthOf, logOfX } from "./growth.js";
import { everyOther, fateAtInfinity } from "./limits.js";
import { isAnalyticOn, isDefinedOnward } from "./regularity.js";
import { firstIndexOf } from "./series.js";
import { type Half, halvesOf, stretchesOf } from "./stretches.js";
import { unlessUncertain } from "./uncertain.js";

export type Convergence = "converges" | Divergence;

/** By comparison with the leading term, after pairing neighbours if the signs alternate. */
export function convergenceOfSeries(series: TermOf<"sum">, evaluator: Evaluator): Convergence {
  const first = firstIndexOf(series, evaluator);
  const curve = {
    body: elementaryForm({ ...series, isIndex: true }, evaluator),
    variable: series.variable,
    isIndex: true,
  };
  let sign = unlessUncertain(() => signOfDivergence(curve, evaluator));
  if (sign === undefined) {
    const terms = fateAtInfinity(curve, evaluator);
    if (terms.kind !== "finite" || !evaluator.isZero(terms.value)) return { kind: "divergent" };
    sign = signOfDivergence({ ...curve, body: add([0, 1].map((offset) => everyOther(curve, offset).body)) }, evaluator);
  }
  if (isDefinedOnward(series, first, evaluator)) return sign === 0 ? "converges" : { kind: "infinite", sign };
  if (sign === 0) throw unsupported("the terms could not all be shown to be defined");
  return { kind: "divergent" };
}

/** By comparison with the leading term, on each side of each break. One divergent part is enough to diverge. */
export function convergenceOfIntegral(integral: TermOf<"integral">, evaluator: Evaluator): Convergence {
  const { direction, stretches } = stretchesOf(integral, evaluator);
  const form = elementaryForm(integral, evaluator);
  const behaviourAt = ({ variable: name, speed, along, ray }: Half) => {
    const u = variable(name);
    const body = multiply([replace(multiply([speed, along(form)]), name, divide(ONE, u)), power(u, number(-2))]);
    const sign = unlessUncertain(() => signOfDivergence({ body, variable: name }, evaluator));
    if (sign !== undefined || ray === 0) return sign;
    const outward = replace(form, integral.variable, multiply([number(ray), u]));
    return unlessUncertain(() => (wavesConverge(outward, name, evaluator.setting.tools.fuel) ? 0 : "swings"));
  };
  const ends = stretches.flatMap((stretch) => halvesOf(stretch, integral)).map((half) => behaviourAt(half));
  if (ends.includes("swings")) return { kind: "divergent" };
  const isRegular =
    !ends.includes(undefined) && stretches.every((stretch) => isAnalyticOn(integral, stretch, evaluator));
  const [up, down] = [ends.includes(1), ends.includes(-1)];
  if (up && down) return { kind: "none" };
  if (up || down) return isRegular ? { kind: "infinite", sign: up ? direction : -direction } : { kind: "divergent" };
  if (!isRegular) throw unsupported("no comparison test settles this integral");
  return "converges";
}

/**
 * 0 if the sum or integral of a curve out to ∞ converges absolutely, and otherwise the sign with which it diverges.
 * The boundary is 1/(x · ln x · ln ln x ⋯), taken deeper than the rate itself goes (Bertrand's test).
 */
function signOfDivergence(curve: Curve, evaluator: Evaluator): number {
  return readExpansion(curve, evaluator, (u, algebra) => {
    const bound = algebra.bound(u);
    if (!bound) return 0;
    const logarithms = Array.from({ length: depthOf(bound) + 1 }, (_, times) => logOfX(times));
    if (algebra.growths.trend(logarithms.reduce((a, b) => algebra.growths.multiply(a, b), bound)) < 0) return 0;
    if (u.terms.length === 0) throw imprecise("no comparison test settles it");
    return algebra.leading(u).sign;
  });
}
