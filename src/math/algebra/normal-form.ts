import type { Setting } from "../evaluate/evaluator.js";
import { atRisingPrecision } from "../evaluate/precision.js";
import { linksOf } from "../evaluate/ranges.js";
import type { Variable } from "../evaluate/truth.js";
import { unsupported } from "../halt.js";
import { Rational } from "../numbers/rational.js";
import { call, number, subtract } from "../syntax/build.js";
import { isLimiting } from "../syntax/infinity.js";
import type { Statement, Term, TermOf } from "../syntax/tree.js";
import { freeVariables, replace, shapeOf } from "../syntax/walk.js";
import { formulaFor } from "../transform/differentiate.js";
import { rationalValue } from "../transform/fold.js";
import { vanishes } from "./algebraic.js";
import { type Atom, Atoms } from "./atoms.js";
import { convertCall } from "./calls.js";
import { Exponentials } from "./exponentials.js";
import { constantOf, type Fraction, Fractions, joined, type Product, UNIT_PRODUCT, whole } from "./fractions.js";
import { Polynomial } from "./polynomial.js";
import { convertPower } from "./powers.js";
import { Signs } from "./signs.js";

const MAX_EXPANDED_TERMS = 2000n;

/**
 * Turns terms into fractions of polynomials in atoms. The fraction equals the term at every point where all the terms
 * given to this object are defined, its assumptions hold, and so do its `provisos`.
 * Equal forms prove equality; different forms prove nothing.
 */
export class NormalForm {
  readonly atoms: Atoms;
  readonly fractions: Fractions;
  readonly signs: Signs;
  readonly exponentials: Exponentials;
  readonly provisos = new Map<string, Statement>();
  /** For each `u` in some (u + k)!, the least k. */
  readonly factorialOffsets = new Map<string, bigint>();
  readonly #applications = new Map<string, { args: readonly Fraction[]; atom: Atom }[]>();
  #converted = new WeakMap<Term, Fraction>();

  constructor(
    readonly setting: Setting,
    private readonly variables: readonly Variable[] = [],
  ) {
    this.atoms = new Atoms(setting.tools.fuel);
    this.fractions = new Fractions(this.atoms);
    this.signs = new Signs(this.atoms, setting);
    const isInteger = ({ term }: Atom) => term.kind === "variable" && this.#domainOf(term.name) === "integer";
    this.exponentials = new Exponentials(this.fractions, this.signs, (term) => this.convert(term), isInteger);
  }

  get isOverReals(): boolean {
    return this.setting.conventions.field === "real";
  }

  /** Learns signs from an inequality that holds. */
  assume(hypothesis: Statement): void {
    for (const [left, relation, right] of hypothesis.kind === "compare" ? linksOf(hypothesis) : []) {
      if (!/[<>]/.test(relation)) continue;
      const product = this.realFactors(relation.includes(">") ? subtract(left, right) : subtract(right, left));
      if (product) this.signs.assume(product, relation.includes("=") ? "nonnegative" : "positive");
    }
  }

  /** A first pass learns factors and signs, which a second one then uses throughout. */
  of(term: Term): Fraction {
    const first = this.convert(term);
    if (first.top.isZero || this.atoms.isPolynomialRing) return first;
    this.#converted = new WeakMap();
    return this.convert(term);
  }

  isZero({ top }: Fraction): boolean {
    return vanishes(this.atoms.reduce(top), this.atoms, this.setting);
  }

  convert(term: Term): Fraction {
    let fraction = this.#converted.get(term);
    if (!fraction) {
      this.setting.tools.fuel.spend(3);
      fraction = this.#convertAnew(term);
      this.#converted.set(term, fraction);
    }
    return fraction;
  }

  #convertAnew(term: Term): Fraction {
    const { fractions, atoms } = this;
    switch (term.kind) {
      case "number":
        return constantOf(term.value);
      case "constant":
        if (term.name === "infinity") throw unsupported("infinity is not a number");
        if (term.name === "e") return this.exponentials.exp(whole(Polynomial.ONE));
        return whole(term.name === "pi" ? atoms.pi : atoms.i);
      case "variable": {
        if (this.#domainOf(term.name) !== "complex") return whole(atoms.plain(`variable ${term.name}`, term, true));
        const part = (name: "re" | "im") => atoms.plain(`${name} ${term.name}`, call(name, term), true);
        return whole(part("re").add(atoms.multiply(atoms.i, part("im"))));
      }
      case "negate":
        return fractions.scale(this.convert(term.args[0]), Rational.ONE.negate());
      case "add":
        return term.args.map((arg) => this.convert(arg)).reduce((a, b) => fractions.add(a, b));
      case "multiply":
        return fractions.multiply(...term.args.map((arg) => this.convert(arg)));
      case "divide":
        return fractions.multiply(this.convert(term.args[0]), this.reciprocal(term.args[1]));
      case "power":
        return convertPower(term.args[0], term.args[1], this);
      case "call":
        return convertCall(term, this);
      case "derivative":
        this.convert(replace(term.body, term.variable, term.args[0]));
        return this.convert(formulaFor(term, this.setting.conventions, this.setting.tools.fuel));
      case "sum":
      case "product":
      case "integral":
      case "limit":
        return this.#convertBinder(term);
      default:
        throw unsupported(`a ${term.kind} has no normal form`);
    }
  }

  /** Inverts a product factor by factor, so that the factors stay known. */
  reciprocal(term: Term): Fraction {
    if (term.kind === "multiply") return this.fractions.multiply(...term.args.map((arg) => this.reciprocal(arg)));
    const times = term.kind === "power" ? smallInteger(term.args[1]) : undefined;
    if (term.kind === "power" && times && times > 0) return this.fractions.power(this.reciprocal(term.args[0]), times);
    return this.fractions.invert(this.convert(term));
  }

  /** The term in real factors, following the way it was written. Nothing if it is formally 0, or not plainly real. */
  realFactors(term: Term): Product | undefined {
    const asWritten = (parts: readonly (readonly [Term, number])[]) =>
      parts.reduce<Product | undefined>((product, [part, times]) => {
        const factors = product && this.realFactors(part);
        return product && factors && joined(product, factors, times);
      }, UNIT_PRODUCT);
    const times = term.kind === "power" ? smallInteger(term.args[1]) : undefined;
    let product: Product | undefined;
    if (term.kind === "multiply") product = asWritten(term.args.map((arg) => [arg, 1]));
    if (term.kind === "divide") product = asWritten(term.args.map((arg, at) => [arg, at === 0 ? 1 : -1]));
    if (term.kind === "power" && times) product = asWritten([[term.args[0], times]]);
    if (product) return product;
    const real = this.isOverReals ? this.convert(term) : this.fractions.asReal(this.convert(term));
    return real && !real.top.isZero ? this.fractions.factor(real) : undefined;
  }

  /** An atom for a function that we do not look into. Equal arguments give the same one. */
  opaque(name: string, args: readonly Term[], describe: Pick<Atom, "term"> & Partial<Atom>): Fraction {
    const values = args.map((arg) => this.convert(arg));
    const earlier = this.#applications.get(name) ?? [];
    const isSame = (others: readonly Fraction[]) =>
      others.length === values.length &&
      others.every((other, at) => this.isZero(this.fractions.subtract(other, values[at] ?? other)));
    let atom = earlier.find(({ args: others }) => isSame(others))?.atom;
    if (!atom) {
      atom = this.atoms.intern(`${name} ${earlier.length}`, () => ({
        kind: "plain",
        steps: 1,
        isReal: this.isOverReals,
        ...describe,
      }));
      this.#applications.set(name, [...earlier, { args: values, atom }]);
    }
    return whole(Polynomial.unknown(atom.index));
  }

  /** The value of a closed term, if evaluation makes it rational. */
  evaluated(term: Term): Fraction | undefined {
    if (freeVariables(term).size > 0) return undefined;
    const value = atRisingPrecision(this.setting, (evaluator) => evaluator.value(term));
    return value instanceof Rational ? constantOf(value) : undefined;
  }

  #convertBinder(term: TermOf<"sum" | "product" | "integral" | "limit">): Fraction {
    const shapeOfBody = shapeOf(replace(term.body, term.variable, { kind: "variable", name: "" }));
    if (term.kind === "limit" || isLimiting(term))
      return this.opaque(shapeOf({ ...term, variable: "", body: number(0) }) + shapeOfBody, [], { term });
    const [from, to] = term.args.map((end) => this.fractions.valueOf(this.convert(end)));
    const count = from?.isInteger && to?.isInteger ? to.numerator - from.numerator + 1n : -1n;
    if (!from || count < 0n || count > MAX_EXPANDED_TERMS)
      return this.opaque(`${term.kind} ${shapeOfBody}`, term.args, { term });
    const parts = Array.from({ length: Number(count) }, (_, at) =>
      this.convert(replace(term.body, term.variable, number(from.numerator + BigInt(at)))),
    );
    if (term.kind === "product") return this.fractions.multiply(...parts);
    return parts.reduce((a, b) => this.fractions.add(a, b), constantOf(Rational.ZERO));
  }

  #domainOf(name: string) {
    return this.variables.find((variable) => variable.name === name)?.domain;
  }
}

function smallInteger(term: Term): number | undefined {
  const value = rationalValue(term);
  return value?.isInteger && value.bits <= 10 ? Number(value.numerator) : undefined;
}
