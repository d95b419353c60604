import { Rational } from "../../../math/numbers/rational.js";
import { readUnit } from "../../../math/reader/read.js";
import { add, compare, multiply, number } from "../../../math/syntax/build.js";
import type { Term } from "../../../math/syntax/tree.js";
import { rationalValue } from "../../../math/transform/fold.js";
import { sameDimension, type Unit } from "../../../math/units/unit.js";
import { inline } from "../markup.js";
import { equal, looksLike, type Method, type Step, sidesOf } from "../step.js";
import { decimal } from "./arithmetic.js";

const ROUNDED_TO = 10_000n;

export const quantity = (value: Rational, unit: Unit): Term => ({ kind: "quantity", unit, args: [decimal(value)] });

/** A reading in one unit is `factor` times the reading in the other, plus `shift`. */
export function conversion(from: Unit, to: Unit): { readonly factor: Rational; readonly shift: Rational } {
  const offset = (from.offset ?? Rational.ZERO).subtract(to.offset ?? Rational.ZERO);
  return { factor: from.scale.divide(to.scale), shift: offset.divide(to.scale) };
}

/** One mile, and not one miles. */
function singular(unit: Unit): Unit {
  const read = /[a-z]{3}s$/.test(unit.text) ? readUnit(unit.text.replace(/(?<=ch)es$|s$/, "")) : undefined;
  return read?.ok && read.value.scale.equals(unit.scale) ? read.value : unit;
}

/** One quantity, in another unit of the same kind. */
export const units: Method = ({ conclusion }) => {
  const [left, right] = sidesOf(conclusion) ?? [];
  if (left?.kind !== "quantity" || right?.kind !== "quantity") return undefined;
  const size = rationalValue(left.args[0]);
  const [from, to] = [left.unit, right.unit];
  if (!size || !sameDimension(from.dimension, to.dimension)) return undefined;
  const { factor, shift } = conversion(from, to);
  const value = size.multiply(factor).add(shift);
  const exact = quantity(value, to);
  const rounded = Rational.of(value.multiply(Rational.of(ROUNDED_TO)).add(Rational.HALF).floor(), ROUNDED_TO);
  const isWorthRounding = looksLike(decimal(value), number(value)) && !value.isInteger && !rounded.isZero;
  const nearly = compare(left, "≈", {
    kind: "quantity",
    unit: to,
    args: [{ kind: "number", value: rounded, place: -4 }],
  });
  const result = {
    says: "Write the result with its unit.",
    shows: [equal(left, exact), ...(isWorthRounding ? [nearly] : [])],
  };
  const ratio = decimal(factor);
  if (factor.isOne && shift.isZero) return undefined;
  if (!shift.isZero) {
    const zeros = {
      says: "These scales start from different zeros. Find where the zero of the first lies on the second.",
      shows: [equal(quantity(Rational.ZERO, from), quantity(shift, to))],
    };
    const says = `Each degree of the first scale is ${inline(ratio)} of the second. Multiply by that, and add the reading at zero.`;
    const scaling = { says, shows: [equal(add([multiply([decimal(size), ratio]), decimal(shift)]), decimal(value))] };
    return { topic: "units", parts: [zeros, scaling, result] };
  }
  // People know that a mile is 1.609344 km, and not the fraction of a mile that a kilometre is.
  const divides = factor.compare(Rational.ONE) < 0;
  const [large, small, count] = divides ? [to, from, factor.invert()] : [from, to, factor];
  const operation: Term = divides
    ? { kind: "divide", args: [decimal(size), decimal(count)] }
    : multiply([decimal(size), ratio]);
  const parts: Step[] = [
    {
      says: "Start from how the two units are related.",
      shows: [equal(quantity(Rational.ONE, singular(large)), quantity(count, small))],
    },
    {
      says: divides
        ? `The new unit is larger, so fewer are needed: divide by ${inline(decimal(count))}.`
        : `The new unit is smaller, so more are needed: multiply by ${inline(ratio)}.`,
      shows: [equal(operation, value.isInteger ? number(value) : decimal(value))],
      isRoutine: true,
    },
    result,
  ];
  return { topic: "units", parts };
};
