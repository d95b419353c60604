import { Rational } from "../numbers/rational.js";
import { add, multiply, negate, number, ZERO } from "../syntax/build.js";
import type { Term } from "../syntax/tree.js";
import { rewrite, shapeOf } from "../syntax/walk.js";
import { productOf, quotientOf, rationalValue } from "../transform/fold.js";

/** coefficient · above / below. */
interface Summand {
  readonly coefficient: Rational;
  readonly above: readonly Term[];
  readonly below: readonly Term[];
}

/** A generated term as a person would write it: like terms gathered, each with one sign and one fraction bar. */
export const neatened = (term: Term): Term =>
  rewrite(term, (part) => (["add", "multiply", "divide", "negate"].includes(part.kind) ? gathered(part) : part));

function gathered(term: Term): Term {
  const found = new Map<string, Summand>();
  for (const summand of summandsOf(term)) {
    const key = shapeOf(add([multiply(summand.above), multiply(summand.below)]));
    found.set(key, { ...summand, coefficient: summand.coefficient.add(found.get(key)?.coefficient ?? Rational.ZERO) });
  }
  return add([...found.values()].filter(({ coefficient }) => !coefficient.isZero).map(written));
}

function written({ coefficient, above, below }: Summand): Term {
  const { numerator, denominator } = coefficient.abs();
  const size = quotientOf(productOf([number(numerator), ...above]), productOf([number(denominator), ...below]));
  return coefficient.sign < 0 ? negate(size) : size;
}

/** Only a rational factor is multiplied into a sum. */
function summandsOf(term: Term): Summand[] {
  if (term.kind === "add") return term.args.flatMap(summandsOf);
  const whole = asSummand(term);
  const [only = ZERO, ...others] = whole.above;
  if (only.kind !== "add" || others.length + whole.below.length > 0) return [whole];
  return summandsOf(only).map((each) => ({ ...each, coefficient: each.coefficient.multiply(whole.coefficient) }));
}

function asSummand(term: Term): Summand {
  const coefficient = rationalValue(term);
  if (coefficient) return { coefficient, above: [], below: [] };
  if (term.kind === "negate") return times(asSummand(number(-1)), asSummand(term.args[0]));
  if (term.kind === "multiply") return term.args.map(asSummand).reduce(times);
  const bottom = term.kind === "divide" ? asSummand(term.args[1]) : undefined;
  if (term.kind !== "divide" || !bottom?.coefficient.sign)
    return { coefficient: Rational.ONE, above: [term], below: [] };
  return times(asSummand(term.args[0]), {
    coefficient: bottom.coefficient.invert(),
    above: bottom.below,
    below: bottom.above,
  });
}

const times = (a: Summand, b: Summand): Summand => ({
  coefficient: a.coefficient.multiply(b.coefficient),
  above: [...a.above, ...b.above],
  below: [...a.below, ...b.below],
});
