import { type Draft, spanOf } from "./draft.js";

/** The target has to look like an address, since `[1 + 2](3 + 4)` is a product. */
const LINK =
  /(!?\[)([^[\]\n]{0,500})\]\((?:[a-z]{3,10}:|#|\.{0,2}\/|[\w/-]{1,200}\.[a-z]{2,5}\b)(?:[^()\n]|\([^()\n]{0,200}\)){0,2000}\)/g;
const ADDRESS = /<?\b(?:https?|ftp):\/\/[^\s<>]+>?/g;

/** Stricter than CommonMark, to which `2*3*4` is emphasis: a marker that could join two operands is left alone. */
const EMPHASIS = [
  /(?<![\w)\]}*^\\])(\*{2,3})(?![\s*])(?:(?!\*\*).){1,1000}(?<![\s*^])\1(?:(?<=[:.]\*+)|(?![\w(*]))/g,
  /(?<=^|[\s("])(?<![\d)\]}] {1,9})(\*)(?![\s*])[^*\n]{1,1000}(?<![\s^])\1(?![\w*]| {0,9}[\d($\\])/gm,
  /(?<=^|[\s("])(_{1,2})(?![\s_{])[^_\n]{1,1000}(?<!\s)\1(?![\w{(\\])/gm,
];

export function blankInlineMarkup(draft: Draft, isInFormula: (offset: number) => boolean): void {
  const outsideFormulas = (pattern: RegExp) =>
    [...draft.text.matchAll(pattern)].filter(
      (match) => !isInFormula(match.index) && !isInFormula(spanOf(match).end - 1),
    );

  for (const link of outsideFormulas(LINK)) {
    const [, opener = "", label = ""] = link;
    const { start, end } = spanOf(link);
    draft.blank({ start, end: start + opener.length });
    draft.blank({ start: start + opener.length + label.length, end });
  }
  draft.blankAll(ADDRESS);
  for (const pattern of EMPHASIS) {
    for (const emphasis of outsideFormulas(pattern)) {
      const [, marker = ""] = emphasis;
      const { start, end } = spanOf(emphasis);
      draft.blank({ start, end: start + marker.length });
      draft.blank({ start: end - marker.length, end });
    }
  }
  for (const struck of outsideFormulas(/~~(?!\s)[^~\n]{1,1000}(?<!\s)~~/g)) {
    draft.setAside.push({ span: spanOf(struck), reason: "struck out" });
  }
}
