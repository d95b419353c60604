import { and } from "../../syntax/build.js";
import type { Statement, Term } from "../../syntax/tree.js";
import { contains, mentions } from "../../syntax/walk.js";
import type { Parser } from "../parser.js";
import { refuse } from "../refusal.js";

/** `x ≠ 1`, `0 < x < 1`, `|x| < 1` or "n is odd", which nobody would claim of all values. */
export function isCondition(parser: Parser, statement: Statement): boolean {
  if (parser.unknowns(statement).length === 0) return false;
  if (statement.kind === "and") return statement.parts.every((part) => isCondition(parser, part));
  const isBare = (term: Term): boolean =>
    term.kind === "variable" ||
    parser.unknowns(term).length === 0 ||
    (term.kind === "call" && term.name === "abs" && term.args.every(isBare));
  if (statement.kind !== "compare" && statement.kind !== "predicate") return false;
  const open = statement.args.filter((side) => parser.unknowns(side).length > 0);
  return open.every(isBare) && new Set(open.map((side) => parser.unknowns(side).join())).size === open.length;
}

/** In "n = 2k + 1, where k is an integer" k is meant to exist, though the same words mostly mean "for all". */
export function refuseIfParameter(parser: Parser, statement: Statement, names: readonly string[], start: number): void {
  const givesForm = (name: string) =>
    contains(statement, (node) => {
      const [left, right] = node.kind === "compare" && node.relations[0] === "=" ? node.args : [];
      return left?.kind === "variable" && right !== undefined && mentions(right, name) && !mentions(right, left.name);
    });
  const premise = statement.kind === "implies" ? statement.parts[0] : and([]);
  if (names.some((name) => givesForm(name) && !mentions(premise, name))) {
    refuse(
      "unclear-scope",
      "this may be meant of all values, or of some",
      parser.spanFrom(start),
      "say `for some` or `for all`",
    );
  }
}
