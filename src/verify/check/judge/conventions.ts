import type { Term } from "../../../math/syntax/tree.js";
import { contains } from "../../../math/syntax/walk.js";
import { isNumeral, type Side } from "../find/chain.js";
import type { Document, Link } from "./document.js";
import { estimate, isNear } from "./estimate.js";

const CONVERSIONS = [7, 8, 10, 12, 16, 24, 30, 36, 52, 60, 100, 365, 1000, 1760, 3600, 5280];
export const UNIT =
  /^(cent|dollar|penn|sec|min|h(ou)?r|day|week|month|year|in(ch)?\b|inche|f(ee|oo)?t|y(ar)?d|mile|[kcm]?m\b|(kilo|centi|milli)?(met|gram|lit)|k?g\b|m?l\b|pound|lb|ounce|oz|dozen|cup|pint|quart|gal)/i;
const OTHER_BASE =
  /\bbase[- ~]*\$?(?:[2-9]|1[1-6]|[bn]|two|three|four|five|six|seven|eight|nine)\b|\b(?:binary|octal|hexadecimal|ternary)\b/i;
const MODULAR = /\b(?:modulo|mod|remainders?|residues?|(?:units|last|ones) digit|clock)\b|\\[pb]?mod/i;
const OWN_OPERATION =
  /\b(?:operation|operator)\b[^.]{0,80}\bdefined|\bdefine[sd]?\b[^.]{0,40}\b(?:operation|operator)|\bDefine \$?[a-z] ?[*×]/i;
const RELIES_ON = /\b(?:since|because|note that|clearly|we have)[\s$\\(]*$/i;
const ABOUT_COMPLEX = /complex|imaginary|i\^2|\bz\b/i;

/** A way of writing that makes a link false to the letter, though nothing has been miscalculated. */
export function conventionBehind(document: Document, { left, right, sign, chain }: Link): string | undefined {
  const [a, b] = [estimate(left.term), estimate(right.term)];
  const differsBy = (factor: number) => isNear(a * factor, b, 0.005) || isNear(b * factor, a, 0.005);
  const both = `${left.text} ${right.text}`;
  const around = document.before(chain.span) + document.after(chain.span);
  const isComparison = sign !== "=" && sign !== "≈" && sign !== "≡";
  if (isComparison && RELIES_ON.test(document.before(chain.span))) return undefined;
  if (isComparison && chain.sides.length === 2) return "an inequality that may be a test";
  if (isNumeral(left) && isNumeral(right) && chain.sides.length === 2)
    return "two numbers that are matched, not calculated";
  if (differsBy(100) && /%|percent|\bcents?\b/.test(both + around)) return "a change to or from percent";
  const isMoney = ({ span }: Side) => /\$\d/.test(document.text.slice(span.start, span.end));
  if (isNear(a, 100 * b) && isMoney(right) && !isMoney(left)) return "a change from cents to dollars";
  if (isNear(a, -b) && a < 0 && right.labels.length > 0) return "a shortfall, given without its sign";
  const units = [left, right].map(({ labels }) => labels.filter((label) => UNIT.test(label)).join());
  if (units.some(Boolean) && units[0] !== units[1] && (isNumeral(left) || CONVERSIONS.some(differsBy)))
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
  [10, 12, 24, 100, 1000, ...(words.match(/\d+/g) ?? []).map(Number)].some(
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
