import type { Fuel } from "../fuel.js";
import { unsupported } from "../halt.js";
import { gcd, lcm } from "../numbers/integer.js";
import { Rational } from "../numbers/rational.js";

/** Exponents by the index of the unknown, with no trailing zeros. They may be negative. */
export type Monomial = readonly number[];

export interface PolynomialTerm {
  readonly monomial: Monomial;
  readonly coefficient: Rational;
}

const MAX_TERMS = 100_000;
const MAX_COEFFICIENT_BITS = 2 ** 18;
const MAX_DIVISION_STEPS = 2000;

export function combine(a: Monomial, b: Monomial, times = 1): Monomial {
  const result: number[] = [];
  for (let index = 0; index < Math.max(a.length, b.length); index++) {
    const exponent = (a[index] ?? 0) + times * (b[index] ?? 0);
    if (!Number.isSafeInteger(exponent)) throw unsupported("an exponent is too large");
    result.push(exponent);
  }
  while (result.at(-1) === 0) result.pop();
  return result;
}

export const monomialOf = (index: number, exponent = 1): Monomial =>
  exponent === 0 ? [] : [...new Array<number>(index).fill(0), exponent];

/** Lexicographic order, in which later unknowns count for more. */
function order(a: Monomial, b: Monomial): number {
  for (let index = Math.max(a.length, b.length) - 1; index >= 0; index--) {
    const difference = (a[index] ?? 0) - (b[index] ?? 0);
    if (difference !== 0) return difference;
  }
  return 0;
}

/** A sparse polynomial over the rationals, in numbered unknowns. */
export class Polynomial {
  static readonly ZERO = new Polynomial([]);
  static readonly ONE = Polynomial.constant(Rational.ONE);

  #key: string | undefined;

  /** `terms` are in falling order, and none is zero. */
  private constructor(readonly terms: readonly PolynomialTerm[]) {}

  static of(terms: Iterable<PolynomialTerm>): Polynomial {
    const gathered = new Map<string, PolynomialTerm>();
    for (const term of terms) {
      const key = term.monomial.join();
      const earlier = gathered.get(key);
      gathered.set(key, earlier ? { ...term, coefficient: earlier.coefficient.add(term.coefficient) } : term);
      if (gathered.size > MAX_TERMS) throw unsupported(`a polynomial has over ${MAX_TERMS} terms`);
    }
    const kept = [...gathered.values()].filter(({ coefficient }) => !coefficient.isZero);
    return new Polynomial(kept.sort((a, b) => order(b.monomial, a.monomial)));
  }

  static term(monomial: Monomial, coefficient = Rational.ONE): Polynomial {
    return new Polynomial(coefficient.isZero ? [] : [{ monomial, coefficient }]);
  }

  static constant(value: Rational): Polynomial {
    return Polynomial.term([], value);
  }

  static unknown(index: number, exponent = 1): Polynomial {
    return Polynomial.term(monomialOf(index, exponent));
  }

  get isZero(): boolean {
    return this.terms.length === 0;
  }

  /** The value, if no unknown appears. */
  get value(): Rational | undefined {
    const [first, second] = this.terms;
    if (!first) return Rational.ZERO;
    return second || first.monomial.length > 0 ? undefined : first.coefficient;
  }

  /** Equal exactly for equal polynomials. */
  get key(): string {
    this.#key ??= this.terms.map(({ monomial, coefficient }) => `${coefficient}:${monomial}`).join(" ");
    return this.#key;
  }

  get unknowns(): number[] {
    const found = new Set<number>();
    for (const { monomial } of this.terms) {
      for (const [index, exponent] of monomial.entries()) if (exponent !== 0) found.add(index);
    }
    return [...found];
  }

  /** The factor that leaves coprime whole coefficients, the leading one positive. */
  get content(): Rational {
    let [top, bottom] = [0n, 1n];
    for (const { coefficient } of this.terms) {
      [top, bottom] = [gcd(top, coefficient.numerator), lcm(bottom, coefficient.denominator)];
    }
    return Rational.of(this.terms[0]?.coefficient.sign === -1 ? -top : top, bottom);
  }

  /** The least exponent of each unknown. */
  get commonMonomial(): Monomial {
    const length = this.terms.reduce((most, { monomial }) => Math.max(most, monomial.length), 0);
    const leastAt = (index: number) =>
      this.terms.reduce((low, { monomial }) => Math.min(low, monomial[index] ?? 0), Infinity);
    return combine(
      [],
      Array.from({ length }, (_, index) => leastAt(index)),
    );
  }

  add(other: Polynomial): Polynomial {
    return Polynomial.of([...this.terms, ...other.terms]);
  }

  subtract(other: Polynomial): Polynomial {
    return this.add(other.negate());
  }

  negate(): Polynomial {
    return this.scale(Rational.ONE.negate());
  }

  /** Multiplies by one term. */
  scale(factor: Rational, shift: Monomial = []): Polynomial {
    if (factor.isZero) return Polynomial.ZERO;
    return new Polynomial(
      this.terms.map(({ monomial, coefficient }) => ({
        monomial: shift.length > 0 ? combine(monomial, shift) : monomial,
        coefficient: coefficient.multiply(factor),
      })),
    );
  }

  multiply(other: Polynomial, fuel: Fuel): Polynomial {
    const bits = this.#coefficientBits + other.#coefficientBits;
    if (bits > MAX_COEFFICIENT_BITS) throw unsupported("a coefficient is too large");
    const rows = function* (left: Polynomial) {
      for (const { monomial, coefficient } of left.terms) {
        fuel.spend(other.terms.length * (2 + monomial.length / 8 + (bits / 300) ** 2));
        yield* other.scale(coefficient, monomial).terms;
      }
    };
    return Polynomial.of(rows(this));
  }

  power(exponent: number, fuel: Fuel): Polynomial {
    if (exponent <= 1) return exponent === 1 ? this : Polynomial.ONE;
    const half = this.power(Math.floor(exponent / 2), fuel);
    const square = half.multiply(half, fuel);
    return exponent % 2 === 0 ? square : square.multiply(this, fuel);
  }

  /** The quotient, if a division that is not too long comes out even. */
  divideExactly(divisor: Polynomial, fuel: Fuel): Polynomial | undefined {
    const [leading] = divisor.terms;
    if (!leading) return undefined;
    return this.#peel(combine(this.commonMonomial, divisor.commonMonomial, -1), leading, fuel, () => divisor);
  }

  /** The square root with a positive leading coefficient, if the leading coefficient is 1 and there is one. */
  squareRoot(fuel: Fuel): Polynomial | undefined {
    const [leading] = this.terms;
    if (!leading?.coefficient.isOne || leading.monomial.some((exponent) => exponent % 2 !== 0)) return undefined;
    const top = Polynomial.term(leading.monomial.map((exponent) => exponent / 2));
    const twice = top.scale(Rational.of(2));
    const floor = this.commonMonomial.map((exponent) => exponent / 2);
    const rest = this.subtract(top.multiply(top, fuel));
    const [doubled = leading] = twice.terms;
    // Adding the term t to a root r adds t·(2r + t) to its square.
    const lower = rest.#peel(floor, doubled, fuel, (found, next) => twice.add(found.scale(Rational.of(2))).add(next));
    return lower && top.add(lower);
  }

  /** Cancels leading terms one by one against `leading`, as long division does, using no exponent below `floor`. */
  #peel(
    floor: Monomial,
    leading: PolynomialTerm,
    fuel: Fuel,
    cofactor: (found: Polynomial, next: Polynomial) => Polynomial,
  ): Polynomial | undefined {
    let [rest, found]: [Polynomial, Polynomial] = [this, Polynomial.ZERO];
    for (let step = 0; step < MAX_DIVISION_STEPS; step++) {
      const [top] = rest.terms;
      if (!top) return found;
      fuel.spend(2 * (rest.terms.length + found.terms.length));
      const monomial = combine(top.monomial, leading.monomial, -1);
      const length = Math.max(monomial.length, floor.length);
      for (let index = 0; index < length; index++) if ((monomial[index] ?? 0) < (floor[index] ?? 0)) return undefined;
      const next = Polynomial.term(monomial, top.coefficient.divide(leading.coefficient));
      rest = rest.subtract(next.multiply(cofactor(found, next), fuel));
      found = found.add(next);
    }
    return undefined;
  }

  get #coefficientBits(): number {
    return this.terms.reduce((most, { coefficient }) => Math.max(most, coefficient.bits), 0);
  }
}
