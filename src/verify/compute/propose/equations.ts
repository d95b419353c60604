import { toText } from "../../../math/print/text.js";
import { and, ZERO } from "../../../math/syntax/build.js";
import { contains, freeVariables, type Node } from "../../../math/syntax/walk.js";
import { rationalValue } from "../../../math/transform/fold.js";
import { inStyleOf, termOfDecimal } from "../decimals.js";
import type { Desk } from "../desk.js";
import type { Proposal } from "../proposal.js";
import { type Candidates, candidatesFor } from "./candidates.js";
import { solutionSetOf } from "./inequalities.js";
import {
  type Completeness,
  inRisingOrder,
  isOnTheLine,
  isPeriodic,
  type Problem,
  proposalOf,
  type Solution,
} from "./solutions.js";
import { digitsBeside } from "./value.js";

/** All the solutions, and failing that, some of them. */
export async function* solutionsOf(problem: Problem, desk: Desk): AsyncGenerator<Proposal> {
  const partial: Proposal[] = [];
  let mayFillInterval = problem.conditions.some((condition) => contains(condition, isModulus));
  for await (const candidates of candidatesFor(problem, desk)) {
    const exact = candidates.solutions.flatMap((solution) => ("digits" in solution ? [] : [solution]));
    if (isOnTheLine(problem) && exact.some((values) => values.size === 0)) {
      mayFillInterval = true;
      break;
    }
    if (
      problem.domain === "integer" &&
      exact.some((values) => [...values.values()].some((value) => freeVariables(value).size > 0))
    ) {
      return desk.giveUp("integer solutions are found only where they are finitely many");
    }
    const propose = proposer(candidates, problem, desk);
    for (const way of waysToComplete(candidates, problem)) yield { ...propose(way), hasFallback: true };
    if (candidates.solutions.length > 0) partial.push(propose("unclaimed"));
  }
  if (mayFillInterval && isOnTheLine(problem)) yield* solutionSetOf(problem, desk);
  yield* partial;
}

function waysToComplete({ solutions }: Candidates, problem: Problem): Completeness[] {
  // No engine shows that periodic solutions are the only ones, and trying takes seconds.
  if (solutions.some((solution) => isPeriodic(solution, problem))) return [];
  const mayBeMonotone = isOnTheLine(problem) && problem.conditions.some((each) => contains(each, isExponential));
  return mayBeMonotone && solutions.length === 1 ? ["unique", "listed"] : ["listed"];
}

function proposer(
  { solutions, hasComplex }: Candidates,
  problem: Problem,
  desk: Desk,
): (way: Completeness) => Proposal {
  const styled = solutions.map((solution) =>
    "digits" in solution
      ? solution
      : new Map([...solution].map(([name, value]) => [name, inStyleOf(and(problem.conditions), value, desk.style)])),
  );
  const first = (solution: Solution) =>
    "digits" in solution ? termOfDecimal(solution) : (solution.get(problem.unknowns[0]) ?? ZERO);
  const ordered = desk.own("complex", (setting) => inRisingOrder(styled, first, setting)) ?? styled;
  const isRounded = ordered.some((solution) => "digits" in solution);
  const notes = {
    approximation: isRounded ? undefined : inDecimals(ordered, desk),
    warnings: isRounded ? ["No exact form was found for what follows ≈."] : [],
    nextSteps:
      hasComplex && problem.domain === "real" ? ["for solutions that are not real, add: over the complex numbers"] : [],
  };
  return (way) => ({ ...proposalOf(problem, ordered, way), ...notes });
}

const isExponential = (node: Node) =>
  node.kind === "power"
    ? freeVariables(node.args[1]).size > 0
    : node.kind === "call" && /^(exp|ln|log)$/.test(node.name);

/** With an absolute value, an equation may hold on a whole interval. */
const isModulus = (node: Node) => node.kind === "call" && (node.name === "abs" || node.name === "sqrt");

/** The solutions again, if any of them does not show its size. */
function inDecimals(solutions: readonly Solution[], desk: Desk): string | undefined {
  const rows = solutions.map((solution) =>
    [...("digits" in solution ? [] : solution)].map(([name, value]) => {
      const digits = rationalValue(value) ? undefined : digitsBeside(value, desk);
      return digits ? `${name} ≈ ${digits}` : `${name} = ${toText(value)}`;
    }),
  );
  const text = rows.map((row) => row.join(", ")).join(rows.some((row) => row.length > 1) ? "; or " : " or ");
  return text.includes("≈") ? text : undefined;
}
