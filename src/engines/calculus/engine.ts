import { type Goal, sidesOf } from "../../kernel/goal.js";
import { isLimiting } from "../../math/syntax/infinity.js";
import { contains, hasQuantity } from "../../math/syntax/walk.js";
import type { Engine } from "../engine.js";
import { offerEach } from "../offer-each.js";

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

/** Differentiating turns inverse functions and logarithms into algebra, which normal forms can decide. */
export const zeroSlope: Engine = {
  name: "calculus-slope",
  isEmbedded: true,
  share: 0.25,
  supports: (goal) =>
    goal.variables.length === 1 &&
    sidesOf(goal) !== undefined &&
    !contains(goal.conclusion, (node) => "body" in node) &&
    contains(goal.conclusion, (node) => node.kind === "call" && /^(ln|log|a(sin|cos|tan)h?)$/.test(node.name)),
  run: (_goal, session) => offerEach([{ kind: "zero-slope" }], session),
};
