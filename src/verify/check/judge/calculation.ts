import type { Term } from "../../../math/syntax/tree.js";
import { contains } from "../../../math/syntax/walk.js";
import type { Side } from "../find/chain.js";
import { whyNotAsserted } from "./assertion.js";
import { type Document, isSupported, type Link } from "./document.js";
import { estimate, isNear } from "./estimate.js";

export const claimOf = ({ left, sign, right, chain }: Link): string =>
  chain.modulus && (sign === "≡" || (sign === "=" && !chain.signs.includes("≡")))
    ? `${left.text} ≡ ${right.text} (mod ${chain.modulus})`
    : `${left.text} ${sign} ${right.text}`;

/** A link with no unknowns. */
export async function checkCalculation(document: Document, link: Link): Promise<void> {
  const { span, chain, sign } = link;
  if (sign === "≡" && !chain.modulus) return document.skip(span, "a congruence with no modulus");
  if (/(?<![\\a-z])[a-z]/i.test(chain.modulus ?? "")) return document.skip(span, "a condition on the modulus");
  const decision = await document.decide(claimOf(link));
  if (isSupported(decision)) return document.report("calculation", span, chain.span, decision);
  const isApproximate = sign === "≈" || (sign === "=" && !chain.modulus);
  const slack = isApproximate ? slackOf(link) : 0;
  const isWithin =
    slack > 0 && (await document.decide(`abs((${link.left.text}) - (${link.right.text})) <= ${slack.toPrecision(2)}`));
  if (isWithin && isSupported(isWithin))
    return document.report("calculation", span, chain.span, isWithin, { message: "true, as rounded" });

  const excuse = whyNotAsserted(document, chain.span) ?? conventionBehind(document, link);
  if (excuse) return document.skip(span, excuse);
  if (sign !== "≈" || !isWithin) return document.report("calculation", span, chain.span, decision);
  const message = `${Number(estimate(link.left.term).toPrecision(8))} is not about ${link.right.text}`;
  document.report("calculation", span, chain.span, isWithin, isWithin.trust === "refuted" ? { message } : {});
}

const isDecimal = (term: Term | undefined) =>
  term !== undefined && contains(term, (node) => node.kind === "number" && (node.place ?? 0) < 0);

const lastPlace = ({ text }: Side) =>
  Math.min(...[...text.matchAll(/\.(\d+)/g)].map(([, digits = ""]) => 10 ** -digits.length), 1);

const isNumeral = ({ text }: Side) => /^(?:\\boxed|[\s{}(),$\\!%.\d-])+$/.test(text) && !/[\d)]\s*[-(]/.test(text);

/** How far apart people let two sides be, once one of them holds a rounded number. */
function slackOf({ left, right, sign }: Link): number {
  const [a, b] = [estimate(left.term), estimate(right.term)];
  const size = Math.max(Math.abs(a), Math.abs(b));
  if (!Number.isFinite(size)) return 0;
  const written = [right, left].find(isNumeral);
  const exact = written === right ? a : b;
  const unit = written ? lastPlace(written) * (written.text.includes("%") ? 0.01 : 1) : 0;
  const hasMoreDigits = unit > 0 && Math.abs(exact / unit - Math.round(exact / unit)) > 1e-4;
  // A number with three or more digits may itself have been rounded before it was used.
  const rounded = [left, right].filter(
    (side) => side !== written && isDecimal(side.term) && /\.\d{3}|\.(?:33|67|66)\b/.test(side.text),
  );
  const inherited = rounded.length > 0 ? size * (rounded.some(({ text }) => /\.\d\d\b/.test(text)) ? 0.02 : 0.002) : 0;
  // So may one that stands for a power or a root on the other side.
  const standsIn = !written && /\^|sqrt|√|pi|π|ln|log/.test(left.text) && /\.\d\d/.test(right.text) ? size * 0.005 : 0;
  if (sign !== "≈") return Math.max(hasMoreDigits ? unit * 0.99 : 0, inherited, standsIn);
  const zeros =
    written && unit === 1 ? (/0*$/.exec(`${Math.round(Math.abs(written === right ? b : a))}`)?.[0].length ?? 0) : 0;
  return Math.max(2 * unit * 10 ** zeros, inherited, size * (written && unit < 1 ? 0.005 : 0.05));
}

const CONVERSIONS = [2, 3, 4, 7, 8, 10, 12, 16, 24, 30, 36, 52, 60, 100, 365, 1000, 1760, 3600, 5280];
const UNIT =
  /^(cent|dollar|penn|sec|min|h(ou)?r|day|week|month|year|in(ch)?\b|inche|f(ee|oo)?t|y(ar)?d|mile|[kcm]?m\b|(kilo|centi|milli)?(met|gram|lit)|k?g\b|m?l\b|pound|lb|ounce|oz|dozen|cup|pint|quart|gal)/i;
const OTHER_BASE =
  /\bbase[- ~]*\$?(?:[2-9]|1[1-6]|[bn]|two|three|four|five|six|seven|eight|nine)\b|\b(?:binary|octal|hexadecimal|ternary)\b/i;
const MODULAR = /\b(?:modulo|mod|remainders?|residues?|(?:units|last|ones) digit|clock)\b|\\[pb]?mod/i;
const OWN_OPERATION =
  /\b(?:operation|operator)\b[^.]{0,80}\bdefined|\bdefine[sd]?\b[^.]{0,40}\b(?:operation|operator)|\bDefine \$?[a-z] ?[*×]/i;
const ABOUT_COMPLEX = /complex|imaginary|i\^2|\bz\b/i;

/** A way of writing that makes a link false to the letter, though nothing has been miscalculated. */
function conventionBehind(document: Document, { left, right, sign, chain }: Link): string | undefined {
  const [a, b] = [estimate(left.term), estimate(right.term)];
  const differsBy = (factor: number) => isNear(a * factor, b, 0.005) || isNear(b * factor, a, 0.005);
  const both = `${left.text} ${right.text}`;
  const around = document.before(chain.span) + document.after(chain.span);
  if (sign !== "=" && sign !== "≈" && sign !== "≡" && chain.sides.length === 2)
    return "an inequality that may be a test";
  if (isNumeral(left) && isNumeral(right) && chain.sides.length === 2)
    return "two numbers that are matched, not calculated";
  if (differsBy(100) && /%|percent|\bcents?\b/.test(both + around)) return "a change to or from percent";
  const units = [left, right].map(({ labels }) => labels.filter((label) => UNIT.test(label)).join());
  if (
    units.some(Boolean) &&
    units[0] !== units[1] &&
    (isNumeral(left) || CONVERSIONS.some((factor) => factor > 4 && differsBy(factor)))
  )
    return "a change of units";
  if (isNumeral(left) && left.labels.length > 0) return "a rate or a price";
  if (/million|billion|thousand/.test(both + around) && [1e3, 1e6, 1e9].some(differsBy)) return "a change of units";
  if (/circ|°/.test(both) && differsBy(180 / Math.PI)) return "a degree sign left out";
  if (isNear(a, estimate(firstOperand(right.term))) && isRunOn(left, right)) return "a running total";
  if (document.mentions(OTHER_BASE) && /^[\d\s+*×-]+$/.test(both.replace(/\\(?:cdot|times|boxed)|[{}]/g, "")))
    return "it may be in another base";
  if (/circ|°/.test(both) && isNear(((a - b) / (2 * Math.PI)) % 1, 0)) return "angles that differ by whole turns";
  if (
    Number.isInteger(b) &&
    Math.abs(b) < Math.abs(a) &&
    sign === "=" &&
    MODULAR.test(around) &&
    isNumeral(right) &&
    isResidue(a, b, around)
  )
    return "it may be a remainder";
  if (/\\ast|\\bullet/.test(both) || (document.mentions(OWN_OPERATION) && /[*×]|\\times/.test(left.text)))
    return "the document defines an operation of its own";
  const hasLetter = (side: Side, name: string) =>
    side.term !== undefined && contains(side.term, (node) => node.kind === "constant" && node.name === name);
  if (hasLetter(left, "e") !== hasLetter(right, "e") && sign === "=") return "e may be a variable";
  if ((hasLetter(left, "i") || hasLetter(right, "i")) && (!document.mentions(ABOUT_COMPLEX) || left.text === "i"))
    return "i may be a variable";
  return undefined;
}

const isResidue = (value: number, residue: number, words: string) =>
  [10, 100, 1000, ...(words.match(/\d+/g) ?? []).map(Number)].some(
    (modulus) => modulus > residue && modulus > 1 && (value - residue) % modulus === 0,
  );

/** `27 + 7 + 4 = 38 + 4` is a slip, though 38 is the total: the 4 was not added anew. */
function isRunOn(left: Side, right: Side): boolean {
  const [before = [], after = []] = [left, right].map(({ text }): string[] => text.match(/[\d.]+/g) ?? []);
  const repeatsLast = before.length > 2 && before.at(-1) === after.at(-1);
  return !isNumeral(left) && !isNumeral(right) && !right.text.startsWith("(") && !repeatsLast;
}

/** The 7 of `3 + 4 = 7 * 2 = 14`. */
function firstOperand(term: Term | undefined): Term | undefined {
  const isOperation = term?.kind === "add" || term?.kind === "multiply" || term?.kind === "divide";
  return isOperation ? firstOperand(term.args[0]) : term?.kind === "number" ? term : undefined;
}
