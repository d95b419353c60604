import { add, call, multiply, negate, subtract } from "../../../math/syntax/build.js";
import type { Term } from "../../../math/syntax/tree.js";
import { freeVariables, rewrite } from "../../../math/syntax/walk.js";

const MAX_PARTS = 6;

/** Applies the addition formulas to each sine and cosine of a sum, or of a small multiple. */
export function withSimpleAngles(whole: Term): Term {
  return rewrite(whole, (term) => {
    if (term.kind !== "call" || (term.name !== "sin" && term.name !== "cos")) return term;
    const parts = freeVariables(term).size > 0 ? term.args.flatMap(partsOf) : [];
    if (parts.length < 2 || parts.length > MAX_PARTS) return term;
    const waves = parts.map((angle) => ({ sin: call("sin", angle), cos: call("cos", angle) }));
    return waves.reduce((a, b) => ({
      sin: add([multiply([a.sin, b.cos]), multiply([a.cos, b.sin])]),
      cos: subtract(multiply([a.cos, b.cos]), multiply([a.sin, b.sin])),
    }))[term.name];
  });
}

function partsOf(angle: Term): Term[] {
  if (angle.kind === "add") return angle.args.flatMap(partsOf);
  if (angle.kind === "negate") return partsOf(angle.args[0]).map(negate);
  const [times, ...rest] = angle.kind === "multiply" ? angle.args : [];
  const count = times?.kind === "number" && times.value.isInteger ? times.value.toNumber() : 0;
  return count > 1 && count <= MAX_PARTS ? Array<Term>(count).fill(multiply(rest)) : [angle];
}
