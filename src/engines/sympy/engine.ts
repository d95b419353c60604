import { type Goal, sidesOf } from "../../kernel/goal.js";
import { contains, hasQuantity, type Node } from "../../math/syntax/walk.js";
import { isForCalculus } from "../calculus/engine.js";
import { isForEnclosures } from "../enclosure/engine.js";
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

/** It shares SymPy's Python. It reaches complex special functions, and is a second opinion on our enclosures. */
export const arb: Engine = {
  name: "arb",
  isEmbedded: false,
  share: 0.4,
  supports: (goal) =>
    isForEnclosures(goal) &&
    goal.conclusion.kind === "compare" &&
    !contains(goal.conclusion, (node) => "body" in node && node.kind !== "integral"),
  run: async (goal, session) => (await import("./arb.js")).enclose(goal, session),
};
