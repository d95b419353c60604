/** A line, or the beginning of one that passed the size limit and whose other bytes were dropped as they arrived. */
export type Line = string | { readonly oversized: string };

const NEWLINE = 0x0a;
const KEPT_BEGINNING = 1024;

/** Cuts a stream of UTF-8 into lines, never holding more than `maxBytes` of one. */
export class LineSplitter {
  readonly #maxBytes: number;
  #pieces: Buffer[] = [];
  #size = 0;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  /** The lines that `chunk` completes. An oversized line is reported as soon as it passes the limit. */
  push(chunk: Buffer): Line[] {
    const lines: Line[] = [];
    for (let start = 0; start < chunk.length; ) {
      const newline = chunk.indexOf(NEWLINE, start);
      const end = newline < 0 ? chunk.length : newline;
      if (this.#size <= this.#maxBytes) {
        this.#size += end - start;
        this.#pieces.push(chunk.subarray(start, end));
        if (this.#size > this.#maxBytes) {
          lines.push({ oversized: Buffer.concat(this.#pieces, Math.min(this.#size, KEPT_BEGINNING)).toString() });
        }
      }
      if (newline >= 0) lines.push(...this.#take());
      start = end + 1;
    }
    return lines;
  }

  /** The last line, if the stream did not end with a newline. */
  end(): Line[] {
    return this.#size > 0 ? this.#take() : [];
  }

  #take(): Line[] {
    const lines = this.#size > this.#maxBytes ? [] : [Buffer.concat(this.#pieces).toString()];
    this.#pieces = [];
    this.#size = 0;
    return lines;
  }
}
