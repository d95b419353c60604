import { Rational } from "../../numbers/rational.js";
import { number } from "../../syntax/build.js";
import type { Term } from "../../syntax/tree.js";
import { freeVariables, rewrite, shapeOf, substitute } from "../../syntax/walk.js";
import { folded, rationalValue } from "../../transform/fold.js";

/** The terms written around `…`. With none after it, they go on for ever. */
export interface Samples {
  readonly before: readonly Term[];
  readonly after: readonly Term[];
  /** The index to use in the general term. */
  readonly variable: string;
}

/** A general term that may fit. Its index is `left` at the last term before `…` and `right` at the first after it. */
export interface Guess {
  readonly body: Term;
  readonly left: Term;
  readonly right: Term | undefined;
  /** 1 or -1: how the index moves from one term to the next. */
  readonly step: number;
  /** How many terms before `…` it took to make the guess. Only further ones confirm it. */
  readonly used: number;
}

const LARGEST_COUNT = 200n;

/** Terms with variables are compared at fixed whole values, so that exponents and factorials make sense. */
function probed(term: Term, seed: number): Term {
  const at = (name: string) =>
    2 * ((name.charCodeAt(0) * 7 + name.length * 3) % 23) + 13 + seed * (6 + (name.charCodeAt(0) % 5) * 6);
  return substitute(term, new Map([...freeVariables(term)].map((name) => [name, number(at(name))])));
}

function counted(term: Term): Term {
  if (term.kind !== "call" || (term.name !== "factorial" && term.name !== "binomial")) return term;
  const [n, k = n] = term.args.map((arg) => rationalValue(arg));
  if (!n?.isInteger || !k?.isInteger || k.sign < 0 || k.numerator > LARGEST_COUNT) return term;
  let value = Rational.ONE;
  for (let at = 0n; at < k.numerator; at++) {
    value = value.multiply(Rational.of(n.numerator - at, term.name === "binomial" ? at + 1n : 1n));
  }
  return number(value);
}

const reduced = (term: Term, seed: number) => rewrite(probed(term, seed), (inner) => folded(counted(inner)));

export const valueAt = (term: Term, seed = 0): Rational | undefined => rationalValue(reduced(term, seed));

/** The value, if it is the same whatever the variables are. */
export function constantValue(term: Term): Rational | undefined {
  const value = valueAt(term);
  return value && valueAt(term, 1)?.equals(value) ? value : undefined;
}

/** Equal for terms that are the same once their arithmetic is done. */
export function fingerprint(term: Term): string {
  const plain = (inner: Term): Term => {
    const [only] = inner.kind === "call" && inner.name === "sqrt" ? inner.args : [];
    if (only?.kind === "number" && only.value.isOne) return only;
    if (inner.kind === "number") return number(inner.value);
    if (inner.kind !== "multiply") return folded(inner);
    const args = inner.args.filter((arg) => arg.kind !== "number" || !arg.value.isOne);
    return args.length === 1 && args[0] ? args[0] : folded({ ...inner, args });
  };
  return [0, 1].map((seed) => shapeOf(rewrite(reduced(term, seed), plain))).join();
}
