import { abs, bitLength, floorDivide, gcd } from "./integer.js";

/** An exact fraction in lowest terms, with a positive denominator. */
export class Rational {
  static readonly ZERO = new Rational(0n, 1n);
  static readonly ONE = new Rational(1n, 1n);
  static readonly HALF = new Rational(1n, 2n);

  private constructor(
    readonly numerator: bigint,
    readonly denominator: bigint,
  ) {}

  static of(numerator: bigint | number, denominator: bigint | number = 1n): Rational {
    const top = BigInt(numerator);
    const bottom = BigInt(denominator);
    if (bottom === 1n) return new Rational(top, 1n);
    if (bottom === 0n) throw new RangeError("a fraction cannot have denominator 0");
    const common = bottom < 0n ? -gcd(top, bottom) : gcd(top, bottom);
    return new Rational(top / common, bottom / common);
  }

  /** Reads `-3`, `22/7` or `1.25`. */
  static parse(text: string): Rational | undefined {
    const match = /^(-?\d+)(?:\.(\d+)|\/(0*[1-9]\d*))?$/.exec(text);
    if (!match) return undefined;
    const [, whole = "", decimals = "", denominator] = match;
    return Rational.of(BigInt(whole + decimals), denominator ? BigInt(denominator) : 10n ** BigInt(decimals.length));
  }

  get sign(): -1 | 0 | 1 {
    return this.numerator > 0n ? 1 : this.numerator < 0n ? -1 : 0;
  }

  get isZero(): boolean {
    return this.numerator === 0n;
  }

  get isOne(): boolean {
    return this.numerator === 1n && this.denominator === 1n;
  }

  get isInteger(): boolean {
    return this.denominator === 1n;
  }

  /** The size of the fraction, for estimating a result before computing it. */
  get bits(): number {
    return bitLength(this.numerator) + bitLength(this.denominator) - 1;
  }

  add(other: Rational): Rational {
    if (this.isInteger && other.isInteger) return new Rational(this.numerator + other.numerator, 1n);
    // Dividing out the denominators' common factor first keeps both gcds small in long sums.
    const common = gcd(this.denominator, other.denominator);
    const mine = this.denominator / common;
    const top = this.numerator * (other.denominator / common) + other.numerator * mine;
    if (top === 0n) return Rational.ZERO;
    const rest = gcd(top, common);
    return new Rational(top / rest, mine * (other.denominator / rest));
  }

  subtract(other: Rational): Rational {
    return this.add(other.negate());
  }

  multiply(other: Rational): Rational {
    if (this.isInteger && other.isInteger) return new Rational(this.numerator * other.numerator, 1n);
    const first = gcd(this.numerator, other.denominator);
    const second = gcd(other.numerator, this.denominator);
    return new Rational(
      (this.numerator / first) * (other.numerator / second),
      (this.denominator / second) * (other.denominator / first),
    );
  }

  divide(other: Rational): Rational {
    return this.multiply(other.invert());
  }

  negate(): Rational {
    return new Rational(-this.numerator, this.denominator);
  }

  abs(): Rational {
    return this.sign < 0 ? this.negate() : this;
  }

  invert(): Rational {
    if (this.isZero) throw new RangeError("0 has no reciprocal");
    return new Rational(this.sign < 0 ? -this.denominator : this.denominator, abs(this.numerator));
  }

  /** The caller bounds the size: the result has about `bits * exponent` bits. */
  power(exponent: bigint): Rational {
    if (exponent < 0n) return this.invert().power(-exponent);
    return new Rational(this.numerator ** exponent, this.denominator ** exponent);
  }

  floor(): bigint {
    return floorDivide(this.numerator, this.denominator);
  }

  ceil(): bigint {
    return -floorDivide(-this.numerator, this.denominator);
  }

  compare(other: Rational): -1 | 0 | 1 {
    const difference = this.numerator * other.denominator - other.numerator * this.denominator;
    return difference > 0n ? 1 : difference < 0n ? -1 : 0;
  }

  equals(other: Rational): boolean {
    return this.numerator === other.numerator && this.denominator === other.denominator;
  }

  /** A nearby double, for guessing only. */
  toNumber(): number {
    const topShift = Math.max(0, bitLength(this.numerator) - 64);
    const bottomShift = Math.max(0, bitLength(this.denominator) - 64);
    const leading = Number(this.numerator >> BigInt(topShift)) / Number(this.denominator >> BigInt(bottomShift));
    return leading * 2 ** (topShift - bottomShift);
  }

  toString(): string {
    return this.isInteger ? `${this.numerator}` : `${this.numerator}/${this.denominator}`;
  }
}
