import type { Evaluator } from "../evaluate/evaluator.js";
import { unsupported } from "../halt.js";
import { Dyadic } from "../numbers/dyadic.js";
import { Interval } from "../numbers/interval.js";
import { Rational } from "../numbers/rational.js";
import {
  add,
  call,
  divide,
  multiply,
  negate,
  number,
  ONE,
  PI,
  power,
  subtract,
  TWO,
  variable,
  ZERO,
} from "../syntax/build.js";
import { infiniteSign } from "../syntax/infinity.js";
import type { Term, TermOf } from "../syntax/tree.js";
import { freeVariables, freshName, replace } from "../syntax/walk.js";
import { folded, productOf } from "../transform/fold.js";
import { type Curve, elementaryForm } from "./elementary-form.js";
import { analyticOf } from "./taylor.js";
import { unlessUncertain } from "./uncertain.js";

/** An open range with from < to, of which at most one end is infinite. */
export interface Stretch {
  readonly from: Term;
  readonly to: Term;
}

/** Part of a stretch, traced by x(t) as t runs over (0, 1]. The stretch's end is at t = 0. */
export interface Half {
  readonly variable: string;
  /** A function of x as a function of t. */
  readonly along: (term: Term) => Term;
  /** |dx/dt|. */
  readonly speed: Term;
  /** 1 or -1 if its end is ∞ or -∞, and otherwise 0. */
  readonly ray: number;
}

const MAX_BREAKS = 200;
const SEARCH_BITS = 64;
const SEARCH_DEPTH = 12;
const MAX_SEARCH_DEPTH = 24;
/** How far breaks are looked for along an infinite range. */
const HORIZON = Rational.of(64);

/**
 * Cuts the range of an integral where its integrand seems to have a kink, a jump or a pole. The cuts are guesses,
 * and nothing rests on them but that they are in order. `direction` is -1 if the integral runs backwards.
 */
export function stretchesOf(
  integral: TermOf<"integral">,
  evaluator: Evaluator,
): { direction: number; stretches: Stretch[] } {
  const direction = order(...integral.args, evaluator);
  if (direction === 0 && infiniteSign(integral.args[0]) !== 0) throw unsupported("both ends are the same infinity");
  if (direction === 0) return { direction, stretches: [] };
  const [from, to] = direction > 0 ? integral.args : [integral.args[1], integral.args[0]];
  const guesses =
    unlessUncertain(() => breaksOf(integral, { from, to }, evaluator.within(Infinity, SEARCH_BITS))) ?? [];
  const isWholeLine = infiniteSign(from) !== 0 && infiniteSign(to) !== 0;
  const stretches: Stretch[] = [];
  let start = from;
  const isBefore = (a: Term, b: Term) => unlessUncertain(() => order(a, b, evaluator)) === 1;
  for (const cut of guesses.length === 0 && isWholeLine ? [ZERO] : guesses) {
    if (!isBefore(start, cut) || !isBefore(cut, to)) continue;
    stretches.push({ from: start, to: cut });
    start = cut;
  }
  if (stretches.length === 0 && isWholeLine) throw unsupported("the line could not be cut");
  return { direction, stretches: [...stretches, { from: start, to }] };
}

/** The sign of b − a, where either may be infinite. */
function order(a: Term, b: Term, evaluator: Evaluator): number {
  for (const end of [a, b]) if (infiniteSign(end) === 0) evaluator.real(end);
  if (infiniteSign(a) === 0 && infiniteSign(b) === 0) return evaluator.sign(subtract(b, a));
  return Math.sign(infiniteSign(b) - infiniteSign(a));
}

export function halvesOf({ from, to }: Stretch, curve: Curve): Half[] {
  const taken = [from, to, curve.body].flatMap((term) => [...freeVariables(term)]);
  const name = freshName("t", new Set([...taken, curve.variable]));
  const t = variable(name);
  const half = (end: Term, sign: number, distance: Term, speed: Term, ray = 0): Half => {
    const x = add([end, sign > 0 ? distance : negate(distance)]);
    return { variable: name, speed, ray, along: (term) => replace(term, curve.variable, x) };
  };
  const ray = infiniteSign(from) + infiniteSign(to);
  if (ray !== 0) {
    const end = ray > 0 ? from : to;
    return [half(end, ray, t, ONE), half(end, ray, divide(ONE, t), power(t, number(-2)), ray)];
  }
  const radius = folded(divide(subtract(to, from), TWO));
  return [half(from, 1, multiply([radius, t]), radius), half(to, -1, multiply([radius, t]), radius)];
}

/** Some point inside a stretch. */
export function pointIn({ from, to }: Stretch): Term {
  if (infiniteSign(from) !== 0) return subtract(to, ONE);
  return infiniteSign(to) !== 0 ? add([from, ONE]) : divide(add([from, to]), TWO);
}

function breaksOf(curve: Curve, { from, to }: Stretch, evaluator: Evaluator): Term[] {
  const { arithmetic, bits } = evaluator;
  const analytic = analyticOf(elementaryForm(curve, evaluator), curve.variable, evaluator);
  const isSmooth = (over: Interval) => unlessUncertain(() => analytic(over)) !== undefined;
  const enclose = (term: Term) => arithmetic.interval(evaluator.real(term));
  const finite = [from, to].filter((end) => infiniteSign(end) === 0).map(enclose);
  const reach = [from, to].map((end) => arithmetic.interval(HORIZON.multiply(Rational.of(infiniteSign(end)))));
  const [start = enclose(ZERO), finish = start] = finite;
  const window = reach.map((offset) => start.add(offset)).reduce((a, b) => a.hull(b), finish);
  if (!window.isBounded) return [];

  const found: Term[] = [];
  const search = (over: Interval, depth: number): void => {
    if (isSmooth(over)) return;
    if (depth === 0) {
      const guess = simplePointsIn(over, arithmetic.pi).find((point) => !isSmooth(enclose(point)));
      if (guess && found.push(guess) > MAX_BREAKS) throw unsupported("the integrand has too many breaks");
      return;
    }
    search(new Interval(over.low, over.middle, bits), depth - 1);
    search(new Interval(over.middle, over.high, bits), depth - 1);
  };
  search(window, Math.min(SEARCH_DEPTH + Math.max(0, window.width.magnitude), MAX_SEARCH_DEPTH));
  return found;
}

/** The simplest fraction, multiple of π and square root in an interval. */
function simplePointsIn(over: Interval, pi: Interval): Term[] {
  const simplest = ({ low, high }: Interval) => number(simplestBetween(low.toRational(), high.toRational()));
  const root = call("sqrt", simplest(over.power(2n)));
  return [
    simplest(over),
    productOf([simplest(over.divide(pi)), PI]),
    over.low.compare(Dyadic.ZERO) < 0 ? negate(root) : root,
  ];
}

export function simplestBetween(low: Rational, high: Rational): Rational {
  if (low.ceil() <= high.floor()) return Rational.of(low.sign > 0 ? low.ceil() : high.sign < 0 ? high.floor() : 0n);
  const whole = Rational.of(low.floor());
  return whole.add(simplestBetween(high.subtract(whole).invert(), low.subtract(whole).invert()).invert());
}
