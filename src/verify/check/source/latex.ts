import type { Span } from "../../../platform/diagnostic.js";
import { type Draft, spanOf } from "./draft.js";
import { enclosed } from "./enclosed.js";
import { ignoredBy } from "./ignore-comments.js";

const VERBATIM = "[Vv]erbatim|lstlisting|minted|alltt|comment|filecontents|tikzpicture|asy|algorithmic|thebibliography";

/** One pass from the left, because each of these hides the others: a `%` in verbatim text starts no comment. */
const HIDDEN = new RegExp(
  [
    "%.*",
    String.raw`\\begin\{((?:${VERBATIM})\*?)\}[^]*?(?:\\end\{\1\}|$)`,
    String.raw`\\iffalse\b[^]*?(?:\\fi\b|\\else\b|$)`,
    String.raw`\\(?:verb\*?|lstinline)([^a-zA-Z\s{[]).{0,500}?\2`,
    String.raw`\\(?:url|href|lstinline)\{[^{}\n]*\}`,
    String.raw`(?<escape>\\[\\%])`,
  ].join("|"),
  "g",
);

/** Commands whose arguments are names and settings, such as `[width=0.5\textwidth]`. */
const BOOKKEEPING =
  /\\(?:label|(?:eq|auto|page|[cC])?ref|cite[a-z]{0,10}|includegraphics|input|include|[hv]space)\*?(?:\[[^[\]\n]*\])?\{[^{}\n]*\}|\\item\b(?:\[[^[\]\n]*\])?/g;

export function blankLatex(draft: Draft): void {
  const { text } = draft;
  const comments: Span[] = [];
  for (const match of text.matchAll(HIDDEN)) {
    if (match.groups?.escape) continue;
    if (match[0].startsWith("%")) comments.push(spanOf(match));
    draft.blank(spanOf(match));
  }
  for (const skip of ignoredBy(comments, text)) draft.setAside.push(skip);

  draft.blankAll(/^[\s\S]*?\\begin\{document\}|\\end\{document\}[\s\S]*/g);
  draft.blankAll(BOOKKEEPING);
  for (const span of enclosed(draft.text, /\\begin\{(quote|quotation)\}/g, ([, name]) => `\\end{${name}}`)) {
    draft.setAside.push({ span, reason: "in a quotation" });
  }
}
