import { tidied } from "../../math/calculus/tidy.js";
import type { Setting } from "../../math/evaluate/evaluator.js";
import { Rational } from "../../math/numbers/rational.js";
import { toText } from "../../math/print/text.js";
import { add, call, divide, multiply, negate, number, subtract, variable, ZERO } from "../../math/syntax/build.js";
import type { Term } from "../../math/syntax/tree.js";
import { shapeOf } from "../../math/syntax/walk.js";
import { isNumber, powerOf, productOf, scaled, sumOf } from "../../math/transform/fold.js";
import type { Factor } from "./products.js";
import { slopeOf } from "./slopes.js";

/** cos·cos(angle) + sin·sin(angle). */
interface Wave {
  readonly angle: Term;
  readonly cos: Rational;
  readonly sin: Rational;
}

const MAX_POWER = 24n;

const isShorter = (a: Term, b: Term) => toText(a).length < toText(b).length;

/** An antiderivative of a product of whole powers of x, exponentials, sines and cosines, all of linear arguments. */
export function waveIntegral(factors: readonly Factor[], name: string, setting: Setting): Term | undefined {
  let [degree, growth] = [0, ZERO];
  let waves: Wave[] = [{ angle: ZERO, cos: Rational.ONE, sin: Rational.ZERO }];
  for (const { base, exponent } of factors) {
    const times = exponent.isInteger && exponent.numerator <= MAX_POWER ? Number(exponent.numerator) : 0;
    const [argument = ZERO] = base.kind === "call" ? base.args : [];
    if (base.kind === "variable" && times > 0) degree = times;
    else if (base.kind !== "call" || !slopeOf(argument, name, setting)) return undefined;
    else if (base.name === "exp") growth = sumOf([growth, productOf([number(exponent), argument])]);
    else if (times <= 0 || (base.name !== "sin" && base.name !== "cos")) return undefined;
    else for (let count = 0; count < times; count++) waves = modulated(waves, base.name, argument, setting);
  }
  return sumOf(waves.map((wave) => integrated(wave, degree, growth, name, setting)));
}

/** The waves times a sine or cosine, by the product-to-sum formulas. */
function modulated(waves: readonly Wave[], kind: "sin" | "cos", by: Term, setting: Setting): Wave[] {
  const found = new Map<string, Wave>();
  for (const wave of waves) {
    for (const sign of [1, -1]) {
      const sum = tidied(add([wave.angle, multiply([number(sign), by])]), setting);
      // An angle and its negative are the same wave, and the shorter spelling is the one without the minus sign.
      const mirrored = tidied(negate(sum), setting);
      const turn = isShorter(mirrored, sum) ? -1 : 1;
      const angle = turn < 0 ? mirrored : sum;
      const half = kind === "cos" ? Rational.HALF : Rational.of(sign, 2);
      const [cos, sin] = kind === "cos" ? [wave.cos, wave.sin] : [wave.sin.negate(), wave.cos];
      const earlier = found.get(shapeOf(angle));
      found.set(shapeOf(angle), {
        angle,
        cos: cos.multiply(half).add(earlier?.cos ?? Rational.ZERO),
        sin: sin
          .multiply(half)
          .multiply(Rational.of(turn))
          .add(earlier?.sin ?? Rational.ZERO),
      });
    }
  }
  return [...found.values()];
}

/** x^degree · e^growth · wave, by parts until the power of x is gone. */
function integrated(wave: Wave, degree: number, growth: Term, name: string, setting: Setting): Term {
  const [a = ZERO, b = ZERO] = [growth, wave.angle].map((term) => slopeOf(term, name, setting));
  const termOf = (cos: Term, sin: Term, times: number) => {
    const swing = isNumber(wave.angle, 0)
      ? cos
      : sumOf([scaled(call("cos", wave.angle), cos), scaled(call("sin", wave.angle), sin)]);
    const envelope = isNumber(growth, 0) ? [] : [call("exp", growth)];
    return scaled(productOf([powerOf(variable(name), number(times)), ...envelope]), swing);
  };
  let [cos, sin] = [number(wave.cos), number(wave.sin)];
  if (isNumber(a, 0) && isNumber(b, 0)) return divide(termOf(cos, sin, degree + 1), number(degree + 1));

  const size = add([multiply([a, a]), multiply([b, b])]);
  const parts: Term[] = [];
  for (let times = degree; times >= 0; times--) {
    const factor = number(times === degree ? 1 : -(times + 1));
    const share = (top: Term) => tidied(divide(multiply([factor, top]), size), setting);
    [cos, sin] = [
      share(subtract(multiply([a, cos]), multiply([b, sin]))),
      share(add([multiply([b, cos]), multiply([a, sin])])),
    ];
    parts.push(termOf(cos, sin, times));
  }
  return sumOf(parts);
}
