import { joined, merge, type Product, powersOf, UNIT_PRODUCT } from "../../../math/algebra/fractions.js";
import { combine, Polynomial } from "../../../math/algebra/polynomial.js";
import type { Setting } from "../../../math/evaluate/evaluator.js";
import { unlessHalted, unsupported } from "../../../math/halt.js";
import { Rational } from "../../../math/numbers/rational.js";
import { add, multiply, number, power, ZERO } from "../../../math/syntax/build.js";
import type { Term } from "../../../math/syntax/tree.js";
import { descendants } from "../../../math/syntax/walk.js";
import { Collector } from "./collect.js";
import { irreducibleFactors } from "./irreducibles.js";
import { asOneSummand } from "./products.js";
import { merged, type Power, type Sum, type Summand, scaledSum } from "./sum.js";
import { inOrder, rankOf, writtenProduct } from "./write.js";

const SPLITTING_FUEL = 1_500_000;
const MAX_EXPONENT_BITS = 24;

/** Factors over the rationals. Whatever is not a polynomial, such as sin(x) or sqrt(2), counts as one more unknown. */
export class Factorer {
  /** False once a polynomial was too large to split, and was left whole. */
  isComplete = true;
  readonly #unknowns: Power[] = [];
  readonly #tidy: Collector;
  readonly #expanding: Collector;

  constructor(private readonly setting: Setting) {
    [this.#tidy, this.#expanding] = [new Collector(setting, false), new Collector(setting, true)];
  }

  /** The term as one fraction in lowest terms, with each unknown and each factor among `factors`. Nothing for 0. */
  of(term: Term): Product | undefined {
    return this.#ofSum(this.#tidy.of(term));
  }

  /** The factors above the line, or below it. */
  side({ factors }: Product, direction: 1 | -1): [factor: Term, times: number][] {
    return [...factors.values()].flatMap(([base, times]) =>
      times * direction > 0 ? [[this.#termOf(base), times * direction]] : [],
    );
  }

  written(product: Product | undefined): Term {
    if (!product) return ZERO;
    let coefficient = product.content;
    const powers = [...product.factors.values()].flatMap(([base, times]) => {
      const sum = this.#expanding.of(this.#termOf(base));
      const sign = Rational.of(inOrder(sum)[0]?.coefficient.sign ?? 1);
      const factor = asOneSummand(scaledSum(sum, sign));
      coefficient = coefficient.multiply(factor.coefficient.multiply(sign).power(BigInt(times)));
      return factor.powers.map((each) => ({ ...each, exponent: each.exponent.multiply(Rational.of(times)) }));
    });
    const outside = powers.filter(({ inner }) => !inner);
    const [front = { coefficient, powers: [] }] = this.#tidy.products.times([{ coefficient, powers: outside }]);
    const degree = ({ inner = [] }: Power) => Math.max(...inner.map(rankOf));
    const size = ({ base }: Power) => descendants(base).filter(({ kind }) => kind !== "negate").length;
    const brackets = merged(powers.filter(({ inner }) => inner))
      .reverse()
      .sort((a, b) => degree(a) - degree(b) || size(a) - size(b));
    return writtenProduct({ ...front, powers: [...front.powers, ...brackets] });
  }

  /** What the summands have in common is never multiplied out. */
  #ofSum(sum: Sum): Product | undefined {
    const parts = sum.flatMap((summand) => this.#ofSummand(summand) ?? []);
    if (parts.length <= 1) return parts[0];
    const common = {
      ...UNIT_PRODUCT,
      factors: parts.map(({ factors }) => factors).reduce((a, b) => merge(a, b, Math.min)),
    };
    const { fuel } = this.setting.tools;
    const multipliedOut = ({ content, factors }: Product) =>
      [...factors.values()].reduce(
        (all, [base, times]) => all.multiply(base.power(times, fuel), fuel),
        Polynomial.constant(content),
      );
    const rest = Polynomial.of(parts.flatMap((part) => multipliedOut(joined(part, common, -1)).terms));
    return rest.isZero ? undefined : joined(common, this.#split(rest));
  }

  #ofSummand({ coefficient, powers }: Summand): Product | undefined {
    let product: Product = { ...UNIT_PRODUCT, content: coefficient };
    for (const each of powers) {
      const { inner, exponent } = each;
      if (exponent.bits > MAX_EXPONENT_BITS) throw unsupported("an exponent is too large");
      const factor = inner && exponent.isInteger ? this.#ofSum(inner) : this.#unknown(each);
      if (!factor && exponent.sign < 0) throw unsupported("it divides by zero");
      if (!factor) return undefined;
      product = joined(product, factor, Number(exponent.numerator));
    }
    return product;
  }

  #unknown(power: Power): Product {
    const exponent = Rational.of(1n, power.exponent.denominator);
    let index = this.#unknowns.findIndex((known) => known.key === power.key && known.exponent.equals(exponent));
    if (index < 0) index = this.#unknowns.push({ ...power, exponent }) - 1;
    return { ...UNIT_PRODUCT, factors: powersOf(Polynomial.unknown(index)) };
  }

  #split(polynomial: Polynomial): Product {
    const { content, commonMonomial } = polynomial;
    const core = polynomial.scale(content.invert(), combine([], commonMonomial, -1));
    const factors = core.value
      ? []
      : unlessHalted(() => irreducibleFactors(core, this.setting.tools.fuel.portion(SPLITTING_FUEL)));
    this.isComplete &&= factors !== undefined;
    return [
      ...commonMonomial.map((times, index) => powersOf(Polynomial.unknown(index), times)),
      ...(factors ?? [core]).map((factor) => powersOf(factor)),
    ].reduce<Product>((all, factors) => joined(all, { ...UNIT_PRODUCT, factors }), { ...UNIT_PRODUCT, content });
  }

  #termOf({ terms }: Polynomial): Term {
    const unknown = (index: number) =>
      writtenProduct({ coefficient: Rational.ONE, powers: this.#unknowns.slice(index, index + 1) });
    return add(
      terms.map(({ coefficient, monomial }) =>
        multiply([
          number(coefficient),
          ...monomial.flatMap((times, at) => (times ? [power(unknown(at), number(times))] : [])),
        ]),
      ),
    );
  }
}
