import { Rational } from "../../math/numbers/rational.js";
import { minimise } from "./minimise.js";
import { coordinateOf, decimalNear, onto, type Point, seededRandom } from "./points.js";
import { type Prospector, TIE } from "./prospector.js";
import { simplestNear } from "./roots.js";
import { surdNear } from "./surds.js";

const DESCENTS = 40;
const CLEAR_FAILURE = -1e-3;
/** A descent along the edge of the hypotheses stalls about this far above the lowest point. */
const NEARLY_TIGHT = 1e-4;

/** Follows the slack downhill from seeded starts, and yields each low point at ever more digits. */
export function* descents(prospector: Prospector): Generator<Point> {
  const { axes, guesses, constraint } = prospector;
  if (!guesses || (constraint && axes.length === 1)) return;
  const random = seededRandom(7);
  const free = axes.filter((_, at) => at !== constraint?.axis);
  for (let round = 0; round < DESCENTS; round++) {
    const slack = round % 2 === 0 ? guesses.relative : guesses.absolute;
    // Where equality holds along a curve, it takes a simple coordinate to pick out a point that has a closed form.
    const pin = round % 5 === 4 && free.length > 1 ? free[0]?.favourites[round % 2]?.near : undefined;
    const placed = (at: readonly number[]): number[] => {
      const values = free.map((axis, k) => onto(axis, Math.max(-30, Math.min(30, at[k] ?? 0))));
      if (pin !== undefined) values[0] = pin;
      const near = values.map((value, k) => (free[k]?.domain === "integer" ? Math.round(value) : value));
      if (!constraint) return near;
      const roots = prospector.solutions(near.toSpliced(constraint.axis, 0, 0));
      return near.toSpliced(constraint.axis, 0, roots[(round >> 1) % roots.length] ?? Number.NaN);
    };
    const cost = (at: readonly number[]) => {
      prospector.pay(2);
      const near = placed(at);
      const room = guesses.hypotheses(near);
      // Outside the hypotheses, every point costs more than any inside, and less the nearer it is.
      return room >= 0 ? slack(near) : 1e100 * (1 - room);
    };
    const spread = [0.7, 2, 5][round % 3] ?? 1;
    const starts = Array.from({ length: 8 }, () => free.map(() => spread * (2 * random() - 1)));
    const start = starts.find((at) => !Number.isNaN(cost(at)));
    if (!start) continue;
    const descend = (from: readonly number[]) => minimise(cost, from, 120 * free.length, CLEAR_FAILURE);
    const near = placed(descend(descend(start)));
    const isLow = guesses.relative(near) <= TIE || guesses.absolute(near) <= 1e-13;
    if (!(guesses.hypotheses(near) >= -TIE) || !near.every(Number.isFinite)) continue;
    if (isLow) yield* roundings(near);
    if (isLow || guesses.relative(near) <= NEARLY_TIGHT) yield* closedForms(near);
  }
}

function* roundings(near: readonly number[]): Generator<Point> {
  for (const tolerance of [10, 1000, 100_000]) {
    yield near.map((value) => coordinateOf(simplestNear(decimalNear(value, 17), Rational.of(1, tolerance))));
  }
  for (const digits of [2, 4, 8, 16]) yield near.map((value) => coordinateOf(decimalNear(value, digits)));
}

/** A strict inequality may fail only where equality holds, and no rational point need be there. */
function* closedForms(near: readonly number[]): Generator<Point> {
  for (const error of [1e-3, 1e-6]) {
    const point = near.flatMap((value) => surdNear(value, error) ?? []);
    if (point.length === near.length) yield point;
  }
}
