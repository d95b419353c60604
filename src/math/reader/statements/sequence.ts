import { and, implies } from "../../syntax/build.js";
import type { Statement, Term } from "../../syntax/tree.js";
import type { Parser } from "../parser.js";
import { Gap } from "../tokens/token.js";
import { assuming } from "./bind.js";
import { refuseDecimalComma } from "./clause.js";
import { asInference } from "./logic.js";
import { readStatement } from "./trailers.js";

/** Statements one after another, all of which are claimed. */
export function readSequence(parser: Parser): Statement {
  let parts = [readCommaList(parser, readStatement(parser))];
  for (;;) {
    const { token } = parser;
    const hasMark = parser.acceptWords(",|;|.") || parser.accept("?");
    if (parser.token.kind === "end" || parser.sees(")|]|}")) return and(parts);
    if (parser.acceptWords("and? so|therefore|hence|thus|then ,?")) {
      // Of numbers, or under a supposition, "A, so B" claims both. Of unknowns it claims that B follows.
      const [premise, conclusion] = [and(parts), parser.statement()];
      const isInference = !parser.around.isGoverned && parser.unknowns(premise).length > 0;
      if (!hasMark && token.text === "then") parser.fail("`if` before `then`");
      parts = isInference ? [asInference(parser, premise, implies(premise, conclusion), token)] : [premise, conclusion];
    } else if (parser.acceptWords("and|but") || hasMark || parser.token.gap === Gap.line) {
      parts.push(readCommaList(parser, parser.statement()));
    } else {
      return and(parts);
    }
  }
}

/** With nothing but commas between them, some statements are conditions on the others: `|x| = x, x ≥ 0`. */
function readCommaList(parser: Parser, first: Statement): Statement {
  const parts = [first];

  while (parser.at(",") && parser.peek(1).kind !== "end" && !parser.sees("and|but|so|therefore|hence|thus|then", 1)) {
    refuseDecimalComma(parser);
    parser.index++;
    const hasArrow = /^(⇒|→|implies)$/.test(parser.upcoming(/^(⇒|→|implies|,|\.|;|if|for)$/) ?? "");
    const premises = hasArrow && parts.every((part) => part.kind !== "implies" && parser.unknowns(part).length > 0);
    if (premises) return parser.statement("statement", and([...parts, parser.statement("disjunction")]));
    parts.push(parser.statement());
  }
  if (parts.length === 1) return first;
  const conditions = parts.filter((part) => isCondition(parser, part));
  const claims = parts.filter((part) => !conditions.includes(part));
  return claims.length > 0 ? assuming(parser, conditions, and(claims)) : and(parts);
}

/** `x ≠ 1`, `0 < x < 1`, `|x| < 1` or "n is odd", which nobody would claim of all values. */
function isCondition(parser: Parser, statement: Statement): boolean {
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
