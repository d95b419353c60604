import { atRisingPrecision } from "../evaluate/precision.js";
import { realPart } from "../numbers/arithmetic.js";
import { Rational } from "../numbers/rational.js";
import { add, call, divide, multiply, negate, number, ONE, PI, power, subtract, TWO, ZERO } from "../syntax/build.js";
import type { Term, TermOf } from "../syntax/tree.js";
import { freeVariables } from "../syntax/walk.js";
import { hasBranches } from "../transform/conditions.js";
import { definitionOf, exponentialFormOf } from "../transform/definitions.js";
import { constantOf, type Fraction, whole } from "./fractions.js";
import type { NormalForm } from "./normal-form.js";
import { convertAbs, convertLogarithm, convertRoot } from "./powers.js";

const MINUS_HALF = Rational.HALF.negate();
const MAX_WRITTEN_FACTORS = 64n;
/** Closed angles are looked for among the multiples of π over this. */
const ANGLE_DIVISIONS = 2520 * 4;

export function convertCall(term: TermOf<"call">, form: NormalForm): Fraction {
  const { fractions, exponentials, atoms } = form;
  const { name, args } = term;
  const [x = ZERO, second = ONE] = args;
  const turned = (fraction: Fraction, factor: Rational) => fractions.multiply(whole(atoms.i.scale(factor)), fraction);
  switch (name) {
    case "sqrt":
      return convertRoot(x, TWO, form);
    case "root":
      return convertRoot(x, second, form);
    case "exp":
      return exponentials.exp(form.convert(x));
    case "ln":
      return convertLogarithm(x, form);
    case "abs":
      return convertAbs(x, form);
    case "sin":
    case "cos": {
      const forward = exponentials.exp(turned(form.convert(x), Rational.ONE));
      const backward = exponentials.exp(turned(form.convert(x), Rational.ONE.negate()));
      if (name === "cos") return fractions.scale(fractions.add(forward, backward), Rational.HALF);
      return turned(fractions.subtract(forward, backward), MINUS_HALF);
    }
    case "conj":
      return fractions.conjugate(form.convert(x));
    case "re":
      return form.convert(divide(add([x, call("conj", x)]), TWO));
    case "im":
      return turned(form.convert(subtract(x, call("conj", x))), MINUS_HALF);
    case "min":
    case "max": {
      const spread = (a: Term, b: Term) => multiply([number(name === "max" ? 1 : -1), call("abs", subtract(a, b))]);
      return form.convert(args.reduce((a, b) => divide(add([a, b, spread(a, b)]), TWO)));
    }
    case "acos":
      return form.convert(subtract(divide(PI, TWO), call("asin", x)));
    case "asin":
    case "atan":
    case "arg":
      return convertAngle(name, x, form);
    case "gamma":
      return form.evaluated(term) ?? convertFactorial(subtract(x, ONE), form);
    case "factorial":
      return form.evaluated(term) ?? convertFactorial(x, form);
    default: {
      const mayLeaveRealDomain = hasBranches(term) && !form.isOverReals && freeVariables(term).size > 0;
      const known =
        definitionOf(term) ??
        (mayLeaveRealDomain ? undefined : exponentialFormOf(term)) ??
        fallingFactorial(term, form);
      if (known) return form.convert(known);
      return form.evaluated(term) ?? form.opaque(name, args, { term });
    }
  }
}

function convertAngle(name: "asin" | "atan" | "arg", x: Term, form: NormalForm): Fraction {
  const value = form.convert(x);
  const term = call(name, x);
  const isOdd = name !== "arg";
  if (isOdd && !form.isOverReals && !form.fractions.asReal(value)) return form.opaque(name, [x], { term });
  if (isOdd && value.top.isZero) return value;
  if (isOdd && value.top.content.sign < 0)
    return form.fractions.scale(convertAngle(name, negate(x), form), Rational.ONE.negate());

  const square = power(x, TWO);
  const [run, rise, length] = {
    asin: [call("sqrt", subtract(ONE, square)), x, ONE],
    atan: [ONE, x, call("sqrt", add([ONE, square]))],
    arg: [call("re", x), call("im", x), call("abs", x)],
  }[name] as [Term, Term, Term];
  const circle = { cos: divide(run, length), sin: divide(rise, length) };
  const turns = freeVariables(x).size === 0 ? fractionOfPi(term, circle, form) : undefined;
  return turns
    ? whole(form.atoms.pi.scale(turns))
    : form.opaque(name, [x], { kind: "angle", term, isReal: true, circle });
}

/** Two angles that are close, with the same cosine and sine, are equal. */
function fractionOfPi(angle: Term, circle: { cos: Term; sin: Term }, form: NormalForm): Rational | undefined {
  const measured = realPart(atRisingPrecision(form.setting, (evaluator) => evaluator.value(divide(angle, PI))));
  const ends = measured instanceof Rational ? [measured] : [measured.low, measured.high];
  const counts = ends.map((end) => end.toNumber() * ANGLE_DIVISIONS);
  const nearest = Math.round(counts[0] ?? 0);
  if (!counts.every((count) => Math.abs(count - nearest) < 1e-6)) return undefined;
  const turns = Rational.of(nearest, ANGLE_DIVISIONS);
  const agrees = (name: "cos" | "sin") =>
    form.isZero(form.convert(subtract(call(name, multiply([number(turns), PI])), circle[name])));
  return agrees("cos") && agrees("sin") ? turns : undefined;
}

/** Factorials whose arguments differ by integers are written with the least of them, which the claim has defined. */
function convertFactorial(x: Term, form: NormalForm): Fraction {
  const { fractions } = form;
  const { top, bottom } = fractions.cancel(form.convert(x));
  const fixed = bottom.size === 0 ? top.terms.find(({ monomial }) => monomial.length === 0)?.coefficient : undefined;
  const offset = fixed?.floor() ?? 0n;
  const stem = fractions.subtract({ top, bottom }, constantOf(Rational.of(offset)));
  const below = (count: bigint) => subtract(x, number(count));
  const unopened = (count: bigint) =>
    form.opaque("factorial", [below(count)], { term: call("factorial", below(count)) });
  if (bottom.size > 0) return unopened(0n);

  const isHalf = stem.top.value?.equals(Rational.HALF) === true;
  const least = form.factorialOffsets.get(stem.top.key) ?? offset;
  form.factorialOffsets.set(stem.top.key, least < offset ? least : offset);
  const count = offset - (isHalf ? -1n : least);
  if (count < 0n || count > MAX_WRITTEN_FACTORS) return unopened(0n);
  const factors = Array.from({ length: Number(count) }, (_, at) => form.convert(below(BigInt(at))));
  return fractions.multiply(isHalf ? form.convert(call("sqrt", PI)) : unopened(count), ...factors);
}

/** A binomial coefficient with a fixed lower index is a polynomial. */
function fallingFactorial(
  { name, args: [top = ZERO, lower = ZERO] }: TermOf<"call">,
  form: NormalForm,
): Term | undefined {
  const k = name === "binomial" ? form.fractions.valueOf(form.convert(lower)) : undefined;
  if (!k?.isInteger || k.sign < 0 || k.numerator > MAX_WRITTEN_FACTORS) return undefined;
  return multiply(
    Array.from({ length: Number(k.numerator) }, (_, at) => divide(subtract(top, number(at)), number(at + 1))),
  );
}
