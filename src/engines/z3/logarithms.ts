import type { Goal } from "../../kernel/goal.js";
import { add, and, call, compare, multiply, subtract, ZERO } from "../../math/syntax/build.js";
import type { Term } from "../../math/syntax/tree.js";
import { contains, freeVariables, type Node } from "../../math/syntax/walk.js";

const hasVariableExponent = (node: Node) => node.kind === "power" && freeVariables(node.args[1]).size > 0;

/**
 * For a comparison of products of variable powers, a goal that implies it: every base is positive, and the
 * logarithms of the sides compare likewise.
 */
export function inLogarithms(goal: Goal): Goal | undefined {
  const { conclusion } = goal;
  if (conclusion.kind !== "compare" || !contains(conclusion, hasVariableExponent)) return undefined;
  const bases: Term[] = [];
  const logarithmOf = (term: Term): Term => {
    if (term.kind === "multiply") return add(term.args.map(logarithmOf));
    if (term.kind === "divide") return subtract(logarithmOf(term.args[0]), logarithmOf(term.args[1]));
    if (term.kind === "power") return multiply([term.args[1], logarithmOf(term.args[0])]);
    bases.push(term);
    return call("ln", term);
  };
  const args = conclusion.args.map(logarithmOf);
  if (args.some((arg) => contains(arg, hasVariableExponent))) return undefined;
  return { ...goal, conclusion: and([...bases.map((base) => compare(base, ">", ZERO)), { ...conclusion, args }]) };
}
