import { unsupported } from "../halt.js";
import { risingProduct } from "../numbers/integer.js";
import { Rational } from "../numbers/rational.js";
import { add, call, multiply, negate, number, PI, power, TWO, ZERO } from "../syntax/build.js";
import type { Term } from "../syntax/tree.js";

const MAX_DENOMINATOR = 24n;

/** Row n of Pascal's triangle. */
export function binomials(n: number): bigint[] {
  return Array.from(
    { length: n + 1 },
    (_, k) => risingProduct(BigInt(n - k + 1), BigInt(k)) / risingProduct(1n, BigInt(k)),
  );
}

/** ζ(s) for an integer s ≥ 2. At even s, (s + 1)/2 · ζ(s) is the sum of ζ(j)·ζ(s − j) over even j between (Euler). */
export function zeta(s: number): Term {
  if (s % 2 === 1) return call("zeta", number(s));
  const multiples = [Rational.of(1, 6)];
  for (let even = 4; even <= s; even += 2) {
    const products = multiples.map((multiple, at) => multiple.multiply(multiples.at(-1 - at) ?? Rational.ZERO));
    multiples.push(products.reduce((a, b) => a.add(b)).multiply(Rational.of(2, even + 1)));
  }
  return multiply([number(multiples.at(-1) ?? Rational.ZERO), power(PI, number(s))]);
}

/** ψ(p/q) + γ for 0 < p/q ≤ 1, by Gauss's digamma theorem. */
export function digammaPlusGamma(x: Rational): Term {
  const { numerator: p, denominator: q } = x;
  if (x.isOne) return ZERO;
  if (q > MAX_DENOMINATOR) throw unsupported("a denominator is too large");
  const angle = (halfTurns: bigint) => multiply([number(Rational.of(halfTurns, q)), PI]);
  const waves = Array.from({ length: Number((q - 1n) / 2n) }, (_, at) => BigInt(at + 1)).map((k) =>
    multiply([TWO, call("cos", angle(2n * k * p)), call("ln", call("sin", angle(k)))]),
  );
  const corner = q === 2n ? [] : [multiply([number(Rational.HALF.negate()), PI, call("cot", angle(p))])];
  return add([negate(call("ln", number(2n * q))), ...corner, ...waves]);
}
