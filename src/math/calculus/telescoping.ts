import type { Evaluator } from "../evaluate/evaluator.js";
import { unsupported } from "../halt.js";
import { add, compare, number, ONE, subtract, variable } from "../syntax/build.js";
import type { Term, TermOf } from "../syntax/tree.js";
import { freeVariables, replace } from "../syntax/walk.js";
import { elementaryForm } from "./elementary-form.js";
import { requireIdentity } from "./identity.js";
import { fateAtInfinity } from "./limits.js";
import { isDefinedOnward } from "./regularity.js";
import { firstIndexOf } from "./series.js";

/** T(n) − T(n + 1). */
export const fallOf = (tail: Term, index: string): Term =>
  subtract(tail, replace(tail, index, add([variable(index), ONE])));

/** If each term is T(n) − T(n + 1), the sum is the first T less the limit of T. */
export function telescopedSum(series: TermOf<"sum">, tail: Term, evaluator: Evaluator): Term {
  const [index, first] = [series.variable, firstIndexOf(series, evaluator)];
  if (freeVariables(series).size > 0) throw unsupported("the series has a parameter");
  const curve = { body: tail, variable: index, isIndex: true };
  const provisos = requireIdentity(
    [series.body, fallOf(tail, index)],
    [{ name: index, domain: "integer" }],
    [compare(variable(index), ">=", number(first))],
    evaluator.setting,
  );
  if (provisos.length > 0 || ![series, curve].every((each) => isDefinedOnward(each, first, evaluator)))
    throw unsupported("a term may be undefined");
  const fate = fateAtInfinity({ ...curve, body: elementaryForm(curve, evaluator) }, evaluator);
  if (fate.kind !== "finite") throw unsupported("the series diverges");
  return subtract(replace(tail, index, number(first)), fate.value);
}
