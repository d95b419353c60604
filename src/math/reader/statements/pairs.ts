import { and } from "../../syntax/build.js";
import type { Statement, Term } from "../../syntax/tree.js";
import { LIMITS } from "../limits.js";
import type { Parser } from "../parser.js";
import { refuseAsTooLarge } from "../refusal.js";

export function everyPair(parser: Parser, items: readonly Term[], say: (a: Term, b: Term) => Statement): Statement {
  if (items.length > LIMITS.pairwise)
    refuseAsTooLarge("the number of items to compare", LIMITS.pairwise, parser.previous);
  return parser.expanded(and(items.flatMap((a, at) => items.slice(at + 1).map((b) => say(a, b)))));
}
