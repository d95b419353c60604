import type { Evidence } from "../../kernel/evidence.js";
import { type Goal, nodesOf } from "../../kernel/goal.js";
import { vanishingTerms } from "../../kernel/rules/rational-roots.js";
import { boundsOn } from "../../math/evaluate/ranges.js";
import { contains, hasQuantity, mentions, type Node } from "../../math/syntax/walk.js";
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

/** Prime powers modulo which small powers take few values. */
const MODULI = [2, 3, 4, 5, 7, 8, 9, 11, 13, 16, 19, 25, 27];
const MOST_RESIDUES = 10_000;

function methodsFor(goal: Goal): Evidence[] {
  const { variables, hypotheses, conclusion } = goal;
  if (conclusion.kind === "formula" || hasQuantity(conclusion)) return [];
  if (variables.length === 0) return isForEnclosures(goal) ? [] : [{ kind: "evaluation" }];

  const mayBeFinite = variables.every(
    ({ name, domain }) => domain === "boolean" || (domain === "integer" && boundsOn(name, hypotheses).length > 0),
  );
  const areIntegers = variables.every(({ domain }) => domain === "integer");
  const isAboutResidues = nodesOf(goal).some((node) =>
    contains(node, (inner) => inner.kind === "predicate" || (inner.kind === "call" && inner.name === "mod")),
  );
  const hasOneRationalUnknown = variables.length === 1 && (areIntegers || variables[0]?.domain === "rational");
  const methods: [applies: boolean, evidence: Evidence][] = [
    [areIntegers && isAboutResidues, { kind: "residues" }],
    [conclusion.kind === "compare", { kind: "normal-form" }],
    [hasOneRationalUnknown && vanishingTerms(goal).length > 0, { kind: "rational-roots" }],
    [mayBeFinite, { kind: "evaluation" }],
  ];
  const deniesEquation = areIntegers && conclusion.kind === "compare" && conclusion.relations[0] === "!=";
  const obstructions = deniesEquation ? MODULI.filter((modulus) => modulus ** variables.length <= MOST_RESIDUES) : [];
  return [
    ...methods.flatMap(([applies, evidence]) => (applies ? [evidence] : [])),
    ...obstructions.map((modulus): Evidence => ({ kind: "residues", modulus })),
  ];
}

/** Tries the factors by which the goal's own terms grow from n to n + 1. */
export const induction: Engine = {
  name: "induction",
  isEmbedded: true,
  share: 0.3,
  supports: ({ variables, conclusion }) =>
    conclusion.kind === "compare" &&
    variables.some(({ name, domain }) => domain === "integer" && contains(conclusion, (node) => growsWith(node, name))),
  run: async (goal, session) => (await import("./induction.js")).induce(goal, session),
};

function growsWith(node: Node, n: string): boolean {
  if (node.kind === "power") return mentions(node.args[1], n);
  return (
    (node.kind === "sum" || node.kind === "product" || (node.kind === "call" && node.name === "factorial")) &&
    mentions(node, n)
  );
}
