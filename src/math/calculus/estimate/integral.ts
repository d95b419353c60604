import type { Evaluator } from "../../evaluate/evaluator.js";
import { unsupported } from "../../halt.js";
import type { Real, Scalar } from "../../numbers/arithmetic.js";
import { Rational } from "../../numbers/rational.js";
import { call, divide, multiply, number, ONE, PI, power } from "../../syntax/build.js";
import { infiniteSign } from "../../syntax/infinity.js";
import type { Term, TermOf } from "../../syntax/tree.js";
import { descendants, mentions, replace } from "../../syntax/walk.js";
import { fateOfLimit } from "../limits.js";
import { encloseIntegral } from "../quadrature.js";
import { halvesOf, stretchesOf } from "../stretches.js";
import { magnitudeOf } from "./agreement.js";
import { acceleratedSums } from "./levin.js";

/** The finer step is 1/STEPS, and the nodes come within 2^-240 of each end. */
const STEPS = 32;
const LAST_NODE = 150;
const NEGLIGIBLE = -56;
const HUMPS = 22;
const HUMP_GOAL = 56;

/** The tanh-sinh rule at two steps, between breaks. It does not mind a singularity at an end, unless that diverges. */
export function tanhSinhEstimates(integral: TermOf<"integral">, evaluator: Evaluator): Scalar[] {
  const { arithmetic } = evaluator;
  const { direction, stretches } = stretchesOf(integral, evaluator);
  const halves = stretches
    .flatMap((stretch) => halvesOf(stretch, integral))
    .map(({ variable, along, speed }) => ({ variable, body: multiply([speed, along(integral.body)]) }));
  let [coarse, fine]: [Scalar, Scalar] = [Rational.ZERO, Rational.ZERO];
  for (let node = -LAST_NODE; node <= LAST_NODE; node++) {
    const s = Rational.of(node, STEPS);
    const far = arithmetic.apply("exp", arithmetic.multiply(Rational.of(3), arithmetic.apply("sinh", s)));
    const t = arithmetic.interval(arithmetic.add(far, Rational.ONE)).invert();
    const weight = [t, far, arithmetic.apply("cosh", s), Rational.of(3 * direction, STEPS)].reduce<Real>(
      (a, b) => arithmetic.multiply(a, b),
      t,
    );
    for (const { variable, body } of halves) {
      const share = arithmetic.multiply(weight, evaluator.with(variable, t).value(body));
      if (Math.abs(node) >= LAST_NODE - 2 && magnitudeOf(share, arithmetic) > NEGLIGIBLE)
        throw unsupported("the integral may diverge");
      fine = arithmetic.add(fine, share);
      if (node % 2 === 0) coarse = arithmetic.add(coarse, arithmetic.add(share, share));
    }
  }
  return [coarse, fine];
}

/** For an integrand that swings and dies away: the areas between its zeros, as an alternating series. */
export function oscillatoryEstimates(integral: TermOf<"integral">, evaluator: Evaluator): Scalar[] {
  const { body, variable: name, args } = integral;
  const wave = descendants(body).find(
    (node) => node.kind === "call" && /^(sin|cos)$/.test(node.name) && mentions(node, name),
  );
  if (wave?.kind !== "call" || infiniteSign(args[1]) <= 0) throw unsupported("the integrand does not swing out to ∞");
  const phase = (x: number) => call("abs", replace(wave.args[0] ?? ONE, name, number(x)));
  const degree = evaluator.arithmetic
    .interval(evaluator.real(call("log", divide(phase(2), phase(1)), number(2))))
    .middle.toNumber();
  if (!(degree >= 0.5 && degree < 9)) throw unsupported("the integrand does not swing out to ∞");
  const zero = (k: number): Term => {
    const angle = multiply([number(Rational.of(2 * k + (wave.name === "cos" ? 1 : 2), 2)), PI]);
    return power(divide(angle, phase(1)), number(Rational.of(1, Math.round(degree))));
  };
  // The areas are about the integrand over the speed of its phase, and must tend to 0.
  const x: Term = { kind: "variable", name };
  const envelope = multiply([body, power(x, number(1 - Math.round(degree)))]);
  const fate = fateOfLimit({ kind: "limit", variable: name, body: envelope, side: "both", args: [args[1]] }, evaluator);
  if (fate.kind !== "finite" || !evaluator.isZero(fate.value) || /^[nkmN]$/.test(name))
    throw unsupported("the integral may diverge");

  const between = (from: Term, to: Term) => encloseIntegral({ ...integral, args: [from, to] }, evaluator, HUMP_GOAL);
  const areas = Array.from({ length: HUMPS }, (_, k) => between(k === 0 ? args[0] : zero(k - 1), zero(k)));
  if (areas.slice(2).some((area, k) => !area.sign || area.sign === areas[k + 1]?.sign))
    throw unsupported("the areas do not alternate");
  return acceleratedSums(
    areas.map((area) => area.middle.toRational()),
    evaluator.arithmetic,
  );
}
