import { convergenceOf } from "../../math/calculus/evaluate.js";
import { requireIdentity } from "../../math/calculus/identity.js";
import { firstIndexOf } from "../../math/calculus/series.js";
import type { Setting } from "../../math/evaluate/evaluator.js";
import { unsupported } from "../../math/halt.js";
import { add, compare, number, variable, ZERO } from "../../math/syntax/build.js";
import type { TermOf } from "../../math/syntax/tree.js";
import { replace } from "../../math/syntax/walk.js";
import { type Goal, sidesOf } from "../goal.js";
import type { Ruling } from "../ruling.js";
import { realEvaluator } from "./closed-forms.js";

/** Two convergent series are equal if their first terms are, and their second terms, and so on. */
export function checkTermwise(goal: Goal, setting: Setting): Ruling {
  const [left, right] = sidesOf(goal) ?? [];
  if (left?.kind !== "sum" || right?.kind !== "sum" || goal.variables.length > 0)
    throw unsupported("the goal is not an equation between two series");
  const evaluator = realEvaluator(left, setting);
  const n = variable(left.variable);
  const nthTerm = (series: TermOf<"sum">) =>
    replace(series.body, series.variable, add([n, number(firstIndexOf(series, evaluator))]));
  const index = { name: left.variable, domain: "integer" } as const;
  const provisos = requireIdentity([nthTerm(left), nthTerm(right)], [index], [compare(n, ">=", ZERO)], setting);
  // A series that converges has all of its terms defined, which the identity needs.
  if (provisos.length > 0 || ![left, right].every((series) => convergenceOf(series, evaluator) === "converges"))
    throw unsupported("the series could not be shown to converge");
  return { holds: true, label: "exact-computed", reason: "The two series converge, and agree term by term." };
}
