import type { Goal } from "../../kernel/goal.js";
import type { Engine } from "../engine.js";

export const isInequality = ({ variables, conclusion, conventions }: Goal): boolean =>
  variables.length > 0 &&
  conventions.field === "real" &&
  conclusion.kind === "compare" &&
  conclusion.relations.every((relation) => /[<>]/.test(relation));

/** `effort` is the fuel for any one subdivision, and the whole search gets a few times that. */
const pass = (name: string, share: number, effort: number): Engine => ({
  name,
  isEmbedded: true,
  share,
  supports: isInequality,
  run: async (goal, session) => (await import("./certify.js")).certify(goal, session, effort),
});

export const positivity = pass("positivity", 0.4, 300_000);
export const deepPositivity = pass("positivity-deep", 0.8, 5_000_000);
