import type { Evaluator } from "../evaluate/evaluator.js";
import { unsupported } from "../halt.js";
import { Rational } from "../numbers/rational.js";
import { add, call, divide, multiply, negate, number, ONE, power, subtract, TWO, variable } from "../syntax/build.js";
import type { Term } from "../syntax/tree.js";
import { powerOf, productOf, quotientOf, rationalValue, sumOf } from "../transform/fold.js";
import { binomials, digammaPlusGamma, zeta } from "./special-values.js";

/** The series whose n-th term is coefficient · ratio^n · (n + shift)^degree, perhaps over (n + shift)!. */
export interface StandardSeries {
  readonly coefficient: Term;
  readonly ratio: Term;
  readonly shift: Rational;
  readonly degree: number;
  readonly overFactorial: boolean;
}

const MAX_DEGREE = 24;
const MAX_SKIPPED_TERMS = 500;

export function nthTermOf({ coefficient, ratio, shift, degree, overFactorial }: StandardSeries, index: string): Term {
  const shifted = sumOf([variable(index), number(shift)]);
  const growth = rationalValue(ratio)?.isOne ? ONE : power(ratio, variable(index));
  const top = productOf([coefficient, growth, powerOf(shifted, number(degree))]);
  return overFactorial ? divide(top, call("factorial", shifted)) : top;
}

/** The sum of several standard series from the index `first` on. `isSmall` says whether |ratio| < 1 for certain. */
export function sumOfStandard(
  parts: readonly StandardSeries[],
  first: bigint,
  isSmall: (ratio: Term) => boolean,
  evaluator: Evaluator,
): Term {
  const harmonic = parts.filter(
    (part) => rationalValue(part.ratio)?.isOne && part.degree === -1 && !part.overFactorial,
  );
  // Each of these diverges like ln N, so together they converge only if the logarithms cancel.
  if (!evaluator.isZero(add(harmonic.map(({ coefficient }) => coefficient)))) throw unsupported("the series diverges");
  return sumOf(
    parts.map(({ coefficient, ratio, shift, degree, overFactorial }) => {
      const start = shift.add(Rational.of(first));
      evaluator.arithmetic.count(start.floor(), MAX_SKIPPED_TERMS, "the first index");
      evaluator.arithmetic.count(BigInt(degree), MAX_DEGREE, "the degree");
      const sum = overFactorial ? exponential(ratio, degree, start) : lerch(ratio, degree, start, isSmall);
      return productOf([coefficient, powerOf(ratio, number(first)), sum]);
    }),
  );
}

/** The sum over m ≥ 0 of r^m·(m + a)^k. */
function lerch(r: Term, k: number, a: Rational, isSmall: (ratio: Term) => boolean): Term {
  const isUnit = rationalValue(r)?.abs().isOne === true;
  if (isUnit ? k >= 0 : !isSmall(r)) throw unsupported("the series may diverge");
  if (k >= 0) return polynomialTimesGeometric(r, k, a);
  if (a.isInteger && a.sign <= 0) throw unsupported("a term divides by zero");

  const steps = Number(a.ceil() - 1n);
  const base = a.subtract(Rational.of(steps));
  const skipped = Array.from({ length: Math.abs(steps) }, (_, at) => {
    const m = steps > 0 ? at : -1 - at;
    return productOf([
      number(-Math.sign(steps)),
      powerOf(r, number(m)),
      number(base.add(Rational.of(m)).power(BigInt(k))),
    ]);
  });
  return productOf([powerOf(r, number(-steps)), sumOf([reducedLerch(r, -k, base), ...skipped])]);
}

/** Subtracting r times the sum from itself leaves sums of lower degree. */
function polynomialTimesGeometric(r: Term, k: number, a: Rational): Term {
  if (k > 10 && !rationalValue(r)) throw unsupported("the degree is too high");
  const sums: Term[] = [];
  for (let degree = 0; degree <= k; degree++) {
    const lower = sumOf(sums.map((sum, j) => productOf([number(binomials(degree)[j] ?? 0n), sum])));
    const top = sumOf([number(a.power(BigInt(degree))), productOf([r, lower])]);
    sums.push(quotientOf(top, subtract(ONE, r)));
  }
  return sums[k] ?? ONE;
}

/** The sum over m ≥ 0 of r^m/(m + a)^s, for 0 < a ≤ 1. */
function reducedLerch(r: Term, s: number, a: Rational): Term {
  const ratio = rationalValue(r);
  const isHalf = a.equals(Rational.HALF);
  const two = (exponent: number) => Rational.of(2).power(BigInt(exponent));
  if (ratio?.isOne) {
    if (s === 1) return negate(digammaPlusGamma(a));
    if (a.isOne || isHalf) return productOf([number(isHalf ? two(s).subtract(Rational.ONE) : 1), zeta(s)]);
  } else if (s === 1 && a.isOne) {
    return divide(negate(call("ln", subtract(ONE, r))), r);
  } else if (ratio?.negate().isOne) {
    const [upper, lower] = [a.add(Rational.ONE), a].map((x) => digammaPlusGamma(x.multiply(Rational.HALF))) as [
      Term,
      Term,
    ];
    if (s === 1) return divide(subtract(upper, lower), TWO);
    if (a.isOne) return multiply([number(Rational.ONE.subtract(two(1 - s))), zeta(s)]);
  } else if (s === 1 && isHalf && ratio?.sign) {
    const root = call("sqrt", number(ratio.abs()));
    return divide(multiply([TWO, call(ratio.sign > 0 ? "atanh" : "atan", root)]), root);
  }
  throw unsupported("we know no closed form for this series");
}

/** The sum over m ≥ 0 of r^m·(m + a)^k/(m + a)!. From a = 0 it is e^r times a Touchard polynomial. */
function exponential(r: Term, k: number, a: Rational): Term {
  if (k < 0 || !a.isInteger || a.sign < 0) throw unsupported("we know no closed form for this series");
  let stirling = [1n];
  for (let row = 0; row < k; row++)
    stirling = [...stirling, 0n].map((count, j) => BigInt(j) * count + (stirling[j - 1] ?? 0n));
  const touchard = sumOf(stirling.map((count, j) => productOf([number(count), powerOf(r, number(j))])));
  const skipped = Array.from({ length: Number(a.numerator) }, (_, j) =>
    divide(productOf([number(BigInt(j) ** BigInt(k)), powerOf(r, number(j))]), call("factorial", number(j))),
  );
  return productOf([
    powerOf(r, number(a.negate())),
    sumOf([productOf([call("exp", r), touchard]), ...skipped.map(negate)]),
  ]);
}
