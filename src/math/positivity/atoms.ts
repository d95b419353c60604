import { combine, type Monomial, monomialOf, Polynomial, type PolynomialTerm } from "../algebra/polynomial.js";
import type { Fuel } from "../fuel.js";
import { unsupported } from "../halt.js";
import { Rational } from "../numbers/rational.js";
import { add, multiply, number, power, variable } from "../syntax/build.js";
import type { Term } from "../syntax/tree.js";
import { isPositiveVariable } from "./problem.js";

/** Exponents are counted in 720ths, so that the usual roots are whole numbers of them. */
export const UNIT = 720;

/** A variable's name, or a bracket: a positive polynomial in earlier atoms, such as `a + b` in `1/(a + b)`. */
type Atom = string | Polynomial;

/** The unknowns of an expansion. All are positive but the real variables, whose exponents stay natural numbers. */
export class Atoms {
  readonly #atoms: Atom[] = [];
  readonly #indices = new Map<string, number>();
  readonly #terms = new Map<number, Term>();

  constructor(private readonly fuel: Fuel) {}

  ofVariable(name: string): number {
    return this.#indexOf(name, name);
  }

  ofPositive(polynomial: Polynomial): number {
    return this.#indexOf(polynomial.key, polynomial);
  }

  at(index: number): Atom {
    const atom = this.#atoms[index];
    if (atom === undefined) throw unsupported("there is no such atom");
    return atom;
  }

  isReal(index: number): boolean {
    const atom = this.at(index);
    return typeof atom === "string" && !isPositiveVariable(atom);
  }

  /** The variables on which a polynomial depends, inside brackets too. */
  variablesOf(polynomial: Polynomial): string[] {
    const atoms = polynomial.unknowns.map((index) => this.at(index));
    this.fuel.spend(polynomial.terms.length);
    return [...new Set(atoms.flatMap((atom) => (typeof atom === "string" ? [atom] : this.variablesOf(atom))))];
  }

  /** No term can be negative, and some term cannot be zero. */
  isEvidentlyPositive({ terms }: Polynomial): boolean {
    const realPowers = ({ monomial }: PolynomialTerm) =>
      monomial.filter((units, index) => units !== 0 && this.isReal(index));
    const isNonnegative = (term: PolynomialTerm) =>
      term.coefficient.sign > 0 && realPowers(term).every((units) => units % (2 * UNIT) === 0);
    return terms.every(isNonnegative) && terms.some((term) => realPowers(term).length === 0);
  }

  /** An equal polynomial, with whole positive powers of brackets multiplied out and those of numbers worked out. */
  reduce(polynomial: Polynomial): Polynomial {
    let result = polynomial;
    for (let index = this.#atoms.length - 1; index >= 0; index--) {
      const atom = this.at(index);
      if (typeof atom !== "string") result = this.#multiplyOut(result, index, atom);
    }
    return result;
  }

  /**
   * Writes a polynomial as content · monomial · primitive. The monomial is positive, and the primitive part has no
   * denominators and a positive first coefficient.
   */
  factor(polynomial: Polynomial): { content: Rational; monomial: Monomial; primitive: Polynomial } {
    let [rest, monomial]: [Polynomial, Monomial] = [polynomial, []];
    for (;;) {
      this.fuel.spend(5 + 2 * rest.terms.length);
      const common = combine(
        [],
        rest.commonMonomial.map((units, index) => (this.isReal(index) ? 0 : units)),
      );
      if (common.length === 0) break;
      monomial = combine(monomial, common);
      rest = this.reduce(rest.scale(Rational.ONE, combine([], common, -1)));
    }
    const { content } = rest;
    return { content, monomial, primitive: content.isZero ? rest : rest.scale(content.invert()) };
  }

  termOf({ terms }: Polynomial): Term {
    this.fuel.spend(4 * terms.length);
    const written = ({ monomial, coefficient }: PolynomialTerm) => {
      const powers = monomial.flatMap((units, index) => (units === 0 ? [] : [this.#powerOf(index, units)]));
      return multiply(coefficient.isOne ? powers : [number(coefficient), ...powers]);
    };
    return add(terms.map(written));
  }

  #powerOf(index: number, units: number): Term {
    const atom = this.at(index);
    const base = this.#terms.get(index) ?? (typeof atom === "string" ? variable(atom) : this.termOf(atom));
    this.#terms.set(index, base);
    return units === UNIT ? base : power(base, number(Rational.of(units, UNIT)));
  }

  #indexOf(key: string, atom: Atom): number {
    const index = this.#indices.get(key) ?? this.#atoms.push(atom) - 1;
    this.#indices.set(key, index);
    return index;
  }

  #multiplyOut(polynomial: Polynomial, index: number, bracket: Polynomial): Polynomial {
    const { value } = bracket;
    const wholePower = ({ monomial }: PolynomialTerm) =>
      Math.max(Math.floor((monomial[index] ?? 0) / UNIT), value ? -Infinity : 0);
    if (polynomial.terms.every((term) => wholePower(term) === 0)) return polynomial;

    const byPower: PolynomialTerm[][] = [];
    for (const term of polynomial.terms) {
      const whole = wholePower(term);
      this.fuel.spend(3 + Math.abs(whole) * (value ? value.bits / 20 : 1));
      const monomial = combine(term.monomial, monomialOf(index, UNIT), -whole);
      const coefficient = value ? term.coefficient.multiply(value.power(BigInt(whole))) : term.coefficient;
      const group = byPower[value ? 0 : whole] ?? [];
      group.push({ monomial, coefficient });
      byPower[value ? 0 : whole] = group;
    }
    // Horner's rule.
    return Array.from(byPower).reduceRight(
      (higher, terms = []) => Polynomial.of([...bracket.multiply(higher, this.fuel).terms, ...terms]),
      Polynomial.ZERO,
    );
  }
}
