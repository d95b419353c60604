import type { Attempt, Decision } from "../decision.js";

/** An attempt, with the goal named across all readings. */
export interface Turn extends Attempt {
  readonly place: string;
}

export function turnsOf({ trials }: Decision): Turn[] {
  return trials.flatMap(({ attempts }, trial) =>
    attempts.map((attempt) => ({ ...attempt, place: `reading ${trial + 1}, goal ${attempt.goal + 1}` })),
  );
}

export function isDecisive({ outcome }: Attempt): boolean {
  return outcome === "supported" || outcome === "refuted";
}

/** Ended by the machine's speed or by what is installed, which another machine need not repeat. */
export function isCutShort({ outcome }: Attempt): boolean {
  return outcome === "timed-out" || outcome === "missing" || outcome === "failed";
}

/** Whether `other` is the same engine at the same goal. */
export const isTwinOf = (turn: Turn) => (other: Turn) => other.place === turn.place && other.engine === turn.engine;
