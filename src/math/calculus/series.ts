import type { Evaluator } from "../evaluate/evaluator.js";
import { unsupported } from "../halt.js";
import type { Real } from "../numbers/arithmetic.js";
import type { Interval } from "../numbers/interval.js";
import { Rational } from "../numbers/rational.js";
import { add, divide, number, ONE, variable } from "../syntax/build.js";
import { infiniteSign } from "../syntax/infinity.js";
import type { TermOf } from "../syntax/tree.js";
import { replace } from "../syntax/walk.js";
import { type Curve, elementaryForm } from "./elementary-form.js";
import type { Envelope, Envelopes } from "./envelope.js";
import { NearZero } from "./near-zero.js";

const MAX_DEPTH = 11;

export function firstIndexOf({ args: [from, to] }: TermOf<"sum" | "product">, evaluator: Evaluator): bigint {
  if (infiniteSign(from) !== 0 || infiniteSign(to) !== 1)
    throw unsupported("a series must run from an integer up to ∞");
  return evaluator.integer(from);
}

/** A sequence at first + 1/t, so that t in (0, 2^-depth] covers all but its first 2^depth terms. */
export function tailOf(curve: Curve, first: bigint, evaluator: Evaluator): NearZero {
  const form = elementaryForm({ ...curve, isIndex: true }, evaluator);
  const index = add([number(first), divide(ONE, variable(curve.variable))]);
  return new NearZero(
    { body: replace(form, curve.variable, index), variable: curve.variable, isIndex: true },
    evaluator,
  );
}

/** A partial sum and a bound on the rest. It is within about 2^-goal if the terms fall geometrically. */
export function encloseSeries(series: TermOf<"sum">, evaluator: Evaluator, goal: number): Interval {
  const { arithmetic } = evaluator;
  const first = firstIndexOf(series, evaluator);
  const tail = tailOf(series, first, evaluator);

  // The sum of 1/j^p from j = 1/h on lies between h^(p−1)/(p − 1) and that plus h^p.
  const sumOf = (envelope: Envelope, envelopes: Envelopes): Interval => {
    const tamed =
      envelope.rate.sign === 0
        ? envelope
        : envelopes.monomial(envelopes.range(timesPower(envelope, -2)), Rational.of(2));
    const firstTerm = envelopes.range(tamed);
    return envelopes.integral(timesPower(tamed, -2)).add(firstTerm.hull(arithmetic.interval(Rational.ZERO)));
  };

  let partial: Real = Rational.ZERO;
  let [count, result]: [number, Interval | undefined] = [0, undefined];
  for (let depth = 2; depth <= MAX_DEPTH; depth++) {
    const rest = tail.bound(depth, sumOf);
    if (!rest) continue;
    for (; count < 2 ** depth; count++) {
      const term = evaluator.with(series.variable, Rational.of(first + BigInt(count))).real(series.body);
      partial = arithmetic.add(arithmetic.interval(partial), term);
    }
    result = rest.add(arithmetic.interval(partial));
    if (rest.width.magnitude <= Math.min(0, result.abs().high.magnitude) - goal) break;
  }
  if (!result) throw unsupported("the tail of the series could not be bounded");
  return result;
}

const timesPower = (envelope: Envelope, power: number): Envelope => ({
  ...envelope,
  power: envelope.power.add(Rational.of(power)),
});
