import { type Arithmetic, imaginaryPart, realPart, type Scalar } from "../../numbers/arithmetic.js";

/** What a numeric check makes of a value. It "disagrees" only when the numbers have settled somewhere else. */
export type Agreement = "agrees" | "disagrees" | "unsettled";

/** About 13 decimal places, or as many significant digits of a small number, or 19 of a large one. */
const ABSOLUTE_BITS = 44;
const RELATIVE_BITS = 64;

/** A k with both parts of the value below 2^k. */
export const magnitudeOf = (value: Scalar, arithmetic: Arithmetic): number =>
  Math.max(...[realPart(value), imaginaryPart(value)].map((part) => arithmetic.interval(part).abs().high.magnitude));

export const mayBeZero = (value: Scalar, arithmetic: Arithmetic): boolean =>
  [realPart(value), imaginaryPart(value)].every((part) => {
    const { low, high } = arithmetic.interval(part);
    return low.sign <= 0 && high.sign >= 0;
  });

/** The binary magnitude of the error that a check of this value lets pass. */
export function toleranceFor(value: Scalar, arithmetic: Arithmetic): number {
  const size = mayBeZero(value, arithmetic) ? 0 : magnitudeOf(value, arithmetic);
  return Math.max(Math.min(size, 0) - ABSOLUTE_BITS, size - RELATIVE_BITS);
}

/** Compares a value with two or more estimates of it, each better than the last. */
export function agreementOf(value: Scalar, estimates: readonly Scalar[], arithmetic: Arithmetic): Agreement {
  const areNear = (centre: Scalar) =>
    estimates.every(
      (estimate) => magnitudeOf(arithmetic.subtract(estimate, centre), arithmetic) <= toleranceFor(centre, arithmetic),
    );
  const best = estimates.at(-1);
  if (!best || estimates.length < 2) return "unsettled";
  return areNear(value) ? "agrees" : areNear(best) ? "disagrees" : "unsettled";
}
