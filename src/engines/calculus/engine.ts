import type { Goal } from "../../kernel/goal.js";
import { isLimiting } from "../../math/syntax/infinity.js";
import { contains, hasQuantity } from "../../math/syntax/walk.js";
import type { Engine } from "../engine.js";

/** Whether the conclusion has an integral, a series, an infinite product or a limit in it. */
export const isForCalculus = ({ conclusion }: Goal): boolean =>
  conclusion.kind !== "formula" && !hasQuantity(conclusion) && contains(conclusion, isLimiting);

export const calculus: Engine = {
  name: "calculus",
  isEmbedded: true,
  share: 0.35,
  supports: isForCalculus,
  run: async (goal, session) => (await import("./work-out.js")).workOut(goal, session),
};
