import { readClaim } from "../../../math/reader/read.js";
import type { Diagnostic } from "../../../platform/diagnostic.js";
import { MAX_DIGITS, type Style, USUAL_PRECISION } from "../decimals.js";
import type { Task } from "../proposal.js";

import { REQUESTS } from "./requests.js";
import { meaningOf, phrase, Unreadable } from "./wording.js";

export const MAX_QUESTION_LENGTH = 5000;

const EXAMPLES = "write a term or a request, such as: factor x^4 - 1; solve x^2 = 2; 5 km in miles";
const OPENING =
  /^(?:please,? )?(?:(?:can|could) you )?(?:(?:what(?:'s|’s| is| are| does)|how much is|find|compute|calculate|evaluate|determine|work out|give(?: me)?|tell me):? )?(?:the )?(?:(?:exact )?value of )?/i;
const CLOSING = /(?:,? please| equal| ?= ?\??)? ?(?:\?|(?<!\.)\.)?$/i;

/** Clauses that say how to write a number. */
const STYLES = [
  phrase`(?!round )<rest>(?<! rounded),? (to|with|correct to) <n> ((?<places>decimal places?|decimals|places|d\.?p\.?)|(significant |sig )?(digits?|figures?|figs)|s\.?f\.?)`,
  phrase`(first )?<n> (digits|(?<places>decimals|decimal places)) of <rest>`,
  phrase`(convert |write |express )?<rest>,? ((as|to|in|into) (a )?decimal( form)?|numerically|approximately)`,
  phrase`(approximate( value of)?|approximately|estimate) <rest>`,
  phrase`(convert |write |express )?<rest>,? (?<fraction>(as|to|into) a fraction|in (lowest terms|simplest form))`,
];

/** `text` is the question with its spaces and dollar signs tidied. A diagnostic's span points into it. */
export type Question = { readonly text: string } & (
  | { readonly task: Task; readonly style: Style }
  | { readonly diagnostic: Diagnostic }
);

export function readQuestion(question: string): Question {
  if (question.length > MAX_QUESTION_LENGTH) {
    const message = `the question is over the limit of ${MAX_QUESTION_LENGTH} characters`;
    return { text: question, diagnostic: { code: "too-large", message, hint: "split it into smaller questions" } };
  }
  const text = withoutMathDelimiters(question.replace(/\s+/g, " ").trim());
  try {
    const { rest, style } = styleOf(text.replace(OPENING, "").replace(CLOSING, ""));
    const task = meaningOf(rest.replace(/^the /i, ""), REQUESTS);
    return task
      ? { text, task, style }
      : { text, diagnostic: { code: "empty", message: "there is nothing to compute", hint: EXAMPLES } };
  } catch (thrown) {
    if (!(thrown instanceof Unreadable)) throw thrown;
    return { text, diagnostic: diagnosticOf(thrown, text) };
  }
}

/** A closing dollar sign follows no space and precedes no digit, which tells it from money. */
const withoutMathDelimiters = (text: string) =>
  text.replace(/\$\$ ?([^$]+?) ?\$\$|(?<!\\)\$([^$ ](?:[^$]*[^$ \\])?)\$(?!\d)|\\[([] ?(.+?) ?\\[)\]]/g, "$1$2$3");

function styleOf(text: string): { rest: string; style: Style } {
  const clause = STYLES.map((pattern) => pattern.exec(text)?.groups).find(Boolean);
  const { rest = text, n, places, fraction } = clause ?? {};
  if (!clause || fraction)
    return { rest, style: { prefersDecimals: fraction ? false : /[%$]|percent/i.test(text) || undefined } };
  const count = Number(n ?? USUAL_PRECISION.figures);
  if (count > MAX_DIGITS || (count === 0 && !places)) {
    throw new Unreadable({ code: "too-large", message: `the number of digits must be from 1 to ${MAX_DIGITS}` });
  }
  return { rest, style: { precision: places ? { places: count } : { figures: count } } };
}

function diagnosticOf({ diagnostic: { span, hint = EXAMPLES, ...said }, piece }: Unreadable, text: string): Diagnostic {
  if (readClaim(text).ok) {
    return {
      code: "not-a-question",
      message: "this is a claim, and there is nothing to compute",
      hint: "decide it with verify or ask",
    };
  }
  const offset = piece === "" ? -1 : text.lastIndexOf(piece);
  return {
    ...said,
    ...(span && offset >= 0 && { span: { start: span.start + offset, end: span.end + offset } }),
    hint,
  };
}
