import { Evaluator, type Setting } from "../evaluate/evaluator.js";
import { atRisingPrecision } from "../evaluate/precision.js";
import { attempt, Inconclusive, imprecise, isHalt } from "../halt.js";
import { realPart, type Scalar } from "../numbers/arithmetic.js";
import { Rational } from "../numbers/rational.js";
import { call } from "../syntax/build.js";
import type { Term } from "../syntax/tree.js";
import type { Atom, Atoms } from "./atoms.js";
import { type Product, primitive } from "./fractions.js";
import { Polynomial } from "./polynomial.js";

const MAX_SIGN_BITS = 1536;

/** An enclosure that consults no normal form, for use inside one. */
export const enclosureOf = (term: Term, setting: Setting, bits: number): Scalar =>
  new Evaluator({ ...setting, simplify: () => undefined }, bits).value(term);

/** What is known of the signs of real polynomials, at the points where the claim is defined and its hypotheses hold. */
export class Signs {
  readonly #nonzero = new Set<string>();

  constructor(
    private readonly atoms: Atoms,
    private readonly setting: Setting,
  ) {}

  /** ±1 where that is known, and otherwise a sign atom. For a primitive polynomial. */
  of(base: Polynomial): Polynomial {
    const atom = this.#atomFor(base);
    const evident = atom.cycle?.period === 2 ? this.#evident(base) : undefined;
    if (evident) atom.cycle = { period: 1, value: Polynomial.constant(Rational.of(evident)) };
    return this.atoms.reduce(Polynomial.unknown(atom.index));
  }

  ofProduct(product: Product): Polynomial {
    const odd = this.partsOf(product).filter(([, exponent]) => exponent % 2 !== 0);
    return odd.reduce(
      (sign, [base]) => this.atoms.multiply(sign, this.of(base)),
      Polynomial.constant(Rational.of(product.content.sign)),
    );
  }

  /** The factors and atoms of a product, as polynomials with exponents. */
  partsOf({ monomial, factors }: Product): (readonly [base: Polynomial, exponent: number])[] {
    const atoms = this.atoms
      .in(monomial)
      .map(([{ index }, exponent]) => [Polynomial.unknown(index), exponent] as const);
    return [...atoms, ...factors.values()];
  }

  /** The parts that decide a product's sign and whose own signs are unknown. */
  undecidedIn(product: Product): Polynomial[] {
    return this.partsOf(product).flatMap(([base, exponent]) =>
      exponent % 2 !== 0 && !this.of(base).value ? [base] : [],
    );
  }

  /** Learns what follows from the product's being positive, or not negative. */
  assume(product: Product, strength: "positive" | "nonnegative"): void {
    const parts = this.partsOf(product);
    for (const [base, exponent] of parts) if (strength === "positive" || exponent < 0) this.#nonzero.add(base.key);
    const undecided = this.undecidedIn(product);
    const others = parts.filter(([base]) => !undecided.some(({ key }) => key === base.key));
    // Where another factor is 0, the product says nothing of the undecided ones.
    if (undecided.length === 0 || !others.every(([base]) => this.isNonzero(base))) return;
    const group = undecided.reduce((a, b) => this.atoms.multiply(a, b));
    if (group.value) return;
    let sign = product.content.sign * group.content.sign;
    for (const [base, exponent] of others) if (exponent % 2 !== 0) sign *= this.of(base).value?.sign ?? 0;
    const atom = this.#atomFor(primitive(group));
    if (atom.cycle?.period === 2) atom.cycle = { period: 1, value: Polynomial.constant(Rational.of(sign)) };
  }

  isNonzero(base: Polynomial): boolean {
    if (this.#nonzero.has(base.key)) return true;
    if (this.#isClosed(base)) return this.#measured(base) !== undefined;
    const isSafe = ([atom]: [Atom, number]) => {
      if (atom.kind === "modulus" && atom.base) return this.isNonzero(atom.base);
      return atom.kind === "growth" || atom.kind === "sign" || this.#isNonzeroAlone(Polynomial.unknown(atom.index));
    };
    const hasOneSign = base.terms.length === 1 || this.#evident(base) !== undefined;
    return hasOneSign && base.terms.some(({ monomial }) => this.atoms.in(monomial).every(isSafe));
  }

  #isNonzeroAlone(unknown: Polynomial): boolean {
    return this.#nonzero.has(unknown.key) || (this.#isClosed(unknown) && this.#measured(unknown) !== undefined);
  }

  #atomFor(base: Polynomial): Atom {
    return this.atoms.intern(`sign ${base.key}`, () => ({
      kind: "sign",
      term: call("sign", this.atoms.toTerm(base)),
      steps: 1,
      isReal: true,
      base,
      cycle: { period: 2, value: Polynomial.ONE },
    }));
  }

  /** The sign of a constant, or the one that all terms share. */
  #evident(base: Polynomial): number | undefined {
    if (this.#isClosed(base)) return this.#measured(base);
    const signOfPower = ([atom, exponent]: [Atom, number]): number => {
      if (!atom.isReal) return Number.NaN;
      if (exponent % 2 === 0 || atom.kind === "modulus" || atom.kind === "growth") return 1;
      const alone = Polynomial.unknown(atom.index);
      return alone.key === base.key ? Number.NaN : (this.of(alone).value?.sign ?? Number.NaN);
    };
    const signs = base.terms.map(({ coefficient, monomial }) =>
      this.atoms.in(monomial).reduce<number>((sign, power) => sign * signOfPower(power), coefficient.sign),
    );
    return signs.every((sign) => sign === signs[0]) ? signs[0] : undefined;
  }

  #isClosed(base: Polynomial): boolean {
    return this.atoms.of(base).every((atom) => this.atoms.isClosed(atom));
  }

  #measured(base: Polynomial): number | undefined {
    const measure = ({ bits }: Evaluator) => {
      const { sign } = realPart(enclosureOf(this.atoms.toTerm(base), this.setting, bits));
      if (!sign) throw imprecise("a constant could not be told from 0");
      return sign;
    };
    const sign = attempt(() => atRisingPrecision(this.setting, measure, MAX_SIGN_BITS));
    if (sign instanceof Inconclusive && (sign.obstacle === "needs-mpfr" || sign.obstacle === "out-of-fuel")) throw sign;
    return isHalt(sign) ? undefined : sign;
  }
}
