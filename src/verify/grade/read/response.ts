import { abridged } from "../../../platform/printable.js";
import { tidy } from "./tidy.js";
import { HEDGE, isDescription, NEGATION } from "./vocabulary.js";

/** What a response offers as its final answer. */
export interface Offer {
  readonly text: string;
  /** Why its wording keeps it from being an answer: it is denied, or hedged. */
  readonly retraction?: string;
  /** Other answers that the response gave earlier and never took back. */
  readonly rivals: readonly string[];
}

interface Mention {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

const BOX = /\\(?:boxed|fbox|framebox)(?![a-zA-Z])\s*/g;
const ANNOUNCEMENT =
  /\banswers?(?: to (?:the|this) (?:question|problem))?\**(?: (?:is|are|would be|should be|must be|will be)\b\**\s?:?|\s?[:=])(?:\*\*(?=\s))?|^####(?= *[-$\d]\S*\s*$)|<answer>|答案[是为]?[:：]?/gim;
const SENTENCE_END = /(?<!\b(?:approx|sq|[ap]\.m)|^\W*[A-J]|\.)[.?](?=\s|$)|(?<=[a-z]{2}|\$)!(?=\s|$)|。|\n|<\/answer>/;
const CORRECTION = /\b(?:final answer|wait|actually|mistake|correct(?:ion|ed)|recheck|re-?calculat\w+|oops)\b/i;
const CONNECTIVE = /^(?:[,;]|and|or|[,;] ?(?:and|or))? ?(?:[a-zA-Z](?:_\w)? ?=)?$/;
const BOUND = /(?:\b(?:than|at least|at most|up to)|[<>≤≥])\W*$/;
const VALUE = /\$\$[^$]+\$\$|\$(?!\d[\d,.]*(?:\s+[a-zA-Z]{2}|[.,]?$))[^$]+\$|\\\(.+?\\\)|\\\[.+?\\\]|(?<![\w.])-?(?:\\?\$)?\d+(?:[,./:]\d+)*(?:\\?%|°)?/g;
/** How far a sentence may reach from the answer that it is about. */
const REACH = 300;

/** The boxed or announced answer of a response, or else all of it. */
export function offerIn(written: string): Offer {
  const response = withoutThinking(written.replace(/\r\n?/g, "\n").replace(/[^\S\n]/g, " "));
  const boxes = boxesIn(response);
  const announced = announcementsIn(response);
  const lastBoxEnd = boxes.at(-1)?.end ?? 0;
  // "The answer is correct" after a box announces nothing, but "the answer is 5" does.
  const later = announced.filter(({ start, text }) => start > lastBoxEnd && (boxes.length === 0 || /\d/.test(text)));
  const mentions = [...runsOf(boxes, response), ...later];
  const last = mentions.at(-1);
  if (!last) return { text: response.trim(), rivals: [] };

  const earlier = mentions.slice(0, -1).filter(({ text }) => tidy(text) !== tidy(last.text));
  const sinceRival = response.slice(earlier.at(-1)?.end ?? 0, last.start);
  const isCorrected = CORRECTION.test(sinceRival) && !HEDGE.test(sinceRival);
  const rivals = isCorrected ? [] : [...new Set(earlier.map(({ text }) => text))];
  return { text: last.text, retraction: retractionOf(last, response), rivals };
}

/** The one value that a sentence states, such as the 18 of "So she makes 9 * 2 = $18 a day." */
export function valueInProse(text: string): string | undefined {
  const sentence = text.split(new RegExp(SENTENCE_END, "g")).findLast((each) => /\w/.test(each)) ?? "";
  if (sentence.length > REACH) return undefined;
  const verdict = /^\W*(yes|no|true|false)[,.!:]/i.exec(text)?.[1];
  if (verdict) return /\b(?:yes|no|true|false)\b/i.test(text.slice(verdict.length + 2)) ? undefined : verdict;

  const [reasoned = ""] = sentence.split(/,? (?:because|since|as shown)\b/);
  const values = [...reasoned.matchAll(VALUE)];
  const last = values.at(-1);
  if (!last || !/\b[a-zA-Z]{2,} /.test(reasoned)) return undefined;
  const [before, after] = [reasoned.slice(0, last.index), reasoned.slice(last.index + last[0].length)];
  const isResult = /(?:=|\b(?:is|are|equals)):? *\**$/.test(before);
  if (values.length > 1 ? !isResult || /\b(?:and|or)\b/.test(before) : !/(?:^|[a-zA-Z]{2}[,:]?|\ba|=)\s+\**$|^\**$/.test(before)) return undefined;
  const words = before.replace(VALUE, "");
  return isDescription(words) && /^[a-zA-Z\s*'/^²³]*$/.test(after) ? last[0] + after.replaceAll("*", "") : undefined;
}

/** Whether text that could not be read as an answer denies or hedges. */
export function retractionIn(text: string): string | undefined {
  const [hedge, denial] = [HEDGE.exec(text)?.[0], NEGATION.exec(text)?.[0]];
  if (hedge) return `the response hedges, with "${hedge}"`;
  return denial && `the response denies an answer, with "${denial}"`;
}

function withoutThinking(response: string): string {
  const end = response.lastIndexOf("</think>");
  return end < 0 ? response : response.slice(end + "</think>".length);
}

function boxesIn(response: string): Mention[] {
  const boxes: Mention[] = [];
  for (const { 0: command, index: start } of response.matchAll(BOX)) {
    if (start < (boxes.at(-1)?.end ?? 0)) continue;
    const open = start + command.length;
    const isBraced = response[open] === "{";
    const end = isBraced ? groupEnd(response, open) : open + (/^[^\s$]*/.exec(response.slice(open, open + REACH))?.[0].length ?? 0);
    // A response that was cut off inside its last box has no final answer.
    if (end === undefined) return [...boxes, { text: "", start, end: response.length }];
    const text = (isBraced ? response.slice(open + 1, end - 1) : response.slice(open, end)).trim();
    if (text !== "") boxes.push({ text, start, end });
  }
  return boxes;
}

function groupEnd(text: string, open: number): number | undefined {
  for (let at = open, depth = 0; at < text.length; at++) {
    if (text[at] === "\\") at++;
    else if (text[at] === "{") depth++;
    else if (text[at] === "}" && --depth === 0) return at + 1;
  }
  return undefined;
}

/** Boxes with only a comma, "and" or "or" between them are one answer. A unit just after a box belongs to it. */
function runsOf(boxes: readonly Mention[], response: string): Mention[] {
  const runs: Mention[] = [];
  for (const box of boxes) {
    const previous = runs.at(-1);
    const between = previous && tidy(response.slice(previous.end, box.start));
    const unit = /^[$ ]*(?:\\[,; ])?(?:\\?%|\\(?:text|mathrm)\{ ?(?!and\b|or\b)[a-zA-Z/ ]+\}(?:\^\d)?|(?:[kcm]?m|[km]?g|million|billion|thousand)\b(?![/^²³]))/.exec(response.slice(box.end, box.end + 60))?.[0];
    const whole = unit && /\d$/.test(box.text) ? { ...box, text: `${box.text} ${unit}`, end: box.end + unit.length } : box;
    if (!previous || between === undefined || !CONNECTIVE.test(between)) runs.push(whole);
    else if (previous.text === whole.text && between === "") runs[runs.length - 1] = { ...previous, end: whole.end };
    else runs[runs.length - 1] = { ...previous, end: whole.end, text: `${previous.text}${/\bor\b/.test(between) ? " or" : ","} ${whole.text}` };
  }
  return runs;
}

function announcementsIn(response: string): Mention[] {
  return [...response.matchAll(ANNOUNCEMENT)].flatMap(({ 0: words, index }) => {
    const from = index + words.length;
    const rest = response.slice(from, from + 10 * REACH);
    const display = /^\s*(?:\$\$[^$]+\$\$|\\\[.+?\\\])/s.exec(rest)?.[0];
    const gap = rest.length - rest.trimStart().length;
    const sentence = display ?? rest.slice(0, gap) + (rest.slice(gap).split(SENTENCE_END)[0] ?? "");
    const [text = ""] = sentence.trim().split(/,? (?:because|since)\b/);
    const bare = text.replace(/^\*+|\*+$/g, "");
    return bare === "" ? [] : [{ text: bare, start: from, end: from + sentence.length }];
  });
}

/** Looks at the clause that leads up to an answer, and at what follows it. */
function retractionOf({ start, end }: Mention, response: string): string | undefined {
  const sentence = response.slice(Math.max(0, start - REACH), start).split(/[.?!]\s|\n\n(?=[a-zA-Z])/).at(-1) ?? "";
  const lead = tidy(sentence).replace(/ ?:$/, "");
  const clause = lead.split(/[,;]| (?:so|but|hence|thus|therefore) /).at(-1) ?? "";
  const tail = tidy(response.slice(end, end + REACH));
  // "The number that is not prime is 9" denies nothing of the 9, so a denial counts only next to the answer.
  const denial =
    /(?:\b(?:not|never|cannot|\w+n't)(?: (?:be|equal|to|simply|just))*|≠|\b(?:wrong|incorrect) answer is|\b(?:not|n't) (?:think|believe|say|true)\b.*)$|n't (?:think|believe)\b.*$/i.exec(clause) ??
    /^[.,]? ?(?:(?:but |however,? )?(?:which|that|this|it) )?(?:is|would be|was)(?: not (?:the |a )?(?:right|correct|answer|solution|valid|it)|n't (?:the answer|right|correct)| wrong| incorrect)/i.exec(tail);
  if (denial) return `the response denies its answer: "${abridged(denial[0].trim(), 40)}"`;
  const hedge =
    /\b(?:maybe|perhaps|possibly|alternatively|(?:might|could|may)(?: also)? be)(?: (?:it|the answer) is| it's)?$|\d[^a-zA-Z]* or$/i.exec(clause) ??
    /^[.,]? ?\(?(?:or\b(?!,? (?:equivalently|approximately|about|in ))|(?:but |though |although )?(?:it |the answer )?(?:maybe|perhaps|possibly|(?:could|might|may)(?: also)? be)\b)/i.exec(tail);
  if (hedge) return `the response hedges: "${abridged(hedge[0].trim(), 40)}"`;
  return BOUND.test(lead) && !/[<>≤≥]/.test(lead) ? "the response gives only a bound" : undefined;
}
