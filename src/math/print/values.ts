import { Complex, isExactZero, type Real, type Scalar } from "../numbers/arithmetic.js";
import { Dyadic } from "../numbers/dyadic.js";
import { Interval } from "../numbers/interval.js";
import { Rational } from "../numbers/rational.js";

const MAX_EXACT_BITS = 330;
const MAX_SCALE = 2 ** 45;
const LONGEST_DECIMAL = 10n ** 400n;
const TEN = Rational.of(10);

/** The fraction as a decimal, if it has one of at most 400 places. */
export function decimalText(value: Rational): string | undefined {
  if (LONGEST_DECIMAL % value.denominator !== 0n) return undefined;
  let places = 0;
  while (10n ** BigInt(places) % value.denominator !== 0n) places++;
  const digits = `${value.abs().multiply(TEN.power(BigInt(places)))}`.padStart(places + 1, "0");
  return `${value.sign < 0 ? "-" : ""}${places > 0 ? `${digits.slice(0, -places)}.${digits.slice(-places)}` : digits}`;
}

/** A fraction or a decimal, whichever a person would write. */
export function exactText(value: Rational, prefersDecimals = false): string {
  if (value.isInteger) return `${value}`;
  const decimal = prefersDecimals || value.denominator >= 10n ? decimalText(value) : undefined;
  return decimal && (prefersDecimals || decimal.length <= `${value}`.length) ? decimal : `${value}`;
}

export const isShownExactly = (value: Scalar): value is Rational =>
  value instanceof Rational && value.bits <= MAX_EXACT_BITS;

/** A value for people: exact where that is short, and otherwise its leading digits, cut off with "…". */
export function valueText(value: Scalar, digits = 10, prefersDecimals = false): string {
  const real = (part: Real) => (isShownExactly(part) ? exactText(part, prefersDecimals) : leadingDigits(part, digits));
  if (!(value instanceof Complex)) return real(value);
  const isNegative = value.im.sign === -1;
  const size = real(isNegative ? value.im.negate() : value.im);
  const imaginary = size === "1" ? "i" : /^\d+$/.test(size) ? `${size}i` : `${size}*i`;
  if (isExactZero(value.re)) return `${isNegative ? "-" : ""}${imaginary}`;
  return `${real(value.re)} ${isNegative ? "-" : "+"} ${imaginary}`;
}

function leadingDigits(value: Real, digits: number): string {
  const range = value instanceof Interval ? value : Interval.around(value, 4 * digits + 64);
  if (!range.sign)
    return range.isBounded && range.abs().high.magnitude < -30
      ? "about 0"
      : "a number that could not be enclosed tightly";
  if (range.sign < 0) return `-${leadingDigits(range.negate(), digits)}`;
  const { magnitude } = range.low;
  if (!range.isBounded || Math.abs(magnitude) > MAX_SCALE)
    return magnitude > 0 ? "a number too large to write" : "a number too small to write";

  let exponent = Math.floor((magnitude - 1) * Math.log10(2)) - 1;
  const scaled = (end: Dyadic) => {
    const shift = Interval.around(TEN, range.bits + 64).power(BigInt(digits + 2 - exponent));
    return `${new Interval(end, end, shift.bits).multiply(shift).middle.add(Dyadic.ONE.scale(-20), shift.bits, "up").floor()}`;
  };
  const [low, high] = [scaled(range.low), scaled(range.high)];
  exponent += high.length - digits - 3;
  // Digits that the two ends do not share are not known, unless the ends differ only by a carry.
  const known = Math.max(1, high.length - `${BigInt(high) - BigInt(low)}`.length);
  const shown = high.slice(0, Math.min(digits, known));
  if (exponent < -5 || exponent >= shown.length) return `${shown.charAt(0)}.${shown.slice(1)}…e${exponent}`;
  return exponent < 0
    ? `0.${"0".repeat(-exponent - 1)}${shown}…`
    : `${shown.slice(0, exponent + 1)}.${shown.slice(exponent + 1)}…`;
}
