import type { Setting } from "../../../math/evaluate/evaluator.js";
import { Rational } from "../../../math/numbers/rational.js";
import { add, call, divide, multiply, negate, number, power, subtract, TWO } from "../../../math/syntax/build.js";
import type { Term } from "../../../math/syntax/tree.js";
import { mentions } from "../../../math/syntax/walk.js";
import { differentiate } from "../../../math/transform/differentiate.js";
import { rationalValue } from "../../../math/transform/fold.js";
import { Collector, expanded } from "./collect.js";

/** The textbook antiderivative of c·sqrt(q) or c/sqrt(q) for a quadratic q. Euler's substitutions give a long one. */
export function arcIntegral(integrand: Term, name: string, setting: Setting): Term | undefined {
  const [only, another] = new Collector(setting, false).of(integrand);
  const [root, more] = only?.powers ?? [];
  if (!only || another || more || !root || root.symbol || !root.exponent.abs().equals(Rational.HALF)) return undefined;
  const slopeOf = (term: Term) => expanded(differentiate(term, name, setting.conventions, setting.tools.fuel), setting);
  const [q, slope] = [root.base, slopeOf(root.base)];
  const a = rationalValue(slopeOf(slope))?.multiply(Rational.HALF);
  if (!a?.sign) return undefined;
  const discriminant = expanded(subtract(power(slope, TWO), multiply([number(4), number(a), q])), setting);
  if (mentions(discriminant, name) || rationalValue(discriminant)?.isZero) return undefined;

  const [size, height] = [call("sqrt", number(a.abs())), call("sqrt", q)];
  const arc =
    a.sign < 0
      ? negate(call("asin", divide(slope, call("sqrt", discriminant))))
      : call("ln", add([divide(slope, multiply([TWO, size])), height]));
  const ofReciprocal = divide(arc, size);
  const area = subtract(multiply([TWO, slope, height]), multiply([discriminant, ofReciprocal]));
  const found = root.exponent.sign < 0 ? ofReciprocal : divide(area, multiply([number(8), number(a)]));
  return multiply([number(only.coefficient), found]);
}
