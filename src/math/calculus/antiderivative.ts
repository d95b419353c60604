import type { Evaluator } from "../evaluate/evaluator.js";
import { unsupported } from "../halt.js";
import { add, call, compare, negate, number, ONE, power, subtract, ZERO } from "../syntax/build.js";
import { infiniteSign } from "../syntax/infinity.js";
import type { Side, Statement, Term, TermOf } from "../syntax/tree.js";
import { contains, descendants, freeVariables, mapChildren, mentions, replace } from "../syntax/walk.js";
import { differentiate } from "../transform/differentiate.js";
import { rationalValue } from "../transform/fold.js";
import { Constants } from "./constants.js";
import type { Curve } from "./elementary-form.js";
import { requireIdentity } from "./identity.js";
import { fateOfLimit } from "./limits.js";
import { isAnalyticOn } from "./regularity.js";
import { pointIn, type Stretch, stretchesOf } from "./stretches.js";
import { unlessUncertain } from "./uncertain.js";

const SMOOTH_EVERYWHERE = ["exp", "sin", "cos", "sinh", "cosh", "tanh", "atan", "asinh", "erf"];

/** The parts of an integral, each of which needs its own antiderivative. With parameters, the range is one part. */
export function partsOf(
  integral: TermOf<"integral">,
  evaluator: Evaluator,
): { direction: number; stretches: Stretch[] } {
  const [from, to] = integral.args;
  return freeVariables(integral).size > 0
    ? { direction: 1, stretches: [{ from, to }] }
    : stretchesOf(integral, evaluator);
}

/** The fundamental theorem of calculus, with its conditions checked. The evaluator works over the reals. */
export function valueByAntiderivatives(
  integral: TermOf<"integral">,
  antiderivatives: readonly Term[],
  evaluator: Evaluator,
): Term {
  const { direction, stretches } = partsOf(integral, evaluator);
  const parameters = freeVariables(integral);
  const differences = stretches.map((stretch, at) => {
    const body = antiderivatives[at];
    if (!body || [...freeVariables(body)].some((name) => name !== integral.variable && !parameters.has(name))) {
      throw unsupported("a part of the range has no antiderivative");
    }
    const curves: [Curve, Curve] = [integral, { body, variable: integral.variable }];
    return parameters.size > 0 ? overAnyRange(curves, stretch, evaluator) : overStretch(curves, stretch, evaluator);
  });
  return direction < 0 ? negate(add(differences)) : add(differences);
}

function overStretch(curves: readonly [Curve, Curve], stretch: Stretch, evaluator: Evaluator): Term {
  const antiderivative = checkedAntiderivative(curves, stretch, evaluator);
  return subtract(
    valueAtEnd(antiderivative, stretch.to, "left", evaluator),
    valueAtEnd(antiderivative, stretch.from, "right", evaluator),
  );
}

/** The second curve without its kinks, once its derivative is shown to be the first at every point inside a stretch. */
export function checkedAntiderivative(curves: readonly [Curve, Curve], stretch: Stretch, evaluator: Evaluator): Curve {
  if (!curves.every((curve) => isAnalyticOn(curve, stretch, evaluator))) {
    throw unsupported("the integrand or its antiderivative could not be shown continuous");
  }
  const [integrand, antiderivative] = curves.map((curve) => withoutKinks(curve, pointIn(stretch), evaluator)) as [
    Curve,
    Curve,
  ];
  requireSlope(
    antiderivative,
    integrand.body,
    signsInside([integrand, antiderivative], pointIn(stretch), evaluator),
    evaluator,
  );
  return antiderivative;
}

/** Nothing is known of where parameters put the range, so both functions must be smooth on the whole line. */
function overAnyRange(
  [integrand, antiderivative]: readonly [Curve, Curve],
  { from, to }: Stretch,
  evaluator: Evaluator,
): Term {
  const constants = new Constants(evaluator);
  const isSmooth = (term: Term): boolean => {
    if (freeVariables(term).size === 0) return Boolean(evaluator.real(term));
    if (!("args" in term)) return true;
    const [first = ONE, second = ONE] = term.args;
    const isFixed = (part: Term) => freeVariables(part).size === 0;
    if (term.kind === "divide") return isSmooth(first) && isFixed(second) && evaluator.sign(second) !== 0;
    if (term.kind === "power" && isFixed(first)) return evaluator.sign(first) > 0 && isSmooth(second);
    if (term.kind === "power") return isSmooth(first) && /^[1-9]\d*$/.test(`${rationalValue(second)}`);
    return (
      (term.kind === "call" ? SMOOTH_EVERYWHERE.includes(term.name) : !("body" in term)) && term.args.every(isSmooth)
    );
  };
  if (!isSmooth(integrand.body) || !isSmooth(antiderivative.body))
    throw unsupported("a parameter may put a singularity in the range");
  requireSlope(antiderivative, integrand.body, [], evaluator);
  const at = (end: Term) => {
    if (infiniteSign(end) === 0) return replace(antiderivative.body, antiderivative.variable, constants.of(end));
    return valueAtEnd(antiderivative, end, "both", evaluator);
  };
  return subtract(at(to), at(from));
}

function requireSlope(
  { body, variable: name }: Curve,
  slope: Term,
  assumptions: readonly Statement[],
  { setting }: Evaluator,
): void {
  const derivative = differentiate(body, name, setting.conventions, setting.tools.fuel);
  // Both sides are continuous, so the isolated points that a proviso would exclude make no difference.
  requireIdentity([derivative, slope], [], assumptions, setting);
}

/** The signs of divisors, radicands and their factors, none of which an analytic form lets vanish. */
function signsInside(curves: readonly Curve[], point: Term, evaluator: Evaluator): Statement[] {
  const factorsOf = (term: Term): Term[] => {
    if (term.kind === "multiply" || term.kind === "divide" || term.kind === "negate")
      return term.args.flatMap(factorsOf);
    return term.kind === "power" && rationalValue(term.args[1])?.sign ? factorsOf(term.args[0]) : [term];
  };
  const neverZero = (term: Term): Term[] => {
    if (term.kind === "divide") return [term.args[1]];
    if (term.kind === "call" && ["sqrt", "ln", "abs"].includes(term.name)) return [...term.args];
    return term.kind === "power" && rationalValue(term.args[1])?.isInteger === false ? [term.args[0]] : [];
  };
  return curves.flatMap(({ body, variable: name }) => {
    if (contains(body, (node) => "body" in node)) return [];
    const factors = (descendants(body) as Term[]).flatMap(neverZero).flatMap(factorsOf);
    return factors
      .filter((factor) => mentions(factor, name))
      .map((factor) => compare(factor, evaluator.sign(replace(factor, name, point)) > 0 ? ">" : "<", ZERO));
  });
}

/** On a stretch where the curve is analytic, every absolute value, floor and choice stays as it is at one point. */
export function withoutKinks({ body, variable: name }: Curve, point: Term, evaluator: Evaluator): Curve {
  const there = (term: Term) => replace(term, name, point);
  const smooth = (written: Term): Term => {
    if ("body" in written || !mentions(written, name)) return written;
    const term = mapChildren(written, (child) => smooth(child as Term) as typeof child);
    if (term.kind === "power" && evaluator.setting.conventions.oddPowersOfNegatives === "real") return asOddRoot(term);
    if (term.kind !== "call") return term;
    const [x = ZERO] = term.args;
    if (term.name === "abs") return evaluator.sign(there(x)) < 0 ? negate(x) : x;
    if (["sign", "floor", "ceil"].includes(term.name)) return number(evaluator.integer(there(term)));
    if (term.name !== "min" && term.name !== "max") return term;
    return term.args.reduce((a, b) => (evaluator.sign(there(subtract(a, b))) > 0 === (term.name === "max") ? a : b));
  };
  return { body: smooth(body), variable: name };
}

/** Normal forms take the base of a fractional power to be positive, which that of an odd root need not be. */
function asOddRoot(term: TermOf<"power">): Term {
  const exponent = rationalValue(term.args[1]);
  if (!exponent || exponent.isInteger || exponent.denominator % 2n === 0n) return term;
  return power(call("root", term.args[0], number(exponent.denominator)), number(exponent.numerator));
}

/** Without jumps, an elementary function is continuous wherever it is defined, but for 0^0. */
function valueAtEnd({ body, variable: name }: Curve, end: Term, side: Side, evaluator: Evaluator): Term {
  const mayJump = contains(
    body,
    (node) => "body" in node || (node.kind === "power" && node.args.every((arg) => mentions(arg, name))),
  );
  const direct = replace(body, name, end);
  if (!mayJump && infiniteSign(end) === 0 && unlessUncertain(() => evaluator.real(direct))) return direct;
  const fate = fateOfLimit({ kind: "limit", variable: name, body, side, args: [end] }, evaluator);
  if (fate.kind !== "finite") throw unsupported("the antiderivative has no finite limit at an end of the range");
  return fate.value;
}
