import type { Term } from "../../math/syntax/tree.js";
import { mapChildren, type Node } from "../../math/syntax/walk.js";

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
