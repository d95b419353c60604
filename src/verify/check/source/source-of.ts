import type { Source } from "../finding.js";
import { Draft, spanOf } from "./draft.js";
import { enclosed } from "./enclosed.js";
import { blankLatex } from "./latex.js";
import { blankFrontMatter, blankMarkdown } from "./markdown.js";

/** Undoes what word processors and web pages do to text, one character for one. */
function plain(text: string): string {
  return text
    .replace(/[\r\u00a0\u2000-\u200a\u202f\u205f\u3000\ufeff]/g, " ")
    .replace(/[\u2018\u2019]/g, "'")
    .replace(/[\u201c\u201d]/g, '"')
    .replace(/[\u2010\u2011\u2212\ufe63\uff0d]/g, "-");
}

/** The author's running text. Plain text is read as Markdown, whose bullets and fences people and models use anyway. */
export function sourceOf(text: string, kind: "markdown" | "latex" | "text"): Source {
  const draft = new Draft(plain(text));
  if (kind === "markdown") blankFrontMatter(draft);
  // Competition problems carry their diagrams as Asymptote programs.
  for (const diagram of enclosed(draft.text, /\[asy\]/g, () => "[/asy]")) draft.blank(diagram);
  if (kind === "latex") blankLatex(draft);
  else blankMarkdown(draft);
  // The lost character may have been the × of a file in Windows-1252, and without it a true line reads as a false one.
  for (const line of draft.text.matchAll(/^.*\ufffd.*/gm)) {
    draft.setAside.push({ span: spanOf(line), reason: "the line is not valid UTF-8; save the file as UTF-8" });
  }
  return draft.finish();
}
