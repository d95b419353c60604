import type { Setting } from "../../math/evaluate/evaluator.js";
import { atRisingPrecision } from "../../math/evaluate/precision.js";
import { unsupported } from "../../math/halt.js";
import type { EvidenceOf } from "../evidence.js";
import type { Goal } from "../goal.js";
import type { Ruling } from "../ruling.js";
import { instanceOf, standingAt, valuesOf } from "./point.js";

const EXCUSES = {
  outside: "the witness does not meet the hypotheses",
  undefined: "the claim is undefined at the witness",
  holds: "the claim holds at the witness",
};

/** A mistranslated claim yields bogus witnesses, so the goal itself is evaluated. */
export function checkWitness(goal: Goal, { values }: EvidenceOf<"witness">, setting: Setting): Ruling {
  const instance = instanceOf(goal, values, goal.variables, setting);
  const standing = atRisingPrecision(setting, (evaluator) => standingAt(instance, evaluator));
  if (standing !== "fails") throw unsupported(EXCUSES[standing]);
  const witness = valuesOf(values, goal.variables);
  return { holds: false, label: "exact-computed", reason: "The kernel evaluated the claim at that point.", witness };
}
