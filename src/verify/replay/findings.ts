import type { Decision } from "../decision.js";
import { type Comparison, compare } from "./compare.js";

/** What came of doing a receipt's work again. */
export interface Findings extends Pick<Comparison, "differences" | "notes"> {
  readonly fresh: Decision;
  /** Whether something that the receipt rests on could not be done again here. */
  readonly isIncomplete: boolean;
  /** The engines whose absence is the cause. */
  readonly missing: readonly string[];
}

export function findingsOn(recorded: Decision, fresh: Decision): Findings {
  const { differences, notes, silenced } = compare(recorded, fresh);
  const missing = [...new Set(silenced.filter(({ outcome }) => outcome !== "timed-out").map(({ engine }) => engine))];
  return { fresh, differences, notes, isIncomplete: silenced.length > 0, missing };
}
