import type { Evaluator } from "../evaluate/evaluator.js";
import { Undefined, unsupported } from "../halt.js";
import type { Real, Scalar } from "../numbers/arithmetic.js";
import type { Term } from "../syntax/tree.js";
import { type Convergence, convergenceOfIntegral, convergenceOfSeries } from "./convergence.js";
import type { Divergence } from "./fate.js";
import { fateOfLimit } from "./limits.js";
import { encloseIntegral } from "./quadrature.js";
import { encloseSeries } from "./series.js";
import { inconclusiveIfUndefined } from "./uncertain.js";

/**
 * How hard to try at each precision. Quadrature is slow, and a rough one already refutes most false claims.
 * An equality that is true looks the same at every precision, so the last try gets the least fuel.
 */
const EFFORTS = [
  { mostBits: 128, fuel: 2_000_000, goalOfQuadrature: 10 },
  { mostBits: 384, fuel: 1_000_000, goalOfQuadrature: 40 },
  { mostBits: 1536, fuel: 800_000, goalOfQuadrature: 110 },
];
/** Points very near the end of a range must still be told from it. */
const QUADRATURE_BITS = 192;

/** Encloses an integral, a series or a limit. One that tends to ∞ is not a number, but neither is it undefined. */
export function valueOfLimiting(term: Term, outer: Evaluator): Scalar {
  if (term.kind !== "limit" && term.kind !== "integral" && term.kind !== "sum") {
    throw unsupported(`this ${term.kind} has no direct evaluation`);
  }
  const effort = EFFORTS.find(({ mostBits }) => outer.bits <= mostBits);
  if (!effort) throw unsupported("the values agree to every digit computed, which does not make them equal");
  const evaluator = outer.within(effort.fuel, term.kind === "integral" ? QUADRATURE_BITS : outer.bits);
  const value = inconclusiveIfUndefined((): Real | Divergence => {
    if (term.kind === "sum") return encloseSeries(term, evaluator, outer.bits - 16);
    if (term.kind === "integral") return encloseIntegral(term, evaluator, effort.goalOfQuadrature);
    const fate = fateOfLimit(term, evaluator);
    return fate.kind === "finite" ? evaluator.real(fate.value) : fate;
  });
  if (!("kind" in value)) return value;
  throw value.kind === "none" ? new Undefined("the limit does not exist") : unsupported("the limit is infinite");
}

/** Whether an integral, a series or a limit has a finite value, and if not, how it fails to. */
export function convergenceOf(term: Term, evaluator: Evaluator): Convergence {
  return inconclusiveIfUndefined(() => {
    if (term.kind === "sum") return convergenceOfSeries(term, evaluator);
    if (term.kind === "integral") return convergenceOfIntegral(term, evaluator);
    if (term.kind !== "limit") throw unsupported(`we have no test of convergence for this ${term.kind}`);
    const fate = fateOfLimit(term, evaluator);
    return fate.kind === "finite" ? "converges" : fate;
  });
}
