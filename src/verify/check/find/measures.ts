import type { Side } from "./chain.js";

const MEASURE =
  /^(cent(?=s?\b)|dollar|penn|nickel|dime|quarter|sec|min|h(?:ou)?r|day|week|month|year|in(?=\b|ch)|f(?:ee|oo)?t|y(?:ar)?d|mile|[kcm]?m\b|(?:kilo|centi|milli)?(?:met|gram|lit)|k?g\b|m?l\b|h\b|pound|lb|ounce|oz|dozen|cup|pint|quart|gal|tens\b|hundreds\b|ones\b)/i;

/** Whether a label is a unit, and so bears on the size of its number, as "cents" does and "eggs" does not. */
export const isMeasure = (label: string): boolean => MEASURE.test(label);

/** Whether a side adds amounts in different units, as in `1 hour + 30 minutes`. Its bare numbers then mean nothing. */
export function mixesMeasures({ text, labels }: Side): boolean {
  if (!/[\d)]\s*[+-]/.test(text)) return false;
  const units = labels.flatMap((label) => MEASURE.exec(label)?.[0].toLowerCase() ?? []);
  const hasOddOneOut =
    units.some((unit) => /^(cent|dozen)$/.test(unit)) && units.length < (text.match(/[\d.,]+/g)?.length ?? 0);
  return new Set(units).size > 1 || hasOddOneOut;
}
