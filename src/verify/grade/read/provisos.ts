const LETTER = String.raw`[a-zA-Z](?:_\{?\d\}?)?`;
const LETTERS = `${LETTER}(?:(?: ?, ?| and )${LETTER})*`;
const KIND =
  "(?:arbitrary |real |positive |non-?negative )*(?:integers?|constants?(?: of integration)?|real(?: numbers?|s)?)";
const LEAD = "(?:for (?:all|some|any|every|each)|for|where|with)";
const DECLARATION = `(?:(${LETTERS}) ?∈ ?(?:[ℤℝℕZRN](?:\\^\\{?[+*]\\}?)?)|(${LETTERS}) (?:is|are) (?:an? |any |some )?${KIND}|(?:an? |any )?${KIND} (${LETTERS}))`;
const ENDING = String.raw`(?: ?\))?(?= ?(?:[,;⦄]|and |or |$))`;

const PROVISO = new RegExp(
  `(?:(?: ?[,;(] ?| )${LEAD} ${DECLARATION}|(?<=[^ ,⦃])(?<!^${LETTERS})(?: ?[,;(] ?| )${DECLARATION}|,? for all (${LETTERS}))${ENDING}`,
  "g",
);

const RANGE_OF_INTEGERS =
  /^(?:for )?(?:all|any|every) (integers? |positive integers? (?=[a-z] ?[>≥] ?\d+$))?([a-z])( ?[<>≤≥≠].*)$/i;

export type Range = `${"" | "positive " | "nonnegative "}${"integer" | "real"}`;

function rangeIn(proviso: string): Range {
  const kind = /[ℤℕ]|∈ ?[ZN]|integer/.test(proviso) ? "integer" : "real";
  if (/positive|[+*]/.test(proviso)) return `positive ${kind}`;
  return /negative|ℕ|∈ ?N/.test(proviso) ? `nonnegative ${kind}` : kind;
}

/** What an answer says of its letters, as in "for some integer k". */
export interface Provisos {
  /** The answer without them. */
  readonly text: string;
  readonly declared: ReadonlyMap<string, Range>;
}

export function takeProvisos(written: string): Provisos {
  const declared = new Map<string, Range>();
  const [, kind, letter, condition] = RANGE_OF_INTEGERS.exec(written) ?? [];
  if (letter && condition)
    return { text: letter + condition, declared: kind ? declared.set(letter, "integer") : declared };
  if (!/∈|\b(?:for|where|with|is|are)\b/.test(written) || written.startsWith("⦃")) return { text: written, declared };
  const text = written.replace(PROVISO, (proviso: string, ...groups: unknown[]) => {
    const letters = String(groups.find((group) => group !== undefined));
    const domain = rangeIn(proviso);
    for (const letter of letters.split(/ ?, ?| and /)) declared.set(letter.replace(/[{}]/g, ""), domain);
    return proviso.endsWith(")") && !proviso.includes("(") ? ")" : "";
  });
  return { text: text.trim(), declared };
}
