import { rangeOf } from "../../../kernel/rules/subdivision.js";
import { Evaluator, type Setting } from "../../../math/evaluate/evaluator.js";
import { truthOf } from "../../../math/evaluate/truth.js";
import { unlessHalted, unsupported } from "../../../math/halt.js";
import type { Rational } from "../../../math/numbers/rational.js";
import { and, number, subtract, ZERO } from "../../../math/syntax/build.js";
import type { Term } from "../../../math/syntax/tree.js";
import { contains, freeVariables, mentions, replace } from "../../../math/syntax/walk.js";
import { withEntries } from "../../../math/transform/matrices.js";
import { expanded } from "../algebra/collect.js";
import { crossingsOf } from "../algebra/crossings.js";
import { eliminated, type Values } from "../algebra/elimination.js";
import { bulkOf, simplified } from "../algebra/simplify.js";
import { type Precision, rounded, USUAL_PRECISION } from "../decimals.js";
import type { Desk } from "../desk.js";
import { isEquation, isOnTheLine, type Problem, type Solution, sifted, turnsIn } from "./solutions.js";

/** A formula that is longer than this says less than ten digits do. */
const LONGEST_ROOT = 60;
const MAX_TURNS = 100;

/** What may be all the solutions of a problem. */
export interface Candidates {
  readonly solutions: readonly Solution[];
  /** Whether some were passed over for not being real. */
  readonly hasComplex: boolean;
}

/** Exact solutions by our own rules. Where they stop, SymPy's, and then real solutions by their digits. */
export async function* candidatesFor(problem: Problem, desk: Desk): AsyncGenerator<Candidates> {
  const field = problem.domain === "complex" ? "complex" : "real";
  const gaps = desk.own(field, ({ tools }) =>
    problem.conditions.filter(isEquation).flatMap(({ args: [left = ZERO, right = ZERO] }) => {
      const gap = withEntries(subtract(left, right), tools.fuel);
      return gap.kind === "matrix" ? gap.args : [gap];
    }),
  );
  if (!gaps) return;
  const own = desk.own(field, (setting) => {
    const found = eliminated(gaps, problem.unknowns, turnsIn(problem), setting);
    return { ...found, solutions: sifted(withinRange(found.solutions, problem, setting), problem, setting) };
  });
  if (own?.unsolved.length === 0) return yield own;
  const { solutions: known = [], unsolved = gaps, hasComplex = false } = own ?? {};
  if (own) desk.giveUp("our own rules cannot solve it");

  // For a polynomial, SymPy would give Cardano's formulas, which no engine can show to be all the solutions.
  const isTranscendental = unsolved.some((gap) =>
    contains(gap, (node) => node.kind === "call" || (node.kind === "power" && freeVariables(node.args[1]).size > 0)),
  );
  const theirs = isTranscendental || !isOnTheLine(problem) ? await bySympy(gaps, problem, desk) : undefined;
  if (theirs) yield { solutions: theirs, hasComplex };
  if (!isOnTheLine(problem)) return;
  const precision = desk.style.precision ?? USUAL_PRECISION;
  const more = desk.own(field, (setting) => unsolved.flatMap((gap) => byDigits(gap, problem, precision, setting)));
  if (more) yield { solutions: [...known, ...more], hasComplex };
}

/** In a bounded range, a periodic solution becomes a list. */
function withinRange(solutions: readonly Values[], problem: Problem, setting: Setting): Values[] {
  const [name, turns] = [problem.unknowns[0], turnsIn(problem)];
  const evaluator = new Evaluator(setting, 96);
  const range = rangeOf(name, { hypotheses: problem.conditions }, evaluator);
  return solutions.flatMap((values) => {
    const root = values.get(name);
    if (!root || values.size > 1 || !mentions(root, turns) || !range.isBounded) return [values];
    const at = (k: number) => replace(root, turns, number(k));
    const isInside = (k: number) => {
      const value = unlessHalted(() => evaluator.arithmetic.interval(evaluator.real(at(k))));
      return value !== undefined && value.high.compare(range.low) >= 0 && value.low.compare(range.high) <= 0;
    };
    const inside = Array.from({ length: 2 * MAX_TURNS + 1 }, (_, k) => k - MAX_TURNS).filter(isInside);
    if (inside.some((k) => Math.abs(k) === MAX_TURNS))
      throw unsupported("it has many solutions, so a smaller range is needed");
    return inside.map((k) => new Map([[name, expanded(at(k), setting)]]));
  });
}

async function bySympy(equations: readonly Term[], problem: Problem, desk: Desk): Promise<Values[] | undefined> {
  const { unknowns: variables, domain } = problem;
  const assume = Object.fromEntries(variables.map((name) => [name, [domain]]));
  const reply = await desk.ask({ operation: "solve", equations, variables, assume });
  if (reply?.status !== "ok" || reply.solutions.flat().some((root) => bulkOf(root) > LONGEST_ROOT)) return undefined;
  const solutions = reply.solutions.map((row) => {
    const values = variables.map((name, at) => [name, row[at] ?? ZERO] as const);
    return new Map(values.filter(([name, value]) => !mentions(value, name)));
  });
  return desk.own(domain === "complex" ? "complex" : "real", (setting) =>
    sifted(
      solutions.map((values) => new Map([...values].map(([name, value]) => [name, simplified(value, setting)]))),
      problem,
      setting,
    ),
  );
}

function byDigits(gap: Term, problem: Problem, precision: Precision, setting: Setting): Solution[] {
  const [name] = problem.unknowns;
  const evaluator = new Evaluator(setting, 96);
  const range = rangeOf(name, { hypotheses: problem.conditions }, evaluator);
  const isInRange = (x: Rational) =>
    x.toNumber() >= range.low.toNumber() - 1e-9 && x.toNumber() <= range.high.toNumber() + 1e-9;
  const sideConditions = and(problem.conditions.filter((each) => !isEquation(each)));
  return crossingsOf(gap, name, setting, {
    isWanted: isInRange,
    digits: "places" in precision ? precision.places : precision.figures,
  }).flatMap(({ near, exact }): Solution[] => {
    if (exact) return sifted([new Map([[name, exact]])], problem, setting);
    const isAllowed = problem.domain === "real" && truthOf(sideConditions, evaluator.with(name, near)) === true;
    return isAllowed ? [rounded(near, precision)] : [];
  });
}
