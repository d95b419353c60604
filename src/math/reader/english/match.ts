import type { Term } from "../../syntax/tree.js";
import type { Node } from "../../syntax/walk.js";
import type { Parser } from "../parser.js";
import { continuesTerm, startsTerm } from "../terms/lookahead.js";
import type { Phrase } from "./phrases.js";
import { matchWords } from "./words.js";

const SLOT = /<(term|list|factor)>/;
const pieces = new Map<string, readonly string[]>();

/** Runs of words at even positions, and the slots between them at odd ones. */
function piecesOf(pattern: string): readonly string[] {
  const split = pieces.get(pattern) ?? pattern.split(SLOT);
  pieces.set(pattern, split);
  return split;
}

/** The rows whose next run of words matches furthest, and how far. */
function longest<Meaning>(parser: Parser, rows: readonly Phrase<Meaning>[], position: number, offset: number) {
  const lengths = rows.map(([pattern]) => matchWords(piecesOf(pattern)[position] ?? "", (ahead) => parser.peek(offset + ahead)));
  const length = Math.max(...lengths);
  return { length, rows: rows.filter((_, index) => lengths[index] === length) };
}

/** How many words of some phrase of the table come next. */
export const phraseLength = <Meaning>(parser: Parser, table: readonly Phrase<Meaning>[], offset = 0): number =>
  longest(parser, table, 0, offset).length;

/**
 * Reads a phrase of the table, and returns its meaning as a function of the subjects before it. All rows advance
 * together and drop out as they fail, so no operand is read twice.
 */
export function readPhrase<Meaning extends Node>(
  parser: Parser,
  table: readonly Phrase<Meaning>[],
): (...subjects: Term[]) => Meaning {
  const { start } = parser.token;
  let operands: readonly Term[] = [];
  let live = table;
  for (let position = 0; ; position += 2) {
    const { length, rows } = longest(parser, live, position, 0);
    if (length < 0) parser.expectWords(piecesOf(live[0]?.[0] ?? "")[position] ?? "");
    parser.index += length;
    const slotOf = ([pattern]: Phrase<Meaning>) => piecesOf(pattern)[position + 1];
    const finished = rows.find((row) => !slotOf(row));
    live = rows.filter(slotOf);
    if (finished && (live.length === 0 || !startsTerm(parser))) {
      const [pattern, ...meanings] = finished;
      const choice = meanings.length > 1 ? parser.choices.pick("convention", parser.spanFrom(start), meanings.length, pattern) : 0;
      const meaning = meanings[choice] ?? parser.fail("a phrase");
      return (...subjects) => parser.expanded(meaning(...subjects, ...operands));
    }
    operands = [...operands, ...readSlot(parser, live.map(slotOf)[0])];
  }
}

function readSlot(parser: Parser, slot: string | undefined): readonly Term[] {
  if (slot === "list") return readList(parser);
  if (slot === "term" || parser.choices.hasTaken("argument")) return [readOperand(parser)];
  const factor = parser.term("factor");
  if (continuesTerm(parser)) parser.choices.pick("argument", parser.token);
  return [factor];
}

export const readOperand = (parser: Parser): Term => parser.within({ slotStart: parser.index }, () => parser.term());

const MOST_LISTED = 1000;

/** "a, b and c", or `{a, b, c}`. An "and" or a comma that starts a new clause is left alone. */
export function readList(parser: Parser, readItem = readOperand): Term[] {
  const closer = parser.accept("\\{") ? "\\}" : isBracedList(parser) && parser.accept("{") ? "}" : undefined;
  parser.acceptWords("both");
  const items = [readItem(parser)];
  while (items.length < MOST_LISTED && (parser.at(",") || parser.at("and") || (!closer && parser.at("or") && readItem !== readOperand))) {
    const length = parser.sees(", and|or") ? 2 : 1;
    if (!closer && !continuesList(parser, length, items.length)) break;
    parser.index += length;
    const isLast = parser.previous.text === "and";
    items.push(readItem(parser));
    if (isLast) break;
  }
  if (closer) parser.expect(closer);
  return items;
}

const isBracedList = (parser: Parser) =>
  parser.at("{") && (parser.peek(parser.find(({ text }) => text === ",", 1)).text === "," || !parser.text.includes("\\"));

const VERB = /^(is|are|has|have|divides|does|equals|=|!=|<|<=|>|>=|≈|≡|∣|∤)$/;

/** After a verb, as in "n is divisible by 2 and 3 is odd", an item with a verb of its own starts a new clause. */
function continuesList(parser: Parser, length: number, count: number): boolean {
  if (!startsTerm(parser, length)) return false;
  if (!parser.listFollowsVerb) return true;
  const assignsAgain = parser.peek(length).kind === "name" && parser.peek(length + 1).text === "=";
  if (assignsAgain && parser.listAssigns) return true;
  const next = parser.find(({ text }) => VERB.test(text) || /^(,|and|or|;|\.|then|for|if|when)$/.test(text), length);
  return count > 0 && !VERB.test(parser.peek(next).text);
}
