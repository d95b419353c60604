import { attempt, Inconclusive, isHalt, unlessHalted } from "../halt.js";
import { Dyadic } from "../numbers/dyadic.js";
import { Interval } from "../numbers/interval.js";
import type { Term } from "../syntax/tree.js";
import { differentiate } from "../transform/differentiate.js";
import type { Evaluator } from "./evaluator.js";

/** A range for each variable. Ranges may be unbounded. */
export type Box = readonly (readonly [name: string, range: Interval])[];

const pointAt = (value: Dyadic, bits: number): Interval => new Interval(value, value, bits);

/** An evaluator whose answers hold at every point of the box. */
export function across(box: Box, evaluator: Evaluator): Evaluator {
  const exactly = (range: Interval) =>
    range.width.sign === 0 && Math.abs(range.low.exponent) < 4096 ? range.low.toRational() : range;
  return box.reduce((scope, [name, range]) => scope.with(name, exactly(range)), evaluator);
}

/** A point inside the range. Unbounded ranges are cut at 0, then ever further out. */
function cutOf({ low, high, middle, isBounded, bits }: Interval): Dyadic {
  if (low.sign < 0 && high.sign > 0) return Dyadic.ZERO;
  if (isBounded) return middle;
  return low.isFinite ? low.scale(1).add(Dyadic.ONE, bits, "up") : high.scale(1).add(Dyadic.ONE.negate(), bits, "down");
}

export const centreOf = (box: Box): Box => box.map(([name, range]) => [name, pointAt(cutOf(range), range.bits)]);

/** Halves the box across one side. Sides take turns, by `depth`. */
export function halves(box: Box, depth: number): Box[] {
  const wide = box.flatMap(([, range], at) => (range.width.sign > 0 ? [at] : []));
  const at = wide[depth % wide.length] ?? -1;
  const [name, range] = box[at] ?? [];
  if (!name || !range) return [];
  const cut = cutOf(range);
  return [new Interval(range.low, cut, range.bits), new Interval(cut, range.high, range.bits)].map((half) =>
    box.with(at, [name, half]),
  );
}

/** Bounds one term from below over boxes, with the help of its derivatives. */
export class LowerBounds {
  readonly #slopes = new Map<string, LowerBounds | undefined>();

  constructor(
    private readonly term: Term,
    private readonly evaluator: Evaluator,
    private readonly orders = 3,
  ) {}

  /** An enclosure of the term over the box, or nothing if it may be undefined somewhere there. */
  plainly(box: Box): Interval | undefined {
    const value = attempt(() => across(box, this.evaluator).real(this.term));
    if (value instanceof Inconclusive && value.obstacle !== "precision" && value.obstacle !== "unsupported")
      throw value;
    return isHalt(value) ? undefined : this.evaluator.arithmetic.interval(value);
  }

  /** A number that the term is at least, all over the box. */
  over(box: Box): Dyadic | undefined {
    const plain = this.plainly(box);
    if (!plain || this.orders === 0) return plain?.low;
    let centred = box.every(([, range]) => range.isBounded) ? this.plainly(centreOf(box)) : undefined;
    for (const [at, [name, range]] of box.entries()) {
      if (range.width.sign === 0) continue;
      // Enclosures of the term and of its slope show that it is smooth here, so the mean value theorem applies.
      const [rising, falling] = [this.#slope(name, 1), this.#slope(name, -1)];
      const slope = rising?.plainly(box);
      if (!slope) return plain.low;
      const isLeastAt = (end: Dyadic, toward?: LowerBounds) => end.isFinite && (toward?.over(box)?.sign ?? -1) >= 0;
      const end = isLeastAt(range.low, rising) ? range.low : isLeastAt(range.high, falling) ? range.high : undefined;
      if (end) return this.over(box.with(at, [name, pointAt(end, range.bits)])) ?? plain.low;
      centred = centred?.add(slope.multiply(range.subtract(pointAt(cutOf(range), range.bits))));
    }
    return centred && centred.low.compare(plain.low) > 0 ? centred.low : plain.low;
  }

  #slope(name: string, direction: 1 | -1): LowerBounds | undefined {
    const key = `${direction} ${name}`;
    if (!this.#slopes.has(key)) {
      const { conventions, tools } = this.evaluator.setting;
      const slope = unlessHalted(() => differentiate(this.term, name, conventions, tools.fuel));
      const signed: Term | undefined = slope && direction < 0 ? { kind: "negate", args: [slope] } : slope;
      this.#slopes.set(key, signed && new LowerBounds(signed, this.evaluator, this.orders - 1));
    }
    return this.#slopes.get(key);
  }
}
