import { Rational } from "../../numbers/rational.js";
import { divide, multiply, number, ONE, power, subtract, variable } from "../../syntax/build.js";
import type { Term } from "../../syntax/tree.js";
import { freeVariables, replace } from "../../syntax/walk.js";
import { differenceOf, productOf, rationalValue, sumOf } from "../../transform/fold.js";
import type { Guess, Samples } from "./samples.js";

/** The general term, at index k, of a progression whose values end in these at index `at`. */
type Family = readonly [used: number, fit: (values: readonly Rational[], k: Term, at: number) => Term | undefined];

function line([a, b]: readonly Rational[], k: Term, at: number): Term | undefined {
  const step = a && b?.subtract(a);
  if (!b || !step || step.isZero) return undefined;
  return sumOf([productOf([number(step), k]), number(b.subtract(step.multiply(Rational.of(at))))]);
}

function geometric([a, b]: readonly Rational[], k: Term, at: number): Term | undefined {
  if (!a || !b || a.isZero || b.isZero || a.equals(b)) return undefined;
  const ratio = b.divide(a);
  return productOf([number(b.divide(ratio.power(BigInt(at - 1)))), power(number(ratio), subtract(k, ONE))]);
}

function parabola([a, b, c]: readonly Rational[], k: Term, at: number): Term | undefined {
  const bend = a && b && c?.subtract(b).subtract(b.subtract(a));
  if (!b || !c || !bend || bend.isZero) return undefined;
  const curve = multiply([
    number(bend.multiply(Rational.HALF)),
    differenceOf(k, number(at)),
    differenceOf(k, number(at - 1)),
  ]);
  return sumOf([curve, line([b, c], k, at) ?? number(c)]);
}

const powersOfLine =
  (degree: number): Family[1] =>
  (values, k, at) => {
    const roots = values.map((value) =>
      Rational.of(Math.round(Math.min(Math.abs(value.toNumber()), 2 ** 50) ** (1 / degree))),
    );
    const base = roots.every((root, index) => values[index]?.equals(root.power(BigInt(degree)))) && line(roots, k, at);
    return base ? power(base, number(degree)) : undefined;
  };

const FAMILIES: readonly Family[] = [
  [2, line],
  [2, geometric],
  [2, powersOfLine(2)],
  [2, powersOfLine(3)],
  [3, parabola],
];

/** Progressions of numbers, or of their reciprocals, however each is written. */
export function* byValue({ before, after: [last], variable: index }: Samples): Generator<Guess> {
  const target = last && rationalValue(last);
  if (last && (!target || freeVariables(last).size > 0)) return;
  for (const [used, fit] of FAMILIES) {
    const values = before.slice(-used).flatMap((term) => rationalValue(term) ?? []);
    if (values.length < used) continue;
    const areUnitFractions = values.every(({ numerator }) => numerator === 1n) && fit !== geometric;
    const general = fit(
      areUnitFractions ? values.map((value) => value.invert()) : values,
      variable(index),
      before.length,
    );
    const body = general && areUnitFractions ? divide(ONE, general) : general;
    const right =
      body && target && indexOf(target, (at) => rationalValue(replace(body, index, number(at))), before.length);
    // Two terms lie on so many curves that only a line or a constant ratio is believed without a third.
    const needed = last || fit === line || fit === geometric ? used : 3;
    if (!body || before.length < needed || (last && !right)) continue;
    yield { body, left: number(before.length), right: right ? number(right) : undefined, step: 1, used };
  }
}

const FURTHEST = 2 ** 40;

/** Where a sequence takes a value, if its size moves steadily towards it. */
function indexOf(target: Rational, valueAt: (index: number) => Rational | undefined, from: number): number | undefined {
  const isAlternating =
    (valueAt(from + 1)?.sign ?? 0) * (valueAt(from + 2)?.sign ?? 0) < 0 &&
    valueAt(from)?.sign === valueAt(from + 2)?.sign;
  const sideAt = (index: number) =>
    isAlternating ? valueAt(index)?.abs().compare(target.abs()) : valueAt(index)?.compare(target);
  const side = sideAt(from);
  let [low, high] = [from, from + 1];
  while (high < FURTHEST && sideAt(high) === side) [low, high] = [high, 2 * high];
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (sideAt(middle) === side) low = middle;
    else high = middle;
  }
  return side !== 0 && valueAt(high)?.equals(target) ? high : undefined;
}
