import { children, type Node } from "../syntax/walk.js";
import { LIMITS } from "./limits.js";
import { refuseAsTooLarge } from "./refusal.js";

/** Counts nodes level by level, so it is safe on a tree of any depth and stops early on one that shares subtrees. */
export function measure(root: Node): number {
  let count = 0;
  let level: Node[] = [root];
  for (let depth = 1; level.length > 0; depth++) {
    if (depth > LIMITS.treeDepth) refuseAsTooLarge("the depth of the formula", LIMITS.treeDepth, root.span);
    count += level.length;
    const below: Node[] = [];
    for (const node of level) {
      for (const child of children(node)) below.push(child);
      if (count + below.length > LIMITS.treeNodes) {
        refuseAsTooLarge("the size of the formula, written out,", LIMITS.treeNodes, root.span);
      }
    }
    level = below;
  }
  return count;
}
