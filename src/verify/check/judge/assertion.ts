import type { Span } from "../../../platform/diagnostic.js";
import type { Document } from "./document.js";

const DISOWNED =
  /contradict|impossib|absurd|\bfalse\b|incorrect|\bwrong\b|mistake|\berror\b|invalid|extraneous|\bfails?\b|no (?:real |integer )?solution|nonsense|(?:n't|\bnot|\bnever) (?:true|possible|correct|right|valid|hold|work|satisf|the case|happen|a (?:valid )?(?:solution|root)|equal|match|make sense)|(?:which|this|that) (?:cannot|can't)|(?:cannot|can't) (?:be true|happen|hold)|\breject|\\text\{\s*\(?(?:no|not)\b|✗/i;
const SUPPOSED =
  /\b(?:suppose|supposing|assume|assuming|would (?:give|mean|imply|have|get|be)|whether|claims?|claimed|wrote|writes|said|says|thinks?|thought|believes?|mistakenly|incorrectly|wrongly|instead of|tempting|not true that|false that|if (?:we had|it were))\b|\bif\s*(?:\$|\\[([])?\s*$/i;

/** Why something false is not its author's own assertion, if it is not. */
export function whyNotAsserted(document: Document, formula: Span): string | undefined {
  const [before, after] = [document.before(formula), document.after(formula, 1)];
  if (/["“][^"“”]*$/.test(before) && (before.match(/["“”]/g)?.length ?? 0) % 2 === 1 && /["”]/.test(after))
    return "a quotation";
  if (DISOWNED.test(after) || DISOWNED.test(before)) return "its author says that it is false";
  if (SUPPOSED.test(before)) return "a supposition";
  return /^[\s$\\)\]]*\?/.test(after) ? "a question" : undefined;
}
