import { Rational } from "../numbers/rational.js";
import { divide, negate, number } from "../syntax/build.js";
import type { Term, TermOf } from "../syntax/tree.js";

/** A decimal with more zeros than this after its point is printed with an exponent. */
const MOST_LEADING_ZEROS = 8;

/** The digits of a decimal down to its last written place, if they spell it exactly. */
function writtenDigits({ value, place }: TermOf<"number">): string | undefined {
  if (place === undefined) return undefined;
  const scaled = value.multiply(Rational.of(10).power(BigInt(-place)));
  return scaled.isInteger ? `${scaled}` : undefined;
}

/** Spells a negative or fractional number as the term that a person would write, so that it gets that term's brackets. */
export function asWritten(term: Term): Term {
  if (term.kind !== "number") return term;
  const { value } = term;
  if (value.sign < 0) return negate({ ...term, value: value.negate() });
  if (value.isInteger || writtenDigits(term) !== undefined) return term;
  return divide(number(value.numerator), number(value.denominator));
}

/** A non-negative integer or decimal, with exactly the digits that were written. */
export function numeral(term: TermOf<"number">): string {
  const digits = writtenDigits(term);
  const { place } = term;
  if (digits === undefined || place === undefined) return `${term.value}`;
  if (place < 0 && -place <= digits.length + MOST_LEADING_ZEROS) {
    const padded = digits.padStart(1 - place, "0");
    return `${padded.slice(0, place)}.${padded.slice(place)}`;
  }
  const mantissa = digits.length > 1 ? `${digits.charAt(0)}.${digits.slice(1)}` : digits;
  return `${mantissa}e${place + digits.length - 1}`;
}
