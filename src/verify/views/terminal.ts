import type { Palette } from "../../platform/operation.js";
import { abridged, printable } from "../../platform/printable.js";
import type { Receipt } from "../receipt/schema.js";
import { factsOf, headlineOf, sentencesOf } from "./facts.js";
import { paintLabel } from "./labels.js";
import { drawable, LINE_WIDTH, pointAt, underline } from "./underline.js";

const LONGEST_SENTENCE = 600;

/** The verdict first, then what a person can check by hand, then the small print. */
export function receiptToTerminal(receipt: Receipt, palette: Palette): string {
  const isAnswer = receipt.computation?.answer !== undefined;
  const sentences = isAnswer && receipt.trust === "unverified" ? [receipt.summary] : [];
  const blocks = [
    // The claim behind an answer is shown once, as it was read.
    isAnswer && receipt.reading ? [] : showProblem(receipt, palette),
    [...sentences, ...sentencesOf(receipt)].flatMap(toLines),
    showFacts(receipt, palette),
  ];
  const headline = isAnswer ? printable(headlineOf(receipt)) : abridged(receipt.summary, LONGEST_SENTENCE);
  const body = blocks.filter((lines) => lines.length > 0).map((lines) => lines.map((line) => `  ${line}`).join("\n"));
  return [`${paintLabel(receipt.trust, palette)}: ${headline}`, ...body].join("\n\n");
}

/** A paragraph that would not fit on one line gets a line for each sentence. */
function toLines(paragraph: string): string[] {
  const lines = paragraph.length > LINE_WIDTH ? paragraph.split(/(?<=\.) (?=[A-Z][a-z])/) : [paragraph];
  return lines.map((line) => abridged(line, LONGEST_SENTENCE));
}

function showProblem({ problem, diagnostic, values, reading }: Receipt, palette: Palette): string[] {
  if (diagnostic?.span) {
    const [excerpt, carets] = pointAt(problem, diagnostic.span);
    return [excerpt, palette.yellow(carets)];
  }
  const marks = values.flatMap((value) => (value.span ? [{ span: value.span, label: value.value, value }] : []));
  const drawn = drawable(problem, marks);
  const listed = values
    .filter((value) => !drawn.some((mark) => mark.value === value))
    .map(({ term, value }) => `${abridged(term, LINE_WIDTH)} is ${palette.cyan(abridged(value, LINE_WIDTH))}`);
  // The reading is always shown below, so a claim that is already in that form need not be shown twice.
  if (problem.trim() === "" || (problem === reading?.text && drawn.length === 0)) return listed;
  return [abridged(problem, 3 * LINE_WIDTH), ...underline(problem, drawn).map(palette.cyan), ...listed];
}

function showFacts(receipt: Receipt, palette: Palette): string[] {
  const facts = factsOf(receipt);
  const width = Math.max(...facts.map(({ heading }) => heading.length)) + 2;
  return facts.flatMap(({ heading, items }) =>
    items.map((item, at) => palette.dim((at === 0 ? heading : "").padEnd(width)) + abridged(item, LONGEST_SENTENCE)),
  );
}
