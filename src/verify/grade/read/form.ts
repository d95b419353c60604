import { and, not, or } from "../../../math/syntax/build.js";
import type { Statement } from "../../../math/syntax/tree.js";
import { freeVariables, mentions } from "../../../math/syntax/walk.js";
import { type Form, type FormOf, plainTerm } from "../form.js";
import { readAmount } from "./amount.js";
import { enclosure, outline, splitOutside } from "./brackets.js";
import { isClosed, statementIn, termIn } from "./mathematics.js";
import { difference, joined, MEMBER, membership, subjectOf } from "./region.js";
import { isDescription, wordsOf } from "./vocabulary.js";

const MOST_CHARACTERS = 4000;
const MOST_ITEMS = 256;
const MOST_SIGNS = 4;

const FILLER = /^(?:(?:only|exactly|approximately|approx\.|about|both|either|and|just) |[≈=] ?)+| only$/gi;
const SEPARATOR = /[,;] ?(?:(?:and|or) )?| (?:and|or) /g;
const GROUPED = /(?<![\d.]|\d,)[1-9]\d{0,2}(?:,\d{3})+(?!\d|,\d)/g;
const SYMBOL = String.raw`(?:[a-zA-Zα-ωΑ-Ω]|\\(?!pi\b|frac|sqrt|sin|cos|tan|log|ln)[a-zA-Z]+)(?:_(?:\w+|\{[^{}]+\}))?`;
const VARIABLE = new RegExp(`^${SYMBOL}$`);
const NAME = new RegExp(
  String.raw`^(${SYMBOL}(?:'*|\^\{-1\})|(?:m? ?\\angle|∠) ?[A-Z]+|\|?[A-Z]{2,4}\|?|[a-zA-Z]{3}[a-zA-Z ]*)(?: ?\(([\w ,\\]+)\))?$`,
);
const MATRIX = /^[([]? ?\\begin\{([pb]?matrix|smallmatrix|array)\}(?: ?\{[lcr ]+\})?((?:(?!\\begin).)*)\\end\{\1\} ?[)\]]?$/;

type Rule = (text: string) => Form | undefined;

/** From the loosest sign to the tightest. The first that applies decides. */
const RULES: readonly Rule[] = [
  readPhrase,
  readList,
  readChoice,
  readEitherSign,
  readMembership,
  readInequality,
  readEquation,
  readSetOperation,
  readMatrix,
  readBracketed,
  readRatio,
  readWords,
];

/** Says what kind of thing a tidied answer is. The mathematics inside it is left to the reader. */
export function readForm(written: string): Form {
  if (written.length > MOST_CHARACTERS || (written.match(/[,;([{⦃]/g)?.length ?? 0) > 4 * MOST_ITEMS) {
    return { kind: "unread", text: written, why: "it is too long to be a final answer" };
  }
  const text = written.replace(FILLER, "");
  if (/^-?[\d.]+$/.test(text)) return readAmount(text);
  for (const rule of RULES) {
    const form = rule(text);
    if (form) return form;
  }
  return readAmount(text);
}

const unread = (text: string, why: string): Form => ({ kind: "unread", text, why });

function regionOf(text: string, condition: Statement | undefined, variable = MEMBER): Form | undefined {
  return condition && { kind: "region", text, variable, condition };
}

function readPhrase(text: string): Form | undefined {
  if (/^(?:ℝ|(?:all|any|every) real(?:s| numbers?| values?)?(?: [a-z])?)$/i.test(text)) return regionOf(text, and([]));
  if (/^(?:∅|\{ ?\})$/.test(text) || wordsOf(text).join() === "none") return listOf(text, "set", []);
  if (/^n\/a$/i.test(text)) return { kind: "words", text, words: ["n/a"] };
  const [, time, half] = /^0?(\d\d?(?::[0-5]\d){0,2}) ?(?:([ap])\.? ?m\.?)?$/i.exec(text) ?? [];
  const isClock = time && (half ? / |:/.test(text) : /:0\d|^0\d:/.test(text));
  if (!isClock) return undefined;
  return { kind: "clock", text, time: time.includes(":") ? time : `${time}:00`, half: half?.toLowerCase() };
}

function listOf(text: string, joiner: FormOf<"list">["joiner"], parts: readonly string[]): Form {
  // The values that `±` or a repeated `x =` gives are entries like any other.
  const items = parts.map(readForm).flatMap((item) => (item.kind === "list" && item.joiner !== "set" ? item.items : item));
  return items.length > MOST_ITEMS ? unread(text, "the list is too long") : { kind: "list", text, joiner, items };
}

function readList(text: string): Form | undefined {
  const outer = outline(text);
  const joinedDigits = text.replace(GROUPED, (digits, at) => (outer[at] === "·" ? digits : digits.replaceAll(",", "")));
  if (joinedDigits !== text) return readForm(joinedDigits);
  const { parts, separators } = splitOutside(text, SEPARATOR);
  if (parts.length === 1) return undefined;
  const joiner = (["or", "and"] as const).find((word) => separators.some((each) => each.endsWith(word)));
  return listOf(text, joiner ?? ",", parts);
}

function readChoice(text: string): Form | undefined {
  const match = /^(?:(?:[Oo]ption|[Cc]hoice) \(?([A-Ja-e])\b\)?[.:]?|\( ?([A-J]) ?\)[.:]?|\(([a-e])\)$|([A-J])(?:\)|[.:] ))(.*)$/.exec(text);
  const letter = match?.slice(1, 5).find(Boolean)?.toUpperCase();
  const content = match?.[5]?.trim();
  if (!letter) return undefined;
  if (content && /\([A-J]\)|(?:^| )[A-J][.)](?: |$)/.test(content)) return unread(text, "it names several options");
  return { kind: "choice", text, letter, content: content ? readForm(content) : undefined };
}

/** Signs vary independently, unless a `∓` ties them together. */
function readEitherSign(text: string): Form | undefined {
  const count = text.match(/[±∓]/g)?.length ?? 0;
  if (count === 0 || /[⦃<>≤≥]/.test(text)) return undefined;
  if (count > MOST_SIGNS) return unread(text, "it has too many ± signs");
  const plusMinus = text.includes("∓") ? /±/g : /±/;
  const signed = (plus: string, minus: string) => text.replace(plusMinus, plus).replaceAll("∓", minus);
  return listOf(text, text.includes("≠") ? "and" : "or", [signed("+", "-"), signed("-", "+")]);
}

function variableNamed(text: string): string | undefined {
  const read = VARIABLE.test(text) ? termIn(text) : undefined;
  return read?.ok && read.value.kind === "variable" ? read.value.name : undefined;
}

function readMembership(text: string): Form | undefined {
  const { parts, separators } = splitOutside(text, /[∈∉]/g);
  const [name = "", written, extra] = parts;
  if (written === undefined || extra !== undefined) return undefined;
  const [set, variable] = [readForm(written), variableNamed(name)];
  const condition = membership(set);
  if (separators[0] === "∉") return variable ? regionOf(text, condition && not(condition), variable) : undefined;
  if (set.kind === "list") return variable || enclosure(name) ? set : undefined;
  return variable && condition ? regionOf(text, condition, variable) : undefined;
}

function readInequality(text: string): Form | undefined {
  if (!/[<>≤≥≠]/.test(outline(text))) return undefined;
  const angled = /^<([^<>]+,[^<>]+)>$/.exec(text)?.[1];
  if (angled) return readForm(`⟨${angled}⟩`);
  const read = statementIn(text.replace(/^- ?∞ ?< ?| ?< ?\+? ?∞$/g, ""));
  if (!read.ok) return unread(text, read.diagnostic.message);
  const subject = subjectOf(read.value);
  return subject ? regionOf(text, read.value, subject) : { kind: "relation", text, statement: read.value };
}

function readEquation(text: string): Form | undefined {
  const { parts, separators } = splitOutside(text, /[=≈]| (?:is|are|equals) /g);
  const [left = "", ...rest] = parts;
  const last = rest.at(-1);
  if (last === undefined) return undefined;
  const after = rest.map((part, at) => (at === 0 ? part : `${separators[at] === "≈" ? "≈" : "="} ${part}`)).join(" ");
  const names = enclosure(left)?.inside.split(/ ?, ?/);
  if (names && names.length > 1 && names.every((name) => NAME.test(name))) {
    return { kind: "named", text, name: names.join(), parameters: [], value: readForm(after) };
  }
  const named = readNamed(text, left, after);
  if (named) return named;

  const items = parts.map(readForm);
  const isValue = (item: Form) => (item.kind === "amount" ? isClosed(item.term) : item.kind === "ratio");
  if (items.every(isValue)) return { kind: "chain", text, links: separators, items };
  if (rest.length === 1 && VARIABLE.test(last) && items[0] && isValue(items[0])) return readNamed(text, last, left);
  const read = statementIn(text);
  return read.ok ? { kind: "relation", text, statement: read.value } : unread(text, read.diagnostic.message);
}

function readNamed(text: string, left: string, right: string): Form | undefined {
  const [, symbol, written] = NAME.exec(left) ?? [];
  if (!symbol || !isDescription(symbol) || /^(?:xyz|abc|sin|cos|tan|log|exp)\b/.test(symbol)) return undefined;
  const value = readForm(right);
  const variable = variableNamed(left);
  const term = plainTerm(value);
  if (value.kind === "relation" || (variable && term && mentions(term, variable))) return undefined;
  const parameters = written?.split(",").map((each) => variableNamed(each.trim())) ?? [];
  const isFunction = parameters.every((each) => each !== undefined);
  const equation = variable && term ? statementIn(text) : undefined;
  return {
    kind: "named",
    text,
    name: variable ?? (isFunction ? symbol : left).replace(/[ {}]/g, ""),
    parameters: isFunction ? parameters : [],
    value,
    equation: equation?.ok ? equation.value : undefined,
  };
}

function readSetOperation(text: string): Form | undefined {
  const operations = [
    [/∪|(?<=[)\]⦄] ?)[Uu](?= ?[([⦃])/g, or],
    [/∖|(?<=[)\]⦄ℝ] ?)[-\\](?= ?⦃)|(?<=ℝ ?)-/g, difference],
    [/∩/g, and],
  ] as const;
  for (const [sign, join] of operations) {
    const { parts } = splitOutside(text, sign);
    if (parts.length === 1) continue;
    return regionOf(text, joined(parts.map(readForm), join)) ?? unread(text, "a part is no set of real numbers");
  }
  return undefined;
}

function readMatrix(text: string): Form | undefined {
  const body = MATRIX.exec(text)?.[2];
  if (body === undefined) return undefined;
  const lines = body.split(/\\\\(?:\[[\d.]+[a-z]{2}\])?/).filter((line) => line.trim() !== "");
  const rows = lines.map((line) => line.split("&").map((cell) => readForm(cell.trim())));
  const columns = rows[0]?.length ?? 0;
  if (rows.some((row) => row.length !== columns)) return unread(text, "its rows differ in length");
  return { kind: "matrix", text, columns, items: rows.flat() };
}

function readBracketed(text: string): Form | undefined {
  const { brackets, inside = "" } = enclosure(text) ?? {};
  if (!brackets) return undefined;
  // Where entries are parted by a comma and a space, a comma without one groups thousands.
  const spaced = inside.includes(", ") ? inside.replace(GROUPED, (digits) => digits.replaceAll(",", "")) : inside;
  const isSet = brackets === "⦃⦄" || brackets === "{}";
  const built = isSet ? readSetBuilder(text, inside) : undefined;
  if (built) return built;
  const { parts } = splitOutside(spaced, /[,;]/g);
  if (brackets === "⦃⦄" || (isSet && parts.length > 1)) return listOf(text, "set", inside === "" ? [] : parts);
  if (parts.length > 1) return { kind: "tuple", text, brackets, items: parts.map(readForm) };
  return brackets === "()" || brackets === "{}" ? readForm(inside) : undefined;
}

function readSetBuilder(text: string, inside: string): Form | undefined {
  const [, name = "", written] = /^([^|:∈]+?) ?(?:∈ ?[ℝR] ?)?[|:] ?(.+)$/.exec(inside) ?? [];
  const variable = variableNamed(name);
  if (!variable || !written) return undefined;
  const condition = readForm(written.replace(/ ?(?:,|and) ?\w ?∈ ?ℝ$|^\w ?∈ ?ℝ ?(?:,|and) ?/, ""));
  if (condition.kind !== "relation") return condition;
  return freeVariables(condition.statement).has(variable) ? regionOf(text, condition.statement, variable) : undefined;
}

function readRatio(text: string): Form | undefined {
  const { parts } = splitOutside(text, /:/g);
  if (parts.length === 1) return undefined;
  const [label = "", value = ""] = parts;
  if (parts.length === 2 && /^[a-zA-Z]{3}[a-zA-Z ]*$/.test(label)) return readNamed(text, label, value);
  const terms = parts.map((part) => plainTerm(readForm(part)));
  return terms.every((term) => term !== undefined) ? { kind: "ratio", text, terms } : undefined;
}

function readWords(text: string): Form | undefined {
  if (!/^\p{L}{2}(?:[\p{L} ']|(?<=\p{L}{3})-)*$/u.test(text)) return undefined;
  const read = termIn(text);
  if (read.ok && isClosed(read.value)) return { kind: "amount", text, term: read.value };
  if (read.ok && /(?:^| )\p{L}$/u.test(text)) return undefined;
  return { kind: "words", text, words: wordsOf(text), term: read.ok ? read.value : undefined };
}
