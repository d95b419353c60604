import { and, compare, implies, not, variable } from "../../syntax/build.js";
import type { Statement } from "../../syntax/tree.js";
import { readList } from "../english/match.js";
import type { Parser } from "../parser.js";
import { Gap } from "../tokens/token.js";
import { assuming, bind, notAlways } from "./bind.js";
import { refuseDecimalComma } from "./clause.js";
import { readEquivalence } from "./logic.js";
import { startsKind } from "./number-sets.js";
import { acceptsSuchThat } from "./openings.js";
import { type Binding, namesOf, quantified, readBinding } from "./quantifiers.js";

/** Statements one after another, all of which are claimed. */
export function readSequence(parser: Parser): Statement {
  let parts = [readStatement(parser)];
  for (;;) {
    refuseDecimalComma(parser);
    const hasMark = parser.acceptWords(",|;|.") || parser.accept("?");
    if (parser.token.kind === "end" || parser.sees(")|]|}")) return and(parts);
    if (parser.acceptWords("and? so|therefore|hence|thus ,?")) {
      // Of numbers, "A, so B" claims both. Of unknowns it claims that B follows.
      const [premise, conclusion] = [and(parts), parser.statement()];
      parts = parser.unknowns(premise).length > 0 ? [implies(premise, conclusion)] : [premise, conclusion];
    } else if (hasMark || parser.token.gap === Gap.line) {
      parser.acceptWords("and|but");
      parts.push(parser.statement());
    } else {
      return and(parts);
    }
  }
}

/** A statement with the conditions and quantifiers that trail it. `first` is its start, if that has been read. */
export function readStatement(parser: Parser, first?: Statement): Statement {
  let statement = readEquivalence(parser, first);
  while (parser.token.kind !== "end") {
    const isBracketed = parser.sees("( for");
    if (isBracketed) parser.index++;
    const longer = readVerdict(parser, statement) ?? readTrailer(parser, statement);
    if (isBracketed) parser.expect(")");
    if (!longer) break;
    statement = longer;
  }
  return statement;
}

function readVerdict(parser: Parser, statement: Statement): Statement | undefined {
  const isDenied = parser.sees("is not");
  const said = (words: string) => parser.acceptWords(`is not? ${words}`);
  const closed = (kind: "forall" | "exists", body: Statement) =>
    bind(
      parser,
      kind,
      parser.unknowns(body).map((name) => ({ name })),
      body,
    );
  let verdict: Statement;
  if (said("a tautology") || said("always true") || said("valid") || said("an identity"))
    verdict = closed("forall", statement);
  else if (said("a contradiction") || said("unsatisfiable") || said("always false"))
    verdict = closed("forall", not(statement));
  else if (said("satisfiable")) verdict = closed("exists", statement);
  else if (!isDenied && (said("true|correct") || parser.acceptWords("always? holds"))) verdict = statement;
  else if (!isDenied && said("false|wrong"))
    verdict = parser.sees("for") ? not(statement) : notAlways(parser, statement);
  else return undefined;
  return isDenied ? not(verdict) : verdict;
}

function readPremises(parser: Parser): Statement[] {
  return parser.within({ inPremise: true }, () => {
    const premises = [parser.statement("disjunction")];
    while (parser.at(",") && parser.peek(1).kind !== "end" && !parser.sees("for|except", 1)) {
      parser.acceptWords(", and?");
      premises.push(parser.statement("disjunction"));
    }
    return premises;
  });
}

const CONDITIONS = ["if|when|whenever|where|with|assuming", "provided|given that?", "as|so long as"];

function readTrailer(parser: Parser, statement: Statement): Statement | undefined {
  if (CONDITIONS.some((words) => parser.acceptWords(`,? ${words}`)))
    return assuming(parser, readPremises(parser), statement);
  if (parser.acceptWords(",? unless") || parser.acceptWords(",? except when|at|for|if?")) {
    return implies(not(and(readPremises(parser))), statement);
  }
  if (parser.sees("on|over") && parser.unknowns(statement).length === 1) {
    const binding = readBinding(parser, true, parser.unknowns(statement));
    return quantified(parser, "forall", binding, statement);
  }
  const { start } = parser.token;
  if (!parser.acceptWords(",? for|∀|forall")) return undefined;
  const isDenial = statement.kind === "not";
  const isVague = parser.sees("a|an") && startsKind(parser, 1) && !isDenial;
  const isExistential = parser.accept("some") || (isVague && parser.choices.other("convention", parser.token));
  const saysAll = parser.sees("all|every") && parser.tokens.some(({ text }) => text === "not");
  parser.acceptWords("all|every|any|each");
  const binding = readBinding(parser, true);
  parser.binding(namesOf(binding), () => readFurtherConditions(parser, binding));
  // What follows a comma here might be the quantifier's own statement.
  if (parser.at(",") && parser.peek(1).kind !== "end" && !parser.sees("and|for|so", 1))
    parser.fail("the end of the claim");
  if (statement.kind === "not" && saysAll && parser.choices.other("negationScope", parser.spanFrom(start))) {
    return not(quantified(parser, "forall", binding, statement.parts[0]));
  }
  return quantified(parser, isExistential ? "exists" : "forall", binding, statement);
}

function readFurtherConditions(parser: Parser, binding: Binding): void {
  const isAboutThem = parser.at("and") && namesOf(binding).includes(parser.peek(1).text);
  if (
    acceptsSuchThat(parser) ||
    (isAboutThem && parser.accept("and")) ||
    parser.acceptWords(",? if|when|whenever|provided that?")
  ) {
    binding.conditions.push(...readPremises(parser));
  }
  if (!parser.acceptWords(",? except when|at|for|if?")) return;
  const [name = ""] = namesOf(binding);
  if (parser.token.kind === "name" && !parser.sees("=", 1)) {
    binding.conditions.push(not(parser.statement("disjunction")));
    return;
  }
  do {
    const subject = parser.token.kind === "name" ? parser.name() : name;
    parser.accept("=");
    binding.conditions.push(...readList(parser).map((value) => compare(variable(subject), "!=", value)));
  } while (parser.acceptWords(",|and|or") && parser.token.kind !== "end");
}
