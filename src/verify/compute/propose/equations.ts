import { rangeOf } from "../../../kernel/rules/subdivision.js";
import { Evaluator, type Setting } from "../../../math/evaluate/evaluator.js";
import { truthOf } from "../../../math/evaluate/truth.js";
import { unlessHalted, unsupported } from "../../../math/halt.js";
import type { Rational } from "../../../math/numbers/rational.js";
import { toText } from "../../../math/print/text.js";
import { and, number, subtract, ZERO } from "../../../math/syntax/build.js";
import type { Term } from "../../../math/syntax/tree.js";
import { contains, freeVariables, mentions, type Node, replace, substitute } from "../../../math/syntax/walk.js";
import { rationalValue } from "../../../math/transform/fold.js";
import { withEntries } from "../../../math/transform/matrices.js";
import { expanded } from "../algebra/collect.js";
import { crossingsOf } from "../algebra/crossings.js";
import { RootFinder } from "../algebra/roots.js";
import { bulkOf, simplified } from "../algebra/simplify.js";
import { inStyleOf, type Precision, rounded, termOfDecimal, USUAL_PRECISION } from "../decimals.js";
import type { Desk } from "../desk.js";
import type { Proposal } from "../proposal.js";
import { solutionSetOf } from "./inequalities.js";
import {
  inRisingOrder,
  isEquation,
  isPeriodic,
  type Problem,
  proposalOf,
  type Solution,
  sifted,
  turnsIn,
} from "./solutions.js";
import { digitsBeside } from "./value.js";

/** Cardano's formulas are longer than this, and say less than ten digits do. */
const LONGEST_ROOT = 60;
const MAX_TURNS = 100;

type Values = ReadonlyMap<string, Term>;

interface Found {
  readonly solutions: readonly Values[];
  /** Terms whose zeros are solutions too. */
  readonly unsolved: readonly Term[];
  readonly hasComplex: boolean;
}

/** Exact solutions by our own rules, then by SymPy, and then real solutions by their digits. */
export async function* solutionsOf(problem: Problem, desk: Desk): AsyncGenerator<Proposal> {
  const { conditions, unknowns, domain } = problem;
  const field = domain === "complex" ? "complex" : "real";
  const gaps = desk.own(field, ({ tools }) =>
    conditions.filter(isEquation).flatMap(({ args: [left = ZERO, right = ZERO] }) => {
      const gap = withEntries(subtract(left, right), tools.fuel);
      return gap.kind === "matrix" ? gap.args : [gap];
    }),
  );
  if (!gaps) return;
  const own = desk.own(field, (setting) => {
    const found = eliminated(gaps, unknowns, turnsIn(problem), setting);
    return { ...found, solutions: sifted(withinRange(found.solutions, problem, setting), problem, setting) };
  });
  let solutions: readonly Solution[] | undefined = own?.unsolved.length === 0 ? own.solutions : undefined;
  solutions ??= await bySympy(gaps, problem, desk);
  const isNumeric = unknowns.length === 1 && domain !== "complex" && freeVariables(and(conditions)).size === 1;
  if (!solutions && isNumeric) {
    const more = desk.own(field, (setting) =>
      (own?.unsolved ?? gaps).flatMap((gap) =>
        byDigits(gap, problem, desk.style.precision ?? USUAL_PRECISION, setting),
      ),
    );
    solutions = more && [...(own?.solutions ?? []), ...more];
  }
  if (!solutions) return desk.halt ? undefined : desk.giveUp("our own rules cannot solve it");

  const first = (solution: Solution) =>
    "digits" in solution ? termOfDecimal(solution) : (solution.get(unknowns[0]) ?? ZERO);
  const styled = (values: Values) =>
    new Map([...values].map(([name, value]) => [name, inStyleOf(and(conditions), value, desk.style)]));
  const known = solutions.map((solution) => ("digits" in solution ? solution : styled(solution)));
  const ordered = desk.own("complex", (setting) => inRisingOrder(known, first, setting)) ?? known;
  const isRounded = ordered.some((solution) => "digits" in solution);
  const notes = {
    approximation: isRounded ? undefined : inDecimals(ordered, desk),
    warnings: isRounded ? ["No exact form was found for what follows ≈."] : [],
    nextSteps:
      own?.hasComplex && domain === "real" ? ["for solutions that are not real, add: over the complex numbers"] : [],
  };
  const hasFreeUnknown = ordered.some((solution) => !("digits" in solution) && solution.size < unknowns.length);
  if (hasFreeUnknown && isNumeric) return yield* solutionSetOf(problem, desk);
  if (hasFreeUnknown && domain === "integer")
    desk.giveUp("integer solutions are found only where they are finitely many");
  // No engine shows that periodic solutions are the only ones, and trying takes seconds.
  if (!ordered.some((solution) => isPeriodic(solution, problem)))
    yield { ...proposalOf(problem, ordered, "listed"), ...notes, hasFallback: true };
  const [only, another] = ordered;
  if (isNumeric && only && !another && !isPeriodic(only, problem))
    yield { ...proposalOf(problem, ordered, "unique"), ...notes, hasFallback: true };
  if (isNumeric && conditions.some((each) => contains(each, isModulus))) yield* solutionSetOf(problem, desk);
  if (ordered.length > 0) yield { ...proposalOf(problem, ordered, "unclaimed"), ...notes };
}

/** With an absolute value, an equation may hold on a whole interval. */
const isModulus = (node: Node) => node.kind === "call" && (node.name === "abs" || node.name === "sqrt");

/** The solutions again, if any of them does not show its size. */
function inDecimals(solutions: readonly Solution[], desk: Desk): string | undefined {
  const rows = solutions.map((solution) =>
    [...("digits" in solution ? [] : solution)].map(([name, value]) => {
      const digits = rationalValue(value) ? undefined : digitsBeside(value, desk);
      return digits ? `${name} ≈ ${digits}` : `${name} = ${toText(value)}`;
    }),
  );
  const text = rows.map((row) => row.join(", ")).join(rows.some((row) => row.length > 1) ? "; or " : " or ");
  return text.includes("≈") ? text : undefined;
}

/** Solves the easiest equation for one unknown, and puts each result into the others. */
function eliminated(gaps: readonly Term[], unknowns: readonly string[], turns: string, setting: Setting): Found {
  const steps = gaps.flatMap((gap) =>
    unknowns.map((name) => {
      const finder = new RootFinder(name, setting, turns);
      const roots = finder.of(gap);
      const isFixed = unknowns.every((other) => !mentions(gap, other));
      const cost =
        !roots || isFixed
          ? 0
          : mentions(gap, name) && roots.unsolved.length === 0
            ? costOf(roots.found, unknowns)
            : Infinity;
      return { gap, name, roots, cost, hasComplex: finder.hasDroppedComplex };
    }),
  );
  const [step] = steps.sort((a, b) => (a.cost === b.cost ? 0 : a.cost - b.cost));
  if (!step) {
    const isSolved = gaps.every((gap) => toText(simplified(gap, setting)) === "0");
    return { solutions: isSolved ? [new Map()] : [], unsolved: [], hasComplex: false };
  }
  const { gap, name, roots, hasComplex } = step;
  const [otherGaps, otherNames] = [gaps.filter((each) => each !== gap), unknowns.filter((each) => each !== name)];
  if (!roots) return eliminated(otherGaps, unknowns, turns, setting);
  if (roots.unsolved.length > 0 && unknowns.length > 1) throw unsupported("our own rules cannot solve this system");
  const branches = roots.found.map((root) => {
    const remaining =
      otherNames.length > 0 ? otherGaps.map((each) => simplified(replace(each, name, root), setting)) : [];
    const rest = eliminated(remaining, otherNames, turns, setting);
    if (rest.unsolved.length > 0) throw unsupported("our own rules cannot solve this system");
    const completed = (values: Values) => {
      const all = new Map(values).set(name, simplified(substitute(root, values), setting));
      return new Map([...all].sort(([a], [b]) => unknowns.indexOf(a) - unknowns.indexOf(b)));
    };
    return { ...rest, solutions: rest.solutions.map(completed) };
  });
  return {
    solutions: branches.flatMap(({ solutions }) => solutions),
    unsolved: roots.unsolved,
    hasComplex: hasComplex || branches.some((branch) => branch.hasComplex),
  };
}

/** Dividing by an unknown may lose solutions, and a root of one makes the other equations harder. */
function costOf(roots: readonly Term[], unknowns: readonly string[]): number {
  const open = roots.filter((root) => unknowns.some((name) => mentions(root, name)));
  return 1 + open.length ** 2 + open.filter((root) => /sqrt|\/\(?[a-z]/i.test(toText(root))).length;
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
  return desk.own(domain === "complex" ? "complex" : "real", (setting) => sifted(solutions, problem, setting));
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
