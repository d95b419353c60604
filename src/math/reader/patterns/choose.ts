import { add, constant, multiply, negate, number, ONE, power, variable } from "../../syntax/build.js";
import type { Term } from "../../syntax/tree.js";
import { replace } from "../../syntax/walk.js";
import { rationalValue, sumOf } from "../../transform/fold.js";
import { byMovingParts, fromLastTerm } from "./by-shape.js";
import { byValue } from "./by-value.js";
import { fingerprint, type Guess, type Samples, valueAt } from "./samples.js";

export interface Pattern {
  readonly body: Term;
  readonly range: readonly [from: Term, to: Term];
  /** How many of the terms on each side of `…` it covers. */
  readonly before: number;
  readonly after: number;
}

interface Fit extends Pattern {
  readonly used: number;
  /** Equal for fits that put the same terms in the gap. */
  readonly filling: string;
}

/** The patterns that account for most of the written terms with the fewest assumptions. More than one is a dispute. */
export function bestPatterns(samples: Samples): Pattern[] {
  const guesses = [...guessesFor(samples), ...alternating(samples)];
  const fits = guesses.flatMap((guess) => tested(guess, samples) ?? []);
  const merit = ({ before, after, used }: Fit) => 10 * (before + after) - used;
  const best = fits.filter((fit) => fits.every((other) => merit(other) <= merit(fit)));
  return best.filter(({ filling }, at) => best.findIndex((other) => other.filling === filling) === at);
}

const guessesFor = (samples: Samples) => [...fromLastTerm(samples), ...byMovingParts(samples), ...byValue(samples)];

/** Guesses for the sizes of the terms, where their signs take turns. */
function alternating(samples: Samples): Guess[] {
  const isNegative = (term: Term | undefined) => term?.kind === "negate";
  const endsNegative = isNegative(samples.before.at(-1));
  if (samples.before.length < 2 || endsNegative === isNegative(samples.before.at(-2))) return [];
  const sizes = (terms: readonly Term[]) => terms.map((term) => (term.kind === "negate" ? term.args[0] : term));
  return guessesFor({ ...samples, before: sizes(samples.before), after: sizes(samples.after) }).flatMap((guess) => {
    const left = rationalValue(guess.left);
    if (!left) return [];
    const index = variable(samples.variable);
    const sign = power(negate(ONE), (left.numerator % 2n !== 0n) === endsNegative ? index : add([index, ONE]));
    return [{ ...guess, body: multiply([sign, guess.body]), used: Math.max(guess.used, 2) }];
  });
}

function tested({ body, left, right, step, used }: Guess, samples: Samples): Fit | undefined {
  const moved = (index: Term, by: number) => (by === 0 ? index : shifted(index, by * step));
  const termAt = (index: Term, by: number) => fingerprint(replace(body, samples.variable, moved(index, by)));
  const agreeing = (terms: readonly Term[], index: Term, direction: number) => {
    const stop = terms.findIndex((term, at) => fingerprint(term) !== termAt(index, direction * at));
    return stop < 0 ? terms.length : stop;
  };
  const before = agreeing(samples.before.toReversed(), left, -1);
  const after = right ? agreeing(samples.after, right, 1) : 0;
  const confirmations = before - used + Math.max(0, after - 1);
  if (before < used || (right ? after === 0 : confirmations < 1)) return undefined;
  if (before < samples.before.length && !mayLeaveOut(samples.before, before, after)) return undefined;

  const first = moved(left, 1 - before);
  const infinity = step > 0 ? constant("infinity") : negate(constant("infinity"));
  const last = right ? moved(right, after - 1) : infinity;
  const length = right && valueAt(add([right, negate(left)]))?.abs();
  const filling = `${length} ${termAt(left, 1)} ${termAt(left, 2)}`;
  return { body, range: step > 0 ? [first, last] : [last, first], before, after, used, filling };
}

/** `(n - 1) + 1` is n. */
function shifted(index: Term, by: number): Term {
  const parts = index.kind === "add" ? index.args : [index];
  const rest = parts.filter((part) => !rationalValue(part));
  return sumOf([...rest, sumOf([...parts.filter((part) => rationalValue(part)), number(by)])]);
}

const startsThePrimes = (terms: readonly Term[]) =>
  terms.every((term, at) => rationalValue(term)?.toNumber() === [2, 3, 5, 7, 11, 13, 17, 19, 23][at]);

/** Terms before a pattern are no part of it only if they look different, or if it is well shown without them. */
function mayLeaveOut(written: readonly Term[], before: number, after: number): boolean {
  const [outside, inside] = written.slice(-before - 1).map((term) => (term.kind === "negate" ? term.args[0] : term));
  if (outside?.kind !== inside?.kind) return before > 1;
  return (before > 2 || (before === 2 && after > 1 && written.length === 3)) && !startsThePrimes(written);
}
