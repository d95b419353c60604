import { Inconclusive, Undefined, unsupported } from "../halt.js";
import { Complex, complex, imaginaryPart, negated, type Real, realPart, type Scalar } from "../numbers/arithmetic.js";
import { Interval } from "../numbers/interval.js";
import { Rational } from "../numbers/rational.js";
import { call, divide, number, ONE } from "../syntax/build.js";
import type { Term } from "../syntax/tree.js";
import type { Evaluator } from "./evaluator.js";
import { isRational } from "./irrational.js";

const MAX_EXPONENT_BITS = 4096;
/** A root of higher degree is so near 1 that raising it again loses the digits which exp and ln keep. */
const MAX_ROOT_DEGREE = 2n ** 22n;

export function valueOfPower(baseTerm: Term, exponentTerm: Term, evaluator: Evaluator): Scalar {
  const { arithmetic } = evaluator;
  const exponent = evaluator.value(exponentTerm);
  if (baseTerm.kind === "constant" && baseTerm.name === "e") return arithmetic.exp(exponent);
  const base = evaluator.value(baseTerm);

  if (exponent instanceof Rational && exponent.sign > 0) {
    const isModest = exponent.bits <= MAX_EXPONENT_BITS || !(base instanceof Interval || isLarge(base));
    if (exponent.isInteger && isModest) return arithmetic.power(base, exponent.numerator);
    // A range that touches zero has no sign, but it has roots.
    if (base instanceof Interval && base.low.sign === 0 && isModest) return rationalPower(base, exponent, evaluator);
  }
  if (evaluator.isZero(baseTerm, base)) return powerOfZero(exponentTerm, exponent, evaluator);

  const real = evaluator.asReal(baseTerm, base);
  if (real?.sign === 1) {
    if (real instanceof Rational && real.isOne) return real;
    if (exponent instanceof Rational && exponent.bits <= MAX_EXPONENT_BITS && exponent.denominator <= MAX_ROOT_DEGREE)
      return rationalPower(real, exponent, evaluator);
  } else {
    const whole = evaluator.asInteger(exponentTerm, exponent);
    if (whole !== undefined) return arithmetic.power(base, whole);
    if (real) {
      // An exponent that was only enclosed, such as 2 sin(pi/6)/3, may yet be a fraction with an odd denominator.
      const isEnclosed =
        !(exponent instanceof Rational) && evaluator.setting.conventions.oddPowersOfNegatives !== "principal";
      if (isEnclosed && isRational(exponentTerm, evaluator)) throw unsupported("write the exponent as a fraction");
      return fractionalPowerOfNegative(real, exponent, evaluator);
    }
  }
  return arithmetic.exp(arithmetic.multiply(exponent, logarithm(baseTerm, evaluator, real ?? base)));
}

const isLarge = (base: Scalar) => base instanceof Rational && base.bits > 1;

function rationalPower(base: Real, exponent: Rational, { arithmetic }: Evaluator): Real {
  const root = exponent.isInteger ? base : arithmetic.root(base, exponent.denominator);
  return arithmetic.power(root, exponent.numerator);
}

function powerOfZero(exponentTerm: Term, exponent: Scalar, evaluator: Evaluator): Scalar {
  const sign = evaluator.sign(exponentTerm, evaluator.real(exponentTerm, exponent));
  if (sign > 0) return Rational.ZERO;
  if (sign < 0) throw new Undefined("it divides by zero");
  const { zeroToTheZero } = evaluator.setting.conventions;
  if (!zeroToTheZero) throw new Inconclusive("zeroToTheZero", "people disagree on 0^0");
  if (zeroToTheZero === "undefined") throw new Undefined("it raises 0 to the power 0");
  return Rational.ONE;
}

function fractionalPowerOfNegative(base: Real, exponent: Scalar, evaluator: Evaluator): Scalar {
  const { arithmetic } = evaluator;
  const { field, oddPowersOfNegatives } = evaluator.setting.conventions;
  if (exponent instanceof Rational && exponent.denominator % 2n === 1n) {
    if (!oddPowersOfNegatives)
      throw new Inconclusive("oddPowersOfNegatives", "people disagree on (-8)^(1/3) and its like");
    if (oddPowersOfNegatives === "real") {
      const size = rationalPower(base.negate(), exponent, evaluator);
      return exponent.numerator % 2n === 0n ? size : size.negate();
    }
  }
  if (field === "real") throw new Undefined("it takes a root of a negative number");
  if (exponent instanceof Rational && exponent.denominator === 2n) {
    return arithmetic.power(new Complex(Rational.ZERO, arithmetic.root(base.negate(), 2n)), exponent.numerator);
  }
  return arithmetic.exp(
    arithmetic.multiply(exponent, new Complex(arithmetic.apply("log", base.negate()), arithmetic.pi)),
  );
}

export function valueOfRoot(radicand: Term, degreeTerm: Term, evaluator: Evaluator): Scalar {
  const degree = evaluator.asInteger(degreeTerm);
  if (degree !== undefined && degree % 2n !== 0n) {
    const real = evaluator.asReal(radicand);
    if (real instanceof Interval && degree > 0n && degree < 64n) return real.root(Number(degree));
    if (real && evaluator.sign(radicand, real) < 0) {
      return negated(rationalPower(real.negate(), Rational.of(1n, degree), evaluator));
    }
  }
  return valueOfPower(radicand, degree ? number(Rational.of(1n, degree)) : divide(ONE, degreeTerm), evaluator);
}

/** The principal logarithm. */
export function logarithm(term: Term, evaluator: Evaluator, value = evaluator.value(term)): Scalar {
  const { arithmetic } = evaluator;
  if (evaluator.isZero(term, value)) throw new Undefined("it takes the logarithm of 0");
  if (!(value instanceof Complex) && value.sign === 1) return arithmetic.apply("log", value);
  if (evaluator.setting.conventions.field === "real")
    throw new Undefined("it takes the logarithm of a negative number");
  const size = arithmetic.multiply(Rational.HALF, arithmetic.apply("log", arithmetic.squaredModulus(value)));
  return complex(size, argument(term, evaluator, value));
}

/** The principal argument, in (-π, π]. */
export function argument(term: Term, evaluator: Evaluator, value = evaluator.value(term)): Real {
  const { arithmetic } = evaluator;
  if (evaluator.isZero(term, value)) throw new Undefined("0 has no argument");
  const [re, im] = [realPart(value), imaginaryPart(value)];
  if (re.sign === 1) return arithmetic.apply("atan", arithmetic.divide(im, re));
  // The side of the branch cut must be known exactly.
  const side = evaluator.sign(call("im", term), im);
  if (side === 0) {
    if (re.sign !== -1) throw unsupported("the argument could not be placed");
    return arithmetic.pi;
  }
  const quarterTurn = arithmetic.multiply(arithmetic.pi, Rational.of(side, 2));
  return arithmetic.subtract(quarterTurn, arithmetic.apply("atan", arithmetic.divide(re, im)));
}
