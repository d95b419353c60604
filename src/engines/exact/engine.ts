import type { Evidence } from "../../kernel/evidence.js";
import { type Goal, nodesOf } from "../../kernel/goal.js";
import { boundsOn } from "../../math/evaluate/ranges.js";
import { contains, hasQuantity } from "../../math/syntax/walk.js";
import { isForEnclosures } from "../enclosure/engine.js";
import type { Engine } from "../engine.js";
import { offerEach } from "../offer-each.js";

/** The kernel can do each of these methods unaided, so the engine only picks the ones worth its time. */
export const exact: Engine = {
  name: "exact",
  isEmbedded: true,
  share: 0.5,
  supports: (goal) => methodsFor(goal).length > 0,
  run: (goal, session) => offerEach(methodsFor(goal), session),
};

function methodsFor(goal: Goal): Evidence[] {
  const { variables, hypotheses, conclusion } = goal;
  if (conclusion.kind === "formula" || hasQuantity(conclusion)) return [];
  if (variables.length === 0) return isForEnclosures(goal) ? [] : [{ kind: "evaluation" }];

  const isFinite = variables.every(
    ({ name, domain }) => domain === "boolean" || (domain === "integer" && boundsOn(name, hypotheses).length > 0),
  );
  const areIntegers = variables.every(({ domain }) => domain === "integer");
  const isAboutResidues = nodesOf(goal).some((node) =>
    contains(node, (inner) => inner.kind === "predicate" || (inner.kind === "call" && inner.name === "mod")),
  );
  const hasSum = contains(conclusion, ({ kind }) => kind === "sum" || kind === "product");
  const methods: [applies: boolean, evidence: Evidence][] = [
    [areIntegers && isAboutResidues, { kind: "residues" }],
    [hasSum && conclusion.kind === "compare", { kind: "induction" }],
    [conclusion.kind === "compare", { kind: "normal-form" }],
    [isFinite, { kind: "evaluation" }],
  ];
  return methods.flatMap(([applies, evidence]) => (applies ? [evidence] : []));
}
