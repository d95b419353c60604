import type { Fuel } from "../fuel.js";
import { unsupported } from "../halt.js";
import { Rational } from "../numbers/rational.js";
import { add, call, constant, multiply, number, PI, power } from "../syntax/build.js";
import type { Term } from "../syntax/tree.js";
import { freeVariables } from "../syntax/walk.js";
import { productOf } from "../transform/fold.js";
import { combine, type Monomial, monomialOf, Polynomial, type PolynomialTerm } from "./polynomial.js";

/**
 * Fractional powers of one base share an atom, whose exponent counts in steps of 1/GRAIN. Sparse polynomials do not
 * mind large exponents, and x^(1/2)·x^(1/3) then needs no rule of its own.
 */
const GRAIN = 2 ** 6 * 3 ** 4 * 5 ** 2 * 7 * 11 * 13;

export function stepsFor(exponent: Rational): number {
  if (exponent.denominator > 1e12) throw unsupported("an exponent is too fine a fraction");
  return BigInt(GRAIN) % exponent.denominator === 0n ? GRAIN : Number(exponent.denominator);
}

/** An unknown of the normal form. At each point where the claim is defined, it stands for one number. */
export interface Atom {
  readonly index: number;
  /**
   * - `sign`: ±1, such that sign · base = |base|; either one will do where the base is 0.
   * - `modulus`: a power of |base|. `ln`: ln |base|.
   * - `growth`, `phase` and `exp`: the exponential of something real, imaginary, or neither.
   * - `unity`: a power of e^(iπ). `angle`: a real number whose cosine and sine are known.
   */
  readonly kind: "plain" | "sign" | "modulus" | "ln" | "growth" | "phase" | "exp" | "unity" | "angle";
  /** What the atom raised to `steps` stands for. For the exponential kinds, this is the logarithm of that. */
  readonly term: Term;
  readonly steps: number;
  readonly isReal: boolean;
  readonly base?: Polynomial;
  readonly circle?: { readonly cos: Term; readonly sin: Term };
  /** atom^period = value. */
  cycle?: { readonly period: number; readonly value: Polynomial };
}

export const isExponential = ({ kind }: Atom): boolean => ["growth", "phase", "exp", "unity"].includes(kind);

const MINUS_ONE = Polynomial.ONE.negate();

export class Atoms {
  readonly #list: Atom[] = [];
  readonly #byKey = new Map<string, Atom>();
  readonly #closed = new Map<Atom, boolean>();

  constructor(readonly fuel: Fuel) {}

  intern(key: string, describe: () => Omit<Atom, "index">): Atom {
    let atom = this.#byKey.get(key);
    if (!atom) {
      // Describing an atom may intern others, which must come before it.
      const description = describe();
      atom = { ...description, index: this.#list.length };
      this.#list.push(atom);
      this.#byKey.set(key, atom);
    }
    return atom;
  }

  plain(key: string, term: Term, isReal: boolean): Polynomial {
    return Polynomial.unknown(this.intern(key, () => ({ kind: "plain", term, steps: 1, isReal })).index);
  }

  /** Whether all atoms are variables, which have no relations to discover. */
  get isPolynomialRing(): boolean {
    return this.#list.every(({ kind, term }) => kind === "plain" && term.kind === "variable");
  }

  get pi(): Polynomial {
    return this.plain("pi", PI, true);
  }

  get i(): Polynomial {
    return this.unity(Rational.HALF);
  }

  /** e^(iπ·turns). */
  unity(turns: Rational): Polynomial {
    const steps = stepsFor(turns);
    const cycle = { period: steps, value: MINUS_ONE };
    const term = multiply([constant("i"), PI]);
    const atom = this.intern(`unity ${steps}`, () => ({ kind: "unity", term, steps, isReal: false, cycle }));
    const withinOneTurn = turns.subtract(Rational.of(2n * turns.multiply(Rational.HALF).floor()));
    return this.raised(atom, withinOneTurn);
  }

  raised(atom: Atom, exponent: Rational): Polynomial {
    const count = exponent.multiply(Rational.of(atom.steps));
    if (!count.isInteger || count.bits > 50) throw unsupported("an exponent is too large");
    return this.reduce(Polynomial.unknown(atom.index, Number(count.numerator)));
  }

  /** The atoms of a monomial, with their exponents. */
  in(monomial: Monomial): [atom: Atom, exponent: number][] {
    return monomial.flatMap((exponent, index) => {
      const atom = this.#list[index];
      return atom && exponent !== 0 ? [[atom, exponent]] : [];
    });
  }

  of(polynomial: Polynomial): Atom[] {
    return polynomial.unknowns.flatMap((index) => this.#list[index] ?? []);
  }

  isClosed(atom: Atom): boolean {
    if (!this.#closed.has(atom)) this.#closed.set(atom, freeVariables(atom.term).size === 0);
    return this.#closed.get(atom) === true;
  }

  multiply(a: Polynomial, b: Polynomial): Polynomial {
    return this.reduce(a.multiply(b, this.fuel));
  }

  power(base: Polynomial, exponent: number): Polynomial {
    if (exponent <= 1) return exponent === 1 ? base : Polynomial.ONE;
    const half = this.power(base, Math.floor(exponent / 2));
    const square = this.multiply(half, half);
    return exponent % 2 === 0 ? square : this.multiply(square, base);
  }

  /** Brings each exponent within its atom's cycle. */
  reduce(polynomial: Polynomial): Polynomial {
    const overflow = ({ monomial }: PolynomialTerm) =>
      monomial.findLastIndex((exponent, index) => {
        const cycle = this.#list[index]?.cycle;
        return cycle !== undefined && (exponent < 0 || exponent >= cycle.period);
      });
    if (polynomial.terms.every((term) => overflow(term) < 0)) return polynomial;
    return Polynomial.of(
      polynomial.terms.flatMap((term) => {
        const index = overflow(term);
        const cycle = this.#list[index]?.cycle;
        if (!cycle) return [term];
        const turns = Math.floor((term.monomial[index] ?? 0) / cycle.period);
        // Only the exponential kinds take negative exponents, and their cycles end in ±1.
        if (turns < 0 && !cycle.value.value?.abs().isOne) throw unsupported("a radical has a negative exponent");
        const rest = combine(term.monomial, monomialOf(index, cycle.period), -turns);
        return this.reduce(this.power(cycle.value, Math.abs(turns)).scale(term.coefficient, rest)).terms;
      }),
    );
  }

  /** The complex conjugate, if every atom is real or lies on the unit circle. */
  conjugate(polynomial: Polynomial): Polynomial | undefined {
    const turning = this.of(polynomial).filter((atom) => !atom.isReal);
    if (turning.some(({ kind }) => kind !== "phase" && kind !== "unity")) return undefined;
    const mirrored = (exponent: number, at: number) =>
      turning.some(({ index }) => index === at) ? 0 - exponent : exponent;
    return this.reduce(
      Polynomial.of(polynomial.terms.map((term) => ({ ...term, monomial: term.monomial.map(mirrored) }))),
    );
  }

  isReal(polynomial: Polynomial): boolean {
    return this.conjugate(polynomial)?.key === polynomial.key;
  }

  toTerm(polynomial: Polynomial): Term {
    const factor = ([atom, count]: [Atom, number]): Term => {
      const exponent = Rational.of(count, atom.steps);
      if (atom.kind === "unity" && exponent.equals(Rational.HALF)) return constant("i");
      if (isExponential(atom)) return call("exp", productOf([number(exponent), atom.term]));
      return exponent.isOne ? atom.term : power(atom.term, number(exponent));
    };
    return add(
      polynomial.terms.map(({ coefficient, monomial }) =>
        productOf([number(coefficient), ...this.in(monomial).map(factor)]),
      ),
    );
  }
}
