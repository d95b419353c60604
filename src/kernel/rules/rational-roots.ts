import { NormalForm } from "../../math/algebra/normal-form.js";
import type { Setting } from "../../math/evaluate/evaluator.js";
import { atRisingPrecision } from "../../math/evaluate/precision.js";
import type { Fuel } from "../../math/fuel.js";
import { unsupported } from "../../math/halt.js";
import { abs } from "../../math/numbers/integer.js";
import { primeFactors } from "../../math/numbers/primes.js";
import { Rational } from "../../math/numbers/rational.js";
import { subtract } from "../../math/syntax/build.js";
import type { Term } from "../../math/syntax/tree.js";
import { type Goal, sidesWith } from "../goal.js";
import type { Ruling } from "../ruling.js";
import { standingAt } from "./point.js";

/** Terms that vanish wherever the goal fails: it assumes an equation, or denies one. */
export const vanishingTerms = ({ hypotheses, conclusion }: Goal): Term[] =>
  [...hypotheses.map((hypothesis) => sidesWith("=", hypothesis)), sidesWith("!=", conclusion)].flatMap((sides) =>
    sides ? [subtract(...sides)] : [],
  );

/** A rational root p/q of a polynomial has p dividing its last coefficient and q its first, so all can be tried. */
export function checkRationalRoots(goal: Goal, setting: Setting): Ruling {
  const [only, other] = goal.variables;
  const [gap] = vanishingTerms(goal);
  if (!only || other || !gap || (only.domain !== "rational" && only.domain !== "integer"))
    throw unsupported("rational roots need an equation in one rational unknown");
  const form = new NormalForm(setting, goal.variables);
  const { top } = form.of(gap);
  if (top.isZero || !form.atoms.isPolynomialRing || form.provisos.size > 0)
    throw unsupported("the equation is not a polynomial one");

  const { fuel } = setting.tools;
  const whole = top.terms.map(({ coefficient }) => coefficient.divide(top.content).numerator);
  const bottoms = only.domain === "integer" ? [1n] : divisorsOf(whole[0] ?? 1n, fuel);
  const tops = divisorsOf(whole.at(-1) ?? 1n, fuel).flatMap((p) => [p, -p]);
  fuel.spend(10 * tops.length * bottoms.length);
  const candidates = [Rational.ZERO, ...tops.flatMap((p) => bottoms.map((q) => Rational.of(p, q)))];
  const reason = "The rational root theorem leaves finitely many candidates, and each was tried.";
  const failure = atRisingPrecision(setting, (evaluator) =>
    candidates.find((value) => standingAt(goal, evaluator.with(only.name, value)) === "fails"),
  );
  return {
    holds: !failure,
    label: "exact-computed",
    reason,
    ...(failure && { witness: { [only.name]: `${failure}` } }),
  };
}

function divisorsOf(n: bigint, fuel: Fuel): bigint[] {
  const divisors = new Set([1n]);
  for (const prime of primeFactors(abs(n), fuel)) {
    fuel.spend(10 * divisors.size);
    for (const divisor of [...divisors]) divisors.add(divisor * prime);
  }
  return [...divisors];
}
