import type { Term } from "../../../math/syntax/tree.js";
import { contains } from "../../../math/syntax/walk.js";
import { isNumeral, type Side } from "../find/chain.js";
import type { Link } from "./document.js";
import { estimate } from "./estimate.js";

const SCIENTIFIC = /^-?([1-9](?:\.\d+)?)\s*(?:\\times|\\cdot|[×*])\s*10\s*\^\s*[{(]?-?\d+[})]?$/;

const isDecimal = (term: Term | undefined) =>
  term !== undefined && contains(term, (node) => node.kind === "number" && (node.place ?? 0) < 0);

const lastPlace = ({ text }: Side) =>
  Math.min(...[...text.matchAll(/\.(\d+)/g)].map(([, digits = ""]) => 10 ** -digits.length), 1);

/** How far apart people let two sides be, once one of them holds a rounded number. */
export function slackOf({ left, right, sign }: Link, saysRounded: boolean): number {
  const [a, b] = [estimate(left.term), estimate(right.term)];
  const size = Math.max(Math.abs(a), Math.abs(b));
  if (!Number.isFinite(size)) return 0;
  const [, mantissa] = SCIENTIFIC.exec(right.text) ?? [];
  if (mantissa) return Math.abs(b / Number(mantissa)) * lastPlace(right) * (sign === "=" ? 0.51 : 2);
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
  if (sign !== "≈" && !(saysRounded && written && /0$/.test(written.text) && unit === 1))
    return Math.max(hasMoreDigits ? unit * 0.99 : 0, inherited, standsIn);
  const zeros =
    written && unit === 1 ? (/0*$/.exec(`${Math.round(Math.abs(written === right ? b : a))}`)?.[0].length ?? 0) : 0;
  if (sign !== "≈") return 0.51 * 10 ** zeros;
  return Math.max(2 * unit * 10 ** zeros, inherited, size * (written && unit < 1 ? 0.005 : 0.05));
}
