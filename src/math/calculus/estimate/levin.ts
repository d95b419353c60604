import type { Arithmetic, Scalar } from "../../numbers/arithmetic.js";
import { Rational } from "../../numbers/rational.js";
import { binomials } from "../special-values.js";

/**
 * Two estimates of the sum of a series from its first terms, by Levin's u-transform. The transform also gives values
 * to series that diverge, so the caller must have other grounds to believe that this one converges.
 */
export function acceleratedSums(terms: readonly Scalar[], arithmetic: Arithmetic): Scalar[] {
  const partials: Scalar[] = [];
  for (const term of terms) partials.push(arithmetic.add(partials.at(-1) ?? Rational.ZERO, term));
  // Early terms are often irregular, or 0.
  const start = Math.floor(terms.length / 6);
  return [terms.length - 3, terms.length].map((end) => {
    const order = end - start - 1;
    let [top, bottom]: [Scalar, Scalar] = [Rational.ZERO, Rational.ZERO];
    for (const [j, binomial] of binomials(order).entries()) {
      const n = start + j;
      const factor = Rational.of((j % 2 === 0 ? binomial : -binomial) * BigInt(n + 1) ** BigInt(order - 2));
      const weight = arithmetic.divide(arithmetic.interval(factor), nonzero(terms[n] ?? Rational.ZERO, arithmetic));
      top = arithmetic.add(top, arithmetic.multiply(weight, partials[n] ?? Rational.ZERO));
      bottom = arithmetic.add(bottom, weight);
    }
    return arithmetic.divide(top, nonzero(bottom, arithmetic));
  });
}

/** An exact zero becomes an enclosure, by which division halts as imprecise. */
const nonzero = (value: Scalar, arithmetic: Arithmetic): Scalar =>
  value instanceof Rational ? arithmetic.interval(value) : value;
