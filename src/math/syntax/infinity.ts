import type { Term, TermOf } from "./tree.js";
import type { Node } from "./walk.js";

/** 1 for ∞, -1 for -∞, and 0 for any other term. Infinity is a direction, never a value. */
export function infiniteSign(term: Term): number {
  if (term.kind === "negate") return 0 - infiniteSign(term.args[0]);
  return term.kind === "constant" && term.name === "infinity" ? 1 : 0;
}

/** Whether the node is defined by a limit: an integral, a series, an infinite product or a limit itself. */
export function isLimiting(node: Node): boolean {
  if (node.kind === "integral" || node.kind === "limit") return true;
  return (node.kind === "sum" || node.kind === "product") && node.args.some((end) => infiniteSign(end) !== 0);
}

/** A limit in n, k or m at infinity is that of a sequence: its variable runs through the integers. */
export const isOfSequence = ({ variable, args }: TermOf<"limit">): boolean =>
  /^[nkmN]$/.test(variable) && infiniteSign(args[0]) > 0;
