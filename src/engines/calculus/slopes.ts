import { tidied } from "../../math/calculus/tidy.js";
import { unlessUncertain } from "../../math/calculus/uncertain.js";
import type { Setting } from "../../math/evaluate/evaluator.js";
import type { Term } from "../../math/syntax/tree.js";
import { mentions } from "../../math/syntax/walk.js";
import { differentiate } from "../../math/transform/differentiate.js";

export const derivativeOf = (term: Term, name: string, { conventions, tools }: Setting): Term =>
  differentiate(term, name, conventions, tools.fuel);

/** The a of a term a·x + b, and nothing for any other term. */
export function slopeOf(term: Term, name: string, setting: Setting): Term | undefined {
  const slope = unlessUncertain(() => tidied(derivativeOf(term, name, setting), setting));
  return slope && !mentions(slope, name) ? slope : undefined;
}
