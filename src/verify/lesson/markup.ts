import type { Rational } from "../../math/numbers/rational.js";
import { toLatex } from "../../math/print/latex.js";
import { toText } from "../../math/print/text.js";
import { number } from "../../math/syntax/build.js";
import type { Statement, Term } from "../../math/syntax/tree.js";
import { hasQuantity, type Node } from "../../math/syntax/walk.js";
import { abridged } from "../../platform/printable.js";

const LONGEST_QUOTATION = 1000;

/** A letter with its coefficient and its exponent, that begins a factor. */
const LETTER = String.raw`(?:^|[ {(-])\d*([a-z])(?:\^\{\d+\})?`;
/** Between two plain numbers a dot stays, so this bracket holds more than numbers. */
const BRACKET = String.raw`\\left\((?![-\d +]*\\right\)|-?\\frac)`;

const DOT_BEFORE_BRACKET = new RegExp(
  String.raw`(?<=\\right\)|(?:^|[ {(-])(?:\d+|\d*[xn])) \\cdot (?=${BRACKET}[^-])`,
  "g",
);
const DOT_BEFORE_FUNCTION = new RegExp(
  String.raw`(?<=${LETTER}|(?:^|[ {(-])\d+) \\cdot (?=\\(?:sin|cos|tan|ln)\\left)`,
  "g",
);
const DOT_BETWEEN_LETTERS = new RegExp(String.raw`(?<=${LETTER}) \\cdot (?=([a-z])(?![a-z_]))`, "g");
const COEFFICIENT_ONE = /(?<![\d.])1(?=[a-z]|\\pi|\\sqrt|\\left)/g;

/** LaTeX with dots where a textbook has them. What is decided is this very text, so no change here can mislead. */
export const typeset = (node: Node): string =>
  toLatex(node)
    .replace(DOT_BEFORE_BRACKET, "")
    .replace(DOT_BEFORE_FUNCTION, " ")
    .replace(DOT_BETWEEN_LETTERS, (dot, first: string, second: string) =>
      first < second || second === "e" ? " " : dot,
    )
    .replace(COEFFICIENT_ONE, "1 \\cdot ")
    .replaceAll("\\lor", "\\text{ or }");

/** A term within a sentence. */
export const inline = (value: Term | Rational | bigint | number): string =>
  `$${typeset(typeof value === "object" && "kind" in value ? value : number(value))}$`;

/** Whether a statement reads well as a formula. One with words or quantifiers is written as a claim. */
function isFormula(statement: Statement): boolean {
  if (statement.kind === "compare") return true;
  return (statement.kind === "iff" || statement.kind === "or") && statement.parts.every(isFormula);
}

/** The text that is decided, and the Markdown that shows exactly that text. */
export function displayOf(statement: Statement): { readonly claim: string; readonly markdown: string } {
  if (isFormula(statement) && !hasQuantity(statement)) {
    const claim = typeset(statement);
    return { claim, markdown: `$$${claim}$$` };
  }
  const claim = toText(statement);
  return { claim, markdown: `\`\`\`claim\n${claim}\n\`\`\`` };
}

/** Someone else's text as a code span on one line, whose fence is longer than any run of backticks inside. */
export function verbatim(raw: string): string {
  const text = abridged(raw.trim(), LONGEST_QUOTATION) || " ";
  const fence = "`".repeat(1 + Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length)));
  return text.includes("`") ? `${fence} ${text} ${fence}` : `${fence}${text}${fence}`;
}

/** A block quotation, which reports its lines and does not assert them. */
export const quotation = (...lines: readonly string[]): string => lines.map((line) => `> ${line}`).join("\n>\n");
