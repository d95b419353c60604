import { imprecise } from "../halt.js";
import type { Arithmetic, Real } from "../numbers/arithmetic.js";
import { Dyadic } from "../numbers/dyadic.js";
import { Interval } from "../numbers/interval.js";
import type { MpfrFunction } from "../numbers/mpfr.js";
import { Rational } from "../numbers/rational.js";

/** Bounds a function beside a singularity: at each t in (0, h] it is e^(r/t)·t^power·c for some r in `rate`, c in `factor`. */
export interface Envelope {
  readonly rate: Interval;
  readonly power: Rational;
  readonly factor: Interval;
}

/** The power of t that a logarithm is traded for, where a bound matters more than a sign. */
const SLACK = Rational.of(1, 16);

/** Interval arithmetic on envelopes over (0, h], where h = 2^-depth ≤ 1. An operation that may be singular throws. */
export class Envelopes {
  readonly h: Interval;
  readonly #zero: Interval;
  readonly #one: Interval;

  constructor(
    private readonly arithmetic: Arithmetic,
    depth: number,
    private readonly logarithms: "bounded" | "signed",
  ) {
    this.h = this.#between(Dyadic.ONE.scale(-depth), Dyadic.ONE.scale(-depth));
    this.#zero = arithmetic.interval(Rational.ZERO);
    this.#one = arithmetic.interval(Rational.ONE);
  }

  monomial(factor: Real, power = Rational.ZERO): Envelope {
    return { rate: this.#zero, power, factor: this.arithmetic.interval(factor) };
  }

  /** Every value that the function takes. */
  range({ rate, power, factor }: Envelope): Interval {
    return factor.multiply(this.#spread(rate, power));
  }

  /** The integral over (0, h], which is unbounded unless it certainly converges. */
  integral(envelope: Envelope): Interval {
    const raised = envelope.power.add(Rational.ONE);
    if (envelope.rate.sign !== 0 || raised.sign <= 0) return this.range(envelope).multiply(this.h);
    return envelope.factor.multiply(this.#raise(this.h, raised)).divide(this.arithmetic.interval(raised));
  }

  /** Either term could be factored out. The larger one leaves a bounded factor. */
  add(a: Envelope, b: Envelope): Envelope {
    if (a.factor.sign === 0 || b.factor.sign === 0) return a.factor.sign === 0 ? b : a;
    const lead = a.rate.subtract(b.rate).sign || b.power.compare(a.power);
    const [large, small] = lead >= 0 ? [a, b] : [b, a];
    const ratio = this.#spread(small.rate.subtract(large.rate), small.power.subtract(large.power));
    return { ...large, factor: large.factor.add(small.factor.multiply(ratio)) };
  }

  multiply(a: Envelope, b: Envelope): Envelope {
    return { rate: a.rate.add(b.rate), power: a.power.add(b.power), factor: a.factor.multiply(b.factor) };
  }

  power({ rate, power, factor }: Envelope, exponent: Rational): Envelope {
    if (exponent.isInteger ? exponent.sign <= 0 && !factor.sign : factor.sign !== 1)
      throw imprecise("a power may be singular");
    return {
      rate: rate.multiply(this.arithmetic.interval(exponent)),
      power: power.multiply(exponent),
      factor: this.#raise(factor, exponent),
    };
  }

  exp(u: Envelope): Envelope {
    const [values, rate] = [this.range(u), this.range({ ...u, power: u.power.add(Rational.ONE) })];
    if (values.isBounded || !rate.sign) return this.monomial(this.#at("exp", values));
    return { rate, power: Rational.ZERO, factor: this.#one };
  }

  ln({ rate, power, factor }: Envelope): Envelope {
    const parts = [this.monomial(rate, Rational.ONE.negate()), this.multiply(this.monomial(power), this.#lnOfT())];
    return parts.reduce((a, b) => this.add(a, b), this.monomial(this.#at("log", factor)));
  }

  /** For g ≥ 1, Stirling's formula gives ln Γ(g) ≥ g·(ln(g)/2 − 1). */
  gamma(u: Envelope): Envelope {
    const values = this.range(u);
    if (values.subtract(this.#one).sign !== 1) throw imprecise("gamma is bounded only above 1");
    const least = this.#at("log", values).low.scale(-1);
    return this.exp(this.multiply(u, this.monomial(this.#between(least, Dyadic.INFINITY).subtract(this.#one))));
  }

  /** By the mean value theorem, a function with f(0) = 0 is its argument times a slope nearby. That keeps the sign. */
  bounded(name: "sin" | "cos" | "atan" | "erf", u: Envelope): Envelope {
    const values = this.range(u);
    const isSmall = values.isBounded && !values.sign;
    if (!isSmall || name === "cos" || name === "erf") return this.monomial(this.#at(name, values));
    const slope = name === "sin" ? this.#at("cos", values) : values.power(2n).add(this.#one).invert();
    return this.multiply(u, this.monomial(slope));
  }

  /** t^ε·ln t is negative, and falls as t rises to e^(−1/ε), where it is least, at −1/(eε). */
  #lnOfT(): Envelope {
    const atEnd = this.#at("log", this.h);
    if (this.logarithms === "signed") return this.monomial(this.#between(Dyadic.INFINITY.negate(), atEnd.high));
    const turn = this.arithmetic.interval(SLACK.invert());
    const least = atEnd.add(turn).sign === -1 ? atEnd.multiply(this.#raise(this.h, SLACK)) : turn.negate();
    return this.monomial(least.hull(this.#zero), SLACK.negate());
  }

  /** The values of e^(r/t)·t^power. */
  #spread(rate: Interval, power: Rational): Interval {
    if (rate.sign === 0 && power.isZero) return this.#one;
    const floor = Dyadic.ONE.divide(this.#ceiling(rate.negate(), power.negate()), this.arithmetic.bits, "down");
    return this.#between(floor, this.#ceiling(rate, power));
  }

  /** With r ≤ 0, e^(r/t)·t^power rises across (0, h] if power·h ≥ r. */
  #ceiling({ high }: Interval, power: Rational): Dyadic {
    // A rate beyond this is as good as unbounded, and keeps the result above zero.
    const clamped = high.clamp(20, "up");
    const rate = this.#between(clamped, clamped);
    const rises = high.sign <= 0 && this.arithmetic.interval(power).multiply(this.h).subtract(rate).low.sign >= 0;
    if (!rises) return Dyadic.INFINITY;
    return this.#raise(this.h, power).multiply(high.sign === 0 ? this.#one : this.#at("exp", rate.divide(this.h))).high;
  }

  #raise(base: Interval, exponent: Rational): Interval {
    const root = exponent.isInteger ? base : this.arithmetic.root(base, exponent.denominator);
    return this.arithmetic.interval(this.arithmetic.power(root, exponent.numerator));
  }

  #at(name: MpfrFunction, x: Interval): Interval {
    return this.arithmetic.interval(this.arithmetic.apply(name, x));
  }

  #between(low: Dyadic, high: Dyadic): Interval {
    return new Interval(low, high, this.arithmetic.bits);
  }
}
