import { unsupported } from "../../math/halt.js";
import { contains } from "../../math/syntax/walk.js";
import type { EvidenceOf } from "../evidence.js";
import { type Goal, nodesOf } from "../goal.js";
import { attester, type Ruling } from "../ruling.js";

export const hasInnerQuantifier = (goal: Goal): boolean =>
  nodesOf(goal).some((node) => contains(node, ({ kind }) => kind === "forall" || kind === "exists"));

/** Takes a solver's word that no counterexample exists. That one does is taken only where no witness could show it. */
export function acceptSolver(goal: Goal, { solver, version, answer }: EvidenceOf<"solver">): Ruling {
  if (goal.conclusion.kind === "formula") throw unsupported("a physical formula has dimensions, not a truth value");
  const attested = { label: "smt-checked", attestedBy: attester(solver, version) } as const;
  if (answer === "unsat") {
    return {
      ...attested,
      holds: true,
      reason: `${solver} found that no counterexample exists where the terms are defined.`,
    };
  }
  if (answer !== "sat" || !hasInnerQuantifier(goal)) throw unsupported("a solver's counterexample needs a witness");
  return {
    ...attested,
    holds: false,
    reason: `${solver} found values for which the quantified part comes out otherwise.`,
  };
}
