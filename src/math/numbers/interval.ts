import { imprecise } from "../halt.js";
import { Dyadic, greatest, least, type Rounding } from "./dyadic.js";
import type { Rational } from "./rational.js";

/** A closed range that certainly holds a real number. Every operation rounds outward, to `bits` binary digits. */
export class Interval {
  constructor(
    readonly low: Dyadic,
    readonly high: Dyadic,
    readonly bits: number,
  ) {}

  static around(value: Rational, bits: number): Interval {
    return Interval.rounded(bits, (rounding) => Dyadic.near(value, bits, rounding));
  }

  static rounded(bits: number, end: (rounding: Rounding) => Dyadic): Interval {
    return new Interval(end("down"), end("up"), bits);
  }

  /** The sign of every number inside, if they share one. */
  get sign(): -1 | 0 | 1 | undefined {
    return this.low.sign === this.high.sign ? this.low.sign : undefined;
  }

  get isBounded(): boolean {
    return this.low.isFinite && this.high.isFinite;
  }

  get width(): Dyadic {
    return this.high.add(this.low.negate(), this.bits, "up");
  }

  /** A point inside a bounded interval, near its centre. */
  get middle(): Dyadic {
    return greatest(this.low, this.low.add(this.high, this.bits, "down").scale(-1));
  }

  /** The image under a function that rises across the interval. */
  rising(at: (point: Dyadic, rounding: Rounding) => Dyadic): Interval {
    return new Interval(at(this.low, "down"), at(this.high, "up"), this.bits);
  }

  falling(at: (point: Dyadic, rounding: Rounding) => Dyadic): Interval {
    return new Interval(at(this.high, "down"), at(this.low, "up"), this.bits);
  }

  hull(other: Interval): Interval {
    return new Interval(least(this.low, other.low), greatest(this.high, other.high), this.bits);
  }

  /** For two enclosures of the same number. */
  intersect(other: Interval): Interval {
    return new Interval(greatest(this.low, other.low), least(this.high, other.high), this.bits);
  }

  negate(): Interval {
    return this.falling((point) => point.negate());
  }

  abs(): Interval {
    if (this.low.sign >= 0) return this;
    if (this.high.sign <= 0) return this.negate();
    return new Interval(Dyadic.ZERO, greatest(this.low.negate(), this.high), this.bits);
  }

  add(other: Interval): Interval {
    const { bits } = this;
    return new Interval(this.low.add(other.low, bits, "down"), this.high.add(other.high, bits, "up"), bits);
  }

  subtract(other: Interval): Interval {
    return this.add(other.negate());
  }

  multiply(other: Interval): Interval {
    const { bits, low, high } = this;
    if (low.sign >= 0) {
      const below = (other.low.sign >= 0 ? low : high).multiply(other.low, bits, "down");
      return new Interval(below, (other.high.sign >= 0 ? high : low).multiply(other.high, bits, "up"), bits);
    }
    if (high.sign <= 0) return this.negate().multiply(other).negate();
    const below = least(low.multiply(other.high, bits, "down"), high.multiply(other.low, bits, "down"));
    const above = greatest(low.multiply(other.low, bits, "up"), high.multiply(other.high, bits, "up"));
    return new Interval(below, above, bits);
  }

  invert(): Interval {
    if (!this.sign) throw imprecise("a divisor could not be told from 0");
    return this.falling((point, rounding) => Dyadic.ONE.divide(point, this.bits, rounding));
  }

  divide(other: Interval): Interval {
    return this.multiply(other.invert());
  }

  power(exponent: bigint): Interval {
    if (exponent < 0n) return this.invert().power(-exponent);
    const base = exponent % 2n === 0n ? this.abs() : this;
    return base.rising((point, rounding) =>
      point.sign >= 0
        ? point.power(exponent, this.bits, rounding)
        : point
            .negate()
            .power(exponent, this.bits, rounding === "up" ? "down" : "up")
            .negate(),
    );
  }

  /** For an even degree the caller has shown that the enclosed number is not negative. */
  root(degree: number): Interval {
    const radicand = degree % 2 === 0 ? this.rising((point) => greatest(point, Dyadic.ZERO)) : this;
    return radicand.rising((point, rounding) => point.root(degree, this.bits, rounding));
  }
}
