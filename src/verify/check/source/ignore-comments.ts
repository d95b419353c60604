import type { Span } from "../../../platform/diagnostic.js";
import type { Skip } from "../finding.js";

const DIRECTIVE = /^(?:<!--|%+)\s*truth-harness-ignore(-start|-end)?(?=\s|:|-->|$)/;

/** What the ignore comments among `comments`, which are in the order of the document, cover. */
export function ignoredBy(comments: readonly Span[], text: string): Skip[] {
  const covered: Span[] = [];
  let openedAt: number | undefined;
  for (const comment of comments) {
    const directive = DIRECTIVE.exec(text.slice(comment.start, comment.end));
    if (!directive) continue;
    if (directive[1] === "-start") openedAt ??= comment.end;
    else if (directive[1] === "-end") {
      if (openedAt !== undefined) covered.push({ start: openedAt, end: comment.start });
      openedAt = undefined;
    } else if (comment.start >= (covered.at(-1)?.end ?? 0)) covered.push(lineOrNextParagraph(comment, text));
  }
  if (openedAt !== undefined) covered.push({ start: openedAt, end: text.length });
  return covered.map((span) => ({ span, reason: "covered by an ignore comment" }));
}

function lineOrNextParagraph(comment: Span, text: string): Span {
  const line = { start: text.lastIndexOf("\n", comment.start) + 1, end: find(/\n/g, text, comment.end) };
  const isAlone = (text.slice(line.start, comment.start) + text.slice(comment.end, line.end)).trim() === "";
  if (!isAlone) return line;
  const start = find(/\S/g, text, comment.end);
  return { start, end: find(/\n[ \t]*\n/g, text, start) };
}

function find(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.exec(text)?.index ?? text.length;
}
