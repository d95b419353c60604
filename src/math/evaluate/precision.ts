import { Inconclusive } from "../halt.js";
import { Evaluator, type Setting } from "./evaluator.js";

const FIRST_BITS = 96;
const MAX_BITS = 24_576;

/** Repeats the work at four times the precision for as long as precision is what stops it. */
export function atRisingPrecision<Value>(
  setting: Setting,
  work: (evaluator: Evaluator) => Value,
  maxBits = MAX_BITS,
): Value {
  for (let bits = FIRST_BITS; ; bits *= 4) {
    try {
      return work(new Evaluator(setting, bits));
    } catch (thrown) {
      if (!(thrown instanceof Inconclusive && thrown.obstacle === "precision" && 4 * bits <= maxBits)) throw thrown;
    }
  }
}
