import type { Goal } from "../../kernel/goal.js";
import { hasQuantity } from "../../math/syntax/walk.js";
import type { Engine } from "../engine.js";

const MAX_SWEPT_VARIABLES = 4;

const hasPoints = ({ variables, conclusion }: Goal): boolean =>
  variables.length > 0 && variables.every(({ domain }) => domain !== "boolean") && !hasQuantity(conclusion);

/** A glance for counterexamples, before anything tries to prove the goal. */
export const search: Engine = {
  name: "search",
  isEmbedded: true,
  share: 0.25,
  supports: hasPoints,
  run: async (goal, session) => (await import("./hunt.js")).glance(goal, session),
};

/** A longer hunt, for goals that the cheap proofs did not settle. */
export const minimiser: Engine = {
  name: "minimiser",
  isEmbedded: true,
  share: 0.4,
  supports: hasPoints,
  run: async (goal, session) => (await import("./hunt.js")).hunt(goal, session),
};

/** It cannot finish early on a true goal, so it waits until every proof has failed. */
export const deepMinimiser: Engine = {
  name: "minimiser-deep",
  isEmbedded: true,
  share: 0.5,
  supports: (goal) =>
    hasPoints(goal) &&
    goal.variables.length <= MAX_SWEPT_VARIABLES &&
    goal.variables.every(({ domain }) => domain === "integer"),
  run: async (goal, session) => (await import("./hunt.js")).sweep(goal, session),
};
