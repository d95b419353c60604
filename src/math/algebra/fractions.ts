import { Undefined, unsupported } from "../halt.js";
import { Rational } from "../numbers/rational.js";
import { divide, multiply, number, power } from "../syntax/build.js";
import type { Term } from "../syntax/tree.js";
import { type Atoms, isExponential } from "./atoms.js";
import { combine, type Monomial, Polynomial } from "./polynomial.js";

/** Polynomials with their exponents, by key. */
export type Powers = ReadonlyMap<string, readonly [base: Polynomial, exponent: number]>;

/** A quotient that is not in lowest terms. Its bottom stays in factors, none of which is 0 where the claim is defined. */
export interface Fraction {
  readonly top: Polynomial;
  readonly bottom: Powers;
}

/** content · monomial · factors. Exponents may be negative. */
export interface Product {
  readonly content: Rational;
  readonly monomial: Monomial;
  readonly factors: Powers;
}

const NONE: Powers = new Map();

export const whole = (top: Polynomial): Fraction => ({ top, bottom: NONE });
export const constantOf = (value: Rational): Fraction => whole(Polynomial.constant(value));
export const powersOf = (base: Polynomial, exponent = 1): Powers => new Map([[base.key, [base, exponent]]]);
export const primitive = (polynomial: Polynomial): Polynomial => polynomial.scale(polynomial.content.invert());

export function merge(a: Powers, b: Powers, exponentOf: (first: number, second: number) => number): Powers {
  const merged = new Map<string, readonly [Polynomial, number]>();
  for (const [key, [base]] of [...a, ...b]) {
    const exponent = exponentOf(a.get(key)?.[1] ?? 0, b.get(key)?.[1] ?? 0);
    if (exponent !== 0) merged.set(key, [base, exponent]);
  }
  return merged;
}

/** a · b^times. */
export function joined(a: Product, b: Product, times = 1): Product {
  return {
    content: a.content.multiply(b.content.power(BigInt(times))),
    monomial: combine(a.monomial, b.monomial, times),
    factors: merge(a.factors, b.factors, (first, second) => first + times * second),
  };
}

export const UNIT_PRODUCT: Product = { content: Rational.ONE, monomial: [], factors: NONE };

/** The field operations. There is no polynomial gcd here: factors are found only among those already met. */
export class Fractions {
  readonly #met = new Map<string, Polynomial>();

  constructor(readonly atoms: Atoms) {}

  add(a: Fraction, b: Fraction): Fraction {
    const bottom = merge(a.bottom, b.bottom, Math.max);
    const widened = (part: Fraction) =>
      this.atoms.multiply(part.top, this.expand(merge(bottom, part.bottom, (all, own) => all - own)));
    return { top: bottom.size === 0 ? a.top.add(b.top) : widened(a).add(widened(b)), bottom };
  }

  subtract(a: Fraction, b: Fraction): Fraction {
    return this.add(a, this.scale(b, Rational.ONE.negate()));
  }

  scale(fraction: Fraction, factor: Rational): Fraction {
    return { ...fraction, top: fraction.top.scale(factor) };
  }

  multiply(...parts: readonly Fraction[]): Fraction {
    const times = (a: Fraction, b: Fraction) => ({
      top: this.atoms.multiply(a.top, b.top),
      bottom: merge(a.bottom, b.bottom, (first, second) => first + second),
    });
    return parts.length > 0 ? parts.reduce(times) : whole(Polynomial.ONE);
  }

  power(base: Fraction, exponent: number): Fraction {
    if (exponent < 0) return this.power(this.invert(base), -exponent);
    return { top: this.atoms.power(base.top, exponent), bottom: merge(base.bottom, NONE, (own) => own * exponent) };
  }

  /** For a fraction that is not 0 where the claim is defined. */
  invert({ top, bottom }: Fraction): Fraction {
    if (top.isZero) throw new Undefined("it divides by zero");
    const { content, monomial, factors } = this.split(top);
    const ofAtoms = this.atoms.in(monomial).map(([atom, exponent]): Fraction => {
      if (isExponential(atom)) return whole(this.atoms.reduce(Polynomial.unknown(atom.index, -exponent)));
      if (!atom.cycle) return { top: Polynomial.ONE, bottom: powersOf(Polynomial.unknown(atom.index), exponent) };
      const complement = whole(Polynomial.unknown(atom.index, atom.cycle.period - exponent));
      return this.multiply(complement, this.invert(whole(this.atoms.reduce(atom.cycle.value))));
    });
    const ofFactors = [...factors.values()].map(([base, exponent]): Fraction => {
      const [first, second] = base.terms;
      if (!first || second) return { top: Polynomial.ONE, bottom: powersOf(base, exponent) };
      return whole(this.atoms.reduce(Polynomial.term(combine([], first.monomial, -exponent))));
    });
    return this.multiply(whole(this.expand(bottom).scale(content.invert())), ...ofAtoms, ...ofFactors);
  }

  /** The same fraction, less the factors of its bottom that divide its top. */
  cancel(fraction: Fraction): Fraction {
    if (fraction.bottom.size === 0) return fraction;
    if (fraction.top.isZero) return whole(Polynomial.ZERO);
    const { content, monomial, factors } = this.factor(fraction);
    const cancelled = this.atoms.in(monomial).filter(([atom, exponent]) => exponent < 0 && !isExponential(atom));
    const ofAtoms = cancelled.map(([{ index }, exponent]) => powersOf(Polynomial.unknown(index), -exponent));
    const kept = monomial.map((exponent, at) => (cancelled.some(([{ index }]) => index === at) ? 0 : exponent));
    const above = this.expand(merge(factors, NONE, (own) => Math.max(own, 0)));
    return {
      top: this.atoms.multiply(above, Polynomial.term(combine([], kept), content)),
      bottom: new Map([merge(factors, NONE, (own) => Math.max(-own, 0)), ...ofAtoms].flatMap((powers) => [...powers])),
    };
  }

  valueOf(fraction: Fraction): Rational | undefined {
    const { top, bottom } = this.cancel(fraction);
    return bottom.size === 0 ? top.value : undefined;
  }

  /** For a fraction that is not formally 0. */
  factor({ top, bottom }: Fraction): Product {
    const below = [...bottom.values()].map(([base, exponent]) => [this.split(base), exponent] as const);
    return below.reduce((product, [part, exponent]) => joined(product, part, -exponent), this.split(top));
  }

  /** Takes a polynomial apart. If it is real, so is each part: exponentials that are not real stay inside a factor. */
  split(polynomial: Polynomial): Product {
    const common = this.atoms.in(polynomial.commonMonomial).filter(([atom]) => atom.isReal || !isExponential(atom));
    const monomial = polynomial.commonMonomial.map((exponent, at) =>
      common.some(([{ index }]) => index === at) ? exponent : 0,
    );
    const { content } = polynomial;
    const rest = polynomial.scale(content.invert(), combine([], monomial, -1));
    const outer = { content, monomial: combine([], monomial), factors: NONE };
    return rest.value ? outer : joined(outer, this.#splitFurther(rest));
  }

  #splitFurther(polynomial: Polynomial): Product {
    const { fuel } = this.atoms;
    const alone = { ...UNIT_PRODUCT, factors: powersOf(polynomial) };
    if (polynomial.terms.length === 1) return alone;
    const unknowns = new Set(polynomial.unknowns);
    for (const known of this.#met.values()) {
      if (known.key === polynomial.key || !known.unknowns.every((index) => unknowns.has(index))) continue;
      const quotient = polynomial.divideExactly(known, fuel);
      if (quotient && quotient.terms.length > 1)
        return joined(this.split(known), this.split(this.atoms.reduce(quotient)));
    }
    const square = this.#asSquare(polynomial);
    if (!square) this.#met.set(polynomial.key, polynomial);
    return square ?? alone;
  }

  #asSquare(polynomial: Polynomial): Product | undefined {
    const leading = polynomial.terms[0]?.coefficient ?? Rational.ONE;
    const root = polynomial.scale(leading.invert()).squareRoot(this.atoms.fuel);
    if (!root) return undefined;
    // sin² x is the square of an imaginary sum of exponentials, times -1.
    const [real, content] = this.atoms.isReal(root)
      ? [root, leading]
      : [this.atoms.multiply(root, this.atoms.i), leading.negate()];
    return this.atoms.isReal(real) ? joined({ ...UNIT_PRODUCT, content }, this.split(real), 2) : undefined;
  }

  expand(powers: Powers): Polynomial {
    let product = Polynomial.ONE;
    for (const [base, exponent] of powers.values())
      product = this.atoms.multiply(product, this.atoms.power(base, exponent));
    return product;
  }

  conjugate({ top, bottom }: Fraction): Fraction {
    const mirror = (polynomial: Polynomial) => {
      const image = this.atoms.conjugate(polynomial);
      if (!image) throw unsupported("we cannot take this conjugate");
      return whole(image);
    };
    return this.multiply(
      mirror(top),
      ...[...bottom.values()].map(([base, exponent]) => this.power(mirror(base), -exponent)),
    );
  }

  /** The same fraction with a real top and real factors below, if it plainly is real. */
  asReal(fraction: Fraction): Fraction | undefined {
    let result = whole(fraction.top);
    for (const [base, exponent] of fraction.bottom.values()) {
      const mirror = this.atoms.isReal(base) ? Polynomial.ONE : this.atoms.conjugate(base);
      if (!mirror) return undefined;
      const reciprocal = this.multiply(whole(mirror), this.invert(whole(this.atoms.multiply(base, mirror))));
      result = this.multiply(result, this.power(reciprocal, exponent));
    }
    return this.atoms.isReal(result.top) ? result : undefined;
  }

  toTerm({ top, bottom }: Fraction): Term {
    const below = [...bottom.values()].map(([base, exponent]) =>
      exponent === 1 ? this.atoms.toTerm(base) : power(this.atoms.toTerm(base), number(exponent)),
    );
    return below.length > 0 ? divide(this.atoms.toTerm(top), multiply(below)) : this.atoms.toTerm(top);
  }
}
