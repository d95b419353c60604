import { eastAsianWidth } from "get-east-asian-width";
import type { Span } from "../../platform/diagnostic.js";
import { printable } from "../../platform/printable.js";

/** The most of the user's text that is shown on one line. */
export const LINE_WIDTH = 96;

interface Mark {
  readonly span: Span;
  readonly label: string;
}

/** How many columns a terminal gives the text. */
function widthOf(text: string): number {
  let width = 0;
  for (const character of printable(text)) {
    const code = character.codePointAt(0) ?? 0;
    if (code < 0x300) width += 1;
    else if (!/[\p{Mn}\p{Cf}]/u.test(character)) width += eastAsianWidth(code);
  }
  return width;
}

/** The part of `text` around `span`, and a line of carets under the span. */
export function pointAt(text: string, span: Span): [excerpt: string, carets: string] {
  const start = Math.max(0, Math.min(span.start, text.length));
  const from = text.length <= LINE_WIDTH ? 0 : Math.max(0, start - LINE_WIDTH / 2);
  const to = from + LINE_WIDTH;
  const lead = from > 0 ? "…" : "";
  const indent = widthOf(lead + text.slice(from, start));
  const length = Math.max(1, widthOf(text.slice(start, Math.min(span.end, to))));
  return [
    lead + printable(text.slice(from, to)) + (to < text.length ? "…" : ""),
    " ".repeat(indent) + "^".repeat(length),
  ];
}

/** Those of the marks that can be drawn together, left to right: inside the text, and not overlapping. */
export function drawable<Item extends Mark>(text: string, marks: readonly Item[]): Item[] {
  const chosen: Item[] = [];
  if (text.length > LINE_WIDTH) return chosen;
  for (const mark of marks.toSorted((a, b) => a.span.start - b.span.start)) {
    const { start, end } = mark.span;
    const isFree = start >= (chosen.at(-1)?.span.end ?? 0) && start < end && end <= text.length;
    if (isFree && mark.label.length <= LINE_WIDTH / 2) chosen.push(mark);
  }
  return chosen;
}

/** The lines that go under `text` to tie each drawable mark to its label. A label that has no room drops a line. */
export function underline(text: string, marks: readonly Mark[]): string[] {
  if (marks.length === 0) return [];
  let rule = "";
  let waiting = marks.map(({ span, label }) => {
    const width = Math.max(1, widthOf(text.slice(span.start, span.end)));
    const left = Math.floor((width - 1) / 2);
    rule = rule.padEnd(widthOf(text.slice(0, span.start)));
    const column = rule.length + left;
    rule += `${"─".repeat(left)}┬${"─".repeat(width - left - 1)}`;
    return { column, label: printable(label) };
  });

  const lines = [rule];
  while (waiting.length > 0) {
    const crowded = waiting.filter(({ column, label }, at, all) => {
      return column + widthOf(label) + 1 >= (all[at + 1]?.column ?? Number.POSITIVE_INFINITY);
    });
    let line = "";
    for (const item of waiting) {
      line += " ".repeat(Math.max(0, item.column - widthOf(line))) + (crowded.includes(item) ? "│" : item.label);
    }
    lines.push(line);
    waiting = crowded;
  }
  return lines;
}
