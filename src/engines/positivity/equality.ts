import type { Polynomial } from "../../math/algebra/polynomial.js";
import type { Rational } from "../../math/numbers/rational.js";
import type { Step } from "../../math/positivity/steps.js";
import { degreeOf } from "./degree.js";
import { fractionNear, NOISE, type Point, Samples } from "./samples.js";

const MAX_ROUNDS = 150;
const FARTHEST = 7;

/** Steps that move a point of equality to (1, …, 1), where cuts and estimates expect it. */
export function centring(target: Polynomial, samples: Samples): Step[] {
  const { atoms, fuel } = samples;
  const names = atoms.variablesOf(target);
  const marginsAt = (points: readonly Point[]) => new Samples(points, atoms, fuel).marginsOf(target);
  const origin: Point = new Map(names.map((name) => [name, 0]));
  if (Math.abs(marginsAt([origin])[0] ?? 0) < NOISE) return [];

  const free = Number.isNaN(degreeOf(target, atoms)) ? names : names.slice(1);
  const lowest = descend(origin, free, marginsAt);
  const roots = [...lowest].flatMap(([name, log]) => {
    const root = rootNear(log);
    return root ? [{ name, ...root }] : [];
  });
  const exact = new Map(roots.map(({ name, radicand, degree }) => [name, Math.log(radicand.toNumber()) / degree]));
  if (roots.length < names.length || !(Math.abs(marginsAt([exact])[0] ?? 1) < NOISE)) return [];
  return roots
    .filter(({ radicand }) => !radicand.isOne)
    .map(({ name, radicand, degree }) => ({
      rule: "solve",
      term: ["*", ["^", `${radicand}`, `-1/${degree}`], name],
      variable: name,
    }));
}

/** A root of a simple fraction that has about this logarithm. A flat minimum is located only roughly. */
function rootNear(log: number): { radicand: Rational; degree: number } | undefined {
  for (const degree of [1, 2, 3, 4]) {
    const radicand = fractionNear(Math.exp(degree * log), 2e-5, 64 / degree);
    if (radicand) return { radicand, degree };
  }
  const radicand = fractionNear(Math.exp(log), 1e-3, 24);
  return radicand && { radicand, degree: 1 };
}

/** A pattern search. Besides the axes, it tries all of them at once and the way that it has lately come. */
function descend(start: Point, free: readonly string[], marginsAt: (points: readonly Point[]) => Float64Array): Point {
  const path = [start];
  let [point, stride] = [start, 0.5];
  for (let round = 0; round < MAX_ROUNDS && stride > 1e-6; round++) {
    const moved = (by: (name: string) => number): Point =>
      new Map([...point].map(([name, log]) => [name, log + by(name)]));
    const earlier = path.at(-4) ?? start;
    const trials = [
      point,
      moved((name) => (point.get(name) ?? 0) - (earlier.get(name) ?? 0)),
      ...[free, ...free.map((name) => [name])].flatMap((along) =>
        [stride, -stride].map((step) => moved((name) => (along.includes(name) ? step : 0))),
      ),
    ];
    const margins = marginsAt(trials);
    const best = trials[margins.indexOf(Math.min(...margins))] ?? point;
    if ([...best.values()].some((log) => Math.abs(log) > FARTHEST)) break;
    if (best === point) stride /= 3;
    else path.push(best);
    point = best;
  }
  return point;
}
