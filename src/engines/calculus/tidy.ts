import { NormalForm } from "../../math/algebra/normal-form.js";
import { unlessUncertain } from "../../math/calculus/uncertain.js";
import type { Setting } from "../../math/evaluate/evaluator.js";
import type { Term } from "../../math/syntax/tree.js";
import { contains, mentions } from "../../math/syntax/walk.js";
import { differentiate } from "../../math/transform/differentiate.js";
import { folded } from "../../math/transform/fold.js";

/** The term as one fraction with common factors cancelled, unless that would spell it with complex numbers. */
export function tidied(term: Term, setting: Setting): Term {
  if (folded(term).kind === "number") return folded(term);
  const tidy = unlessUncertain(() => {
    const form = new NormalForm(setting);
    return folded(form.fractions.toTerm(form.fractions.cancel(form.of(term))));
  });
  return tidy && !contains(tidy, (node) => node.kind === "constant" && node.name === "i") ? tidy : term;
}

export const derivativeOf = (term: Term, name: string, { conventions, tools }: Setting): Term =>
  differentiate(term, name, conventions, tools.fuel);

/** The a of a term a·x + b, and nothing for any other term. */
export function slopeOf(term: Term, name: string, setting: Setting): Term | undefined {
  const slope = unlessUncertain(() => tidied(derivativeOf(term, name, setting), setting));
  return slope && !mentions(slope, name) ? slope : undefined;
}
