import { NormalForm } from "../algebra/normal-form.js";
import type { Setting } from "../evaluate/evaluator.js";
import type { Variable } from "../evaluate/truth.js";
import { unsupported } from "../halt.js";
import { subtract } from "../syntax/build.js";
import type { Statement, Term } from "../syntax/tree.js";

/** Throws unless two terms have one normal form. They are then equal where defined, given the provisos returned. */
export function requireIdentity(
  [left, right]: readonly [Term, Term],
  variables: readonly Variable[],
  assumptions: readonly Statement[],
  setting: Setting,
): Statement[] {
  const form = new NormalForm(setting, variables);
  for (const assumption of assumptions) form.assume(assumption);
  if (!form.isZero(form.of(subtract(left, right)))) throw unsupported("the certificate does not reproduce the term");
  return [...form.provisos.values()];
}
