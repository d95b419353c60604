import { Evaluator, type Setting } from "../../../math/evaluate/evaluator.js";
import { linksOf } from "../../../math/evaluate/ranges.js";
import { truthOf } from "../../../math/evaluate/truth.js";
import { attempt, Inconclusive, unsupported } from "../../../math/halt.js";
import { lcm } from "../../../math/numbers/integer.js";
import {
  add,
  and,
  compare,
  divide,
  not,
  number,
  ONE,
  or,
  predicate,
  subtract,
  TWO,
  variable,
  ZERO,
} from "../../../math/syntax/build.js";
import type { Relation, Statement, Term } from "../../../math/syntax/tree.js";
import { descendants, freeVariables, replace } from "../../../math/syntax/walk.js";
import { conditionsOf } from "../../../math/transform/conditions.js";
import { crossingsOf } from "../algebra/crossings.js";
import { RootFinder } from "../algebra/roots.js";
import { simplified } from "../algebra/simplify.js";
import type { Desk } from "../desk.js";
import type { Proposal } from "../proposal.js";
import { forAll, inRisingOrder, type Problem, turnsIn } from "./solutions.js";

const BITS = 192;
const MAX_MODULUS = 100_000n;

/** Solves for one unknown where the solutions fill intervals, or classes of residues. */
export function* solutionSetOf(problem: Problem, desk: Desk): Generator<Proposal> {
  const whole = and(problem.conditions);
  if (freeVariables(whole).size > 1)
    return desk.giveUp("an inequality or a congruence can be solved for one variable only");
  const isCongruence = problem.conditions.every((each) => each.kind === "predicate" && each.name === "congruent");
  const domain = isCongruence ? "integer" : problem.domain;
  const parts = desk.own("real", (setting) =>
    isCongruence ? residueClasses(problem, setting) : intervals(problem, setting),
  );
  if (!parts) return;
  const [name] = problem.unknowns;
  const claimed = (statement: Statement) => forAll([name], domain, statement);
  if (parts === "everywhere") yield { claim: claimed(whole), answer: [`every ${domain} `, variable(name)] };
  else if (parts.length === 0) yield { claim: claimed(not(whole)), answer: [`no ${domain} solutions`] };
  else
    yield {
      claim: claimed({ kind: "iff", parts: [whole, or(parts)] }),
      answer: [or(parts), ...(problem.domain === "integer" ? [", for integer ", variable(name)] : [])],
    };
}

function holdsAt(point: Term, { conditions, unknowns }: Problem, evaluator: Evaluator): boolean {
  const truth = attempt(() => truthOf(replace(and(conditions), unknowns[0], point), evaluator));
  if (truth instanceof Inconclusive) throw truth;
  return truth === true;
}

/** The truth can change only where two sides meet or a term stops being defined, so one test between each will do. */
function intervals(problem: Problem, setting: Setting): Statement[] | "everywhere" {
  const evaluator = new Evaluator(setting, BITS);
  const x = variable(problem.unknowns[0]);
  const points = inRisingOrder(landmarks(problem, setting), (point) => point, setting).filter(
    (point, at, all) => at === 0 || !evaluator.isZero(subtract(point, all[at - 1] ?? point)),
  );
  const between = (left?: Term, right?: Term) =>
    left && right ? divide(add([left, right]), TWO) : left ? add([left, ONE]) : right ? subtract(right, ONE) : ZERO;
  // Even places are the open stretches, and odd places the points between them.
  const truths = Array.from({ length: 2 * points.length + 1 }, (_, place) =>
    holdsAt(points[(place - 1) / 2] ?? between(points[place / 2 - 1], points[place / 2]), problem, evaluator),
  );
  if (truths.every(Boolean)) return "everywhere";
  return truths.flatMap((holds, first): Statement[] => {
    if (!holds || truths[first - 1]) return [];
    const last = [...truths, false].indexOf(false, first) - 1;
    const [low, high] = [points[Math.ceil(first / 2) - 1], points[Math.floor(last / 2)]];
    const relation = (place: number): Relation => (place % 2 === 1 ? "<=" : "<");
    if (low && low === high) return [compare(x, "=", low)];
    if (low && high) return [{ kind: "compare", relations: [relation(first), relation(last)], args: [low, x, high] }];
    return [low ? compare(x, first % 2 === 1 ? ">=" : ">", low) : compare(x, relation(last), high ?? x)];
  });
}

function landmarks(problem: Problem, setting: Setting): Term[] {
  const whole = and(problem.conditions);
  const [name] = problem.unknowns;
  const everything = and([whole, ...conditionsOf(whole, setting.conventions, setting.tools.fuel)]);
  const gaps = descendants(everything).flatMap((node) => {
    if (node.kind === "compare") return linksOf(node).map(([left, , right]) => subtract(left, right));
    return node.kind === "call" && node.name === "abs" ? node.args : [];
  });
  return gaps.flatMap((term) => {
    const { found = [], unsolved = [] } = new RootFinder(name, setting, turnsIn(problem)).of(term) ?? {};
    const guessed = unsolved.flatMap((gap) => crossingsOf(gap, name, setting)).map(({ exact }) => exact);
    return [...found, ...guessed].map((point) => {
      if (!point || freeVariables(point).size > 0)
        throw unsupported("the points where the two sides meet are not a list of exact numbers");
      return simplified(point, setting);
    });
  });
}

function residueClasses(problem: Problem, setting: Setting): Statement[] | "everywhere" {
  const evaluator = new Evaluator(setting, BITS);
  const moduli = problem.conditions.map((each) =>
    "args" in each && each.args[2] ? evaluator.integer(each.args[2]) : 1n,
  );
  const period = moduli.reduce(lcm);
  if (period > MAX_MODULUS || period < 1n) throw unsupported(`the modulus must be from 1 to ${MAX_MODULUS}`);
  const truths = Array.from({ length: Number(period) }, (_, at) => holdsAt(number(at), problem, evaluator));
  const least =
    truths.findIndex(
      (_, at) => truths.length % (at + 1) === 0 && truths.every((holds, k) => holds === truths[k % (at + 1)]),
    ) + 1;
  if (least === 1 && truths[0]) return "everywhere";
  const x = variable(problem.unknowns[0]);
  return truths
    .slice(0, least)
    .flatMap((holds, at) => (holds ? [predicate("congruent", x, number(at), number(least))] : []));
}
