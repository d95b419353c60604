import { decimalNear } from "../../../engines/search/points.js";
import { simplestNear } from "../../../engines/search/roots.js";
import { Evaluator, type Setting } from "../../../math/evaluate/evaluator.js";
import { boundsOn } from "../../../math/evaluate/ranges.js";
import { truthOf } from "../../../math/evaluate/truth.js";
import { unlessHalted } from "../../../math/halt.js";
import { Rational } from "../../../math/numbers/rational.js";
import { and, compare, implies, negate, number, variable } from "../../../math/syntax/build.js";
import type { Statement, Term } from "../../../math/syntax/tree.js";
import { freeVariables, substitute } from "../../../math/syntax/walk.js";
import { differentiate } from "../../../math/transform/differentiate.js";
import { rationalValue } from "../../../math/transform/fold.js";
import { type Descent, descend } from "../algebra/descent.js";
import { guessedForm } from "../algebra/recognise.js";
import { RootFinder } from "../algebra/roots.js";
import { simplified } from "../algebra/simplify.js";
import { exactDecimal, valueOfDecimal } from "../decimals.js";
import type { Desk } from "../desk.js";
import { inText, type Proposal, separated } from "../proposal.js";
import { forAll } from "./solutions.js";
import { digitsBeside } from "./value.js";

const MAX_VARIABLES = 4;
const FIGURES = 6;

export interface BoundRequest {
  readonly term: Term;
  readonly conditions: readonly Statement[];
  readonly wanted: "bounds" | "minimum" | "maximum";
}

/** One side of a term's range. */
interface Side {
  /** Rounded outward, with room for enclosures to confirm it. */
  readonly decimal: Term | undefined;
  readonly exact: { readonly value: Term; readonly point: ReadonlyMap<string, Term> } | undefined;
  readonly isTight: boolean;
}

export function* boundsOf({ term, conditions, wanted }: BoundRequest, desk: Desk): Generator<Proposal> {
  const names = [...freeVariables(and([compare(term, "=", term), ...conditions]))];
  if (names.length > MAX_VARIABLES) return desk.giveUp(`bounds can be found in at most ${MAX_VARIABLES} variables`);
  const sideOf = (sign: 1 | -1) => desk.own("real", (setting) => sideToward(sign, term, names, conditions, setting));
  const [lower, upper] = [wanted === "maximum" ? undefined : sideOf(1), wanted === "minimum" ? undefined : sideOf(-1)];
  const between = (low?: Term, high?: Term): Statement | undefined => {
    if (low && high) return { kind: "compare", relations: ["<=", "<="], args: [low, term, high] };
    return low ? compare(term, ">=", low) : high && compare(term, "<=", high);
  };
  const everywhere = (bound: Statement) =>
    forAll(names, "real", conditions.length > 0 ? implies(and(conditions), bound) : bound);

  const { exact } = lower ?? upper ?? {};
  const sharp = between(lower?.exact?.value, upper?.exact?.value);
  const place = separated(
    [...(exact?.point ?? [])].map(([name, value]) => [compare(variable(name), "=", value)]),
    ", ",
  );
  if (wanted !== "bounds" && exact && sharp) {
    const isTaken = substitute(and([...conditions, compare(term, "=", exact.value)]), exact.point);
    const digits = rationalValue(exact.value) ? undefined : digitsBeside(exact.value, desk);
    const approximation = digits && `${wanted} ≈ ${digits}`;
    yield {
      claim: and([everywhere(sharp), isTaken]),
      answer: [exact.value, ", at ", ...place],
      approximation,
      hasFallback: true,
    };
  }
  const missed =
    exact && (lower ?? upper)?.isTight
      ? `The best value found is ${inText([exact.value, ", at ", ...place])}, but only this bound was confirmed.`
      : `No exact ${wanted} was found, so this is a bound on it.`;
  const choices = [
    (side?: Side) => side?.exact?.value ?? side?.decimal,
    (side?: Side) => (side?.exact && rationalValue(side.exact.value) ? side.exact.value : side?.decimal),
    (side?: Side) => side?.decimal,
  ];
  for (const choice of wanted === "bounds" ? choices : choices.slice(-1)) {
    const [low, high] = [choice(lower), choice(upper)];
    const bound = between(low, high);
    const warnings = [
      ...(wanted === "bounds" ? [] : [missed]),
      ...(wanted === "bounds" && !(low && high) ? [`No ${low ? "upper" : "lower"} bound was found.`] : []),
      ...([lower, upper].some((side) => side?.decimal && !side.isTight && choice(side) === side.decimal)
        ? ["A closer bound may hold."]
        : []),
    ];
    if (bound) yield { claim: everywhere(bound), answer: [bound], warnings, hasFallback: choice !== choices.at(-1) };
  }
  desk.giveUp("no bound was found: it may be unbounded or undefined in the range");
}

function sideToward(
  sign: 1 | -1,
  term: Term,
  names: readonly string[],
  conditions: readonly Statement[],
  setting: Setting,
): Side {
  const descent = descend(sign > 0 ? term : negate(term), names, conditions, setting);
  const { floor, best } = descent;
  const unit = Math.floor(Math.log10(Math.max(Math.abs(floor), Math.abs(best), 1e-3))) + 1 - FIGURES;
  const digits = Math.floor(floor / 10 ** unit - 0.05);
  const decimal = Number.isFinite(digits)
    ? exactDecimal(valueOfDecimal({ digits: BigInt(sign * digits), place: unit }))
    : undefined;

  const evaluator = new Evaluator(setting, 96);
  const sizeOf = (closed: Term) =>
    unlessHalted(() => evaluator.arithmetic.interval(evaluator.real(closed)).middle.toNumber()) ?? Number.NaN;
  const isLeast = (point: ReadonlyMap<string, Term>) =>
    sign * sizeOf(substitute(term, point)) <= best + 1e-12 * Math.abs(best) &&
    unlessHalted(() => truthOf(substitute(and(conditions), point), evaluator)) === true;
  const point = guessedPoints(descent, term, names, conditions, evaluator).find(isLeast);
  const isBounded = decimal !== undefined || descent.point.every((each) => Math.abs(each) < 1e6);
  const exact = point && isBounded ? { value: simplified(substitute(term, point), setting), point } : undefined;
  return { decimal, exact, isTight: best - floor <= 10 ** unit };
}

/** Exact points near the best that was seen: ends of the range, turning points and simple numbers. */
function guessedPoints(
  { point }: Descent,
  term: Term,
  names: readonly string[],
  conditions: readonly Statement[],
  evaluator: Evaluator,
) {
  const { setting } = evaluator;
  const guessesFor = (name: string, near: number): Term[] => {
    const slope =
      names.length === 1
        ? unlessHalted(() => differentiate(term, name, setting.conventions, setting.tools.fuel))
        : undefined;
    const turning = (slope && unlessHalted(() => new RootFinder(name, setting, `${name}_0`).of(slope))?.found) ?? [];
    const value = decimalNear(near, 12);
    const nearby = [number(simplestNear(value, Rational.of(1, 1000))), guessedForm(value, 14, evaluator)];
    const repeated = turning.flatMap((root) =>
      [0, 1, -1].map((k) => substitute(root, new Map([[`${name}_0`, number(k)]]))),
    );
    return [...boundsOn(name, conditions).map((bound) => bound.term), ...repeated, ...nearby].flatMap((guess) =>
      guess && freeVariables(guess).size === 0 ? [simplified(guess, setting)] : [],
    );
  };
  return names.reduce(
    (points, name, at) => {
      const guesses = guessesFor(name, point[at] ?? 0);
      return points.flatMap((partial) => guesses.map((guess) => new Map(partial).set(name, guess)));
    },
    [new Map<string, Term>()],
  );
}
