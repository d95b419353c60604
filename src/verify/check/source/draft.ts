import type { Span } from "../../../platform/diagnostic.js";
import type { Skip, Source } from "../finding.js";

export function spanOf(match: RegExpExecArray): Span {
  return { start: match.index, end: match.index + match[0].length };
}

/** A source in the making. No edit moves a character or removes a line break, so offsets stay those of the original. */
export class Draft {
  readonly claims: Source["claims"][number][] = [];
  readonly setAside: Skip[] = [];
  #text: string;
  #edits: { readonly span: Span; readonly replacement: string }[] = [];

  constructor(text: string) {
    this.#text = text;
  }

  /** Edits are applied together when the text is next read, which keeps a pass over the document linear. */
  get text(): string {
    if (this.#edits.length === 0) return this.#text;
    let edited = "";
    for (const { span, replacement } of this.#edits.sort((a, b) => a.span.start - b.span.start)) {
      edited += this.#text.slice(edited.length, span.start);
      const kept = edited.length === span.start ? replacement : "";
      edited += kept + this.#text.slice(edited.length + kept.length, span.end).replace(/[^\n]/g, " ");
    }
    this.#edits = [];
    this.#text = edited + this.#text.slice(edited.length);
    return this.#text;
  }

  /** Turns the span into spaces, after a `replacement` that fits on its first line. */
  blank(span: Span, replacement = ""): void {
    this.#edits.push({ span, replacement });
  }

  blankAll(pattern: RegExp): void {
    for (const match of this.text.matchAll(pattern)) this.blank(spanOf(match));
  }

  finish(): Source {
    const setAside = this.setAside.toSorted((a, b) => a.span.start - b.span.start);
    const covered = new Uint8Array(this.text.length);
    for (const { span } of setAside) covered.fill(1, span.start, span.end);
    // A claim that is set aside goes back into the text, where it is counted as skipped.
    for (const { span, text } of this.claims) if (covered[span.start]) this.blank(span, text);
    return { text: this.text, claims: this.claims.filter(({ span }) => !covered[span.start]), setAside };
  }
}
