import { readClaim } from "../../../math/reader/read.js";
import { MAX_QUESTION_LENGTH, readQuestion } from "./question.js";

const MAX_SPLITS = 30;
const REQUEST =
  /^\s*(please|what|how|find|compute|calculate|evaluate|determine|simplify|expand|factor|solve|diff|integrate|convert|bound)/i;
const RELATION = /[=<>≤≥≠≈≡]|\\(?:[lg]eq?|neq?|approx|equiv)\b|\b(?:is|are|equals|divides|converges|diverges)\b/i;

/** The claim that a text makes or asks about, or nothing if it asks for a computation. */
export function claimIn(text: string): string | undefined {
  if (text.length > MAX_QUESTION_LENGTH || readClaim(text).ok) return text;
  const asked = statementsFor(text).find((statement) => readClaim(statement).ok);
  if (asked) return asked;
  // What neither can read gets its diagnostic from the one that it was meant for.
  return "task" in readQuestion(text) || REQUEST.test(text) || !RELATION.test(text) ? undefined : text;
}

/** "Is 91 prime?" asks about "91 is prime". Only the reader can tell where the subject ends. */
function statementsFor(question: string): string[] {
  const [, verb = "", rest] = /^(is|are|does) (?:it true that )?(.+?)\??$/is.exec(question.trim()) ?? [];
  if (!rest) return [];
  const words = rest.split(" ");
  const joint = verb.toLowerCase() === "does" ? [] : [verb.toLowerCase()];
  return [rest, ...words.slice(1, MAX_SPLITS).map((_, at) => words.toSpliced(at + 1, 0, ...joint).join(" "))];
}
