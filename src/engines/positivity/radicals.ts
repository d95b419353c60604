import { combine, type Monomial, Polynomial } from "../../math/algebra/polynomial.js";
import { gcd } from "../../math/numbers/integer.js";
import { type Atoms, UNIT } from "../../math/positivity/atoms.js";
import { partsOf, radicalOf, type Step } from "../../math/positivity/steps.js";
import type { Samples } from "./samples.js";

const MAX_RADICALS_TO_RAISE = 4;

/** The parts of a polynomial that share their radicals, with their places in `partsOf`. */
export interface Radical {
  readonly monomial: Monomial;
  readonly parts: { readonly index: number; readonly part: Polynomial }[];
}

export function radicalsIn(polynomial: Polynomial, atoms: Atoms): Radical[] {
  const found = new Map<string, Radical>();
  for (const [index, part] of partsOf(polynomial, atoms).entries()) {
    const monomial = part.terms[0] ? radicalOf(part.terms[0], atoms) : [];
    const radical = found.get(monomial.join()) ?? { monomial, parts: [] };
    radical.parts.push({ index, part });
    found.set(monomial.join(), radical);
  }
  return [...found.values()];
}

export const sumOf = (radicals: readonly Radical[]): Polynomial =>
  Polynomial.of(radicals.flatMap(({ parts }) => parts.flatMap(({ part }) => part.terms)));

/** The least power of a radical that is none. */
export const orderOf = (radical: Monomial): number => UNIT / Number(radical.map(BigInt).reduce(gcd, BigInt(UNIT)));

/** Whether clearing a denominator such as 1 + √x would bring out radicals that are now hidden. */
export function hasRadicalDenominator({ terms }: Polynomial, atoms: Atoms): boolean {
  const divisors = new Set(
    terms.flatMap(({ monomial }) =>
      monomial.flatMap((units, index) => (units < 0 && units % UNIT === 0 ? [index] : [])),
    ),
  );
  return [...divisors].some((index) => {
    const atom = atoms.at(index);
    return typeof atom !== "string" && atom.terms.some((term) => radicalOf(term, atoms).length > 0);
  });
}

/** Ways to divide the terms between two sides whose powers have fewer radicals and seem to be in the same order. */
export function* raisingsOf(target: Polynomial, samples: Samples): Generator<Step> {
  const radicals = radicalsIn(target, samples.atoms);
  const [first] = radicals;
  if (!first || radicals.length > MAX_RADICALS_TO_RAISE) return;
  const degree = orderOf(radicals.flatMap(({ monomial }) => combine(monomial, first.monomial, -1)));
  if (degree > 2 && radicals.length > 2) return;
  for (let choice = 1; choice < 2 ** radicals.length - 1; choice++) {
    const chosen = radicals.filter((_, at) => choice & (1 << at));
    if (radicals.length === 4 && chosen.length !== 2) continue;
    const larger = sumOf(chosen);
    // An even power also needs A ≥ -B.
    const mirrored = larger.add(larger).subtract(target);
    if (!samples.seemsNonnegative(larger) || (degree % 2 === 0 && !samples.seemsNonnegative(mirrored))) continue;
    yield { rule: "raise", parts: chosen.flatMap(({ parts }) => parts.map(({ index }) => index)), degree };
  }
}
