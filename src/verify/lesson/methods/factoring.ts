import { abs, exactRoot } from "../../../math/numbers/integer.js";
import { Rational } from "../../../math/numbers/rational.js";
import { add, divide, multiply, negate, number, power, subtract, TWO, variable } from "../../../math/syntax/build.js";
import type { Term } from "../../../math/syntax/tree.js";
import { freeVariables, replace } from "../../../math/syntax/walk.js";
import { isNumber } from "../../../math/transform/fold.js";
import { flattened } from "../edit.js";
import { inline } from "../markup.js";
import {
  coefficientsOf,
  collected,
  type Monomial,
  monomialsOf,
  polynomial,
  sumOfMonomials,
  termOf,
  withoutCommonFactor,
} from "../polynomials.js";
import { equal, looksLike, type Method, type Move, type Passage, type Run, sidesOf } from "../step.js";
import { expansion, hasBrackets } from "./expanding.js";

/** Candidates for a root are tried by hand, so the coefficients must be small. */
const LARGEST_COEFFICIENT = 10_000n;

interface Split {
  readonly says: string;
  readonly factors: readonly Term[];
  readonly aside?: Passage;
}

function commonFactor(monomials: readonly Monomial[]): Split | undefined {
  const { common, rest } = withoutCommonFactor(monomials);
  if (common.coefficient.isOne && common.letters.length === 0) return undefined;
  const factors = [termOf(common), sumOfMonomials(rest)];
  return { says: `Every term has the factor ${inline(termOf(common))}, so take it out.`, factors };
}

function squareRootOf({ coefficient, letters }: Monomial): Term | undefined {
  const root = exactRoot(abs(coefficient.numerator), 2n);
  const half = letters.filter((_, at) => at % 2 === 0);
  if (root === undefined || half.some((letter, at) => letters[2 * at + 1] !== letter)) return undefined;
  return termOf({ coefficient: Rational.of(root), letters: half });
}

function differenceOfSquares([first, second, third]: readonly Monomial[]): Split | undefined {
  const [a, b] = [first && squareRootOf(first), second && squareRootOf(second)];
  if (!a || !b || third || second?.coefficient.sign !== -1) return undefined;
  const says = `The square of ${inline(a)} less the square of ${inline(b)} is their difference times their sum.`;
  return { says, factors: [subtract(a, b), add([a, b])] };
}

function divisorsOf(n: bigint): bigint[] {
  if (abs(n) > LARGEST_COEFFICIENT) return [];
  return Array.from({ length: Number(abs(n)) }, (_, at) => BigInt(at + 1)).filter((each) => n % each === 0n);
}

/** A rational root gives a linear factor. The coefficients are whole and have no common factor. */
function linearFactor(term: Term, name: string): Split | undefined {
  const coefficients = coefficientsOf(term, name) ?? [];
  const [a, b, c] = coefficients;
  if (!a || !b || !c) return undefined;
  const candidates = divisorsOf(coefficients.at(-1)?.numerator ?? 0n).flatMap((top) =>
    divisorsOf(a.numerator).flatMap((bottom) => [Rational.of(top, bottom), Rational.of(-top, bottom)]),
  );
  for (const root of candidates) {
    const row: Rational[] = [];
    for (const each of coefficients) row.push(each.add(root.multiply(row.at(-1) ?? Rational.ZERO)));
    if (!row.pop()?.isZero) continue;
    const bottom = Rational.of(root.denominator);
    const factor = polynomial([bottom, Rational.of(-root.numerator)], name);
    const factors = [
      factor,
      polynomial(
        row.map((each) => each.divide(bottom)),
        name,
      ),
    ];
    if (coefficients.length === 3) return { factors, ...twoNumbers([a, b, c], root, name) };
    return {
      factors,
      says: `Putting ${inline(root)} for ${inline(variable(name))} makes ${inline(term)} zero, so ${inline(factor)} is a factor. Divide by it.`,
      aside: {
        says: "A rational root is a divisor of the constant term over a divisor of the leading coefficient. This one works:",
        shows: [equal(replace(term, name, number(root)), number(0))],
      },
    };
  }
  return undefined;
}

function twoNumbers(
  [a, b, c]: readonly [Rational, Rational, Rational],
  root: Rational,
  name: string,
): Omit<Split, "factors"> {
  const p = root.multiply(a).negate();
  const pair = [p, b.subtract(p)];
  const found = `They are ${pair.map((each) => inline(each)).join(" and ")}`;
  const wanted = `Look for two numbers whose product is ${inline(a.multiply(c))}`;
  const shows = [equal(multiply(pair.map(number)), number(a.multiply(c))), equal(add(pair.map(number)), number(b))];
  if (a.isOne) {
    const says = `${wanted}, the constant term, and whose sum is ${inline(b)}, the middle coefficient. ${found}, and one goes in each bracket.`;
    return { says, aside: { says: "Check the pair:", shows } };
  }
  const middle = pair.map((each) => polynomial([each, 0], name));
  const split = add([polynomial([a, 0, 0], name), ...middle, number(c)]);
  const pairs = [polynomial([a, p, 0], name), polynomial([b.subtract(p), c], name)].map((half) => {
    const { common, rest } = withoutCommonFactor(monomialsOf(half) ?? []);
    const product = multiply([termOf({ ...common, coefficient: common.coefficient.abs() }), sumOfMonomials(rest)]);
    return common.coefficient.sign < 0 ? negate(product) : product;
  });
  return {
    says: `${wanted}, the first coefficient times the last, and whose sum is ${inline(b)}. ${found}. Split the middle term into these, and factor the terms in pairs.`,
    aside: {
      says: "Check the two numbers, then split and group:",
      shows: [...shows, equal(polynomial([a, b, c], name), split, flattened(add(pairs)))],
    },
  };
}

function splitOf(term: Term): Split | undefined {
  const monomials = collected(monomialsOf(term) ?? []);
  const [name, other] = freeVariables(term);
  if (monomials.length < 2 || !name) return undefined;
  return commonFactor(monomials) ?? differenceOfSquares(monomials) ?? (other ? undefined : linearFactor(term, name));
}

function productOfFactors(factors: readonly Term[]): Term {
  const [first, ...rest] = factors;
  if (first && rest.length > 0 && isNumber(first, -1)) return negate(productOfFactors(rest));
  const distinct = factors.filter((factor, at) => factors.findIndex((each) => looksLike(each, factor)) === at);
  return multiply(
    distinct.map((factor) => {
      const count = factors.filter((each) => looksLike(each, factor)).length;
      return count === 1 ? factor : power(factor, count === 2 ? TWO : number(count));
    }),
  );
}

/** Factors a polynomial as far as the methods of a first course go. */
export function factorization(from: Term): Run & { readonly factors: readonly Term[] } {
  const rewritings: Move<Term>[] = [];
  const factors = [from];
  for (let at = 0; at < factors.length; ) {
    const split = splitOf(factors[at] ?? from);
    if (!split) {
      at++;
      continue;
    }
    factors.splice(at, 1, ...split.factors);
    rewritings.push({ says: split.says, aside: split.aside, to: flattened(productOfFactors(factors)) });
  }
  return { from, rewritings, factors };
}

/** A sum that is claimed to be a product. Where no method here finds the factors, they are multiplied out instead. */
export const factoring: Method = ({ conclusion, variables, isTrue }) => {
  const [left, right] = (variables.length > 0 && sidesOf(conclusion)) || [];
  if (left?.kind !== "add" || hasBrackets(left) || !right || right.kind === "add" || !hasBrackets(right))
    return undefined;
  const run = factorization(left);
  const back = expansion(right);
  if (!back || run.rewritings.length === 0) return undefined;
  const result = back.rewritings.at(-1)?.to ?? right;
  const says = isTrue
    ? "Check the stated factors by multiplying them out."
    : "The claimed factors multiply out to something else.";
  return { topic: "factoring", parts: [run, { says, shows: [equal(right, result)], isRoutine: isTrue }] };
};

/** A quotient of polynomials that have a factor in common. */
export const cancelling: Method = ({ conclusion, variables }) => {
  const [left] = (variables.length > 0 && sidesOf(conclusion)) || [];
  if (left?.kind !== "divide") return undefined;
  const [top, bottom] = [factorization(left.args[0]), factorization(left.args[1])];
  const [above, below, common] = [[...top.factors], [] as Term[], [] as Term[]];
  for (const factor of bottom.factors) {
    const at = above.findIndex((each) => looksLike(each, factor));
    if (at < 0) below.push(factor);
    else common.push(...above.splice(at, 1));
  }
  if (common.length === 0) return undefined;
  const factored = flattened(divide(productOfFactors(top.factors), productOfFactors(bottom.factors)));
  const result = below.length > 0 ? divide(productOfFactors(above), productOfFactors(below)) : productOfFactors(above);
  const says = `Cancel ${inline(multiply(common))} from the top and the bottom. This holds wherever the denominator is not zero.`;
  return { topic: "factoring", parts: [top, bottom, { says, shows: [equal(left, factored, result)] }] };
};
