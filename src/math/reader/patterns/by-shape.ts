import { Rational } from "../../numbers/rational.js";
import { divide, number, subtract, variable } from "../../syntax/build.js";
import type { Term } from "../../syntax/tree.js";
import { children, freeVariables, mapChildren, type Node, replace, shapeOf } from "../../syntax/walk.js";
import { differenceOf, folded, negativeOf, productOf, quotientOf, sumOf } from "../../transform/fold.js";
import { constantValue, fingerprint, type Guess, type Samples, valueAt } from "./samples.js";

const FIRST_INDICES = [...Array(24).keys(), -1, -2];

/** In `1 + 3 + … + (2n - 1)` the last term is the general one. */
export function* fromLastTerm({ before, after: [last], variable: index }: Samples): Generator<Guess> {
  const previous = before.at(-1);
  if (!last || !previous) return;
  const known = freeVariables(previous);
  const wanted = fingerprint(previous);
  for (const name of freeVariables(last)) {
    if (known.has(name)) continue;
    const left = FIRST_INDICES.find((at) => fingerprint(replace(last, name, number(at))) === wanted);
    if (left === undefined) continue;
    yield { body: replace(last, name, variable(index)), left: number(left), right: variable(name), step: 1, used: 1 };
  }
}

type Hole = readonly [left: Term, right: Term];

const outline = (term: Term) =>
  "body" in term ? undefined : `${term.kind} ${"name" in term ? term.name : ""} ${children(term).length}`;

/** The first term with each place where the two differ filled anew. Places below `depth` are taken whole. */
function merged(left: Term, right: Term, depth: number, fill: (hole: Hole) => Term): Term {
  if (shapeOf(left) === shapeOf(right)) return left;
  if (depth === 0 || !("args" in left && "args" in right) || !outline(left) || outline(left) !== outline(right)) {
    return fill([left, right]);
  }
  const others = [...right.args];
  return mapChildren(
    left,
    <Child extends Node>(child: Child) => merged(child as Term, others.shift() as Term, depth - 1, fill) as Child,
  );
}

function firstHole(left: Term, right: Term, depth: number): Hole | undefined {
  let first: Hole | undefined;
  merged(left, right, depth, (hole) => {
    first ??= hole;
    return hole[0];
  });
  return first;
}

const STEPS = [1, -1, 2, -2, 3, -3, 4, -4].map((step) => Rational.of(step));

/** Terms that differ only in places where a number moves by equal steps: `1/(1·2) + 1/(2·3) + … + 1/(99·100)`. */
export function* byMovingParts(samples: Samples): Generator<Guess> {
  const [earlier, left] = [samples.before.at(-2), samples.before.at(-1)];
  const other = samples.after[0] ?? earlier;
  if (!left || !other) return;
  const deepest = firstHole(left, other, Infinity);
  for (const depth of [Infinity, 2, 1, 0]) {
    const hole = firstHole(left, other, depth);
    if (!hole) return;
    const lastMove = earlier && firstHole(left, earlier, depth);
    const shown = lastMove && constantValue(subtract(...lastMove));
    const usual = samples.after.length === 0 ? [] : earlier ? STEPS : STEPS.slice(0, 2);
    // Where the term before shows how that very place moves, no other step is believed.
    const isShown = lastMove?.[0] === hole[0];
    for (const step of isShown ? (shown && !shown.isZero ? [shown] : []) : usual) {
      const guess = moving(samples, [left, other], depth, hole, step);
      // `1! + 2! + … + 50!` is about factorials, though the values 1, 2, … reach 50! too.
      if (guess) yield hole[0] === deepest?.[0] ? guess : { ...guess, used: 2 };
    }
  }
}

function moving(
  { after, before, variable: index }: Samples,
  [left, other]: Hole,
  depth: number,
  [from, to]: Hole,
  step: Rational,
): Guess | undefined {
  const distance = quotientOf(differenceOf(to, from), number(step));
  const fixed = constantValue(distance);
  if (after.length > 0 && (fixed ? !fixed.isInteger || fixed.sign <= 0 : !valueAt(distance)?.isInteger))
    return undefined;
  if (!fixed && before.length === 1 && valueAt(distance)?.sign !== 1) return undefined;
  // Where the first part moves by ones it serves as the index, which keeps the general term as it was written.
  const isIndex = step.abs().isOne && valueAt(from)?.isInteger === true;
  const start = isIndex ? folded(from) : number(before.length);
  const direction = isIndex ? step : Rational.ONE;
  let isEven = true;
  const body = merged(left, other, depth, ([a, b]) => {
    const pace = constantValue(divide(subtract(b, a), distance));
    isEven &&=
      pace !== undefined && (pace.isInteger || !valueAt(a)?.isInteger || !valueAt(b)?.isInteger || pace.equals(step));
    const slope = (pace ?? Rational.ONE).multiply(direction);
    const offset = differenceOf(a, productOf([number(slope), start]));
    const constant = constantValue(offset);
    const part = productOf([number(slope.abs()), variable(index)]);
    if (slope.sign < 0) return differenceOf(constant ? number(constant) : offset, part);
    return constant?.sign === -1
      ? subtract(part, negativeOf(number(constant)))
      : sumOf([part, constant ? number(constant) : offset]);
  });
  const right =
    after.length === 0 ? undefined : isIndex ? folded(to) : sumOf([start, fixed ? number(fixed) : distance]);
  return isEven ? { body, left: start, right, step: direction.sign, used: isIndex && right ? 1 : 2 } : undefined;
}
