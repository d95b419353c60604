import { simplestNear } from "../../../engines/search/roots.js";
import { Evaluator, type Setting } from "../../../math/evaluate/evaluator.js";
import { unlessHalted } from "../../../math/halt.js";
import { imaginaryPart, type Real, realPart } from "../../../math/numbers/arithmetic.js";
import { Rational } from "../../../math/numbers/rational.js";
import { add, call, constant, multiply, number, ONE, PI, power, subtract } from "../../../math/syntax/build.js";
import type { Term } from "../../../math/syntax/tree.js";

const BITS = 192;
const MAX_SIZE_BITS = 40;
const MAX_RATIONAL_BITS = 2 ** 16;

/** The numbers whose rational multiples are looked for. */
const LANDMARKS: readonly Term[] = [
  ONE,
  ...[2, 3, 5, 6].map((n) => call("sqrt", number(n))),
  ...[1, 2, 3, 4, 6, 8].map((n) => power(PI, number(n))),
  call("sqrt", PI),
];

/** The simple multiple of a landmark that a number seems to be, if `knownBits` of it are right. It is only a guess. */
export function guessedForm(value: Real, knownBits: number, evaluator: Evaluator): Term | undefined {
  const { arithmetic } = evaluator;
  const range = arithmetic.interval(value);
  if (!range.isBounded || range.abs().high.magnitude > MAX_SIZE_BITS) return undefined;
  if (range.abs().high.magnitude < -knownBits) return number(0);
  for (const landmark of LANDMARKS) {
    const ratio = range.divide(arithmetic.interval(evaluator.real(landmark))).middle.toRational();
    const multiple = simplestNear(ratio, ratio.abs().divide(Rational.of(1n << BigInt(knownBits))));
    // Any number is near some fraction that has about as many bits as were matched.
    if (multiple.bits < knownBits / 3) return multiply([number(multiple), landmark]);
  }
  return undefined;
}

/** A special value, such as that of sin(pi/3) or atan(1): guessed from its digits, and confirmed by normal forms. */
export function recognised(term: Term, setting: Setting): Term | undefined {
  const evaluator = new Evaluator(setting, BITS);
  const value = unlessHalted(() => evaluator.value(term));
  if (!value) return undefined;
  if (value instanceof Rational) return value.bits <= MAX_RATIONAL_BITS ? number(value) : undefined;
  const [re, im] = [realPart(value), imaginaryPart(value)].map((part) =>
    part instanceof Rational ? number(part) : guessedForm(part, BITS / 2, evaluator),
  );
  const guess = re && im && (imaginaryPart(value) === Rational.ZERO ? re : add([re, multiply([im, constant("i")])]));
  return guess && unlessHalted(() => setting.simplify(subtract(term, guess)))?.isZero ? guess : undefined;
}
