import { type Goal, sidesOf } from "../../kernel/goal.js";
import { contains, hasQuantity, type Node } from "../../math/syntax/walk.js";
import { isForCalculus } from "../calculus/engine.js";
import type { Engine } from "../engine.js";

/** Normal forms already decide equations between rational functions. */
const isBeyondArithmetic = (node: Node) =>
  node.kind === "call" || "body" in node || (node.kind === "power" && node.args[1].kind !== "number");

const isIdentity = (goal: Goal) =>
  sidesOf(goal) !== undefined && !hasQuantity(goal.conclusion) && contains(goal.conclusion, isBeyondArithmetic);

export const sympy: Engine = {
  name: "sympy",
  isEmbedded: false,
  share: 0.75,
  supports: (goal) => isForCalculus(goal) || isIdentity(goal),
  run: async (goal, session) => (await import("./consult.js")).consult(goal, session),
};
