import type { Goal } from "../../kernel/goal.js";
import { problemOf } from "../../kernel/rules/positivity.js";
import type { Fuel } from "../../math/fuel.js";
import { Rational } from "../../math/numbers/rational.js";
import { Expansion } from "../../math/positivity/expansion.js";
import { Form } from "../../math/positivity/form.js";
import type { Problem } from "../../math/positivity/problem.js";
import { problemsLeftOpen } from "../../math/positivity/steps.js";
import type { Report, Session } from "../engine.js";
import { prove } from "../positivity/prove.js";
import { apply, real, type Smt } from "./smt.js";
import { ask, sharedZ3 } from "./solver.js";

const SEARCH_FUEL = 1_000_000;
const SUBDIVISION_FUEL = 20_000;
/** By the number of a form's variables, the degree beyond which Z3 seldom answers in seconds. */
const MAX_DEGREE = [0, 0, 200, 40, 12, 4];

const isWithinReach = ({ degree, reach }: Form) => degree <= (MAX_DEGREE[reach.length] ?? 0);

/** Reduces an inequality by a certificate that leaves some forms open, and asks Z3 about each of them. */
export async function consultOnReduced(goal: Goal, session: Session): Promise<Report> {
  const problem = problemOf(goal);
  const fuel = session.fuel.portion(SEARCH_FUEL);
  const certificate = prove(problem, { fuel, effort: SUBDIVISION_FUEL, mayLeaveOpen: isWithinReach });
  // The checker, and not the search, says what is left to show.
  const open = certificate ? problemsLeftOpen(problem, certificate, session.fuel) : [];
  const scripts = [...new Set(open.map((each) => scriptFor(each, session.fuel)))];
  const input = scripts.join("\n(reset)\n");

  let version: string | undefined;
  for (const script of scripts) {
    const answer = await ask(sharedZ3(), { script, unknowns: [] }, session.deadline);
    if (!("reply" in answer)) return { ...answer, input };
    version = answer.version;
    const output = answer.reply.status;
    if (output !== "unsat") return { version, input, output, detail: "Z3 did not confirm the reduced inequality" };
  }
  if (!version) return { detail: "it does not reduce to polynomials that Z3 can take" };
  await session.offer({ kind: "solver", solver: "Z3", version, answer: "unsat" });
  const output = scripts.map(() => "unsat").join("\n");
  return { version, input, output, detail: "Z3 found that no counterexample exists" };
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
