import { unsupported } from "../halt.js";
import { Rational } from "../numbers/rational.js";
import { number, ONE } from "../syntax/build.js";
import type { Term } from "../syntax/tree.js";
import type { Constants } from "./constants.js";

/** x^a · (ln x)^b · (ln ln x)^c ⋯, as its exponents. */
type Powers = readonly Rational[];

/**
 * A rate of growth as x → ∞, held as its logarithm: a sum of multiples of `Powers` that tend to ∞, largest first.
 * So x² is 2·ln x, 2^x is ln(2)·x, and 1 is the empty sum. Any two rates are equal, or one swamps the other.
 */
export type Growth = readonly (readonly [powers: Powers, coefficient: Term])[];

export const STEADY: Growth = [];

const iteratedLog = (times: number): Powers => [...Array<Rational>(times).fill(Rational.ZERO), Rational.ONE];

/** x, ln x, ln ln x and so on. */
export const logOfX = (times: number): Growth => [[iteratedLog(times + 1), ONE]];

/** How many logarithms deep a rate goes. */
export const depthOf = (growth: Growth): number => Math.max(0, ...growth.map(([powers]) => powers.length));

function comparePowers(a: Powers, b: Powers): number {
  for (let at = 0; at < Math.max(a.length, b.length); at++) {
    const order = (a[at] ?? Rational.ZERO).compare(b[at] ?? Rational.ZERO);
    if (order !== 0) return order;
  }
  return 0;
}

export class Growths {
  constructor(private readonly constants: Constants) {}

  multiply(a: Growth, b: Growth): Growth {
    if (a.length === 0 || b.length === 0) return a.length === 0 ? b : a;
    const merged: [Powers, Term][] = [];
    for (const [powers, coefficient] of [...a, ...b].sort(([p], [q]) => comparePowers(q, p))) {
      const last = merged.at(-1);
      if (last && comparePowers(last[0], powers) === 0) last[1] = this.constants.add(last[1], coefficient);
      else merged.push([powers, coefficient]);
    }
    return merged.filter(([, coefficient]) => !this.constants.isCertainlyZero(coefficient));
  }

  power(growth: Growth, exponent: Rational): Growth {
    return growth.map(([powers, coefficient]) => [powers, this.constants.multiply(number(exponent), coefficient)]);
  }

  /** 1 if it tends to ∞, -1 if it tends to 0, and 0 if it is steady. */
  trend(growth: Growth): number {
    for (const [, coefficient] of growth)
      if (this.constants.sign(coefficient) !== 0) return this.constants.sign(coefficient);
    return 0;
  }

  compare(a: Growth, b: Growth): number {
    return this.trend(this.multiply(a, this.power(b, Rational.ONE.negate())));
  }

  /** e^(coefficient·growth), for a rate that tends to ∞. */
  exp(coefficient: Term, growth: Growth): Growth {
    const powers = this.asPowers(growth);
    if (!powers) throw unsupported("a function grows too fast for our own calculus");
    return [[powers, coefficient]];
  }

  /** The logarithm of a rate, as multiples of rates. */
  ln(growth: Growth): { coefficient: Term; growth: Growth }[] {
    return growth.map(([powers, coefficient]) => ({
      coefficient,
      growth: powers.flatMap((exponent, at) =>
        exponent.isZero ? [] : [[iteratedLog(at + 1), number(exponent)] as const],
      ),
    }));
  }

  asPowers(growth: Growth): Powers | undefined {
    const exponents = Array<Rational>(Math.max(0, depthOf(growth) - 1)).fill(Rational.ZERO);
    for (const [powers, coefficient] of growth) {
      const times = powers.findIndex((exponent) => !exponent.isZero);
      if (times < 1 || comparePowers(powers, iteratedLog(times)) !== 0 || coefficient.kind !== "number")
        return undefined;
      exponents[times - 1] = coefficient.value;
    }
    return exponents;
  }
}
