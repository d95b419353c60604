import { floorRoot } from "../../../math/numbers/integer.js";
import { primesUpTo } from "../../../math/numbers/primes.js";
import { compare, multiply, number, power, TWO } from "../../../math/syntax/build.js";
import type { Statement, Term } from "../../../math/syntax/tree.js";
import { rationalValue } from "../../../math/transform/fold.js";
import { inline } from "../markup.js";
import { equal, type Method, type Move, type Step, sidesOf } from "../step.js";
import { dividedOut } from "./residues.js";

/** Trial division is done by hand, so it stops here. */
const TRIAL_PRIMES = primesUpTo(100).map(BigInt);
const LARGEST = 10n ** 9n;

function wholeValue(term: Term | undefined): bigint | undefined {
  const value = term && rationalValue(term);
  return value?.isInteger && value.numerator > 1n && value.numerator <= LARGEST ? value.numerator : undefined;
}

const smallFactorOf = (n: bigint) => TRIAL_PRIMES.find((prime) => prime < n && n % prime === 0n);

/** A number as a product of two smaller ones, if trial division finds them. */
export function productFor(term: Term | undefined): Statement[] {
  const n = wholeValue(term);
  const factor = n && smallFactorOf(n);
  return n && factor ? [equal(number(n), dividedOut(n, factor))] : [];
}

function primality(n: bigint): Step[] | undefined {
  const factor = smallFactorOf(n);
  if (factor) {
    const says = `Try the primes in order. The first that divides ${inline(n)} is ${inline(factor)}, so it is not prime.`;
    return [{ says, shows: [equal(number(n), dividedOut(n, factor))] }];
  }
  const bound = floorRoot(n, 2n) + 1n;
  if (bound > 100n || n < 4n) return undefined;
  const trials = TRIAL_PRIMES.filter((prime) => prime < bound).map((prime) => equal(number(n), dividedOut(n, prime)));
  return [
    {
      says: `If ${inline(n)} were a product of two smaller numbers, one of them would be below ${inline(bound)}, and so would its prime factors.`,
      shows: [compare(number(n), "<", power(number(bound), TWO))],
    },
    { says: `Each prime below ${inline(bound)} leaves a remainder, so ${inline(n)} is prime.`, shows: trials },
  ];
}

function factorsOf(n: bigint): Move<Term>[] {
  const found: Term[] = [];
  const moves: Move<Term>[] = [];
  let rest = n;
  for (let prime = smallFactorOf(rest); prime; prime = smallFactorOf(rest)) {
    const says = `The smallest prime that divides ${inline(rest)} is ${inline(prime)}. Take it out as often as it goes.`;
    let count = 0;
    for (; rest % prime === 0n; count++) rest /= prime;
    found.push(count === 1 ? number(prime) : power(number(prime), number(count)));
    moves.push({ says, to: multiply(rest === 1n ? [...found] : [...found, number(rest)]) });
  }
  // What is left is known to be prime only if it is below the square of the first prime not tried.
  return rest < 101n ** 2n ? moves : [];
}

function euclid(first: bigint, second: bigint): Step[] {
  const shows = [];
  let [a, b] = first > second ? [first, second] : [second, first];
  for (; b > 0n; [a, b] = [b, a % b]) shows.push(equal(number(a), dividedOut(a, b)));
  const says =
    "Divide the larger number by the smaller, then the divisor by the remainder, and so on. Each pair has the same common divisors as the one before.";
  return [
    { says, shows },
    { says: `The last divisor, ${inline(a)}, leaves no remainder, so it is the greatest common divisor.`, shows: [] },
  ];
}

/** Whether a number is prime, its prime factors, and the greatest common divisor of two. */
export const primes: Method = ({ conclusion }) => {
  const [left] = sidesOf(conclusion) ?? [];
  if (left?.kind === "call" && left.name === "gcd" && left.args.length === 2) {
    const [a, b] = left.args.map(wholeValue);
    return a && b ? { topic: "primes", parts: euclid(a, b) } : undefined;
  }
  const claim = conclusion.kind === "not" ? conclusion.parts[0] : conclusion;
  if (claim.kind !== "predicate" || !/^(prime|composite|primeFactorization)$/.test(claim.name)) return undefined;
  const n = wholeValue(claim.args[0]);
  if (!n) return undefined;
  const rewritings = claim.name === "primeFactorization" ? factorsOf(n) : [];
  if (claim.name === "primeFactorization" && rewritings.length === 0 && smallFactorOf(n)) return undefined;
  const parts = rewritings.length > 0 ? [{ from: number(n), rewritings }] : primality(n);
  return parts && { topic: "primes", parts };
};
