import { and, not, variable } from "../../syntax/build.js";
import type { Statement } from "../../syntax/tree.js";
import { readPhrase } from "../english/match.js";
import { SENTENCES } from "../english/phrases.js";
import type { Parser } from "../parser.js";
import { assuming } from "./bind.js";
import { readPredicate } from "./clause.js";
import { type Binding, namesOf, quantified, readBinding, uniquely } from "./quantifiers.js";

const SUCH_THAT = ["with|satisfying|where|s.t.", "such|so that", "for which", "subject to"];

export const acceptsSuchThat = (parser: Parser): boolean =>
  SUCH_THAT.some((words) => parser.acceptWords(`,? ${words}`));

/** A statement that opens with a quantifier or a condition. It reaches as far to the right as it can. */
export function readOpening(parser: Parser): Statement | undefined {
  const { kind, text } = parser.token;
  if (kind !== "word" && !/^[∀∃∄]$/.test(text)) return undefined;
  if (
    parser.sees("there are exactly?") &&
    parser.peek(parser.sees("exactly", 2) ? 3 : 2).numeral &&
    parser.mentions("primes")
  ) {
    return readPhrase(parser, SENTENCES)();
  }
  if (
    parser.acceptWords("for some") ||
    parser.acceptWords("∃|∄|exists") ||
    parser.acceptWords("there is|are|exists|exist")
  ) {
    return readExistence(parser, text === "∄");
  }
  if (parser.acceptWords("there does|do not exist")) return readExistence(parser, true);
  if (
    parser.acceptWords("∀|forall") ||
    parser.acceptWords("for all|every|any|each?") ||
    parser.acceptWords("given any")
  ) {
    return readUniversal(parser);
  }
  if (parser.acceptWords("every|all|each|any|no|some")) return readGeneralisation(parser, text);
  if (
    parser.at("let") &&
    parser.sees(
      "be",
      parser.find((token) => /^(be|=|\.)$/.test(token.text)),
    )
  )
    return readDeclaration(parser);
  if (
    parser.acceptWords("if|when|whenever|let|define") ||
    parser.acceptWords("given|suppose|assume|assuming|provided that?")
  ) {
    return readGoverned(parser, true);
  }
  return undefined;
}

const THEN = ["then we? have|get?", "we have|get that?", "it holds|follows that", "prove|show that"];

/** Passes what stands between conditions and their conclusion. Says whether it was more than a comma. */
function acceptsThen(parser: Parser): boolean {
  const hasStop = parser.acceptWords(":|.|;");
  const hasWords = THEN.some((words) => parser.acceptWords(`,? ${words} :?`));
  return hasStop || hasWords;
}

/** Premises, separated by commas, and then a conclusion. Without `hasPremise` there may be none. */
function readGoverned(parser: Parser, hasPremise: boolean): Statement {
  const premises: Statement[] = [];
  for (let isPremise = hasPremise; ; isPremise = false) {
    const inPremise =
      isPremise ||
      parser.sees(
        ",|then|:",
        parser.find(({ text }) => /^(,|then|:)$/.test(text)),
      );
    const piece = parser.within({ inPremise }, () => parser.statement("disjunction"));
    if (isPremise && acceptsSuchThat(parser)) return assuming(parser, [piece], readGoverned(parser, true));
    const hasMore = parser.peek(1).kind !== "end" && (hasPremise || !parser.sees(".|;"));
    if (hasMore && acceptsThen(parser)) return assuming(parser, [...premises, piece], readConclusion(parser));
    const mayGoOn = parser.at(",") && hasMore && !parser.sees(", for|if|when|where|provided|except|with|which");
    const isListed =
      mayGoOn &&
      parser.sees(", and") &&
      !parser.sees(
        "then|:",
        parser.find(({ text }) => /^(then|:)$/.test(text)),
      );
    if (!isPremise && (!mayGoOn || isListed)) return assuming(parser, premises, readConclusion(parser, piece));
    if (!isPremise && !hasPremise && parser.choices.other("premise", parser.token))
      return assuming(parser, premises, readConclusion(parser, piece));
    premises.push(piece);
    parser.acceptWords(", and?");
  }
}

/** Statements joined by commas share the conditions before them. */
function readConclusion(parser: Parser, first?: Statement): Statement {
  return parser.within({ inPremise: false }, () => {
    const parts = [parser.statement("statement", first)];
    while (parser.at(",") && parser.peek(1).kind !== "end") {
      parser.acceptWords(", and?");
      parts.push(parser.statement());
    }
    return and(parts);
  });
}

function readUniversal(parser: Parser): Statement {
  const binding = readBinding(parser);
  const body = parser.binding(namesOf(binding), () => {
    if (acceptsSuchThat(parser) || parser.accept("and")) return readGoverned(parser, true);
    if (acceptsThen(parser)) return readConclusion(parser);
    parser.accept(",");
    return readGoverned(parser, false);
  });
  return quantified(parser, "forall", binding, body);
}

function readExistence(parser: Parser, isNegated: boolean): Statement {
  const isDenied = parser.accept("no") !== isNegated;
  const isUnique = parser.acceptWords("a unique") || parser.acceptWords("exactly|only one") || parser.accept("!");
  parser.acceptWords("at least one");
  parser.acceptWords("some|any");
  const binding = readBinding(parser);
  const body = parser.binding(namesOf(binding), () => {
    const isIntroduced = acceptsSuchThat(parser) || parser.acceptWords(":|,|.");
    const endsHere = parser.token.kind === "end" || (!isIntroduced && parser.sees(")|and|or"));
    if (endsHere) return and([]);
    if (parser.acceptWords("that|which")) return readAboutVariable(parser, binding);
    const first = readConclusion(parser);
    return acceptsSuchThat(parser) || parser.accept(":") ? and([first, readConclusion(parser)]) : first;
  });
  const statement = isUnique ? uniquely(parser, binding, body) : quantified(parser, "exists", binding, body);
  return isDenied ? not(statement) : statement;
}

const readAboutVariable = (parser: Parser, binding: Binding) =>
  parser.acceptWords("satisfies|satisfy")
    ? parser.statement()
    : readPredicate(parser, namesOf(binding).map(variable), parser.token.start);

/** "every prime greater than 2 is odd", "no integer n satisfies n^2 = 2". */
function readGeneralisation(parser: Parser, determiner: string): Statement {
  const binding = readBinding(parser);
  const body = parser.binding(namesOf(binding), () => {
    if (acceptsSuchThat(parser))
      binding.conditions.push(parser.within({ inPremise: true }, () => parser.statement("disjunction")));
    return readAboutVariable(parser, binding);
  });
  if (determiner === "no") return not(quantified(parser, "exists", binding, body));
  return quantified(parser, determiner === "some" ? "exists" : "forall", binding, body);
}

/** "Let a, b be positive reals with a + b = 1. Then …" */
function readDeclaration(parser: Parser): Statement {
  parser.index++;
  const names = [parser.name()];
  while (parser.acceptWords(",? and") || parser.accept(",")) names.push(parser.name());
  parser.expect("be");
  const binding = readBinding(parser, false, names);
  const body = parser.binding(names, () => {
    if (acceptsSuchThat(parser) || parser.accept("and")) return readGoverned(parser, true);
    if (!acceptsThen(parser)) parser.expect(",");
    return readConclusion(parser);
  });
  return quantified(parser, "forall", binding, body);
}
