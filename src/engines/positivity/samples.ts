import type { Monomial, Polynomial } from "../../math/algebra/polynomial.js";
import type { Fuel } from "../../math/fuel.js";
import { Rational } from "../../math/numbers/rational.js";
import { type Atoms, UNIT } from "../../math/positivity/atoms.js";

/** Floating point steers the search and proves nothing. Points are given by the logarithms of their coordinates. */
export type Point = ReadonlyMap<string, number>;

/** The rounding error of a sum, as a share of its terms' total size. */
export const NOISE = 1e-12;
const SAMPLES = 400;
const SPREADS = [0.03, 0.2, 0.6, 1.5, 4];

/** The point of all ones first, and then points around it and around the corners, where equality tends to hold. */
export function samplePoints(names: readonly string[]): Point[] {
  let state = 1;
  const uniform = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  return Array.from({ length: SAMPLES }, (_, at) => {
    const spread = at === 0 ? 0 : (SPREADS[at % SPREADS.length] ?? 1);
    const chanceOfTiny = at % 2 === 1 ? 0.4 : 0;
    const coordinate = () => spread * (2 * uniform() - 1) - (uniform() < chanceOfTiny ? 2 + 8 * uniform() : 0);
    return new Map(names.map((name) => [name, coordinate()]));
  });
}

/** Values at some points, in their order. */
export class Samples {
  readonly #logs = new Map<number, Float64Array>();

  constructor(
    readonly points: readonly Point[],
    readonly atoms: Atoms,
    readonly fuel: Fuel,
  ) {}

  ofMonomial(monomial: Monomial): Float64Array {
    this.fuel.spend(1 + this.points.length / 30);
    const values = new Float64Array(this.points.length);
    for (const [index, units] of monomial.entries())
      if (units !== 0) addMultiple(values, this.#logsOf(index), units / UNIT);
    for (let at = 0; at < values.length; at++) values[at] = Math.exp(values[at] ?? 0);
    return values;
  }

  of({ terms }: Polynomial): { values: Float64Array; sizes: Float64Array } {
    const [values, sizes] = [new Float64Array(this.points.length), new Float64Array(this.points.length)];
    for (const { monomial, coefficient } of terms) {
      const [powers, factor] = [this.ofMonomial(monomial), coefficient.toNumber()];
      addMultiple(values, powers, factor);
      addMultiple(sizes, powers, Math.abs(factor));
    }
    return { values, sizes };
  }

  /** Each value as a share of the size of its terms, from -1 to 1. */
  marginsOf(polynomial: Polynomial): Float64Array {
    const { values, sizes } = this.of(polynomial);
    return values.map((value, at) => value / (sizes[at] || 1));
  }

  seemsNonnegative(polynomial: Polynomial): boolean {
    return !this.marginsOf(polynomial).some((margin) => margin < -NOISE);
  }

  #logsOf(index: number): Float64Array {
    const atom = this.atoms.at(index);
    const logs =
      this.#logs.get(index) ??
      (typeof atom === "string"
        ? Float64Array.from(this.points, (point) => point.get(atom) ?? 0)
        : this.of(atom).values.map(Math.log));
    this.#logs.set(index, logs);
    return logs;
  }
}

export function addMultiple(sum: Float64Array, values: Float64Array, factor: number): void {
  for (let at = 0; at < sum.length; at++) sum[at] = (sum[at] ?? 0) + factor * (values[at] ?? 0);
}

/** The simplest positive fraction within this relative error, if its denominator is small. */
export function fractionNear(value: number, error: number, maxDenominator: number): Rational | undefined {
  for (let denominator = 1; denominator <= maxDenominator && value < 1e9; denominator++) {
    const numerator = Math.round(value * denominator);
    if (numerator > 0 && Math.abs(numerator / denominator - value) <= error * value)
      return Rational.of(numerator, denominator);
  }
  return undefined;
}
