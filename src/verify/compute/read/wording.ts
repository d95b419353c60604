import { conjunctsOf } from "../../../math/evaluate/ranges.js";
import { readStatement, readTerm, readUnit } from "../../../math/reader/read.js";
import type { ReadResult } from "../../../math/reader/reading.js";
import type { Statement, Term } from "../../../math/syntax/tree.js";
import { freeVariables, type Node } from "../../../math/syntax/walk.js";
import type { Unit } from "../../../math/units/unit.js";
import type { Diagnostic } from "../../../platform/diagnostic.js";

/** Unwinds the reading of one phrase. The diagnostic's span, if it has one, points into `piece`. */
export class Unreadable {
  constructor(
    readonly diagnostic: Diagnostic,
    readonly piece = "",
  ) {}
}

/** The named parts of a phrase. A part that was left out is undefined. */
export type Pieces = Readonly<Record<string, string | undefined>>;

/** A pattern, then what a text that matches it means. It may decline by returning nothing. */
export type Phrase<Meaning> = readonly [pattern: RegExp, meaning: (pieces: Pieces) => Meaning | undefined];

const NAME = String.raw`\\?(?:[a-zα-ω](?:_?\d+|_[a-z])?|alpha|beta|theta|phi|lambda|omega|tau)`;

/**
 * A pattern for a whole text, in any case. `<piece>` stands for any words, `<x>` for the name of a variable, `<names>`
 * for several, and `<n>` for a whole number. Groups need no `?:`, since only named ones are used.
 */
export function phrase(source: TemplateStringsArray): RegExp {
  const shapes: Pieces = { x: NAME, names: `${NAME}(?:(?:,? and |, ?)${NAME})*`, n: String.raw`\d+` };
  const pattern = source.raw
    .join("")
    .replace(/(?<!\(\?)<([a-z]+)\d?>/g, (whole, name) => `(?${whole}${shapes[name] ?? ".+?"})`);
  return new RegExp(`^(?:${pattern})$`, "iu");
}

/** The meaning of the first phrase that fits and can be read. If all that fit fail, the first failure is thrown. */
export function meaningOf<Meaning>(text: string, phrases: readonly Phrase<Meaning>[]): Meaning | undefined {
  let failure: Unreadable | undefined;
  for (const [pattern, meaning] of phrases) {
    const match = pattern.exec(text);
    try {
      const meant = match ? meaning(match.groups ?? {}) : undefined;
      if (meant !== undefined) return meant;
    } catch (thrown) {
      if (!(thrown instanceof Unreadable)) throw thrown;
      failure ??= thrown;
    }
  }
  if (failure) throw failure;
  return undefined;
}

function unwrapped<Value>(result: ReadResult<Value>, piece: string): Value {
  if (!result.ok) throw new Unreadable(result.diagnostic, piece);
  return result.value;
}

export const plainTerm = (piece = "", variables: readonly string[] = []): Term =>
  unwrapped(readTerm(piece, { variables }), piece);

export const unitIn = (piece = ""): Unit => unwrapped(readUnit(piece), piece);

export function nameIn(piece: string): string {
  const term = plainTerm(piece, [piece]);
  return term.kind === "variable" ? term.name : piece;
}

export const namesIn = (piece: string | undefined): string[] => piece?.split(/,? and |, ?/).map(nameIn) ?? [];

/** The variable that was named, or else the only one, or else x. */
export function variableOf(node: Node, named: string | undefined): string {
  if (named) return nameIn(named);
  const [first = "x", ...others] = freeVariables(node);
  if (others.length === 0 || others.includes("x")) return others.length === 0 ? first : "x";
  if (first === "x") return first;
  const message = `it has several variables: ${[first, ...others].join(", ")}`;
  throw new Unreadable({
    code: "which-variable",
    message,
    hint: `say which, as in \`for ${first}\` or \`with respect to ${first}\``,
  });
}

/** The items of a list, which are parted by words and marks outside any bracket. */
function itemsIn(text: string): string[] {
  const items: string[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: mark, index } of text.matchAll(
    /[([{]|[)\]}]|[,;]? (?:and|where|with|for|given|if) |;|(?<!\d),|,(?!\d{3}(?!\d))|\\\\/gi,
  )) {
    if (/^[([{)\]}]$/.test(mark)) depth += "([{".includes(mark) ? 1 : -1;
    else if (depth === 0 && !/\bbetween \S+$/i.test(text.slice(start, index)) && text[index - 1] !== "\\") {
      items.push(text.slice(start, index));
      start = index + mark.length;
    }
  }
  return [...items, text.slice(start)].map((item) => item.trim()).filter(Boolean);
}

export const conditionsIn = (text: string, variables: readonly string[] = []): Statement[] =>
  itemsIn(text).flatMap((item) => conjunctsOf(unwrapped(readStatement(item, { variables }), item)));
