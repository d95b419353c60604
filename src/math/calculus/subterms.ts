import { isLimiting } from "../syntax/infinity.js";
import type { Statement, Term, TermOf } from "../syntax/tree.js";
import { children, mapChildren, type Node, shapeOf } from "../syntax/walk.js";

export type Limiting = TermOf<"integral" | "limit" | "sum" | "product">;

/** The first integral, limit, series or infinite product that has no other inside it. */
export function firstLimiting(node: Node): Limiting | undefined {
  for (const child of children(node)) {
    const inner = firstLimiting(child);
    if (inner) return inner;
  }
  return isLimiting(node) ? (node as Limiting) : undefined;
}

/** Writes a value in for every copy of a term. The value must hold whatever the term's free variables stand for. */
export function withValue(statement: Statement, term: Limiting, value: Term): Statement {
  const shape = shapeOf(term);
  const visit = <N extends Node>(node: N): N =>
    node.kind === term.kind && shapeOf(node) === shape ? (value as N) : mapChildren(node, visit);
  return visit(statement);
}
