import { simplifiedValue } from "../algebra/constants.js";
import type { Tools } from "../fuel.js";
import { Inconclusive } from "../halt.js";
import type { Rational } from "../numbers/rational.js";
import type { Conventions } from "../syntax/tree.js";
import { shapeOf } from "../syntax/walk.js";
import { Evaluator, type Setting } from "./evaluator.js";

const FIRST_BITS = 96;
const MAX_BITS = 24_576;

/** Joins enclosures, which can tell numbers apart, to normal forms, which can show them equal. */
export function settingOf(conventions: Conventions, tools: Tools): Setting {
  const known = new Map<string, Rational | undefined>();
  const setting: Setting = {
    conventions,
    tools,
    simplify(term) {
      const shape = shapeOf(term);
      if (!known.has(shape)) {
        // The entry comes first, so that a question which leads back to itself finds no answer.
        known.set(shape, undefined);
        known.set(shape, simplifiedValue(term, setting));
      }
      return known.get(shape);
    },
  };
  return setting;
}

/** Repeats the work at four times the precision for as long as precision is what stops it. */
export function atRisingPrecision<Value>(setting: Setting, work: (evaluator: Evaluator) => Value, maxBits = MAX_BITS): Value {
  for (let bits = FIRST_BITS; ; bits *= 4) {
    try {
      return work(new Evaluator(setting, bits));
    } catch (thrown) {
      if (!(thrown instanceof Inconclusive && thrown.obstacle === "precision" && 4 * bits <= maxBits)) throw thrown;
    }
  }
}
