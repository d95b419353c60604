import { rangeOf } from "../../../kernel/rules/subdivision.js";
import { across, type Box, centreOf, halves, LowerBounds } from "../../../math/evaluate/boxes.js";
import { Evaluator, type Setting } from "../../../math/evaluate/evaluator.js";
import { truthOf } from "../../../math/evaluate/truth.js";
import { unlessHalted } from "../../../math/halt.js";
import { and } from "../../../math/syntax/build.js";
import type { Statement, Term } from "../../../math/syntax/tree.js";

const BITS = 96;
const MAX_BOXES = 1500;
const MAX_DEPTH_PER_VARIABLE = 50;
const RELATIVE_GAP = 1e-9;

/** What a search for a least value found, in doubles. */
export interface Descent {
  /** No value is below this. It is -∞ if no bound was found. */
  readonly floor: number;
  /** The least value that was seen, and where. */
  readonly best: number;
  readonly point: readonly number[];
}

/** Branch and bound: the box that may hold the least value is halved, until its bound meets a value that is taken. */
export function descend(
  term: Term,
  names: readonly string[],
  conditions: readonly Statement[],
  setting: Setting,
): Descent {
  const evaluator = new Evaluator(setting, BITS);
  const bounds = new LowerBounds(term, evaluator);
  const isAllowed = (box: Box) => unlessHalted(() => truthOf(and(conditions), across(box, evaluator)));
  let [best, point] = [Infinity, [] as number[]];
  const open: { box: Box; depth: number; floor: number }[] = [];
  const visit = (box: Box, depth: number) => {
    if (box.some(([, { low, high }]) => low.compare(high) > 0) || isAllowed(box) === false) return;
    const centre = centreOf(box);
    const value = (isAllowed(centre) === true && bounds.plainly(centre)?.high.toNumber()) ?? false;
    if (value !== false && value < best) [best, point] = [value, centre.map(([, { low }]) => low.toNumber())];
    open.push({ box, depth, floor: bounds.over(box)?.toNumber() ?? -Infinity });
    open.sort((a, b) => (a.floor === b.floor ? a.depth - b.depth : b.floor - a.floor));
  };

  visit(
    names.map((name) => [name, rangeOf(name, { hypotheses: conditions }, evaluator)]),
    0,
  );
  for (let count = 0, next = open.pop(); next; count++, next = open.pop()) {
    const { box, depth, floor } = next;
    const isSettled = best - floor <= RELATIVE_GAP * Math.max(Math.abs(floor), 1e-3) && Number.isFinite(floor);
    const parts =
      isSettled || count > MAX_BOXES || depth > MAX_DEPTH_PER_VARIABLE * names.length ? [] : halves(box, depth);
    if (parts.length === 0) return { floor, best, point };
    for (const part of parts) visit(part, depth + 1);
  }
  return { floor: -Infinity, best, point };
}
