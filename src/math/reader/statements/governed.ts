import { and } from "../../syntax/build.js";
import type { Statement } from "../../syntax/tree.js";
import type { Parser } from "../parser.js";
import { assuming } from "./bind.js";
import { isCondition } from "./conditions.js";

/** How far conditions reach, and which of the clauses after them are further conditions. */

const SUCH_THAT = ["with|satisfying|where|s.t.", "such|so that", "for which", "subject to"];
const THEN = ["then we? have|get?", "we have|get that?", "it holds|follows that", "prove|show that"];

export const acceptsSuchThat = (parser: Parser): boolean =>
  SUCH_THAT.some((words) => parser.acceptWords(`,? ${words}`));

/** Passes a colon or a word such as "then", which leaves no doubt that the conclusion comes next. */
export const acceptsThen = (parser: Parser): boolean =>
  THEN.some((words) => parser.acceptWords(`,|:|.|;? ${words} :?`)) || parser.accept(":");

/** In "if A then B, and if C then D" the second case is no part of the first. */
export const atNextCase = (parser: Parser): boolean =>
  parser.around.inCase === true && parser.sees(",? and|but if|when|whenever|for");

const hasThenAhead = (parser: Parser) => parser.upcoming(/^(then|:)$/) !== undefined;

function readPremise(parser: Parser): Statement {
  return parser.within({ inPremise: true, inCase: false }, () => {
    const premise = parser.statement("disjunction");
    // "if xy = 0 for all y then …"
    const end = parser.find(({ text }) => text === "then" || text === ",");
    const isQualified = parser.at("for") && parser.sees("then|,", end);
    return isQualified ? parser.upTo(end, () => parser.statement("statement", premise)) : premise;
  });
}

/** Whether a comma here is followed by another clause of the same standing. */
function atNextClause(parser: Parser): boolean {
  if (!parser.at(",") || parser.peek(1).kind === "end") return false;
  if (parser.sees(", for|if|when|where|provided|except|with|which|but|so")) return false;
  return !parser.sees(", and") || (hasThenAhead(parser) && !parser.sees("if|when|for", 2));
}

/**
 * After "if" or "with": premises, then a conclusion. Without a "then", the last clause is the conclusion.
 * What "let" or "suppose" introduces `stands` to the end of the text.
 */
export function readConditional(parser: Parser, stands = false): Statement {
  // Only after "with" is a list of equations usual.
  const isLoose = parser.sees("if|when|let", -1);
  const premises = [readPremise(parser)];
  while (acceptsSuchThat(parser)) premises.push(readPremise(parser));
  const conclude = (first?: Statement) => assuming(parser, premises, readConclusion(parser, true, first));
  for (;;) {
    const startsSentence = stands && parser.sees(".|;") && parser.peek(1).kind !== "end";
    if (startsSentence) return assuming(parser, premises, readRest(parser));
    if (acceptsThen(parser)) return conclude();
    parser.acceptWords(", and?");
    const clause = hasThenAhead(parser) && !parser.sees("if|for") ? readPremise(parser) : readCase(parser);
    const endsSentence = stands && parser.sees(".|; then|prove|show");
    const isPremise =
      endsSentence || atNextClause(parser) || THEN.some((words) => parser.sees(`,? ${words}`)) || parser.at(":");
    if (!isPremise) return conclude(clause);
    const mayBeClaimed = isLoose && atNextClause(parser) && !hasThenAhead(parser) && !isCondition(parser, clause);
    if (mayBeClaimed && parser.choices.other("premise", parser.token)) return conclude(clause);
    premises.push(clause);
  }
}

const readCase = (parser: Parser) => parser.within({ inCase: true }, () => parser.statement("disjunction"));

/** All that follows a sentence such as "Let x = 3." */
export function readRest(parser: Parser): Statement {
  if (!acceptsThen(parser)) parser.expectWords(".|;|,");
  return parser.within({ inPremise: false, isGoverned: true }, () => parser.statement("sequence"));
}

/** After "for all x,": the first of several clauses may be a premise, as in "for all x, x > 1, x^2 > 1". */
export function readScope(parser: Parser, isCase: boolean): Statement {
  const first = parser.within({ inCase: isCase }, () => parser.statement("disjunction"));
  if (acceptsThen(parser)) return assuming(parser, [first], readConclusion(parser, true));
  if (!atNextClause(parser) || parser.choices.other("premise", parser.token))
    return readConclusion(parser, isCase, first);
  parser.index++;
  return assuming(parser, [first], readScope(parser, true));
}

/** Statements joined by commas share the conditions before them. */
export function readConclusion(parser: Parser, isCase: boolean, first?: Statement): Statement {
  return parser.within({ inPremise: false, inCase: isCase }, () => {
    const parts = [parser.statement("statement", first)];
    while (!atNextCase(parser) && parser.peek(1).kind !== "end" && parser.sees(",|and|but")) {
      parser.acceptWords(",? and|but? so|therefore|hence|thus?");
      parts.push(parser.statement());
    }
    return and(parts);
  });
}
