import { fallOf } from "../../math/calculus/telescoping.js";
import { tidied } from "../../math/calculus/tidy.js";
import type { Evaluator } from "../../math/evaluate/evaluator.js";
import { divide, multiply, ONE } from "../../math/syntax/build.js";
import type { Term, TermOf } from "../../math/syntax/tree.js";
import { mentions } from "../../math/syntax/walk.js";
import { asProduct, multiplied } from "./products.js";

const MAX_GUESSES = 16;

const summandsOf = (term: Term): readonly Term[] => (term.kind === "add" ? term.args : []);

/** A T for which each term of the series is T(n) − T(n + 1). It tries the term's own summands and divisors. */
export function tailFor({ body, variable: index }: TermOf<"sum">, { setting }: Evaluator): Term | undefined {
  const divisors = asProduct(body, index).factors.filter(({ exponent }) => exponent.sign < 0);
  const guesses = [
    ...summandsOf(body),
    ...divisors.flatMap((divisor) =>
      [ONE, ...summandsOf(divisor.base)].map((top) => multiply([top, multiplied([divisor])])),
    ),
  ];
  for (const guess of guesses.slice(0, MAX_GUESSES)) {
    const multiple = tidied(divide(body, fallOf(guess, index)), setting);
    if (!mentions(multiple, index)) return multiply([multiple, guess]);
  }
  return undefined;
}
