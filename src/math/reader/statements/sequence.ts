import { and, implies } from "../../syntax/build.js";
import type { Statement } from "../../syntax/tree.js";
import type { Parser } from "../parser.js";
import { Gap } from "../tokens/token.js";
import { assuming } from "./bind.js";
import { refuseDecimalComma } from "./clause.js";
import { isCondition, refuseIfParameter } from "./conditions.js";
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
  refuseIfParameter(
    parser,
    and(claims),
    parser.unknowns(and(conditions.filter(({ kind }) => kind === "predicate"))),
    parser.previous.start,
  );
  return claims.length > 0 ? assuming(parser, conditions, and(claims)) : and(parts);
}
