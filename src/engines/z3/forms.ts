import type { Goal } from "../../kernel/goal.js";
import { problemOf } from "../../kernel/rules/positivity.js";
import type { Fuel } from "../../math/fuel.js";
import { Rational } from "../../math/numbers/rational.js";
import { Expansion } from "../../math/positivity/expansion.js";
import { Form } from "../../math/positivity/form.js";
import type { Problem } from "../../math/positivity/problem.js";
import { problemsLeftOpen } from "../../math/positivity/steps.js";
import { prove } from "../positivity/prove.js";
import { apply, real, type Smt } from "./smt.js";

const SEARCH_FUEL = 1_000_000;
const SUBDIVISION_FUEL = 20_000;
/** By the number of a form's variables, the degree beyond which Z3 seldom answers in seconds. */
const MAX_DEGREE = [0, 0, 200, 40, 12, 4];

const isWithinReach = ({ degree, reach }: Form) => degree <= (MAX_DEGREE[reach.length] ?? 0);

/** Scripts for the forms that a certificate leaves open. If there are some and all are unsatisfiable, the goal holds. */
export function scriptsForForms(goal: Goal, fuel: Fuel): string[] {
  const problem = problemOf(goal);
  const budget = { fuel: fuel.portion(SEARCH_FUEL), effort: SUBDIVISION_FUEL, mayLeaveOpen: isWithinReach };
  const certificate = prove(problem, budget);
  // The checker, and not the search, says what is left to show.
  const open = certificate ? problemsLeftOpen(problem, certificate, fuel) : [];
  return [...new Set(open.map((each) => scriptFor(each, fuel)))];
}

/** Satisfiable if the problem fails. A form keeps its sign along rays, so its last variable may as well be 1. */
function scriptFor({ target, facts, isStrict }: Problem, fuel: Fuel): string {
  const expansion = new Expansion(facts, fuel);
  const form = Form.of(expansion.expand(target), expansion.atoms);
  const symbols = form.reach.slice(0, -1).map((_, at) => `x${at}`);
  const terms = [...form.terms].map(([key, coefficient]) => {
    const factors = symbols.flatMap((symbol, at) =>
      new Array<Smt>(form.exponentIn(key, form.placeOf(at))).fill(symbol),
    );
    return apply("*", real(Rational.of(coefficient)), ...factors);
  });
  return [
    ...symbols.map((symbol) => `(declare-const ${symbol} Real)(assert (> ${symbol} 0.0))`),
    apply("assert", apply(isStrict ? "<=" : "<", apply("+", "0.0", ...terms), "0.0")),
    "(check-sat-using qfnra-nlsat)",
  ].join("\n");
}
