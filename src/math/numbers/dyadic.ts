import { unsupported } from "../halt.js";
import { abs, bitLength, floorDivide, floorRoot } from "./integer.js";
import { Rational } from "./rational.js";

export type Rounding = "down" | "up";

const opposite = (rounding: Rounding): Rounding => (rounding === "up" ? "down" : "up");

/** Beyond this, an exponent overflows or underflows in the direction of rounding. Sums of two stay exact doubles. */
const MAX_EXPONENT = 2 ** 50;
const MAX_EXACT_EXPONENT = 2 ** 22;

/** mantissa · 2^exponent: an end of an interval. An infinite exponent makes it ±∞, which means "unbounded". */
export class Dyadic {
  static readonly ZERO = new Dyadic(0n, 0);
  static readonly ONE = new Dyadic(1n, 0);
  static readonly INFINITY = new Dyadic(1n, Infinity);

  constructor(
    readonly mantissa: bigint,
    readonly exponent: number,
  ) {}

  static near(value: Rational, bits: number, rounding: Rounding): Dyadic {
    const top = new Dyadic(value.numerator, 0);
    return value.isInteger ? top.round(bits, rounding) : top.divide(new Dyadic(value.denominator, 0), bits, rounding);
  }

  get sign(): -1 | 0 | 1 {
    return this.mantissa > 0n ? 1 : this.mantissa < 0n ? -1 : 0;
  }

  get isFinite(): boolean {
    return this.exponent !== Infinity;
  }

  /** The least k with |this| < 2^k. */
  get magnitude(): number {
    return this.mantissa === 0n ? -Infinity : this.exponent + bitLength(this.mantissa);
  }

  negate(): Dyadic {
    return new Dyadic(-this.mantissa, this.exponent);
  }

  abs(): Dyadic {
    return this.sign < 0 ? this.negate() : this;
  }

  /** Multiplies by 2^shift. */
  scale(shift: number): Dyadic {
    return new Dyadic(this.mantissa, this.exponent + shift);
  }

  round(bits: number, rounding: Rounding): Dyadic {
    if (this.mantissa === 0n) return Dyadic.ZERO;
    if (!this.isFinite) return new Dyadic(BigInt(this.sign), Infinity);
    if (Math.abs(this.exponent) > MAX_EXPONENT) return this.clamp(MAX_EXPONENT / 2, rounding);
    const excess = bitLength(this.mantissa) - bits;
    if (excess <= 0) return this;
    const shift = BigInt(excess);
    return new Dyadic(
      rounding === "down" ? this.mantissa >> shift : -(-this.mantissa >> shift),
      this.exponent + excess,
    );
  }

  /** Moves a number that is too large or too small to work with, in the direction of rounding. */
  clamp(magnitude: number, rounding: Rounding): Dyadic {
    if (this.sign === 0 || !this.isFinite || Math.abs(this.magnitude) <= magnitude) return this;
    const outward = this.sign > 0 === (rounding === "up");
    const sign = BigInt(this.sign);
    if (this.magnitude > 0) return new Dyadic(sign, outward ? Infinity : magnitude - 1);
    return outward ? new Dyadic(sign, -magnitude) : Dyadic.ZERO;
  }

  add(other: Dyadic, bits: number, rounding: Rounding): Dyadic {
    if (other.sign === 0) return this.round(bits, rounding);
    if (this.sign === 0) return other.round(bits, rounding);
    if (!this.isFinite || !other.isFinite) {
      if (this.isFinite || other.isFinite || this.sign === other.sign) return this.isFinite ? other : this;
      return rounding === "up" ? Dyadic.INFINITY : Dyadic.INFINITY.negate();
    }
    let [coarse, fine]: [Dyadic, Dyadic] = this.exponent >= other.exponent ? [this, other] : [other, this];
    // A term far below the other's last bit only nudges the rounding, and any such term nudges it alike.
    const negligible = coarse.exponent - bits - 2;
    if (fine.exponent < negligible && fine.magnitude < negligible) fine = new Dyadic(BigInt(fine.sign), negligible);
    const sum = (coarse.mantissa << BigInt(coarse.exponent - fine.exponent)) + fine.mantissa;
    return new Dyadic(sum, fine.exponent).round(bits, rounding);
  }

  /** 0 · ∞ is 0, because the numbers inside an unbounded interval are all finite. */
  multiply(other: Dyadic, bits: number, rounding: Rounding): Dyadic {
    return new Dyadic(this.mantissa * other.mantissa, this.exponent + other.exponent).round(bits, rounding);
  }

  /** For a finite dividend and a divisor that is not zero. */
  divide(other: Dyadic, bits: number, rounding: Rounding): Dyadic {
    if (!other.isFinite) return Dyadic.ZERO;
    const shift = Math.max(0, bits + 1 + bitLength(other.mantissa) - bitLength(this.mantissa));
    const top = this.mantissa << BigInt(shift);
    const quotient = rounding === "down" ? floorDivide(top, other.mantissa) : -floorDivide(-top, other.mantissa);
    return new Dyadic(quotient, this.exponent - other.exponent - shift).round(bits, rounding);
  }

  /** For a number that is not negative. */
  power(exponent: bigint, bits: number, rounding: Rounding): Dyadic {
    let result = Dyadic.ONE;
    for (const bit of exponent.toString(2)) {
      result = result.multiply(result, bits, rounding);
      if (bit === "1") result = result.multiply(this, bits, rounding);
    }
    return result;
  }

  /** The real root, for a small degree. */
  root(degree: number, bits: number, rounding: Rounding): Dyadic {
    if (this.sign < 0) return this.negate().root(degree, bits, opposite(rounding)).negate();
    if (this.sign === 0 || !this.isFinite) return this;
    const exponent = Math.floor(this.exponent / degree) - bits;
    const radicand = this.mantissa << BigInt(this.exponent - exponent * degree);
    const root = floorRoot(radicand, BigInt(degree));
    const isBelow = rounding === "up" && root ** BigInt(degree) !== radicand;
    return new Dyadic(isBelow ? root + 1n : root, exponent).round(bits, rounding);
  }

  compare(other: Dyadic): -1 | 0 | 1 {
    if (this.sign !== other.sign) return this.sign > other.sign ? 1 : -1;
    if (this.sign === 0 || (!this.isFinite && !other.isFinite)) return 0;
    return this.add(other.negate(), 2, "down").sign;
  }

  floor(): bigint {
    if (this.magnitude <= 0) return this.sign < 0 ? -1n : 0n;
    return this.toRational().floor();
  }

  toRational(): Rational {
    if (Math.abs(this.exponent) > MAX_EXACT_EXPONENT) throw unsupported("the number is too long to write out");
    const shift = BigInt(Math.abs(this.exponent));
    return this.exponent >= 0 ? Rational.of(this.mantissa << shift) : Rational.of(this.mantissa, 1n << shift);
  }

  /** A nearby double, for guessing only. */
  toNumber(): number {
    const { mantissa, exponent } = this.round(53, "down");
    return abs(mantissa) === 0n ? 0 : Number(mantissa) * 2 ** exponent;
  }
}

export const least = (a: Dyadic, b: Dyadic): Dyadic => (a.compare(b) <= 0 ? a : b);
export const greatest = (a: Dyadic, b: Dyadic): Dyadic => (a.compare(b) >= 0 ? a : b);
