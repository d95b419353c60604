import type { Tools } from "../fuel.js";
import { unsupported } from "../halt.js";
import { enclose, enclosePi } from "./elementary.js";
import { abs, bitLength, exactRoot } from "./integer.js";
import { Interval } from "./interval.js";
import type { MpfrFunction } from "./mpfr.js";
import { Rational } from "./rational.js";

/** Exactness travels with the value, and can only be lost. */
export type Real = Rational | Interval;

export class Complex {
  constructor(
    readonly re: Real,
    readonly im: Real,
  ) {}
}

export type Scalar = Real | Complex;

/** Past these sizes a result is enclosed, not written out. Fractions get less because gcds take quadratic time. */
const MAX_INTEGER_BITS = 2 ** 22;
const MAX_FRACTION_BITS = 2 ** 17;
const MAX_DIRECT_ROOT = 64n;

export const IMAGINARY_UNIT = new Complex(Rational.ZERO, Rational.ONE);

export const isExactZero = (value: Scalar): boolean => value instanceof Rational && value.isZero;
export const realPart = (value: Scalar): Real => (value instanceof Complex ? value.re : value);
export const imaginaryPart = (value: Scalar): Real => (value instanceof Complex ? value.im : Rational.ZERO);
export const complex = (re: Real, im: Real): Scalar => (isExactZero(im) ? re : new Complex(re, im));

export function negated<Value extends Scalar>(value: Value): Value;
export function negated(value: Scalar): Scalar {
  return value instanceof Complex ? new Complex(value.re.negate(), value.im.negate()) : value.negate();
}

/** Arithmetic at one precision. Callers have settled domains: no divisor here is zero. */
export class Arithmetic {
  constructor(
    readonly bits: number,
    readonly tools: Tools,
  ) {}

  interval(value: Real): Interval {
    return value instanceof Interval ? value : Interval.around(value, this.bits);
  }

  add(a: Real, b: Real): Real;
  add(a: Scalar, b: Scalar): Scalar;
  add(a: Scalar, b: Scalar): Scalar {
    if (a instanceof Complex || b instanceof Complex) {
      return complex(this.add(realPart(a), realPart(b)), this.add(imaginaryPart(a), imaginaryPart(b)));
    }
    if (a instanceof Rational && b instanceof Rational && this.#affords(a, b)) return a.add(b);
    return this.#paid(a).add(this.interval(b));
  }

  subtract(a: Real, b: Real): Real;
  subtract(a: Scalar, b: Scalar): Scalar;
  subtract(a: Scalar, b: Scalar): Scalar {
    return this.add(a, negated(b));
  }

  multiply(a: Real, b: Real): Real;
  multiply(a: Scalar, b: Scalar): Scalar;
  multiply(a: Scalar, b: Scalar): Scalar {
    if (isExactZero(a) || isExactZero(b)) return Rational.ZERO;
    if (a instanceof Complex || b instanceof Complex) {
      const [p, q, r, s] = [realPart(a), imaginaryPart(a), realPart(b), imaginaryPart(b)];
      const re = this.subtract(this.multiply(p, r), this.multiply(q, s));
      return complex(re, this.add(this.multiply(p, s), this.multiply(q, r)));
    }
    if (a instanceof Rational && b instanceof Rational && this.#affords(a, b)) return a.multiply(b);
    return this.#paid(a).multiply(this.interval(b));
  }

  divide(a: Real, b: Real): Real;
  divide(a: Scalar, b: Scalar): Scalar;
  divide(a: Scalar, b: Scalar): Scalar {
    if (b instanceof Complex) {
      return this.multiply(this.multiply(a, new Complex(b.re, b.im.negate())), this.squaredModulus(b).invert());
    }
    // A long division that comes out even, as in a ratio of factorials, needs no gcd.
    if (a instanceof Rational && b instanceof Rational && a.isInteger && b.isInteger) {
      this.tools.fuel.spend(1 + (a.bits / 4000) ** 1.7);
      if (a.numerator % b.numerator === 0n) return Rational.of(a.numerator / b.numerator);
    }
    return this.multiply(a, b.invert());
  }

  squaredModulus(value: Scalar): Real {
    return this.add(this.power(realPart(value), 2n), this.power(imaginaryPart(value), 2n));
  }

  power(base: Real, exponent: bigint): Real;
  power(base: Scalar, exponent: bigint): Scalar;
  power(base: Scalar, exponent: bigint): Scalar {
    if (exponent === 0n) return Rational.ONE;
    if (exponent < 0n) return this.power(this.divide(Rational.ONE, base), -exponent);
    if (base instanceof Rational) {
      if (base.isInteger && abs(base.numerator) <= 1n) return exponent % 2n === 0n ? base.abs() : base;
      const size = (base.bits - 0.5) * Number(exponent);
      if (size <= (base.isInteger ? MAX_INTEGER_BITS : MAX_FRACTION_BITS)) {
        this.tools.fuel.spend(1 + size / 50);
        return base.power(exponent);
      }
    }
    if (!(base instanceof Complex)) {
      this.tools.fuel.spend(bitLength(exponent) * this.#stepCost);
      return this.interval(base).power(exponent);
    }
    let result: Scalar = Rational.ONE;
    for (const bit of exponent.toString(2)) {
      this.tools.fuel.spend(1);
      result = this.multiply(result, result);
      if (bit === "1") result = this.multiply(result, base);
    }
    return result;
  }

  /** The real root of a number that is not negative. */
  root(value: Real, degree: bigint): Real {
    if (value instanceof Rational) {
      this.tools.fuel.spend(2 + value.bits / 8);
      const [top, bottom] = [exactRoot(value.numerator, degree), exactRoot(value.denominator, degree)];
      if (top !== undefined && bottom !== undefined) return Rational.of(top, bottom);
    }
    if (degree > MAX_DIRECT_ROOT) return this.apply("exp", this.divide(this.apply("log", value), Rational.of(degree)));
    this.tools.fuel.spend(10 * Number(degree) * this.#stepCost);
    return this.interval(value).root(Number(degree));
  }

  apply(name: MpfrFunction, value: Real): Real {
    if (isExactZero(value) && ["exp", "cos", "cosh"].includes(name)) return Rational.ONE;
    if (isExactZero(value) && /^(a?sinh?|a?tanh?|erf)$/.test(name)) return Rational.ZERO;
    if (value instanceof Rational && value.isOne && ["log", "acos", "acosh"].includes(name)) return Rational.ZERO;
    return enclose(name, this.interval(value), this.tools);
  }

  get pi(): Interval {
    return enclosePi(this.bits, this.tools);
  }

  exp(value: Scalar): Scalar {
    const size = this.apply("exp", realPart(value));
    if (!(value instanceof Complex)) return size;
    return this.multiply(size, complex(this.apply("cos", value.im), this.apply("sin", value.im)));
  }

  /** Refuses a count of steps or digits that no budget could meet. */
  count(value: bigint, limit: number, what: string): number {
    if (abs(value) > limit) throw unsupported(`${what} is beyond the limit of ${limit}`);
    return Number(value);
  }

  get #stepCost(): number {
    return 2 + (this.bits / 800) ** 1.6;
  }

  #paid(value: Real): Interval {
    this.tools.fuel.spend(this.#stepCost + (value instanceof Rational ? value.bits / 200 : 0));
    return this.interval(value);
  }

  #affords(a: Rational, b: Rational): boolean {
    const [first, second] = [a.bits, b.bits];
    const whole = a.isInteger && b.isInteger;
    if (first + second > (whole ? MAX_INTEGER_BITS : MAX_FRACTION_BITS)) return false;
    this.tools.fuel.spend(1 + (first + second) / 200 + (whole ? 0 : (first * second) / 50_000));
    return true;
  }
}
