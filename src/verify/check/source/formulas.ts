import type { Span } from "../../../platform/diagnostic.js";
import { spanOf } from "./draft.js";

/** The inside of a formula ends with its paragraph and is bounded, so that an unclosed one costs little. */
const inside = (stop: string) => String.raw`(?:(?!${stop}|\n[ \t]*\n)[^]){0,8000}`;

const FORMULA = new RegExp(
  [
    String.raw`\$\$${inside(String.raw`\$\$`)}\$\$`,
    String.raw`\\\[${inside(String.raw`(?<!\\)\\[[\]]`)}\\\]`,
    String.raw`\\\(${inside(String.raw`(?<!\\)\\[()]`)}\\\)`,
    String.raw`\\begin\{([a-zA-Z]{1,20}\*?)\}${inside(String.raw`\\(?:begin|end)\{\1\}`)}\\end\{\1\}`,
    // Pandoc's rule, by which two prices are no formula.
    String.raw`(?<!\\)\$(?!\s)[^$\n]{1,1000}(?<![\s\\])\$(?!\d)`,
  ].join("|"),
  "g",
);

/** Delimited mathematics, with its delimiters. */
export function formulasIn(text: string): Span[] {
  return Array.from(text.matchAll(FORMULA), spanOf);
}

/** Tells whether an offset is inside delimited mathematics, where nothing is Markdown however much it looks like it. */
export function formulaTest(text: string): (offset: number) => boolean {
  const covered = new Uint8Array(text.length);
  for (const { start, end } of formulasIn(text)) covered.fill(1, start, end);
  return (offset) => covered[offset] === 1;
}
