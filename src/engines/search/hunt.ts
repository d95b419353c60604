import { type Goal, nodesOf } from "../../kernel/goal.js";
import type { Tools } from "../../math/fuel.js";
import { Inconclusive } from "../../math/halt.js";
import { Rational } from "../../math/numbers/rational.js";
import { contains } from "../../math/syntax/walk.js";
import { isTranscendental } from "../enclosure/engine.js";
import type { Report, Session } from "../engine.js";
import { minimise } from "./minimise.js";
import {
  coordinateOf,
  decimalNear,
  integerPoints,
  onto,
  type Point,
  randomPoints,
  seededRandom,
  simplePoints,
} from "./points.js";
import { type Patience, Prospector, TIE } from "./prospector.js";
import { simplestNear } from "./roots.js";

const DESCENTS = 40;
const CLEAR_FAILURE = -1e-3;
const HUNTED_INTEGERS = 1000;
const SWEPT_INTEGERS = 1_000_000;
const HASTY: Patience = { failing: 20, tied: 10, undecided: 0 };
const PATIENT: Patience = { failing: 60, tied: 120, undecided: 6 };

export async function glance(goal: Goal, session: Session): Promise<Report> {
  const prospector = new Prospector(goal, session, await toolsFor(goal, session), HASTY);
  const { axes, guesses, constraint } = prospector;
  const areIntegers = axes.every(({ domain }) => domain === "integer");
  const count = !guesses ? 40 : constraint ? (axes.length === 1 ? 1 : 60) : 300;
  const sources = [
    ...(areIntegers ? [take(integerPoints(axes), 150)] : []),
    take(simplePoints(axes), count),
    take(randomPoints(axes), areIntegers && !guesses ? 0 : count),
  ];
  return reportOn(prospector, sources);
}

export async function hunt(goal: Goal, session: Session): Promise<Report> {
  const prospector = new Prospector(goal, session, await toolsFor(goal, session), PATIENT);
  const { axes, guesses, constraint } = prospector;
  const areIntegers = axes.every(({ domain }) => domain === "integer");
  const count = !guesses ? 200 : constraint ? (axes.length === 1 ? 1 : 400) : 4000;
  return reportOn(prospector, [
    take(simplePoints(axes), Math.min(count, 30)),
    ...(areIntegers ? [take(integerPoints(axes), HUNTED_INTEGERS)] : [descents(prospector)]),
    take(simplePoints(axes), count),
    take(randomPoints(axes), areIntegers && !guesses ? 30 : count),
  ]);
}

/** Counts on from where the hunt stopped. */
export async function sweep(goal: Goal, session: Session): Promise<Report> {
  const prospector = new Prospector(goal, session, await toolsFor(goal, session), PATIENT);
  return reportOn(prospector, [take(integerPoints(prospector.axes), SWEPT_INTEGERS, HUNTED_INTEGERS)]);
}

/** Rational goals are searched without waiting for MPFR. */
function toolsFor(goal: Goal, session: Session): Tools | Promise<Tools> {
  const hasVariablePower = nodesOf(goal).some((node) =>
    contains(node, (inner) => inner.kind === "power" && inner.args[1].kind !== "number"),
  );
  const hasFunction = nodesOf(goal).some((node) => contains(node, isTranscendental));
  return hasVariablePower || hasFunction ? session.tools() : { fuel: session.fuel };
}

async function reportOn(prospector: Prospector, sources: readonly Iterable<Point>[]): Promise<Report> {
  try {
    for (const source of sources) {
      for (const point of source) {
        if (await prospector.tryPoint(point)) return { detail: "found a counterexample" };
        if (prospector.isSpent) break;
      }
    }
  } catch (thrown) {
    // Running out of time is how a long search ordinarily ends.
    if (!(thrown instanceof Inconclusive)) throw thrown;
  }
  const { survived, obstacle } = prospector;
  if (survived === 0) return { detail: obstacle?.reason ?? "found no point at which to test it" };
  return { detail: "found no counterexample, which is no proof", output: `no counterexample at ${survived} points` };
}

function* take<Item>(items: Iterable<Item>, count: number, skip = 0): Generator<Item> {
  let seen = 0;
  for (const item of items) {
    if (seen >= count) return;
    if (seen++ >= skip) yield item;
  }
}

/** Follows the slack downhill from seeded starts, and yields each low point at ever more digits. */
function* descents(prospector: Prospector): Generator<Point> {
  const { axes, guesses, constraint } = prospector;
  if (!guesses || (constraint && axes.length === 1)) return;
  const random = seededRandom(7);
  const free = axes.filter((_, at) => at !== constraint?.axis);
  for (let round = 0; round < DESCENTS; round++) {
    const slack = round % 2 === 0 ? guesses.relative : guesses.absolute;
    const placed = (at: readonly number[]): number[] => {
      const values = free.map((axis, k) => onto(axis, Math.max(-30, Math.min(30, at[k] ?? 0))));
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
    if (isLow && guesses.hypotheses(near) >= -TIE && near.every(Number.isFinite)) yield* roundings(near);
  }
}

function* roundings(near: readonly number[]): Generator<Point> {
  for (const tolerance of [10, 1000, 100_000]) {
    yield near.map((value) => coordinateOf(simplestNear(decimalNear(value, 17), Rational.of(1, tolerance))));
  }
  for (const digits of [2, 4, 8, 16]) yield near.map((value) => coordinateOf(decimalNear(value, digits)));
}
