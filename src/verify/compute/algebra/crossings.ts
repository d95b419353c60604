import { Floats } from "../../../engines/search/floats.js";
import { decimalNear } from "../../../engines/search/points.js";
import { simplestNear } from "../../../engines/search/roots.js";
import { Evaluator, type Setting } from "../../../math/evaluate/evaluator.js";
import { unlessHalted, unsupported } from "../../../math/halt.js";
import { Rational } from "../../../math/numbers/rational.js";
import { number } from "../../../math/syntax/build.js";
import type { Term } from "../../../math/syntax/tree.js";
import { replace } from "../../../math/syntax/walk.js";
import { differentiate } from "../../../math/transform/differentiate.js";
import { tidied } from "./collect.js";
import { guessedForm } from "./recognise.js";

/** Dense near 0, and reaching to about ±10^8. */
const GRID = Array.from({ length: 4001 }, (_, at) => Math.sinh((at - 2000) / 105));
const MAX_ROOTS = 24;
const HALVINGS = 100;

/** A zero that was found by its digits. It has an exact form only if one could be guessed and confirmed. */
export interface Crossing {
  readonly near: Rational;
  readonly exact: Term | undefined;
}

interface Search {
  readonly isWanted?: (x: Rational) => boolean;
  /** How many digits of each zero are needed, if more than the usual. */
  readonly digits?: number;
}

/** The real zeros that a scan finds. It may miss some. */
export function crossingsOf(
  term: Term,
  name: string,
  setting: Setting,
  { isWanted = () => true, digits = 0 }: Search = {},
): Crossing[] {
  const { conventions, tools } = setting;
  const floats = new Floats([name], tools.fuel);
  const scan = (curve: Term, more: readonly number[]) => {
    const compiled = floats.value(curve);
    return signChanges(
      (x) => compiled([x]),
      [...GRID, ...more].sort((a, b) => a - b),
    );
  };
  // Between two zeros that are too close for the grid there is a turning point, and a double zero is one.
  const turns = unlessHalted(() => scan(differentiate(term, name, conventions, tools.fuel), [])) ?? [];
  const height = floats.value(term);
  const touching = turns.filter((x) => Math.abs(height([x])) < 1e-12);
  const starts = [...scan(term, turns), ...touching].map((x) => decimalNear(x, 16)).filter(isWanted);
  if (starts.length > 2 * MAX_ROOTS) throw unsupported("it has many solutions, so a range is needed");

  const evaluator = new Evaluator(setting, 256 + 4 * digits);
  const signAt = (x: Term) => unlessHalted(() => evaluator.sign(replace(term, name, x)));
  const found = starts.flatMap((start): Crossing[] => {
    const reach = start
      .abs()
      .add(Rational.of(1, 1000))
      .multiply(Rational.of(1, 10 ** 7));
    const simple = simplestNear(start, reach);
    if (signAt(number(simple)) === 0) return [{ near: simple, exact: number(simple) }];
    const near = bisected(start.subtract(reach), start.add(reach), HALVINGS + 4 * digits, (x) => signAt(number(x)));
    const guess = guessedForm(near ?? start, near ? HALVINGS : 40, evaluator);
    const exact = guess && signAt(guess) === 0 ? tidied(guess, setting) : undefined;
    return near || exact ? [{ near: near ?? start, exact }] : [];
  });
  return [...new Map(found.map((each) => [each.near.toNumber().toPrecision(9), each])).values()];
}

function signChanges(height: (x: number) => number, points: readonly number[]): number[] {
  return points.flatMap((right, at) => {
    let [low, high] = [points[at - 1] ?? right, right];
    const [before, here] = [height(low), height(high)];
    // A run of zeros is underflow.
    if (here === 0) return before !== 0 && height(points[at + 1] ?? right) !== 0 ? [right] : [];
    if (!(Math.sign(before) * Math.sign(here) < 0)) return [];
    for (let step = 0; step < 60; step++) {
      const middle = (low + high) / 2;
      if (Math.sign(height(middle)) === Math.sign(before)) low = middle;
      else high = middle;
    }
    // A sign change across a pole is no zero.
    return Math.abs(height(high)) <= Math.max(Math.abs(before), Math.abs(here)) / 1000 ? [high] : [];
  });
}

function bisected(
  from: Rational,
  to: Rational,
  halvings: number,
  signAt: (x: Rational) => number | undefined,
): Rational | undefined {
  let [low, high] = [from, to];
  const [first, last] = [signAt(low), signAt(high)];
  if (!first || !last || first === last) return undefined;
  for (let step = 0; step < halvings; step++) {
    const middle = low.add(high).multiply(Rational.HALF);
    if (signAt(middle) === first) low = middle;
    else high = middle;
  }
  return high;
}
