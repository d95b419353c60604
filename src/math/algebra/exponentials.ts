import { unsupported } from "../halt.js";
import { abs, bitLength, exactRoot } from "../numbers/integer.js";
import { factorize, SMALL_PRIMES } from "../numbers/primes.js";
import { Rational } from "../numbers/rational.js";
import { call } from "../syntax/build.js";
import type { Term } from "../syntax/tree.js";
import { type Atom, type Atoms, stepsFor } from "./atoms.js";
import { constantOf, type Fraction, type Fractions, type Product, primitive, whole } from "./fractions.js";
import { Polynomial, type PolynomialTerm } from "./polynomial.js";
import type { Signs } from "./signs.js";

const MAX_WHOLE_EXPONENT = 1 << 20;

/** Radicals, logarithms and exponentials of fractions, brought to shared atoms so that their laws become algebra. */
export class Exponentials {
  readonly #atoms: Atoms;

  constructor(
    private readonly fractions: Fractions,
    private readonly signs: Signs,
    private readonly convert: (term: Term) => Fraction,
    private readonly isInteger: (atom: Atom) => boolean,
  ) {
    this.#atoms = fractions.atoms;
  }

  /** |product|^exponent, for real factors. The modulus is multiplicative whatever their signs. */
  modulus(product: Product, exponent: Rational): Fraction {
    const parts = this.#positiveParts(product).map(([part, times]) => {
      const power = times.multiply(exponent);
      return part instanceof Polynomial ? this.#modulusOf(part, power) : this.exp(this.fractions.scale(part, power));
    });
    return this.fractions.multiply(...parts);
  }

  /** product^exponent, where the product is not negative. Factors of unknown sign stay together, since theirs is known. */
  radical(product: Product, exponent: Rational): Fraction {
    const undecided = this.signs.undecidedIn(product);
    const group = undecided.reduce((a, b) => this.#atoms.multiply(a, b), Polynomial.ONE);
    if (undecided.length < 2 || group.value) return this.modulus(product, exponent);
    const lessOne = (base: Polynomial, times: number) =>
      undecided.some(({ key }) => key === base.key) ? times - 1 : times;
    const factors = [...product.factors].map(([key, [base, times]]) => [key, [base, lessOne(base, times)]] as const);
    const rest: Product = {
      content: product.content.multiply(group.content),
      monomial: product.monomial.map((times, index) => lessOne(Polynomial.unknown(index), times)),
      factors: new Map(factors),
    };
    return this.fractions.multiply(this.modulus(rest, exponent), this.#modulusOf(primitive(group), exponent));
  }

  /** ln |product|, for real factors none of which is 0. */
  logarithm(product: Product): Fraction {
    const lnOf = (base: Polynomial) => {
      const describe = () =>
        ({ kind: "ln", term: call("ln", this.#size(base)), steps: 1, isReal: true, base }) as const;
      return whole(Polynomial.unknown(this.#atoms.intern(`ln ${base.key}`, describe).index));
    };
    return this.#positiveParts(product)
      .map(([part, times]) => this.fractions.scale(part instanceof Polynomial ? lnOf(part) : part, times))
      .reduce((a, b) => this.fractions.add(a, b), constantOf(Rational.ZERO));
  }

  exp(argument: Fraction): Fraction {
    const { top, bottom } = this.fractions.cancel(argument);
    const parts = top.terms.map(
      (term) => (bottom.size === 0 ? this.#inverted(term) : undefined) ?? this.#exponential(term, bottom),
    );
    return this.fractions.multiply(...parts);
  }

  /** |product| as powers of moduli, each given by its base, and of exponentials, each given by its argument. */
  #positiveParts({ content, monomial, factors }: Product): [part: Polynomial | Fraction, times: Rational][] {
    const ofInteger = (n: bigint, direction: bigint) =>
      this.#roughFactors(abs(n)).map(([base, times]): [Polynomial, Rational] => [
        Polynomial.constant(Rational.of(base)),
        Rational.of(direction * times),
      ]);
    const ofAtoms = this.#atoms.in(monomial).flatMap(([atom, count]): [Polynomial | Fraction, Rational][] => {
      const times = Rational.of(count, atom.steps);
      if (atom.kind === "growth") return [[this.convert(atom.term), times]];
      if (atom.kind === "modulus" && atom.base) return [[atom.base, times]];
      return atom.kind === "sign" ? [] : [[Polynomial.unknown(atom.index), times]];
    });
    const ofFactors = [...factors.values()].map(([base, times]): [Polynomial, Rational] => [base, Rational.of(times)]);
    const parts = [
      ...ofInteger(content.numerator, 1n),
      ...ofInteger(content.denominator, -1n),
      ...ofAtoms,
      ...ofFactors,
    ];
    return parts.filter(([, times]) => !times.isZero);
  }

  /** Primes, as far as they come cheaply. A large remainder is a base of its own. */
  #roughFactors(n: bigint): [base: bigint, times: bigint][] {
    const found: [bigint, bigint][] = [];
    let rest = n;
    for (const prime of SMALL_PRIMES) {
      if (bitLength(rest) <= 64) break;
      let times = 0n;
      for (; rest % prime === 0n; rest /= prime, times++) this.#atoms.fuel.spend(1 + bitLength(rest) / 1000);
      found.push([prime, times]);
    }
    if (bitLength(rest) <= 64) return [...found, ...factorize(rest, this.#atoms.fuel)];
    const root = exactRoot(rest, 2n);
    return [...found, root === undefined ? [rest, 1n] : [root, 2n]];
  }

  #size(base: Polynomial): Term {
    return base.value ? this.#atoms.toTerm(base) : call("abs", this.#atoms.toTerm(base));
  }

  #modulusOf(base: Polynomial, exponent: Rational): Fraction {
    const floor = exponent.floor();
    if (abs(floor) > MAX_WHOLE_EXPONENT) throw unsupported("an exponent is too large");
    const value = base.value ? base : this.#atoms.multiply(this.signs.of(base), base);
    const wholePart = this.fractions.power(whole(value), Number(floor));
    if (exponent.isInteger) return wholePart;
    const steps = stepsFor(exponent);
    const atom = this.#atoms.intern(`modulus ${steps} ${base.key}`, () => ({
      kind: "modulus",
      term: this.#size(base),
      steps,
      isReal: true,
      base,
      cycle: { period: steps, value },
    }));
    return this.fractions.multiply(wholePart, whole(this.#atoms.raised(atom, exponent.subtract(Rational.of(floor)))));
  }

  /** The exponential of one term, where that undoes a logarithm or an angle. */
  #inverted({ coefficient, monomial }: PolynomialTerm): Fraction | undefined {
    const { isImaginary, rest } = this.#apartFromI(monomial);
    const [[atom, count] = [], another] = rest;
    if (!atom || count !== 1 || another) return undefined;
    if (!isImaginary) return atom.kind === "ln" && atom.base ? this.#modulusOf(atom.base, coefficient) : undefined;
    if (isPi(atom)) return whole(this.#atoms.unity(coefficient));
    if (!atom.circle || !coefficient.isInteger || coefficient.bits > 10) return undefined;
    // A negative turn takes the conjugate, which keeps every denominator real.
    const rise = this.fractions.multiply(
      whole(this.#atoms.i.scale(Rational.of(coefficient.sign))),
      this.convert(atom.circle.sin),
    );
    return this.fractions.power(
      this.fractions.add(this.convert(atom.circle.cos), rise),
      Number(abs(coefficient.numerator)),
    );
  }

  #exponential({ coefficient, monomial }: PolynomialTerm, bottom: Fraction["bottom"]): Fraction {
    const steps = stepsFor(coefficient);
    const key = `exp ${steps} ${monomial} / ${[...bottom].map(([name, [, times]]) => `${name}^${times}`).sort()}`;
    const atom = this.#atoms.intern(key, () => {
      const { isImaginary, rest } = this.#apartFromI(monomial);
      const isPlain =
        rest.every(([{ isReal }]) => isReal) && [...bottom.values()].every(([base]) => this.#atoms.isReal(base));
      const kind = !isPlain ? "exp" : isImaginary ? "phase" : "growth";
      const term = this.fractions.toTerm({ top: Polynomial.term(monomial), bottom });
      // e^(2πin) is 1 for an integer n.
      const others = rest.filter(([each, count]) => !(isPi(each) && count === 1));
      const isPeriodic =
        isImaginary &&
        bottom.size === 0 &&
        others.length < rest.length &&
        others.every(([each]) => this.isInteger(each));
      const cycle = isPeriodic ? { cycle: { period: 2 * steps, value: Polynomial.ONE } } : {};
      return { kind, term, steps, isReal: kind === "growth", ...cycle };
    });
    return whole(this.#atoms.raised(atom, coefficient));
  }

  #apartFromI(monomial: PolynomialTerm["monomial"]) {
    const powers = this.#atoms.in(monomial);
    const rest = powers.filter(([atom, count]) => !(atom.kind === "unity" && 2 * count === atom.steps));
    return { isImaginary: rest.length < powers.length, rest };
  }
}

export const isPi = ({ kind, term }: Atom): boolean =>
  kind === "plain" && term.kind === "constant" && term.name === "pi";
