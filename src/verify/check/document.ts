import { UsageError } from "../../platform/errors.js";
import { MEGABYTE } from "../../platform/memory.js";
import { markdownCellsOf } from "./notebook.js";

export const KINDS = ["markdown", "latex", "text", "notebook"] as const;

type Kind = (typeof KINDS)[number];

export const KIND_OF_EXTENSION: ReadonlyMap<string, Kind> = new Map([
  ["md", "markdown"],
  ["markdown", "markdown"],
  ["qmd", "markdown"],
  ["rmd", "markdown"],
  ["tex", "latex"],
  ["ltx", "latex"],
  ["txt", "text"],
  ["ipynb", "notebook"],
]);

/** A notebook's outputs do not count. */
const MAX_TEXT_MEGABYTES = 2;

/** Between the parts of a document, so that no paragraph runs from one cell into the next. */
export const PART_BREAK = "\n\n";

export interface DocumentInput {
  readonly text: string;
  readonly path?: string;
  readonly kind?: Kind;
}

/** A whole file, or one Markdown cell of a notebook. */
interface Part {
  readonly text: string;
  /** Its offset in the document's text. */
  readonly start: number;
  readonly cell?: number;
}

export interface Document {
  readonly path: string;
  readonly kind: Kind;
  /** The parts, joined. Every line ends with "\n". */
  readonly text: string;
  readonly parts: readonly Part[];
}

export function openDocument({ text: given, path = "<text>", kind: named }: DocumentInput): Document {
  const content = given.replace(/^\ufeff/, "");
  if (content.includes("\0") || content.startsWith("%PDF-")) {
    const hint = "give Markdown, LaTeX, plain text or a notebook, in UTF-8 or UTF-16";
    throw new UsageError({ code: "binary-file", message: `${path} is not a text file`, hint });
  }
  const kind = named ?? kindOf(path, content);
  const parts: Part[] = [];
  let start = 0;
  for (const piece of kind === "notebook" ? markdownCellsOf(content, path) : [{ text: content }]) {
    const text = piece.text.replace(/\r\n?/g, "\n");
    parts.push({ ...piece, text, start });
    start += text.length + PART_BREAK.length;
  }
  const text = parts.map((part) => part.text).join(PART_BREAK);
  if (text.length > MAX_TEXT_MEGABYTES * MEGABYTE) {
    const message = `${path} is over the limit of ${MAX_TEXT_MEGABYTES} MB of text`;
    throw new UsageError({ code: "input-too-large", message, hint: "split it into several files" });
  }
  return { path, kind, text, parts };
}

function kindOf(path: string, content: string): Kind {
  const named = KIND_OF_EXTENSION.get(/\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? "");
  if (named) return named;
  if (/^\s*\{\s*"(?:cells|nbformat)"\s*:/.test(content)) return "notebook";
  return /^(?:%.*\n|\s){0,200}\\documentclass\b/.test(content) ? "latex" : "markdown";
}
