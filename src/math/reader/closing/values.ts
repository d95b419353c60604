import type { Statement } from "../../syntax/tree.js";
import { contains, type Node, replace } from "../../syntax/walk.js";
import type { Parser } from "../parser.js";
import { refuse } from "../refusal.js";
import { assuming, conjuncts } from "../statements/bind.js";

function assignmentIn(parser: Parser, premise: Statement) {
  const [subject, value] = premise.kind === "compare" && premise.relations.join() === "=" ? premise.args : [];
  if (subject?.kind !== "variable" || !value || parser.unknowns(subject).length === 0) return undefined;
  return parser.unknowns(value).length === 0 ? { name: subject.name, value } : undefined;
}

/** Applies the premises at the top of a claim that give a free variable a value, as in "if x = 3 then x^2 = 9". */
export function withValuesApplied(parser: Parser, claim: Statement): Statement {
  if (claim.kind === "and") return { ...claim, parts: claim.parts.map((part) => withValuesApplied(parser, part)) };
  if (claim.kind !== "implies") return claim;
  const premises = conjuncts(claim.parts[0]);
  for (const [at, premise] of premises.entries()) {
    const { name, value } = assignmentIn(parser, premise) ?? {};
    if (!name || !value) continue;
    parser.isAboutReals = true;
    const rest = assuming(parser, premises.toSpliced(at, 1), claim.parts[1]);
    const assignsAgain = (node: Node) =>
      node.kind === "implies" && conjuncts(node.parts[0]).some((each) => assignmentIn(parser, each)?.name === name);
    if (contains(rest, assignsAgain))
      refuse("two-values", `${name} is given two values`, premise.span, "state each case as a claim of its own");
    return withValuesApplied(parser, parser.expanded(replace(rest, name, value)));
  }
  return claim;
}
