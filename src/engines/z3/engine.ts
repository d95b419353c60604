import { nodesOf } from "../../kernel/goal.js";
import { isLimiting } from "../../math/syntax/infinity.js";
import { contains, type Node } from "../../math/syntax/walk.js";
import type { Engine } from "../engine.js";

const isBeyondArithmetic = (node: Node) =>
  isLimiting(node) || node.kind === "matrix" || node.kind === "quantity" || node.kind === "formula";

export const z3: Engine = {
  name: "z3",
  isEmbedded: true,
  share: 0.5,
  supports: (goal) => !nodesOf(goal).some((node) => contains(node, isBeyondArithmetic)),
  run: async (goal, session) => (await import("./consult.js")).consult(goal, session),
};
