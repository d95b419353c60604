import { type Goal, nodesOf } from "../../kernel/goal.js";
import { isLimiting } from "../../math/syntax/infinity.js";
import { contains, hasQuantity, type Node } from "../../math/syntax/walk.js";
import type { Engine } from "../engine.js";
import { offerEach } from "../offer-each.js";

const MAX_BOX_VARIABLES = 4;
const TRANSCENDENTAL = /^(exp|ln|log|a?(sin|cos|tan)h?|(cot|sec|csc)h?|erf|gamma|zeta|arg)$/;

export const isTranscendental = (node: Node): boolean =>
  isLimiting(node) ||
  (node.kind === "constant" && node.name !== "i") ||
  (node.kind === "call" && TRANSCENDENTAL.test(node.name));

/** Whether a closed goal needs MPFR from the start. */
export const isForEnclosures = (goal: Goal): boolean =>
  goal.variables.length === 0 &&
  goal.conclusion.kind !== "formula" &&
  !hasQuantity(goal.conclusion) &&
  contains(goal.conclusion, isTranscendental);

export const enclosure: Engine = {
  name: "enclosure",
  isEmbedded: true,
  share: 0.4,
  supports: isForEnclosures,
  async run(_goal, session) {
    await session.tools();
    return offerEach([{ kind: "evaluation" }], session);
  },
};

export const subdivision: Engine = {
  name: "subdivision",
  isEmbedded: true,
  share: 0.15,
  supports: (goal) =>
    goal.variables.length > 0 &&
    goal.variables.length <= MAX_BOX_VARIABLES &&
    goal.conventions.field === "real" &&
    // Boxes cannot close in on an equation, or on a surface that the hypotheses define.
    !nodesOf(goal).some((node) =>
      contains(node, (inner) => isLimiting(inner) || (inner.kind === "compare" && inner.relations.includes("="))),
    ) &&
    contains(goal.conclusion, ({ kind }) => kind === "compare"),
  run: (_goal, session) => offerEach([{ kind: "subdivision" }], session),
};
