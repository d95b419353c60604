import { simplifiedValue } from "../algebra/constants.js";
import type { Tools } from "../fuel.js";
import type { Rational } from "../numbers/rational.js";
import type { Conventions } from "../syntax/tree.js";
import { shapeOf } from "../syntax/walk.js";
import type { Setting } from "./evaluator.js";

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
