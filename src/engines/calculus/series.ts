import type { Certificate } from "../../kernel/evidence.js";
import { binomials } from "../../math/calculus/special-values.js";
import type { StandardSeries } from "../../math/calculus/standard-series.js";
import { tidied } from "../../math/calculus/tidy.js";
import type { Evaluator, Setting } from "../../math/evaluate/evaluator.js";
import { unsupported } from "../../math/halt.js";
import { Rational } from "../../math/numbers/rational.js";
import { toText } from "../../math/print/text.js";
import { constant, multiply, number, ONE, subtract, variable, ZERO } from "../../math/syntax/build.js";
import type { Term, TermOf } from "../../math/syntax/tree.js";
import { freeVariables, mentions, replace } from "../../math/syntax/walk.js";
import { folded, powerOf, productOf, rationalValue } from "../../math/transform/fold.js";
import { partialFractionsOf } from "./partial-fractions.js";
import { asSumOfProducts, type Factor, multiplied, type Product } from "./products.js";
import { slopeOf } from "./slopes.js";

type Parts = Extract<Certificate, { method: "standard-series" }>["parts"];

/** Splits a series whose terms are made of powers c^n, rational functions of n and 1/(n + k)! into standard ones. */
export function standardPartsOf({ body, variable: index }: TermOf<"sum">, { setting }: Evaluator): Parts {
  const split = (term: Term) => {
    const parts = asSumOfProducts(term, index, setting.tools.fuel).map((each) => ofProduct(each, index, setting));
    return parts.every((part) => part !== undefined) ? parts.flat() : undefined;
  };
  const parts = split(body) ?? split(tidied(body, setting));
  if (!parts) throw unsupported("the series is of no standard form");
  return parts.map(({ coefficient, ratio, shift, ...rest }) => ({
    coefficient: toText(coefficient),
    ratio: toText(ratio),
    shift: `${shift}`,
    ...rest,
  }));
}

function ofProduct(product: Product, index: string, setting: Setting): StandardSeries[] | undefined {
  const [coefficients, ratios, rational]: [Term[], Term[], Factor[]] = [[product.constant], [], []];
  let factorialShift: Rational | undefined;
  for (const factor of product.factors) {
    const geometric = asGeometric(factor, index, setting);
    const shift = factorialShift ? undefined : shiftOfFactorial(factor, index, setting);
    if (geometric) {
      coefficients.push(geometric.first);
      ratios.push(geometric.ratio);
    } else if (shift) factorialShift = shift;
    else rational.push(factor);
  }
  const decomposition = partialFractionsOf(multiplied(rational), index, setting);
  if (!decomposition) return undefined;
  const { whole, fractions } = decomposition;
  if (fractions.some(({ factor }) => factor.degree > 1 || factorialShift)) return undefined;

  const plain = (term: Term) => (freeVariables(term).size === 0 ? tidied(term, setting) : term);
  const ratio = plain(productOf(ratios));
  const part = (multiple: Rational, shift: Rational, degree: number): StandardSeries => ({
    coefficient: productOf([number(multiple), ...coefficients]),
    ratio,
    shift,
    degree,
    overFactorial: factorialShift !== undefined,
  });
  const shift = factorialShift ?? Rational.ZERO;
  // By the binomial theorem, n^k is a sum of powers of n + shift.
  const powers = whole.coefficients.flatMap((each, k) =>
    binomials(k).map((count, j) => ({
      multiple: each.multiply(Rational.of(count)).multiply(shift.negate().power(BigInt(k - j))),
      degree: j,
    })),
  );
  return [
    ...powers.filter(({ multiple }) => !multiple.isZero).map(({ multiple, degree }) => part(multiple, shift, degree)),
    ...fractions.map(({ top, factor, times }) => part(top.at(0), factor.at(0), -times)),
  ];
}

/** A factor c^(a·n + b), as its value at n = 0 and its ratio. */
function asGeometric({ base, exponent }: Factor, index: string, setting: Setting) {
  const isExponential = base.kind === "call" && base.name === "exp";
  const [root, height] = isExponential ? [constant("e"), ...base.args] : base.kind === "power" ? base.args : [];
  if (!root || !height || mentions(root, index)) return undefined;
  const total = multiply([number(exponent), height]);
  const slope = slopeOf(total, index, setting);
  return slope && { first: powerOf(root, folded(replace(total, index, ZERO))), ratio: powerOf(root, slope) };
}

/** The k of a factor 1/(n + k)!. */
function shiftOfFactorial({ base, exponent }: Factor, index: string, setting: Setting): Rational | undefined {
  if (base.kind !== "call" || base.name !== "factorial" || !exponent.negate().isOne) return undefined;
  return rationalValue(tidied(subtract(base.args[0] ?? ONE, variable(index)), setting));
}
