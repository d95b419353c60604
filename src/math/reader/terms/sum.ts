import { add, call, divide, multiply, negate, variable } from "../../syntax/build.js";
import type { Term } from "../../syntax/tree.js";
import { contains } from "../../syntax/walk.js";
import { rationalValue } from "../../transform/fold.js";
import type { Parser } from "../parser.js";
import { refuse } from "../refusal.js";
import { Gap, isGlued, VERBS } from "../tokens/token.js";
import { withEllipses } from "./ellipsis.js";
import { atRemainderSign, isPercentage, readSuffixes } from "./factor.js";
import { hasCommaInside, SIGNS } from "./lookahead.js";
import { readJuxtaposition, readProduct } from "./product.js";

/** Stands for the sign of `±` until the relation around it is written out for both. */
export const EITHER_SIGN = "±";

export function readSum(parser: Parser): Term {
  const { start } = parser.token;
  let summands: (Term | "…")[] = [readSummand(parser)];
  if (parser.at("ratio:")) return readRatio(parser, summands[0] as Term, start);
  const total = () => parser.spanned(add(withEllipses(parser, summands, "sum", start)), start);
  for (;;) {
    if (atModWord(parser)) {
      summands = [readRemainder(parser, total(), start)];
      continue;
    }
    if (parser.at("…") && SIGNS.has(parser.peek(1).text)) summands.push(parser.next().text as "…");
    if (!continuesSum(parser)) return summands.length > 1 ? total() : (summands[0] as Term);
    const sign = parser.next();
    if (parser.accept("…")) {
      summands.push("…");
      continue;
    }
    const from = parser.token.start;
    let summand = readSummand(parser);
    if (atModWord(parser) && parser.choices.other("modulusScope", parser.token)) {
      summand = readRemainder(parser, summand, from);
    }
    const isShare = isPercentage(summand) && !summands.some((each) => each === "…" || hasPercentage(each));
    if (isShare && parser.choices.other("percent", parser.spanFrom(start))) {
      summand = parser.expanded(multiply([total(), summand]));
    }
    summands.push(parser.spanned(signed(sign.text, summand), /^(\+|plus)$/.test(sign.text) ? from : sign.start));
  }
}

const hasPercentage = (term: Term) => contains(term, (inner) => inner.kind === "divide" && isPercentage(inner));

/** A sign that starts a line with a relation of its own starts a new statement. */
function continuesSum(parser: Parser): boolean {
  if (!SIGNS.has(parser.token.text)) return false;
  if (parser.token.gap !== Gap.line) return true;
  const stop = parser.peek(parser.find(({ text, gap }) => gap === Gap.line || VERBS.has(text), 1));
  return stop.gap === Gap.line || !VERBS.has(stop.text);
}

function signed(sign: string, term: Term): Term {
  if (sign === "+" || sign === "plus") return term;
  if (sign !== "±" && sign !== "∓") return negate(term);
  const either = multiply([variable(EITHER_SIGN), term]);
  return sign === "±" ? either : negate(either);
}

/** A leading minus covers the product after it, but only the first operand of a remainder. */
export function readSummand(parser: Parser): Term {
  const { start, text } = parser.token;
  let term: Term;
  const mayBeSignedBase =
    /^(-|minus|negative)$/.test(text) && parser.peek(1).numeral && parser.sees("squared|raised", 2);
  if (mayBeSignedBase && parser.choices.other("argument", parser.peek(2))) {
    parser.index++;
    term = readProduct(parser, readSuffixes(parser, negate(parser.term("atom")), start));
  } else if (SIGNS.has(text) || text === "negative") {
    parser.index++;
    const size = SIGNS.has(parser.token.text) ? parser.term("product") : readProduct(parser);
    // -40 °C is a reading on the scale, not the opposite of 313.15 K.
    const isBelowZero = size.kind === "quantity" && size.unit.offset && text !== "+";
    term = parser.spanned(isBelowZero ? { ...size, args: [signed(text, size.args[0])] } : signed(text, size), start);
  } else {
    term = readProduct(parser);
  }
  while (atRemainderSign(parser)) term = readRemainder(parser, term, start);
  return term;
}

const atModWord = (parser: Parser) =>
  parser.token.kind === "word" &&
  parser.sees("mod|bmod|modulo") &&
  !parser.around.inCongruence &&
  !hasCommaInside(parser, 1);

function readRemainder(parser: Parser, dividend: Term, start: number): Term {
  const operator = parser.next();
  const modulus = operator.text === "%" ? parser.term("factor") : readJuxtaposition(parser);
  const span = parser.spanFrom(start);
  if (contains(dividend, (inner) => inner.kind === "power" && rationalValue(inner.args[1])?.sign === -1)) {
    refuse("modular-inverse", "an inverse has no remainder", span, "write a congruence, such as `3^-1 ≡ 5 (mod 7)`");
  }
  const mayBeNegative = [dividend, modulus].some((operand) => (rationalValue(operand)?.sign ?? -1) < 0);
  let remainder = call("mod", dividend, modulus);
  if (
    operator.text === "%" &&
    mayBeNegative &&
    contains(remainder, isSigned) &&
    parser.choices.other("remainder", span)
  ) {
    remainder = multiply([call("sign", dividend), call("mod", call("abs", dividend), call("abs", modulus))]);
  }
  remainder = parser.spanned(parser.expanded(remainder), start);
  if (operator.text === "mod" || operator.text === "modulo") parser.infixMod = remainder;
  return readProduct(parser, remainder);
}

const isSigned = ({ kind }: { kind: string }) => kind === "negate" || kind === "variable";

function readRatio(parser: Parser, first: Term, start: number): Term {
  const colon = parser.next();
  const isTime = isGlued(colon) && /^0\d/.test(parser.token.text);
  const ratio = parser.spanned(divide(first, readSummand(parser)), start);
  if (isTime || parser.at("ratio:") || SIGNS.has(parser.token.text)) {
    refuse("unclear-ratio", "a colon is read only as the ratio of two products", colon, "write fractions instead");
  }
  return ratio;
}
