import type { Span } from "../../platform/diagnostic.js";
import type { Document } from "./document.js";
import type { Place } from "./report/schema.js";

interface Line {
  readonly start: number;
  readonly number: number;
  readonly cell?: number;
}

/** Converts between offsets in a document's text and the lines and columns that a person is told. */
export class Places {
  readonly #text: string;
  readonly #lines: Line[] = [];
  readonly #firstLineOf = new Map<number | undefined, number>();

  constructor({ text, parts }: Document) {
    this.#text = text;
    for (const { text, start, cell } of parts) {
      this.#firstLineOf.set(cell, this.#lines.length);
      let offset = start;
      for (const [at, line] of text.split("\n").entries()) {
        this.#lines.push({ start: offset, number: at + 1, cell });
        offset += line.length + 1;
      }
    }
  }

  placeOf({ start, end }: Span): Place {
    const first = this.#lineAt(start);
    const last = this.#lineAt(Math.max(start, end - 1));
    // A place names one cell, so a span that runs on into the next is cut at the end of its first line.
    if (last.cell !== first.cell) return this.placeOf({ start, end: this.#text.indexOf("\n", start) });
    return {
      ...(first.cell === undefined ? {} : { cell: first.cell }),
      line: first.number,
      column: start - first.start + 1,
      endLine: last.number,
      endColumn: end - last.start + 1,
    };
  }

  spanOf({ cell, line, column, endLine, endColumn }: Place): Span {
    return { start: this.#startOf(cell, line) + column - 1, end: this.#startOf(cell, endLine) + endColumn - 1 };
  }

  lineText(cell: number | undefined, line: number): string {
    const start = this.#startOf(cell, line);
    const end = this.#text.indexOf("\n", start);
    return this.#text.slice(start, end < 0 ? undefined : end);
  }

  #startOf(cell: number | undefined, line: number): number {
    return this.#lines[(this.#firstLineOf.get(cell) ?? 0) + line - 1]?.start ?? 0;
  }

  #lineAt(offset: number): Line {
    let [low, high] = [0, this.#lines.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((this.#lines[middle]?.start ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return this.#lines[low] ?? { start: 0, number: 1 };
  }
}
