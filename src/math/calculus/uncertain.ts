import { attempt, Inconclusive, isHalt, Undefined, unsupported } from "../halt.js";

/** The work's result, or nothing if it halts, unless it lacked fuel or MPFR: no other approach would have those. */
export function unlessUncertain<Value>(work: () => Value): Value | undefined {
  const result = attempt(work);
  if (result instanceof Inconclusive && (result.obstacle === "out-of-fuel" || result.obstacle === "needs-mpfr"))
    throw result;
  return isHalt(result) ? undefined : result;
}

/** An elementary form may be undefined where its original is not, so its being undefined shows nothing. */
export function inconclusiveIfUndefined<Value>(work: () => Value): Value {
  const result = attempt(work);
  if (result instanceof Undefined) throw unsupported(`a part could not be worked out, because ${result.reason}`);
  if (result instanceof Inconclusive) throw result;
  return result;
}
