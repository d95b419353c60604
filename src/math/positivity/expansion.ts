import { combine, type Monomial, monomialOf, Polynomial, type PolynomialTerm } from "../algebra/polynomial.js";
import type { Fuel } from "../fuel.js";
import { Inconclusive, Undefined, unlessHalted, unsupported } from "../halt.js";
import { Rational } from "../numbers/rational.js";
import { negate, number, subtract } from "../syntax/build.js";
import type { Term, TermOf } from "../syntax/tree.js";
import { rationalValue } from "../transform/fold.js";
import { Atoms, UNIT } from "./atoms.js";
import type { Fact } from "./problem.js";

const MAX_EXPONENT = 400;
const SMALL_PRIMES = [2n, 3n, 5n, 7n, 11n, 13n, 17n, 19n];
const MINUS_ONE = Rational.of(-1);

/** The expansion needs the sign of this polynomial, and it is neither evident nor among the facts. */
export class UnknownSign extends Inconclusive {
  constructor(readonly polynomial: Polynomial) {
    super("unsupported", "the sign of a divisor or a radicand is not known");
  }
}

/**
 * Multiplies terms out into polynomials over positive atoms, at any point where the facts hold. It divides by, and
 * takes roots of, only what has a known sign. So a term that expands is defined there and equals its expansion, and
 * one that throws `Undefined` has no value there.
 */
export class Expansion {
  readonly atoms: Atoms;
  /** The signs that the facts give to primitive polynomials, by key. */
  readonly #signs = new Map<string, number>();
  readonly #factored = new WeakMap<Term, Polynomial>();

  constructor(
    facts: readonly Fact[],
    readonly fuel: Fuel,
  ) {
    this.atoms = new Atoms(fuel);
    // One fact may need another, earlier or later, for the sign of its divisor.
    const unread = facts.filter((fact) => !this.#learn(fact));
    for (const fact of unread) this.#learn(fact);
  }

  expand(term: Term): Polynomial {
    this.fuel.spend(5);
    switch (term.kind) {
      case "number":
        return Polynomial.constant(term.value);
      case "variable":
        return Polynomial.unknown(this.atoms.ofVariable(term.name), UNIT);
      case "negate":
        return this.expand(term.args[0]).negate();
      case "add":
        return Polynomial.of(term.args.flatMap((arg) => this.expand(arg).terms));
      case "multiply":
        return this.#product(term.args.map((arg) => this.expand(arg)));
      case "divide":
        return this.#product([this.expand(term.args[0]), this.#raise(term.args[1], MINUS_ONE)]);
      case "power": {
        const exponent = exponentOf(term.args[1]);
        if (!exponent.isInteger || exponent.sign < 0) return this.atoms.reduce(this.#raise(term.args[0], exponent));
        return this.atoms.reduce(this.expand(term.args[0]).power(exponent.toNumber(), this.fuel));
      }
      case "call":
        return this.#call(term);
      default:
        throw unsupported("the inequality is not algebraic");
    }
  }

  /** Throws `UnknownSign` unless the sign is evident or among the facts. */
  signOf(term: Term): number {
    return this.#asOneTerm(term).terms[0]?.coefficient.sign ?? 0;
  }

  #learn({ term, relation }: Fact): boolean {
    const factored = relation === ">=" ? undefined : unlessHalted(() => this.atoms.factor(this.expand(term)));
    if (!factored) return relation === ">=";
    const { content, primitive } = factored;
    if (!this.#signs.has(primitive.key)) this.#signs.set(primitive.key, relation === "=" ? 0 : content.sign);
    return true;
  }

  #product(factors: readonly Polynomial[]): Polynomial {
    return this.atoms.reduce(factors.reduce((a, b) => a.multiply(b, this.fuel), Polynomial.ONE));
  }

  #call({ name, args }: TermOf<"call">): Polynomial {
    const [x = number(0), second = number(2), ...others] = args;
    if (name === "abs") return this.expand(x).scale(Rational.of(this.signOf(x)));
    if (name === "sqrt" || name === "root") {
      const degree = exponentOf(second);
      if (!degree.isInteger || degree.sign < 0) throw unsupported("a root needs a whole degree");
      const isOddOfNegative = degree.numerator % 2n === 1n && this.signOf(x) < 0;
      const size = this.atoms.reduce(this.#raise(isOddOfNegative ? negate(x) : x, degree.invert()));
      return isOddOfNegative ? size.negate() : size;
    }
    if (name !== "min" && name !== "max") throw unsupported("the inequality is not algebraic");
    if (args.length === 1) return this.expand(x);
    const isFirstLess = this.signOf(subtract(x, second)) < 0;
    return this.#call({ kind: "call", name, args: [isFirstLess === (name === "min") ? x : second, ...others] });
  }

  /** The term as zero, or as a rational times powers of positive atoms. Factors that are written apart stay apart. */
  #asOneTerm(term: Term): Polynomial {
    const known = this.#factored.get(term) ?? this.#factorise(term);
    this.#factored.set(term, known);
    return known;
  }

  #factorise(term: Term): Polynomial {
    const times = (a: Polynomial, b: Polynomial) => a.multiply(b, this.fuel);
    if (term.kind === "multiply") return term.args.map((arg) => this.#asOneTerm(arg)).reduce(times, Polynomial.ONE);
    if (term.kind === "divide") return times(this.#asOneTerm(term.args[0]), this.#raise(term.args[1], MINUS_ONE));
    if (term.kind === "power") return this.#raise(term.args[0], exponentOf(term.args[1]));
    const { content, monomial, primitive } = this.atoms.factor(this.expand(term));
    if (primitive.value) return Polynomial.term(monomial, content);
    const sign = this.atoms.isEvidentlyPositive(primitive) ? 1 : this.#signs.get(primitive.key);
    if (sign === undefined) throw new UnknownSign(primitive);
    if (sign === 0) return Polynomial.ZERO;
    const bracket = monomialOf(this.atoms.ofPositive(primitive.scale(Rational.of(sign))), UNIT);
    return Polynomial.term(combine(monomial, bracket), content.multiply(Rational.of(sign)));
  }

  #raise(base: Term, exponent: Rational): Polynomial {
    const [only] = this.#asOneTerm(base).terms;
    if (!only && exponent.sign < 0) throw new Undefined("it divides by zero");
    if (!only) return Polynomial.ZERO;
    this.fuel.spend(5 + (only.coefficient.bits * Math.abs(exponent.toNumber())) / 20);
    if (exponent.isInteger)
      return Polynomial.term(raised(only.monomial, exponent), only.coefficient.power(exponent.numerator));
    if (only.coefficient.sign > 0) return Polynomial.term(raised(this.#withoutCoefficient(only), exponent));
    if (exponent.denominator % 2n === 0n) throw new Undefined("it takes a root of a negative number");
    throw unsupported("people disagree on (-8)^(1/3) and its like");
  }

  /** Writes a positive coefficient as atoms too, by small primes, so that √8 and √2 are seen to be alike. */
  #withoutCoefficient({ monomial, coefficient }: PolynomialTerm): Monomial {
    const atomsOf = (whole: bigint): Monomial => {
      let [rest, found]: [bigint, Monomial] = [whole, []];
      while (rest > 1n) {
        this.fuel.spend(2 + coefficient.bits / 20);
        const factor = SMALL_PRIMES.find((prime) => rest % prime === 0n) ?? rest;
        found = combine(found, monomialOf(this.atoms.ofPositive(Polynomial.constant(Rational.of(factor))), UNIT));
        rest /= factor;
      }
      return found;
    };
    return combine(combine(monomial, atomsOf(coefficient.numerator)), atomsOf(coefficient.denominator), -1);
  }
}

/** Never zero, which keeps 0^0 out. */
function exponentOf(term: Term): Rational {
  const exponent = rationalValue(term);
  if (!exponent || exponent.isZero) throw unsupported("an exponent is not a fixed rational");
  if (!(Math.abs(exponent.toNumber()) <= MAX_EXPONENT)) throw unsupported("an exponent is too large");
  return exponent;
}

function raised(monomial: Monomial, exponent: Rational): Monomial {
  return monomial.map((units) => {
    const scaled = exponent.multiply(Rational.of(units));
    if (!scaled.isInteger || scaled.bits > 30) throw unsupported("a root or a power is of too high a degree");
    return Number(scaled.numerator);
  });
}
