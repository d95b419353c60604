import type { Evaluator } from "../evaluate/evaluator.js";
import { Dyadic } from "../numbers/dyadic.js";
import { Interval } from "../numbers/interval.js";
import { Rational } from "../numbers/rational.js";
import { type Curve, elementaryForm } from "./elementary-form.js";
import { NearZero } from "./near-zero.js";
import { tailOf } from "./series.js";
import { halvesOf, type Stretch } from "./stretches.js";
import { analyticOf } from "./taylor.js";
import { unlessUncertain } from "./uncertain.js";

const MAX_DEPTH = 24;
const MAX_TAIL_DEPTH = 12;

/** Whether a curve is certainly real and analytic at every point strictly inside a stretch. */
export function isAnalyticOn(curve: Curve, stretch: Stretch, evaluator: Evaluator): boolean {
  const form = elementaryForm(curve, evaluator);
  return halvesOf(stretch, curve).every(({ variable, along }) => {
    const body = along(form);
    const [analytic, nearZero] = [analyticOf(body, variable, evaluator), new NearZero({ body, variable }, evaluator)];
    const isCovered = (over: Interval, depth: number): boolean => {
      if (unlessUncertain(() => analytic(over)) || (over.low.sign === 0 && nearZero.isRegular(depth))) return true;
      const parts = [new Interval(over.low, over.middle, over.bits), new Interval(over.middle, over.high, over.bits)];
      return depth < MAX_DEPTH && parts.every((part) => isCovered(part, depth + 1));
    };
    return isCovered(new Interval(Dyadic.ZERO, Dyadic.ONE, evaluator.bits), 0);
  });
}

/** Whether a sequence is certainly defined at every index from the first on. */
export function isDefinedOnward(curve: Curve, first: bigint, evaluator: Evaluator): boolean {
  const tail = tailOf(curve, first, evaluator);
  for (let depth = 1; depth <= MAX_TAIL_DEPTH; depth++) {
    if (!tail.isRegular(depth)) continue;
    const indices = Array.from({ length: 2 ** depth }, (_, at) => Rational.of(first + BigInt(at)));
    return indices.every((index) => unlessUncertain(() => evaluator.with(curve.variable, index).value(curve.body)));
  }
  return false;
}
