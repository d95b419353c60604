import type { Setting } from "../../math/evaluate/evaluator.js";
import { atRisingPrecision } from "../../math/evaluate/precision.js";
import { imprecise, unsupported } from "../../math/halt.js";
import { Complex, type Real } from "../../math/numbers/arithmetic.js";
import { Interval } from "../../math/numbers/interval.js";
import { Rational } from "../../math/numbers/rational.js";
import { toText } from "../../math/print/text.js";
import { decimalText } from "../../math/print/values.js";
import { call, compare, divide, negate, number, power, ZERO } from "../../math/syntax/build.js";
import type { Statement, Term } from "../../math/syntax/tree.js";

import { contains, type Node, rewrite } from "../../math/syntax/walk.js";
import { rationalValue } from "../../math/transform/fold.js";

/** How many digits of a decimal to give. */
export type Precision = { readonly figures: number } | { readonly places: number };

/** How the asker wants a number written. */
export interface Style {
  /** Asks for a decimal with these digits. */
  readonly precision?: Precision | undefined;
  /** Whether a fraction that is exactly a decimal is written as one. If absent, it is when the term has decimals. */
  readonly prefersDecimals?: boolean | undefined;
}

export const USUAL_PRECISION = { figures: 10 } as const;
export const MAX_DIGITS = 4000;

const TEN = Rational.of(10);
/** Rounding a longer fraction exactly takes a gcd that is too slow. */
const MAX_EXACT_BITS = 2 ** 15;
const MAX_MAGNITUDE = 2 ** 45;
/** A number further from 1 than this many digits is written with a power of ten. */
const PLAIN_DIGITS = 8;

/** digits · 10^place. */
export interface Decimal {
  readonly digits: bigint;
  readonly place: number;
}

export const valueOfDecimal = ({ digits, place }: Decimal): Rational =>
  Rational.of(digits).multiply(TEN.power(BigInt(place)));

export function termOfDecimal(decimal: Decimal): Term {
  const value = valueOfDecimal(decimal);
  const size: Term =
    decimal.place === 0 ? number(value.abs()) : { kind: "number", value: value.abs(), place: decimal.place };
  return value.sign < 0 ? negate(size) : size;
}

/** The fraction as a decimal, if it has one. */
export function exactDecimal(value: Rational): Term | undefined {
  const [whole, places = ""] = decimalText(value)?.split(".") ?? [];
  return whole === undefined ? undefined : termOfDecimal({ digits: BigInt(whole + places), place: 0 - places.length });
}

/** The answer with its fractions as decimals, if they are decimals and the question was written that way. */
export function inStyleOf(question: Node, answer: Term, { prefersDecimals }: Style): Term {
  const isDecimal = (node: Node) =>
    (node.kind === "number" && node.place !== undefined) || (node.kind === "call" && node.name === "round");
  if (!(prefersDecimals ?? contains(question, isDecimal))) return answer;
  return rewrite(answer, (term) => {
    const value = term.kind === "number" || term.kind === "divide" ? rationalValue(term) : undefined;
    return (value && exactDecimal(value)) ?? term;
  });
}

/** Rounds a number that is not 0. It throws `imprecise` unless the whole enclosure rounds alike. */
export function rounded(value: Real, precision: Precision): Decimal {
  const range = value instanceof Interval ? value : Interval.around(value, 64);
  const { magnitude } = range.abs().high;
  if (!range.sign || !range.isBounded) throw imprecise("the value could not be enclosed tightly");
  if (Math.abs(magnitude) > MAX_MAGNITUDE) throw unsupported("the value is too far from 1 to write down");
  if ("places" in precision) {
    if (magnitude > 4 * MAX_DIGITS) throw unsupported(`the decimal has over ${MAX_DIGITS} digits`);
    return roundedAt(value, 0 - precision.places);
  }
  for (let place = Math.floor(magnitude * Math.log10(2)) + 2 - precision.figures; ; place--) {
    const decimal = roundedAt(value, place - 1);
    if (`${decimal.digits}`.replace("-", "").length > precision.figures) return roundedAt(value, place);
  }
}

function roundedAt(value: Real, place: number): Decimal {
  const nearest = (x: Rational) => BigInt(x.sign) * x.abs().add(Rational.HALF).floor();
  if (value instanceof Rational) return { digits: nearest(value.multiply(TEN.power(BigInt(-place)))), place };
  const { low, high } = value.multiply(Interval.around(TEN, value.bits + 64).power(BigInt(-place)));
  const [least, most] = [low, high].map((end) => (end.magnitude < -1 ? 0n : nearest(end.toRational())));
  if (least === undefined || least !== most) throw imprecise("the value could not be enclosed tightly");
  return { digits: least, place };
}

/** A closed term as a decimal, with the claim that these are its digits. */
export function approximated(term: Term, setting: Setting, precision: Precision = USUAL_PRECISION) {
  return atRisingPrecision(setting, (evaluator): { text: string; claims: Statement[] } => {
    const value = evaluator.value(term);
    const part = (of: Term, real: Real) =>
      evaluator.isZero(of, real)
        ? { text: "0", claims: [compare(of, "=", ZERO)] }
        : real instanceof Rational && real.bits <= MAX_EXACT_BITS
          ? stated(of, rounded(real, precision), real)
          : stated(of, rounded(evaluator.arithmetic.interval(real), precision), undefined);
    if (!(value instanceof Complex)) return part(term, value);
    const [re, im] = [part(call("re", term), value.re), part(call("im", term), value.im)];
    const text = `${re.text} + ${im.text}*i`
      .replace("+ -", "- ")
      .replace(/^0 \+ | \+ 0\*i$/, "")
      .replace(/^0 - /, "-");
    return { text, claims: [...re.claims, ...im.claims] };
  });
}

function stated(term: Term, decimal: Decimal, exact: Rational | undefined): { text: string; claims: Statement[] } {
  const exponent = decimal.place + `${decimal.digits}`.replace("-", "").length - 1;
  if (decimal.digits === 0n || (decimal.place <= 0 && exponent >= -PLAIN_DIGITS)) {
    const shown = (exact?.equals(valueOfDecimal(decimal)) && exactDecimal(exact)) || termOfDecimal(decimal);
    return { text: toText(shown), claims: [compare(term, "≈", termOfDecimal(decimal))] };
  }
  // The power of ten goes on the left, where it may be far too large to write out.
  const mantissa = termOfDecimal({ ...decimal, place: decimal.place - exponent });
  const claim = compare(divide(term, power(number(10), number(exponent))), "≈", mantissa);
  return { text: `${toText(mantissa)}e${exponent}`, claims: [claim] };
}
