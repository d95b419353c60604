import { and, compare, not, variable } from "../../syntax/build.js";
import type { Statement, Term } from "../../syntax/tree.js";
import { readPhrase } from "../english/match.js";
import { MUTUAL_COMPLEMENTS, SENTENCES, VERB_PHRASES } from "../english/phrases.js";
import type { Generic, Parser } from "../parser.js";
import { refuse } from "../refusal.js";
import { readApproach } from "../terms/limit.js";
import { phraseLength, startsTerm } from "../terms/lookahead.js";
import { isGlued, VERBS } from "../tokens/token.js";
import { assuming, bind, notAlways } from "./bind.js";
import { atRelation, isCongruence, readChain, readRounding } from "./chain.js";
import { type Property, readComplements, startsComplement } from "./complement.js";
import { skipDefinition } from "./definitions.js";
import { EXTREMUM, isAntiderivative, readExtremum } from "./functions.js";
import { membership, readSet } from "./number-sets.js";
import { everyPair } from "./pairs.js";
import { readSolutionClause, readSolvability } from "./solutions.js";

/** One subject and what is said of it. */
export function readClause(parser: Parser): Statement {
  const { start, kind } = parser.token;
  if (skipDefinition(parser)) return and([]);
  const sentence = (kind === "word" ? readSentence(parser) : undefined) ?? readSolutionClause(parser);
  if (sentence) return sentence;
  const isQuestion = parser.index === 0 && parser.acceptWords("is|are|does");
  const generics: Generic[] = [];
  const statement = parser.within({ inCongruence: isCongruence(parser), afterVerb: false, generics }, () => {
    const subjects = readSubjects(parser);
    return isQuestion && startsComplement(parser)
      ? saidOfEach(subjects, readComplements(parser))
      : readPredicate(parser, subjects, start);
  });
  if (generics.length === 0) return readSolvability(parser, statement) ?? statement;
  return bind(
    parser,
    "forall",
    generics,
    assuming(
      parser,
      generics.flatMap(({ conditions }) => conditions),
      statement,
    ),
  );
}

function readSentence(parser: Parser): Statement | undefined {
  const { start } = parser.token;
  const article = parser.at("the") ? 1 : 0;
  if (phraseLength(parser, SENTENCES, article) > 0 && !parser.at("there")) {
    parser.index += article;
    return parser.within({ afterVerb: true }, () => readPhrase(parser, SENTENCES)());
  }
  if (parser.sees(EXTREMUM)) return readExtremum(parser);
  if (!parser.acceptWords("an|the antiderivative of")) return undefined;
  const slope = parser.term();
  parser.expectWords("is|=");
  return isAntiderivative(parser, parser.term(), slope, start);
}

function readSubjects(parser: Parser): Term[] {
  const first = parser.term();
  const rounding = parser.token.kind === "word" || parser.at(",") ? readRounding(parser) : undefined;
  if (rounding) parser.accept(",");
  const subjects = [rounding ? rounding(first) : first];
  while (parser.sees(",|and") && startsTerm(parser, parser.sees(", and") ? 2 : 1)) {
    refuseDecimalComma(parser);
    parser.acceptWords(",? and?");
    subjects.push(parser.term());
  }
  return subjects;
}

export function refuseDecimalComma(parser: Parser): void {
  const { previous, token } = parser;
  const next = parser.peek(1);
  if (token.text !== "," || previous.kind !== "number" || next.kind !== "number" || !isGlued(token) || !isGlued(next))
    return;
  const hint = "write a decimal with a point, and put a space after a comma that separates";
  refuse(
    "ambiguous-comma",
    "the comma may be a decimal point or a separator",
    { start: previous.start, end: next.end },
    hint,
  );
}

const saidOfEach = (subjects: readonly Term[], property: Property) => and(subjects.map((subject) => property(subject)));

export function readPredicate(parser: Parser, subjects: readonly Term[], start: number): Statement {
  const [subject = variable(""), second] = subjects;
  if (parser.acceptWords("∈|∉|in") || parser.acceptWords("lies|lie|belongs in|to")) {
    const isDenied = parser.previous.text === "∉";
    const set = readSet(parser);
    return saidOfEach(subjects, (each) => (isDenied ? not : same)(membership(parser, each, set)));
  }
  if (!second && atApproach(parser)) return readTendency(parser, subject);
  if (parser.sees("is|are")) return parser.within({ afterVerb: true }, () => readAfterIs(parser, subjects, start));
  if (parser.token.kind === "word" && !parser.at("equals") && !parser.sees("mod|bmod|modulo")) {
    const isDenied = parser.acceptWords("does|do not") || parser.accept("never");
    parser.accept("always");
    if (parser.acceptWords("equal|equals")) return readChain(parser, subject, start, isDenied ? "!=" : "=");
    if (phraseLength(parser, VERB_PHRASES) > 0) {
      const property = parser.within({ afterVerb: true }, () => readPhrase(parser, VERB_PHRASES));
      return saidOfEach(subjects, (each) => (isDenied ? not : same)(property(each)));
    }
  }
  if (parser.token.kind === "end" && parser.index >= parser.tokens.length - 1 && start === parser.tokens[0]?.start) {
    const hint = "add a relation such as `= 4`, or use `compute` to work it out";
    refuse("not-a-claim", "this is an expression, which is neither true nor false", parser.spanFrom(start), hint);
  }
  if (!second)
    return (parser.around.inPremise && readListBetween(parser, subject)) || readChain(parser, subject, start);
  // In `a, b > 0` the relation is said of each.
  const chain = atRelation(parser) ? readChain(parser, subject, start) : parser.fail("a relation or a verb");
  if (chain.kind !== "compare") return parser.fail("one subject for this relation");
  return parser.expanded(saidOfEach(subjects, (each) => ({ ...chain, args: chain.args.with(0, each) })));
}

const TENDS = ["→|approaches", "tends|goes|converges to"];

const atApproach = (parser: Parser) =>
  TENDS.some((words) => parser.sees(words)) &&
  parser.sees(
    "as",
    parser.find(({ text }) => text === "as" || VERBS.has(text), 1),
  );

/** "1/x → 0 as x → ∞". */
function readTendency(parser: Parser, body: Term): Statement {
  TENDS.some((words) => parser.acceptWords(words));
  const value = parser.term();
  parser.expect("as");
  return compare({ kind: "limit", body, ...readApproach(parser, false) }, "=", value);
}

const same = (statement: Statement) => statement;

/** `0 < a, b < 1` puts both between the bounds. */
function readListBetween(parser: Parser, low: Term): Statement | undefined {
  if (!parser.sees("<|<=") || parser.unknowns(low).length > 0 || low.kind === "variable") return undefined;
  let end = 1;
  while (parser.peek(end).kind === "name" && parser.sees(",", end + 1)) end += 2;
  if (end === 1 || parser.peek(end).kind !== "name" || !parser.sees("<|<=", end + 1)) return undefined;
  if (parser.peek(end + 2).kind === "name" || parser.peek(end).text === parser.peek(1).text) return undefined;
  const below = parser.next().text === "<" ? "<" : "<=";
  const names = [parser.name()];
  while (parser.accept(",")) names.push(parser.name());
  const above = parser.next().text === "<" ? "<" : "<=";
  const high = parser.term();
  return and(names.flatMap((name) => [compare(low, below, variable(name)), compare(variable(name), above, high)]));
}

function readAfterIs(parser: Parser, subjects: readonly Term[], start: number): Statement {
  parser.index++;
  const isSometimesFalse = parser.acceptWords("not always");
  const isDenied = !isSometimesFalse && parser.acceptWords("not|never");
  if (subjects.length > 1) parser.acceptWords("both|all|each");
  if (parser.sees("exactly") && startsTerm(parser, 1)) parser.index++;
  parser.accept("always");
  const [subject = variable(""), second] = subjects;
  let statement: Statement;
  if (
    second &&
    phraseLength(parser, MUTUAL_COMPLEMENTS) > 0 &&
    !parser.sees("to|with|from", phraseLength(parser, MUTUAL_COMPLEMENTS))
  ) {
    const mayBeJoint = subjects.length > 2 && parser.sees("coprime|relatively");
    if (mayBeJoint)
      refuse(
        "unclear-coprime",
        "the numbers may be coprime in pairs, or only together",
        parser.token,
        "say `pairwise`, or write `gcd(a, b, c) = 1`",
      );
    statement = (isDenied ? not : same)(everyPair(parser, subjects, readPhrase(parser, MUTUAL_COMPLEMENTS)));
  } else if (!second && parser.acceptWords("approximately|approx|about|roughly|nearly equal? to?")) {
    statement = (isDenied ? not : same)(readChain(parser, subject, start, "≈"));
  } else if (!second && parser.unknowns(subject).length === 0 && parser.acceptWords("undefined|defined")) {
    // A closed claim that gives a value to something undefined is false.
    const hasValue = compare(subject, "=", subject);
    parser.hadVariables = true;
    parser.choices.assume("to be defined is to have a real value");
    statement = (parser.previous.text === "defined") === isDenied ? not(hasValue) : hasValue;
  } else if (startsComplement(parser)) {
    const property = readComplements(parser);
    statement = saidOfEach(subjects, (each) => (isDenied ? not : same)(property(each)));
  } else if (second) {
    return parser.fail("a property");
  } else {
    const said = parser.sees("<|<=|>|>=|≈")
      ? readChain(parser, subject, start)
      : readChain(parser, subject, start, "=");
    statement = isDenied ? not(said) : said;
  }
  statement = parser.spanned(statement, start);
  return isSometimesFalse ? notAlways(parser, statement) : statement;
}
