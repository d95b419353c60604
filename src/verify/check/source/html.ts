import { type Draft, spanOf } from "./draft.js";
import { enclosed } from "./enclosed.js";

const TAG_NAMES =
  "a|b|i|p|s|u|br|hr|em|strong|small|mark|span|div|center|font|img|details|summary|figure|figcaption|section|" +
  "blockquote|h[1-6]|ul|ol|li|table|thead|tbody|tr|td|th|sub|sup|think|answer";
/** Only known names, and only attributes with values: `a<b and c>d` is mathematics, though it is also valid HTML. */
const TAG = new RegExp(
  String.raw`<(/?)(${TAG_NAMES})(?:\s+(?:open|[a-z-]{2,30}=(?:"[^"<>]*"|'[^'<>]*'|[\w%#]+)))*\s*/?>`,
  "g",
);

/** Blanking these would join an exponent to its base, or one cell to the next. */
const MEANINGS: Readonly<Record<string, string>> = {
  sup: "^{",
  "/sup": "}",
  sub: "_{",
  "/sub": "}",
  "/td": "|",
  "/th": "|",
  "/li": ";",
  br: ";",
};

const ENTITIES: Readonly<Record<string, string>> = {
  nbsp: " ",
  lt: "<",
  gt: ">",
  amp: "&",
  le: "≤",
  ge: "≥",
  ne: "≠",
  minus: "-",
  times: "×",
  divide: "÷",
  middot: "·",
};

export function blankHtml(draft: Draft, isInFormula: (offset: number) => boolean): void {
  for (const code of enclosed(draft.text, /<(pre|code|script|style)(?=[ >])/g, ([, name]) => `</${name}>`)) {
    draft.blank(code);
  }
  const tags = [...draft.text.matchAll(TAG)].filter(({ index }) => !isInFormula(index));
  const closed = new Set(tags.filter(([, slash]) => slash).map(([, , name]) => name));
  for (const tag of tags) {
    const [, slash = "", name = ""] = tag;
    // With no `</a>` anywhere, `<a>` is more likely the group that a generates.
    if (name.length > 1 || closed.has(name)) draft.blank(spanOf(tag), MEANINGS[slash + name]);
  }
  for (const entity of draft.text.matchAll(/&([a-z]{2,6});(=?)/g)) {
    const [, name = "", equals] = entity;
    if (Object.hasOwn(ENTITIES, name)) draft.blank(spanOf(entity), `${ENTITIES[name]}${equals}`);
  }
}
