import { imprecise } from "../halt.js";
import { Rational } from "../numbers/rational.js";
import { call, number, ONE, power, ZERO } from "../syntax/build.js";
import type { Term } from "../syntax/tree.js";
import type { Constants } from "./constants.js";
import { type Growth, Growths, STEADY } from "./growth.js";

export interface Summand {
  readonly coefficient: Term;
  readonly growth: Growth;
}

/** For all large x the function is defined, and is the sum of `terms`, largest first, plus O(error) if there is one. */
export interface Expansion {
  readonly terms: readonly Summand[];
  readonly error?: Growth | undefined;
}

const MAX_MULTIPLIED_POWER = 64n;

export const constantExpansion = (coefficient: Term): Expansion => ({ terms: [{ coefficient, growth: STEADY }] });

/** Arithmetic on expansions of at most `length` terms. It throws `imprecise` where more terms might help. */
export class Expansions {
  readonly growths: Growths;

  constructor(
    readonly constants: Constants,
    private readonly length: number,
  ) {
    this.growths = new Growths(constants);
  }

  add(...parts: Expansion[]): Expansion {
    return this.#collect(
      parts.flatMap(({ terms }) => terms),
      parts.map(({ error }) => error),
    );
  }

  multiply(a: Expansion, b: Expansion): Expansion {
    const times = (p?: Growth, q?: Growth) => p && q && this.growths.multiply(p, q);
    const products = a.terms.flatMap((p) =>
      b.terms.map((q) => ({
        coefficient: this.constants.multiply(p.coefficient, q.coefficient),
        growth: this.growths.multiply(p.growth, q.growth),
      })),
    );
    return this.#collect(products, [times(a.error, this.bound(b)), times(b.error, this.bound(a))]);
  }

  scale(u: Expansion, factor: Term): Expansion {
    return this.multiply(u, constantExpansion(factor));
  }

  /** A rate that the function does not exceed. Only the function 0 has none. */
  bound({ terms, error }: Expansion): Growth | undefined {
    return terms[0]?.growth ?? error;
  }

  /** The largest term, whose coefficient is certainly not 0, so that the function ends up with its sign. */
  leading({ terms }: Expansion): Summand & { sign: number } {
    const [first] = terms;
    const sign = first ? this.constants.sign(first.coefficient) : 0;
    if (!first || sign === 0) throw imprecise("every term of an expansion cancels");
    return { ...first, sign };
  }

  /** The function as a part that grows, a constant, and a part that tends to 0, unless the error hides the constant. */
  split({ terms, error }: Expansion): { large: Summand[]; constant: Term; small: Expansion } | undefined {
    if (error && this.growths.trend(error) >= 0) return undefined;
    const having = (trend: number) => terms.filter(({ growth }) => this.growths.trend(growth) === trend);
    return { large: having(1), constant: having(0)[0]?.coefficient ?? ZERO, small: { terms: having(-1), error } };
  }

  power(u: Expansion, exponent: Rational): Expansion {
    const { numerator } = exponent;
    if (exponent.isInteger && numerator > 0n && numerator <= MAX_MULTIPLIED_POWER) {
      if (numerator === 1n) return u;
      const half = this.power(u, Rational.of(numerator / 2n));
      const even = this.multiply(half, half);
      return numerator % 2n === 0n ? even : this.multiply(even, u);
    }
    const { coefficient, growth, rest } = this.#factored(u, !exponent.isInteger);
    if (exponent.isZero) return constantExpansion(ONE);
    const lead = {
      coefficient: this.constants.of(power(coefficient, number(exponent))),
      growth: this.growths.power(growth, exponent),
    };
    const binomial = this.powerSeries(rest, Rational.ONE, (k, last) =>
      last.multiply(exponent.subtract(Rational.of(k - 1))).divide(Rational.of(k)),
    );
    return this.multiply({ terms: [lead] }, binomial);
  }

  ln(u: Expansion): Expansion {
    const { coefficient, growth, rest } = this.#factored(u, true);
    const mercator = this.powerSeries(rest, Rational.ZERO, (k) => Rational.of(k % 2 === 1 ? 1 : -1, k));
    return this.add(
      { terms: this.growths.ln(growth) },
      constantExpansion(this.constants.of(call("ln", coefficient))),
      mercator,
    );
  }

  exp(u: Expansion): Expansion {
    const rateOf = (large: readonly Summand[]) =>
      large.reduce(
        (rate, { coefficient, growth }) => this.growths.multiply(rate, this.growths.exp(coefficient, growth)),
        STEADY,
      );
    const parts = this.split(u);
    if (!parts) {
      if (u.error && this.growths.trend(u.error) === 0) return { terms: [], error: rateOf(u.terms) };
      // An exponent that falls at all is eventually below half of its leading term.
      const { coefficient, growth, sign } = this.leading(u);
      if (sign > 0) throw imprecise("an exponent is not known well enough");
      return {
        terms: [],
        error: this.growths.exp(this.constants.multiply(number(Rational.HALF), coefficient), growth),
      };
    }
    const lead = { coefficient: this.constants.of(call("exp", parts.constant)), growth: rateOf(parts.large) };
    return this.multiply(
      { terms: [lead] },
      this.powerSeries(parts.small, Rational.ONE, (k, last) => last.divide(Rational.of(k))),
    );
  }

  /** A convergent power series, at a function that tends to 0. Each coefficient may draw on the last that is not 0. */
  powerSeries(small: Expansion, first: Rational, next: (k: number, last: Rational) => Rational): Expansion {
    let [sum, raised, last] = [
      constantExpansion(number(first)),
      constantExpansion(ONE),
      first.isZero ? Rational.ONE : first,
    ];
    const size = this.bound(small);
    for (let k = 1; size && k <= this.length; k++) {
      raised = this.multiply(raised, small);
      const coefficient = next(k, last);
      if (coefficient.isZero) continue;
      last = coefficient;
      sum = this.add(sum, this.scale(raised, number(coefficient)));
    }
    return this.add(sum, { terms: [], error: size && this.growths.power(size, Rational.of(this.length + 1)) });
  }

  /** The function as coefficient · growth · (1 + rest), where rest tends to 0. */
  #factored(u: Expansion, mustBePositive: boolean): Summand & { rest: Expansion } {
    const { coefficient, growth, sign } = this.leading(u);
    if (mustBePositive && sign < 0) throw imprecise("a root or a logarithm is taken of a negative number");
    const inverse = {
      coefficient: this.constants.invert(coefficient),
      growth: this.growths.power(growth, Rational.ONE.negate()),
    };
    return {
      coefficient,
      growth,
      rest: this.multiply({ terms: u.terms.slice(1), error: u.error }, { terms: [inverse] }),
    };
  }

  #collect(summands: readonly Summand[], errors: readonly (Growth | undefined)[]): Expansion {
    const { constants, growths } = this;
    constants.evaluator.setting.tools.fuel.spend(10 * summands.length);
    const [error] = errors.filter((each) => each !== undefined).sort((a, b) => growths.compare(b, a));
    const visible = summands.filter(({ growth }) => !error || growths.compare(growth, error) > 0);
    const merged: Summand[] = [];
    for (const summand of visible.sort((a, b) => growths.compare(b.growth, a.growth))) {
      const last = merged.at(-1);
      if (!last || growths.compare(last.growth, summand.growth) !== 0) merged.push(summand);
      else merged.splice(-1, 1, { ...last, coefficient: constants.add(last.coefficient, summand.coefficient) });
    }
    const terms = merged.filter(({ coefficient }) => !constants.isCertainlyZero(coefficient));
    return { terms: terms.slice(0, this.length), error: terms[this.length]?.growth ?? error };
  }
}
