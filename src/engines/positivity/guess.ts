import { combine, type Monomial, Polynomial } from "../../math/algebra/polynomial.js";
import { unsupported } from "../../math/halt.js";
import { Rational } from "../../math/numbers/rational.js";
import type { Formula } from "../../math/positivity/problem.js";
import { addMultiple, fractionNear, type Samples } from "./samples.js";
import { formulaOf } from "./search.js";

const MAX_WEIGHTS = 40;
const MAX_SWEEPS = 12;

interface Task {
  /** The radical to be matched, and the power that frees it of roots. */
  readonly core: Monomial;
  readonly order: number;
  /** The guess is a quotient of sums of products of these, with this many factors above and below. */
  readonly generators: readonly Monomial[];
  readonly degrees: readonly [top: number, bottom: number];
  /** Whether equality holds at (1, …, 1), so that the guess must be exact there. */
  readonly isTight: boolean;
  /** At each sample, the terms for and against the inequality that have this radical, in units of its slack. */
  readonly gains: Float64Array;
  readonly losses: Float64Array;
}

/** A sum of monomials with whole weights, and its values at the samples. */
class Sum {
  readonly terms: { readonly monomial: Monomial; readonly values: Float64Array; weight: number }[];

  /** It starts as a power of the sum of the generators. */
  constructor(
    generators: readonly Monomial[],
    degree: number,
    private readonly samples: Samples,
  ) {
    const base = Polynomial.of(generators.map((monomial) => ({ monomial, coefficient: Rational.ONE })));
    const { terms } = base.power(degree, samples.fuel);
    if (terms.length === 0) throw unsupported("a guess has no variable to be made of");
    if (terms.length > MAX_WEIGHTS) throw unsupported("a guess has too many terms");
    this.terms = terms.map(({ monomial, coefficient }) => ({
      monomial,
      values: samples.ofMonomial(monomial),
      weight: coefficient.toNumber(),
    }));
  }

  get values(): Float64Array {
    const sum = new Float64Array(this.samples.points.length);
    for (const { values, weight } of this.terms) addMultiple(sum, values, weight);
    return sum;
  }

  get atOnes(): number {
    return this.terms.reduce((sum, { weight }) => sum + weight, 0);
  }

  get polynomial(): Polynomial {
    return Polynomial.of(this.terms.map(({ monomial, weight }) => ({ monomial, coefficient: Rational.of(weight) })));
  }
}

/** A rational function near a radical, fitted by hill climbing so that estimating one by the other loses little. */
export class Guess {
  readonly #top: Sum;
  readonly #bottom: Sum;
  readonly #wanted: Float64Array;
  readonly #atOnes: Rational;
  readonly #firstScale: Rational;

  constructor(
    private readonly task: Task,
    private readonly samples: Samples,
  ) {
    const { core, generators, degrees, isTight } = task;
    this.#wanted = samples.ofMonomial(core);
    const atOnes = fractionNear(this.#wanted[0] ?? 0, isTight ? 1e-12 : 0.003, 1000);
    if (!atOnes || !Number.isInteger(degrees[0])) throw unsupported("no rational function is close to the radical");
    this.#atOnes = atOnes;
    this.#top = new Sum(generators, degrees[0], samples);
    this.#bottom = new Sum(generators, degrees[1], samples);
    this.#firstScale = this.#exactAtOnes;
  }

  /** At each sample, the share of the slack that the estimate uses up. */
  get lost(): Float64Array {
    const { order, gains, losses } = this.task;
    const [top, bottom, scale] = [this.#top.values, this.#bottom.values, this.#scale.toNumber()];
    const excess = (ratio: number) => ((order === 2 ? ratio * ratio : ratio ** order) + order - 1) / (order * ratio);
    this.samples.fuel.spend((top.length * (10 + this.#top.terms.length + this.#bottom.terms.length)) / 600);
    for (let at = 0; at < top.length; at++) {
      const ratio = (scale * (top[at] ?? 0)) / ((bottom[at] ?? 0) * (this.#wanted[at] ?? 0));
      top[at] = (gains[at] ?? 0) * (1 - 1 / excess(ratio)) + (losses[at] ?? 0) * (excess(1 / ratio) - 1);
    }
    return top;
  }

  /** Changes one weight at a time, given what the other estimates lose. Weights double when nothing else helps. */
  improve(lostElsewhere: Float64Array): void {
    const terms = [...this.#top.terms, ...this.#bottom.terms];
    const badness = () => {
      if (this.#top.atOnes === 0 || this.#bottom.atOnes === 0) return Infinity;
      const { lost } = this;
      let sum = 0;
      for (let at = 0; at < lost.length; at++) {
        const share = (lost[at] ?? 0) + (lostElsewhere[at] ?? 0);
        sum += share * share * share || 0;
      }
      return sum;
    };
    let [least, refinements] = [badness(), 3];
    for (let sweep = 0; sweep < MAX_SWEEPS && least > 0.01; sweep++) {
      const before = least;
      for (const term of terms) {
        const { weight } = term;
        for (const other of new Set([weight + 1, Math.max(weight - 1, 0), 2 * weight, weight >> 1, 0])) {
          const kept = term.weight;
          term.weight = other;
          const tried = other === weight ? least : badness();
          if (tried < 0.999 * least) least = tried;
          else term.weight = kept;
        }
      }
      if (least < before) continue;
      if (refinements-- === 0) break;
      for (const term of terms) term.weight *= refinements === 1 ? 3 : 2;
    }
  }

  estimate(isGain: boolean): { ratio: Formula; degree: number } {
    const { atoms } = this.samples;
    const top = formulaOf(this.#top.polynomial.scale(this.#scale, combine([], this.task.core, -1)), atoms);
    const ratio: Formula = ["*", top, ["^", formulaOf(this.#bottom.polynomial, atoms), "-1"]];
    return { ratio: isGain ? ratio : ["^", ratio, "-1"], degree: this.task.order };
  }

  get #exactAtOnes(): Rational {
    return this.#atOnes.multiply(Rational.of(this.#bottom.atOnes, this.#top.atOnes));
  }

  get #scale(): Rational {
    return this.task.isTight ? this.#exactAtOnes : this.#firstScale;
  }
}
