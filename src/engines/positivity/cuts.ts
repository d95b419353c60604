import type { Fuel } from "../../math/fuel.js";
import type { Cuts, Form } from "../../math/positivity/form.js";

type Edge = readonly [i: number, j: number];
/** A corner of a piece, in the first coordinates. */
type Corner = readonly number[];

const MAX_DEPTH = 60;
const MAX_TERMS_WEIGHED = 60;

/** Cuts after which no piece has a negative coefficient. */
export function cutsFor(whole: Form, isStrict: boolean, fuel: Fuel): Cuts | undefined {
  const places = whole.reach.map((_, at) => whole.placeOf(at));
  const edges = edgesOf(whole, places, fuel);

  const cut = (form: Form, corners: readonly Corner[], depth: number): Cuts | undefined => {
    if (form.isSettled(isStrict, fuel)) return 0;
    const isNegativeAtCorner = places.some((place) => (form.terms.get(place * form.degree) ?? 0n) < 0n);
    const edge = depth > MAX_DEPTH || isNegativeAtCorner ? undefined : bestEdge(form, edges, corners, places, fuel);
    if (!edge) return undefined;
    const [i, j] = edge;
    const between = corners[i]?.map((x, at) => x + (corners[j]?.[at] ?? 0)) ?? [];
    const first = cut(form.where(i, j, fuel), corners.with(j, between), depth + 1);
    const second = first === undefined ? undefined : cut(form.where(j, i, fuel), corners.with(i, between), depth + 1);
    return first === undefined || second === undefined ? undefined : [i, j, first, second];
  };
  return cut(
    whole,
    places.map((_, row) => places.map((_, column) => Number(row === column))),
    0,
  );
}

/** Where the form is homogeneous in a group of variables, nothing is gained by comparing them with the others. */
function edgesOf(form: Form, places: readonly number[], fuel: Fuel): Edge[] {
  fuel.spend(form.terms.size + 2 ** places.length);
  const rows = [...form.terms.keys()].map((key) => places.map((place) => form.exponentIn(key, place)));
  const degreeIn = (group: number, row: readonly number[] = []) =>
    row.reduce((sum, each, at) => (group & (1 << at) ? sum + each : sum), 0);
  const groups = Array.from({ length: 2 ** places.length }, (_, group) => group).filter((group) =>
    rows.every((row) => degreeIn(group, row) === degreeIn(group, rows[0])),
  );
  const pairs = places.flatMap((_, j) => places.slice(0, j).map((_, i): Edge => [i, j]));
  const within = pairs.filter(([i, j]) => groups.every((group) => ((group >> i) & 1) === ((group >> j) & 1)));
  return within.length > 0 ? within : pairs;
}

/** A cut helps a negative term most when there are positive terms on both sides of it along the edge. */
function bestEdge(
  form: Form,
  edges: readonly Edge[],
  corners: readonly Corner[],
  places: readonly number[],
  fuel: Fuel,
): Edge | undefined {
  const negatives: number[] = [];
  for (const [key, coefficient] of form.terms) if (coefficient < 0n) negatives.push(key);
  const every = Math.ceil(negatives.length / MAX_TERMS_WEIGHED);
  const weighed = negatives.filter((_, at) => at % every === 0);
  fuel.spend(20 + form.terms.size / 20 + (edges.length * weighed.length) / 2);

  const scoreOf = ([i, j]: Edge) => {
    const [from = 0, to = 0] = [places[i], places[j]];
    const meetsPositive = (key: number, stride: number, room: number) => {
      for (let step = 1; step <= room; step++) if ((form.terms.get(key + step * stride) ?? 0n) > 0n) return true;
      return false;
    };
    let score = 1e-6;
    for (const key of weighed) {
      const [ofI, ofJ] = [form.exponentIn(key, from), form.exponentIn(key, to)];
      if (ofI > 0 && ofJ > 0)
        score += meetsPositive(key, to - from, ofI) && meetsPositive(key, from - to, ofJ) ? 1 : 0.05;
    }
    return score * distance(corners[i] ?? [], corners[j] ?? []) ** 0.5;
  };
  const scores = edges.map(scoreOf);
  return edges[scores.indexOf(Math.max(...scores))];
}

/** Between two rays, where they meet the plane on which the coordinates add up to 1. */
function distance(a: Corner, b: Corner): number {
  const [first = 1, second = 1] = [a, b].map((corner) => corner.reduce((sum, x) => sum + x, 0));
  return Math.hypot(...a.map((x, at) => x / first - (b[at] ?? 0) / second));
}
