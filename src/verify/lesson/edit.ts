import { multiply } from "../../math/syntax/build.js";
import type { Term } from "../../math/syntax/tree.js";
import { mapChildren, type Node, rewrite } from "../../math/syntax/walk.js";

/** The whole with one part changed. The part is found by identity, so others that look like it stay. */
export function withPart<Whole extends Node>(whole: Whole, part: Term, replacement: Term): Whole {
  if (whole === part) return replacement as Whole;
  return mapChildren(whole, (child) => withPart(child, part, replacement));
}

/** A sum within a sum, or a product within a product, needs no brackets of its own. */
export function flattened(term: Term): Term {
  const inner = mapChildren(term, <Child extends Node>(child: Child) => flattened(child as Term) as Child);
  if (inner.kind !== "add" && inner.kind !== "multiply") return inner;
  return { ...inner, args: inner.args.flatMap((arg) => (arg.kind === inner.kind ? arg.args : [arg])) };
}

function rankOf(factor: Term): number {
  if (factor.kind === "number") return 0;
  if (factor.kind === "derivative") return 3;
  return (factor.kind === "power" ? factor.args[0] : factor).kind === "variable" ? 1 : 2;
}

/** Each product in the usual order: numbers, then powers of letters, then functions. */
export const inUsualOrder = (term: Term): Term =>
  rewrite(flattened(term), (part) =>
    part.kind === "multiply" ? multiply(part.args.toSorted((a, b) => rankOf(a) - rankOf(b))) : part,
  );
