const LETTER = String.raw`[a-zA-Z](?:_\{?\d\}?)?`;
const LETTERS = `${LETTER}(?:(?: ?, ?| and )${LETTER})*`;
const KIND = "(?:arbitrary |real )*(?:integers?|constants?(?: of integration)?|real(?: numbers?|s)?)";
const LEAD = "(?:for (?:all|some|any|every|each)|for|where|with)";
const DECLARATION = `(?:(${LETTERS}) ?∈ ?[ℤℝZR]|(${LETTERS}) (?:is|are) (?:an? |any |some )?${KIND}|(?:an? |any )?${KIND} (${LETTERS}))`;
const ENDING = String.raw`(?: ?\))?(?= ?(?:[,;⦄]|and |or |$))`;

const PROVISO = new RegExp(
  String.raw`(?:(?: ?[,;(] ?| )${LEAD} ${DECLARATION}|(?<=[^ ,⦃])(?<!^${LETTERS})(?: ?[,;(] ?| )${DECLARATION}|,? for all (${LETTERS}))${ENDING}`,
  "g",
);

/** What an answer says of its letters, as in "for some integer k". */
export interface Provisos {
  /** The answer without them. */
  readonly text: string;
  readonly declared: ReadonlyMap<string, "integer" | "real">;
}

export function takeProvisos(written: string): Provisos {
  const declared = new Map<string, "integer" | "real">();
  if (!/∈|\b(?:for|where|with|is|are)\b/.test(written) || written.startsWith("⦃")) return { text: written, declared };
  const text = written.replace(PROVISO, (proviso: string, ...groups: unknown[]) => {
    const letters = String(groups.find((group) => group !== undefined));
    const domain = /ℤ|∈ ?Z|integer/.test(proviso) ? "integer" : "real";
    for (const letter of letters.split(/ ?, ?| and /)) declared.set(letter.replace(/[{}]/g, ""), domain);
    return proviso.endsWith(")") && !proviso.includes("(") ? ")" : "";
  });
  return { text: text.trim(), declared };
}
