import type { Setting } from "../evaluate/evaluator.js";
import { attempt, Inconclusive, isHalt } from "../halt.js";
import { realPart } from "../numbers/arithmetic.js";
import { Rational } from "../numbers/rational.js";
import type { Term } from "../syntax/tree.js";
import { isAlgebraic } from "./algebraic.js";
import { isPi } from "./exponentials.js";
import { type Fraction, primitive, whole } from "./fractions.js";
import { NormalForm } from "./normal-form.js";
import { combine, monomialOf, Polynomial, type PolynomialTerm } from "./polynomial.js";
import { enclosureOf } from "./signs.js";

const SIMPLIFICATION_FUEL = 1_500_000;

/** Gives a normal form its own allowance. Its failure is no answer, unless the caller can remove the obstacle. */
function withNormalForm<Value>(setting: Setting, work: (form: NormalForm) => Value): Value | undefined {
  const tools = { ...setting.tools, fuel: setting.tools.fuel.portion(SIMPLIFICATION_FUEL) };
  const result = attempt(() => work(new NormalForm({ ...setting, tools })));
  if (result instanceof Inconclusive && ["needs-mpfr", "oddPowersOfNegatives"].includes(result.obstacle)) throw result;
  return isHalt(result) ? undefined : result;
}

/** The rational that a closed, defined term provably equals. */
export function simplifiedValue(term: Term, setting: Setting): Rational | undefined {
  return withNormalForm(setting, (form) => {
    const fraction = form.of(term);
    return form.isZero(fraction) || vanishesUnderExp(fraction, form) ? Rational.ZERO : form.fractions.valueOf(fraction);
  });
}

/** A positive integer that turns a closed term into an algebraic integer, if the term is plainly algebraic. */
export function integralMultiple(term: Term, setting: Setting): bigint | undefined {
  return withNormalForm(setting, (form) => {
    const { top, bottom } = form.fractions.cancel(form.of(term));
    const isPlain = bottom.size === 0 && form.atoms.of(top).every((atom) => isAlgebraic(atom, form.atoms));
    return isPlain ? top.content.denominator : undefined;
  });
}

/** Gathers the logarithms that have one cofactor, and likewise the angles, and shows that each such sum is 0. */
function vanishesUnderExp({ top }: Fraction, form: NormalForm): boolean {
  const sums = new Map<string, PolynomialTerm[]>();
  const others: PolynomialTerm[] = [];
  for (const term of top.scale(Rational.ONE, combine([], top.commonMonomial, -1)).terms) {
    const single = form.atoms.in(term.monomial).flatMap(([atom, count]) => (count === 1 ? [atom] : []));
    const atom = single.findLast(({ kind }) => kind === "ln" || kind === "angle") ?? single.find(isPi);
    if (!atom) {
      others.push(term);
      continue;
    }
    const monomial = monomialOf(atom.index);
    const key = `${atom.kind === "ln"} ${combine(term.monomial, monomial, -1)}`;
    sums.set(key, [...(sums.get(key) ?? []), { ...term, monomial }]);
  }
  return (
    sums.size > 0 &&
    form.isZero(whole(Polynomial.of(others))) &&
    [...sums.values()].every((terms) => terms.length > 1 && isLogarithmOfOne(primitive(Polynomial.of(terms)), form))
  );
}

/** A sum of logarithms is 0 if its exponential is 1. So is a sum of angles, if it is less than a whole turn. */
function isLogarithmOfOne(sum: Polynomial, form: NormalForm): boolean {
  const { atoms, fractions, exponentials } = form;
  const size = realPart(enclosureOf(atoms.toTerm(sum), form.setting, 128)).abs();
  const isSmall = size instanceof Rational ? size.isZero : size.high.magnitude <= 2;
  const exponent = atoms.of(sum).every(({ kind }) => kind === "ln") ? sum : atoms.multiply(atoms.i, sum);
  return isSmall && form.isZero(fractions.subtract(exponentials.exp(whole(exponent)), whole(Polynomial.ONE)));
}
