import { Rational } from "../../numbers/rational.js";
import { negate, number } from "../../syntax/build.js";
import type { Term } from "../../syntax/tree.js";
import type { Parser } from "../parser.js";
import { Gap } from "../tokens/token.js";

/** Takes one digit off the front of a numeral, as TeX does in `\frac12`. */
export function readDigit(parser: Parser): Term {
  const { token } = parser;
  const [, digit, rest] = /^(\d)\s?([\d.]*)$/.exec(token.text) ?? [];
  if (digit === undefined) return parser.fail("a digit, or a group in braces");
  const value = rest ? (Rational.parse(rest) ?? parser.fail("a group in braces")) : undefined;
  if (value && rest) {
    parser.tokens[parser.index] = {
      ...token,
      text: rest,
      start: token.end - rest.length,
      gap: Gap.none,
      numeral: { value },
    };
  } else {
    parser.index++;
  }
  return { ...number(Number(digit)), span: { start: token.start, end: token.start + 1 } };
}

/** The argument of a LaTeX command: a group, or else one character. */
export const readTexArgument = (parser: Parser): Term =>
  parser.token.kind === "number" ? readDigit(parser) : readScript(parser);

/** A subscript or superscript: a group, or one number or letter with its sign. */
export function readScript(parser: Parser): Term {
  const { start } = parser.token;
  const isNegative = parser.accept("-");
  if (!isNegative) parser.accept("+");
  const size = readOperandOfScript(parser);
  return isNegative ? parser.spanned(negate(size), start) : size;
}

/** A numeral or letter is taken alone, so that `x^2\frac{1}{2}` has no mixed number and `x^n(1 + x)` no call. */
export function readOperandOfScript(parser: Parser): Term {
  const { kind, text } = parser.token;
  const isFunction = /^(f|g|[gG]amma|zeta)$/.test(text) || parser.definitions.has(text);
  return kind === "number" || (kind === "name" && !isFunction)
    ? parser.upTo(1, () => parser.term("atom"))
    : parser.term("atom");
}
