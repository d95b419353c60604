type Vector = readonly number[];

/** Nelder and Mead's simplex descent. It needs no derivatives, and treats NaN as a wall. */
export function minimise(cost: (at: Vector) => number, start: Vector, steps: number, goodEnough: number): Vector {
  const vertex = (at: Vector) => {
    const value = cost(at);
    return { at, value: Number.isNaN(value) ? Infinity : value };
  };
  const between = (from: Vector, to: Vector, part: number) => vertex(from.map((x, k) => x + part * ((to[k] ?? x) - x)));
  let simplex = [vertex(start), ...start.map((x, k) => vertex(start.with(k, x + 0.5)))];
  for (let step = 0; ; step++) {
    simplex.sort((a, b) => a.value - b.value || 0);
    const [best, worst, nextWorst] = [simplex[0], simplex.at(-1), simplex.at(-2)];
    if (!best || !worst || !nextWorst) return start;
    const hasClosedIn = best.at.every((x, k) => Math.abs(x - (worst.at[k] ?? x)) < 1e-10);
    if (step >= steps || hasClosedIn || best.value < goodEnough || best.value === Infinity) return best.at;

    const others = simplex.slice(0, -1);
    const centre = start.map((_, k) => others.reduce((sum, { at }) => sum + (at[k] ?? 0), 0) / others.length);
    const reflected = between(centre, worst.at, -1);
    const further = reflected.value < best.value ? between(centre, worst.at, -2) : reflected;
    const next =
      reflected.value < nextWorst.value
        ? further.value < reflected.value
          ? further
          : reflected
        : between(centre, worst.at, 0.5);
    simplex =
      next.value < worst.value
        ? [...others, next]
        : [best, ...simplex.slice(1).map(({ at }) => between(best.at, at, 0.5))];
  }
}
