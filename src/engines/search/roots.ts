import { Rational } from "../../math/numbers/rational.js";
import { type Axis, onto } from "./points.js";

const SCAN = Array.from({ length: 49 }, (_, at) => Math.sinh((at - 24) / 6.7));
const FINE_SCAN = Array.from({ length: 801 }, (_, at) => Math.sinh((at - 400) / 111.3));

/** Where a function of one coordinate changes sign, nearest to the middle of the axis first. */
export function rootsAlong(axis: Axis, gap: (value: number) => number, isThorough: boolean): number[] {
  const found: { root: number; distance: number }[] = [];
  let [before, gapBefore] = [Number.NaN, Number.NaN];
  for (const free of isThorough ? FINE_SCAN : SCAN) {
    const value = onto(axis, free);
    const gapHere = gap(value);
    const root = gapHere === 0 ? value : gapBefore * gapHere < 0 ? rootBetween(gap, before, value) : undefined;
    if (root !== undefined) found.push({ root, distance: Math.abs(free) });
    [before, gapBefore] = [value, gapHere];
  }
  return found.sort((a, b) => a.distance - b.distance).map(({ root }) => root);
}

/** The Illinois method. A sign change across a pole is no root. */
function rootBetween(gap: (value: number) => number, from: number, to: number): number | undefined {
  let [a, b, atA, atB] = [from, to, gap(from), gap(to)];
  const start = Math.min(Math.abs(atA), Math.abs(atB));
  for (let step = 0; step < 80 && atB !== 0 && Math.abs(b - a) > 4e-16 * Math.abs(b); step++) {
    const next = step % 8 === 7 ? (a + b) / 2 : b - (atB * (b - a)) / (atB - atA);
    const atNext = gap(next);
    if (Number.isNaN(atNext)) return undefined;
    if (atNext * atB < 0) [a, atA] = [b, atB];
    else atA /= 2;
    [b, atB] = [next, atNext];
  }
  return Math.abs(atB) <= start ? b : undefined;
}

/** The fraction with the least denominator within `tolerance` of the value. */
export function simplestNear(value: Rational, tolerance: Rational): Rational {
  let [top, bottom, lastTop, lastBottom] = [1n, 0n, 0n, 1n];
  for (let rest = value; ; ) {
    const whole = rest.floor();
    [top, bottom, lastTop, lastBottom] = [whole * top + lastTop, whole * bottom + lastBottom, top, bottom];
    const convergent = Rational.of(top, bottom);
    if (convergent.subtract(value).abs().compare(tolerance) <= 0) return convergent;
    rest = rest.subtract(Rational.of(whole)).invert();
  }
}
