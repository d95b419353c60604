import type { Evaluator } from "../evaluate/evaluator.js";
import { unsupported } from "../halt.js";
import { Dyadic } from "../numbers/dyadic.js";
import { Interval } from "../numbers/interval.js";
import { Rational } from "../numbers/rational.js";
import { multiply } from "../syntax/build.js";
import type { Term, TermOf } from "../syntax/tree.js";
import { elementaryForm } from "./elementary-form.js";
import { NearZero } from "./near-zero.js";
import { halvesOf, stretchesOf } from "./stretches.js";
import { type Analytic, analyticOf, type Taylor } from "./taylor.js";
import { unlessUncertain } from "./uncertain.js";

/** Past this many halvings, whatever bound there is will have to do. */
const MAX_DEPTH = 100;
/** A large integral is found to this many more bits than a small one, so that absolute errors still show. */
const HEADROOM = 24;

/**
 * Encloses a definite integral, aiming at an error near 2^-goal. Every panel is bounded rigorously, and the one at a
 * singular end only if its integral certainly converges, so a divergent integral never gets an enclosure.
 */
export function encloseIntegral(integral: TermOf<"integral">, evaluator: Evaluator, goal: number): Interval {
  const { direction, stretches } = stretchesOf(integral, evaluator);
  const form = elementaryForm(integral, evaluator);
  let sum = evaluator.arithmetic.interval(Rational.ZERO);
  for (const { variable, along, speed } of stretches.flatMap((stretch) => halvesOf(stretch, integral))) {
    const [original, elementary] = [multiply([speed, along(integral.body)]), multiply([speed, along(form)])];
    sum = sum.add(new Panels(original, elementary, variable, evaluator, goal).integral());
  }
  return direction < 0 ? sum.negate() : sum;
}

/** Adaptive subdivision of (0, 1]. */
class Panels {
  readonly #analytic: Analytic;
  readonly #nearZero: NearZero;
  /** The binary magnitude of the error that one panel may have. */
  readonly #tolerance: number;
  readonly #maxOrder: number;

  constructor(
    private readonly original: Term,
    elementary: Term,
    private readonly variable: string,
    private readonly evaluator: Evaluator,
    goal: number,
  ) {
    this.#analytic = analyticOf(elementary, variable, evaluator);
    this.#nearZero = new NearZero({ body: elementary, variable }, evaluator);
    const sizes = [1, 3, 7].map(
      (eighths) => this.#values(this.#point(new Dyadic(BigInt(eighths), -3)))?.abs().high.magnitude,
    );
    const size = Math.max(-4 * goal, ...sizes.map((each) => each ?? 0));
    this.#tolerance = (size > 0 ? Math.max(0, size - HEADROOM) : size) - goal;
    this.#maxOrder = 2 + 2 * Math.ceil(goal / 5);
  }

  integral(over = new Interval(Dyadic.ZERO, Dyadic.ONE, this.evaluator.bits), depth = 0): Interval {
    const taylor = unlessUncertain(() => this.#analytic(over));
    const estimate = taylor ? this.#byTaylor(over, taylor, depth) : this.#crudely(over, depth);
    if (estimate) return estimate;
    if (depth >= MAX_DEPTH) throw unsupported("the integrand could not be bounded near one point");
    const middle = over.low.add(over.high, 2 * MAX_DEPTH, "down").scale(-1);
    const left = this.integral(new Interval(over.low, middle, over.bits), depth + 1);
    return left.add(this.integral(new Interval(middle, over.high, over.bits), depth + 1));
  }

  /** Odd powers integrate to 0 about the centre, and an even power's sign lets its remainder be taken outside. */
  #byTaylor(over: Interval, taylor: Taylor, depth: number): Interval | undefined {
    const moment = (k: number) =>
      this.#point(Dyadic.ONE.scale(1 - (depth + 1) * (k + 1))).divide(this.#point(new Dyadic(BigInt(k + 1), 0)));
    const excess = (k: number) => taylor(k).multiply(moment(k)).width.magnitude - this.#tolerance;
    let order = 0;
    for (; excess(order) > 0; order += 2) {
      const isHopeless = () =>
        !(excess(order) + ((excess(order) - excess(order - 4)) * (this.#maxOrder - order)) / 4 < 4);
      if (order >= this.#maxOrder || (order >= 6 && isHopeless())) return undefined;
    }
    const centre = over.low.add(over.high, 2 * MAX_DEPTH, "down").scale(-1);
    let sum = taylor(order).multiply(moment(order));
    const atCentre = order > 0 ? this.#analytic(this.#point(centre)) : taylor;
    for (let k = 0; k < order; k += 2) sum = sum.add(atCentre(k).multiply(moment(k)));
    return sum;
  }

  /** Where the integrand may not be smooth, a bound on its values or on its growth is all there is. */
  #crudely(over: Interval, depth: number): Interval | undefined {
    const bound =
      (over.low.sign === 0 && this.#nearZero.integral(depth)) || this.#values(over)?.multiply(this.#point(over.width));
    return bound?.isBounded && (bound.width.magnitude <= this.#tolerance || depth >= MAX_DEPTH) ? bound : undefined;
  }

  #values(over: Interval): Interval | undefined {
    const { evaluator } = this;
    return unlessUncertain(() =>
      evaluator.arithmetic.interval(evaluator.with(this.variable, over).real(this.original)),
    );
  }

  #point(at: Dyadic): Interval {
    return new Interval(at, at, this.evaluator.bits);
  }
}
