/** Stands in for a line that passed the size limit. Its bytes were dropped as they arrived. */
export const OVERSIZED = Symbol("oversized line");

export type Line = string | typeof OVERSIZED;

const NEWLINE = 0x0a;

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
        if (this.#size > this.#maxBytes) lines.push(OVERSIZED);
        else this.#pieces.push(chunk.subarray(start, end));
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
