import { Floats } from "../../../engines/search/floats.js";
import { Fuel } from "../../../math/fuel.js";
import { unlessHalted } from "../../../math/halt.js";
import { subtract } from "../../../math/syntax/build.js";
import type { Term } from "../../../math/syntax/tree.js";
import type { Side } from "../find/chain.js";

/** Doubles only choose which claim to put to the kernel, and which to leave alone. They decide nothing. */

export type Curve = (point: readonly number[]) => number;

export function curveOf(term: Term | undefined, names: readonly string[]): Curve {
  const curve = term && unlessHalted(() => new Floats(names, new Fuel(2_000_000)).value(term));
  return (point) => (curve && unlessHalted(() => curve(point))) ?? Number.NaN;
}

export const estimate = (term: Term | undefined): number => curveOf(term, [])([]);

export const isNear = (a: number, b: number, tolerance = 1e-9): boolean =>
  Math.abs(a - b) <= tolerance * Math.max(1, Math.abs(a), Math.abs(b));

/** Two sides that are said to be equal. */
export class Equation {
  readonly names: readonly string[];
  readonly gap: Curve;
  #roots: number[] | undefined;

  constructor(
    readonly left: Side,
    readonly right: Side,
  ) {
    this.names = [...new Set([...left.variables, ...right.variables])].sort();
    this.gap = curveOf(left.term && right.term && subtract(left.term, right.term), this.names);
  }

  get text(): string {
    return `${this.left.text} = ${this.right.text}`;
  }

  get span() {
    return { start: this.left.span.start, end: this.right.span.end };
  }

  holdsAt(point: readonly number[], tolerance = 1e-7): boolean {
    const [left, right] = [this.left, this.right].map(({ term }) => curveOf(term, this.names)(point));
    return isNear(left ?? 0, right ?? 1, tolerance);
  }

  /** Undefined if doubles cannot follow it. */
  get looksIdentical(): boolean | undefined {
    const points = probes(this.names).filter((point) => Number.isFinite(this.gap(point)));
    return points.length === 0 ? undefined : points.every((point) => this.holdsAt(point));
  }

  /** Whether the two say the same, but for a constant factor. */
  isProportionalTo(other: Equation): boolean {
    if (this.names.join() !== other.names.join()) return false;
    const ratios = probes(this.names)
      .map((point) => this.gap(point) / other.gap(point))
      .filter(Number.isFinite);
    return ratios.length > 1 && ratios.every((ratio) => ratio !== 0 && isNear(ratio / (ratios[0] ?? 1), 1, 1e-7));
  }

  get isLinear(): boolean {
    const [a = [], b = [], c = []] = probes(this.names);
    const isStraight = (p: number[], q: number[]) =>
      isNear(this.gap(p) + this.gap(q), 2 * this.gap(p.map((x, at) => (x + (q[at] ?? 0)) / 2)), 1e-9);
    return isStraight(a, b) && isStraight(a, c);
  }

  /** Of an equation in one unknown, where the gap changes sign or vanishes on the grid. */
  get roots(): readonly number[] {
    this.#roots ??= GRID.flatMap((x, at) => {
      let [low, high] = [x, GRID[at + 1] ?? x];
      const sign = Math.sign(this.gap([low]));
      if (sign === 0) return [x];
      if (sign * Math.sign(this.gap([high])) !== -1) return [];
      for (let step = 0; step < 70; step++) {
        const middle = (low + high) / 2;
        if (Math.sign(this.gap([middle])) === sign) low = middle;
        else high = middle;
      }
      return this.holdsAt([high], 1e-6) ? [high] : [];
    });
    return this.#roots;
  }
}

const POSITIVE = [
  ...Array.from({ length: 96 }, (_, at) => (at + 1) / 8),
  ...Array.from({ length: 160 }, (_, at) => 12 * 1.13 ** (at + 1)),
];
const GRID = [...POSITIVE.map((x) => -x).reverse(), 0, ...POSITIVE];

const probes = (names: readonly string[]): number[][] =>
  [0.37, 1.73, 5.19, 11.3].map((start, row) => names.map((_, at) => start + ((at * (row + 2) * 0.413) % 2.3)));
