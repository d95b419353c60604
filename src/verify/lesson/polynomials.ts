import { gcd, lcm } from "../../math/numbers/integer.js";
import { Rational } from "../../math/numbers/rational.js";
import { add, divide, multiply, negate, number, power, variable } from "../../math/syntax/build.js";
import type { Term } from "../../math/syntax/tree.js";
import { rationalValue } from "../../math/transform/fold.js";

/** Polynomials as they stand in a student's working: a list of terms, in the order written, perhaps not yet collected. */

const MOST_TERMS = 64;
const HIGHEST_POWER = 12;

export interface Monomial {
  readonly coefficient: Rational;
  /** In order, each as often as its power. */
  readonly letters: readonly string[];
}

export const times = (a: Monomial, b: Monomial): Monomial => ({
  coefficient: a.coefficient.multiply(b.coefficient),
  letters: [...a.letters, ...b.letters].sort(),
});

const constantTerm = (coefficient: Rational): Monomial => ({ coefficient, letters: [] });

function product(factors: readonly (readonly Monomial[] | undefined)[]): Monomial[] | undefined {
  let result = [constantTerm(Rational.ONE)];
  for (const factor of factors) {
    if (!factor || result.length * factor.length > MOST_TERMS) return undefined;
    result = collected(result).flatMap((a) => factor.map((b) => times(a, b)));
  }
  return result.some(({ letters }) => letters.length > HIGHEST_POWER) ? undefined : result;
}

/** Nothing if the term is no polynomial, or too large a one to work by hand. */
export function monomialsOf(term: Term): Monomial[] | undefined {
  const value = rationalValue(term);
  if (value) return [constantTerm(value)];
  switch (term.kind) {
    case "variable":
      return [{ coefficient: Rational.ONE, letters: [term.name] }];
    case "negate":
      return product([monomialsOf(term.args[0]), [constantTerm(Rational.of(-1))]]);
    case "add": {
      const parts = term.args.map(monomialsOf);
      return parts.includes(undefined) ? undefined : parts.flatMap((part) => part ?? []);
    }
    case "multiply":
      return product(term.args.map(monomialsOf));
    case "divide": {
      const bottom = rationalValue(term.args[1]);
      return bottom?.sign ? product([monomialsOf(term.args[0]), [constantTerm(bottom.invert())]]) : undefined;
    }
    case "power": {
      const count = rationalValue(term.args[1]);
      if (!count?.isInteger || count.sign <= 0 || count.numerator > HIGHEST_POWER) return undefined;
      return product(new Array(Number(count.numerator)).fill(monomialsOf(term.args[0])));
    }
    default:
      return undefined;
  }
}

/** Like terms added up, highest degree first. */
export function collected(monomials: readonly Monomial[]): Monomial[] {
  const found = new Map<string, Monomial>();
  for (const { coefficient, letters } of monomials) {
    const key = letters.join();
    found.set(key, { letters, coefficient: coefficient.add(found.get(key)?.coefficient ?? Rational.ZERO) });
  }
  return [...found]
    .sort(([a, first], [b, second]) => second.letters.length - first.letters.length || (a < b ? -1 : 1))
    .flatMap(([, monomial]) => (monomial.coefficient.isZero ? [] : [monomial]));
}

export function termOf({ coefficient, letters }: Monomial): Term {
  if (letters.length === 0) return number(coefficient);
  const powers = [...new Set(letters)].map((name) => {
    const count = letters.filter((letter) => letter === name).length;
    return count === 1 ? variable(name) : power(variable(name), number(count));
  });
  const { numerator, denominator } = coefficient.abs();
  const top = multiply(numerator === 1n ? powers : [number(numerator), ...powers]);
  const size = denominator === 1n ? top : divide(top, number(denominator));
  return coefficient.sign < 0 ? negate(size) : size;
}

export const sumOfMonomials = (monomials: readonly Monomial[]): Term => add(monomials.map(termOf));

/** The coefficients of a polynomial in one letter, highest power first. */
export function coefficientsOf(term: Term, name: string): Rational[] | undefined {
  const monomials = monomialsOf(term);
  if (!monomials || monomials.some(({ letters }) => letters.some((letter) => letter !== name))) return undefined;
  const terms = collected(monomials);
  const degree = terms[0]?.letters.length ?? 0;
  return Array.from(
    { length: degree + 1 },
    (_, at) => terms.find(({ letters }) => letters.length === degree - at)?.coefficient ?? Rational.ZERO,
  );
}

export function polynomial(coefficients: readonly (Rational | number)[], name: string): Term {
  const monomials = coefficients.map((each, at) => ({
    coefficient: each instanceof Rational ? each : Rational.of(each),
    letters: new Array<string>(coefficients.length - 1 - at).fill(name),
  }));
  return sumOfMonomials(collected(monomials));
}

/** The greatest factor of every term, with the sign of the first, and what is left of each term without it. */
export function withoutCommonFactor(monomials: readonly Monomial[]): { common: Monomial; rest: Monomial[] } {
  const top = monomials.reduce((most, { coefficient }) => gcd(most, coefficient.numerator), 0n) || 1n;
  const bottom = monomials.reduce((least, { coefficient }) => lcm(least, coefficient.denominator), 1n);
  const size = Rational.of(monomials[0]?.coefficient.sign === -1 ? -top : top, bottom);
  const letters: string[] = [];
  let rest = monomials.map((each) => ({ ...each, coefficient: each.coefficient.divide(size) }));
  for (const letter of monomials[0]?.letters ?? []) {
    if (!rest.every((each) => each.letters.includes(letter))) continue;
    letters.push(letter);
    rest = rest.map((each) => ({ ...each, letters: each.letters.toSpliced(each.letters.indexOf(letter), 1) }));
  }
  return { common: { coefficient: size, letters }, rest };
}
