import type { Fuel } from "../fuel.js";
import { unsupported } from "../halt.js";
import { risingProduct } from "../numbers/integer.js";
import { Rational } from "../numbers/rational.js";
import { call, negate, number, PI, variable } from "../syntax/build.js";
import { infiniteSign } from "../syntax/infinity.js";
import type { Term, TermOf } from "../syntax/tree.js";
import { replace } from "../syntax/walk.js";
import { productOf, rationalValue, sumOf } from "../transform/fold.js";

/** amplitude · cos(frequency·x + quarters·π/2) / x^decay. */
interface Wave {
  readonly amplitude: Rational;
  readonly frequency: Rational;
  readonly quarters: number;
  readonly decay: number;
}

const MAX_POWER = 40;
const STILL: Wave = { amplitude: Rational.ONE, frequency: Rational.ZERO, quarters: 0, decay: 0 };

const cosineOfQuarters = (quarters: number) => Rational.of([1, 0, -1, 0][((quarters % 4) + 4) % 4] ?? 0);
const sum = (values: readonly Rational[]) => values.reduce((a, b) => a.add(b), Rational.ZERO);

/** Integrals like that of sin(x)/x, from 0 or -∞ to ∞: sines and cosines at rational frequencies, over powers of x. */
export function dirichletIntegral({ body, variable: name, args: [from, to] }: TermOf<"integral">, fuel: Fuel): Term {
  const isWholeLine = infiniteSign(from) < 0;
  if (infiniteSign(to) <= 0 || !(isWholeLine || rationalValue(from)?.isZero))
    throw unsupported("the range is not a half-line");
  const sides = isWholeLine ? [body, replace(body, name, negate(variable(name)))] : [body];
  return sumOf(sides.map((side) => overHalfLine(wavesOf(side, name, fuel))));
}

/**
 * Whether the integral of waves over powers converges as x → ∞ (Dirichlet's test). Waves of different frequencies
 * cannot cancel, so one that fails is enough.
 */
export const wavesConverge = (integrand: Term, name: string, fuel: Fuel): boolean =>
  wavesOf(integrand, name, fuel).every(diesAway);

const diesAway = ({ frequency, decay }: Wave) => decay >= (frequency.isZero ? 2 : 1);

/**
 * The finite part of ∫ e^(iωx)/x^m is (iω)^(m−1)/(m − 1)! · (H(m − 1) − γ − ln ω + iπ/2). Where the poles at 0 cancel,
 * so does γ, and the finite parts add up to the integral.
 */
function overHalfLine(waves: readonly Wave[]): Term {
  if (!waves.every(diesAway)) throw unsupported("the integral diverges at ∞");
  const laurent = ({ amplitude, frequency, quarters, decay }: Wave, pole: number, turn = 0) => {
    const k = BigInt(decay - pole);
    if (k < 0n) return Rational.ZERO;
    const size = amplitude.multiply(frequency.power(k)).divide(Rational.of(risingProduct(1n, k)));
    return size.multiply(cosineOfQuarters(quarters + decay - pole + turn));
  };
  const deepest = waves.reduce((most, { decay }) => Math.max(most, decay), 0);
  for (let pole = 1; pole <= deepest; pole++) {
    if (!sum(waves.map((wave) => laurent(wave, pole))).isZero) throw unsupported("the integral diverges at 0");
  }
  const moving = waves.filter(({ frequency }) => !frequency.isZero);
  const harmonic = (n: number) => sum(Array.from({ length: n }, (_, at) => Rational.of(1, at + 1)));
  const logarithms = moving.filter((wave) => !laurent(wave, 1).isZero);
  return sumOf([
    number(sum(moving.map((wave) => laurent(wave, 1).multiply(harmonic(wave.decay - 1))))),
    productOf([number(sum(moving.map((wave) => laurent(wave, 1, 1))).multiply(Rational.HALF)), PI]),
    ...logarithms.map((wave) => productOf([number(laurent(wave, 1).negate()), call("ln", number(wave.frequency))])),
  ]);
}

function wavesOf(integrand: Term, name: string, fuel: Fuel): Wave[] {
  const times = (left: readonly Wave[], right: readonly Wave[]): Wave[] => {
    fuel.spend(40 * left.length * right.length);
    const beat = (a: Wave, b: Wave, sign: number): Wave => ({
      amplitude: a.amplitude.multiply(b.amplitude).multiply(Rational.HALF),
      frequency: a.frequency.add(b.frequency.multiply(Rational.of(sign))),
      quarters: a.quarters + sign * b.quarters,
      decay: a.decay + b.decay,
    });
    return collected(left.flatMap((a) => right.flatMap((b) => [beat(a, b, 1), beat(a, b, -1)])));
  };
  const monomial = (term: Term): Wave => {
    const [only, more] = of(term);
    if (!only?.frequency.isZero || more) throw unsupported("the integrand is not made of waves over powers");
    return only;
  };
  const reciprocal = ({ amplitude, decay }: Wave): Wave[] => [
    { ...STILL, amplitude: amplitude.invert(), decay: -decay },
  ];

  const of = (term: Term): Wave[] => {
    const amplitude = rationalValue(term);
    if (amplitude) return collected([{ ...STILL, amplitude }]);
    if (term.kind === "variable" && term.name === name) return [{ ...STILL, decay: -1 }];
    if (term.kind === "negate") return times(of(number(-1)), of(term.args[0]));
    if (term.kind === "add") return collected(term.args.flatMap(of));
    if (term.kind === "multiply") return term.args.map(of).reduce(times);
    if (term.kind === "divide") return times(of(term.args[0]), reciprocal(monomial(term.args[1])));
    const exponent = term.kind === "power" ? rationalValue(term.args[1]) : undefined;
    if (term.kind === "power" && exponent?.isInteger && exponent.sign !== 0 && exponent.abs().toNumber() <= MAX_POWER) {
      const base = exponent.sign > 0 ? of(term.args[0]) : reciprocal(monomial(term.args[0]));
      return Array<Wave[]>(exponent.abs().toNumber()).fill(base).reduce(times);
    }
    const phase =
      term.kind === "call" && (term.name === "sin" || term.name === "cos") && term.args[0] && monomial(term.args[0]);
    if (!phase || phase.decay !== -1) throw unsupported("the integrand is not made of waves over powers");
    return collected([{ ...STILL, frequency: phase.amplitude, quarters: term.name === "sin" ? -1 : 0 }]);
  };
  return of(integrand);
}

/** Each wave once, with a frequency that is not negative, 0 or 1 quarters, and an amplitude other than 0. */
function collected(waves: readonly Wave[]): Wave[] {
  const found = new Map<string, Wave>();
  for (const wave of waves) {
    const turned = wave.frequency.sign < 0 ? -wave.quarters : wave.quarters;
    const [frequency, quarters] = [wave.frequency.abs(), Math.abs(turned % 2)];
    if (frequency.isZero && quarters === 1) continue;
    const key = `${frequency} ${quarters} ${wave.decay}`;
    const amplitude = wave.amplitude
      .multiply(cosineOfQuarters(turned - quarters))
      .add(found.get(key)?.amplitude ?? Rational.ZERO);
    found.set(key, { amplitude, frequency, quarters, decay: wave.decay });
  }
  return [...found.values()].filter(({ amplitude }) => !amplitude.isZero);
}
