import type { Goal } from "../../kernel/goal.js";
import type { Report, Session } from "../engine.js";
import { scriptsForForms } from "./forms.js";
import { inLogarithms } from "./logarithms.js";
import { queryFor } from "./query.js";
import { ask, sharedZ3 } from "./solver.js";

/** Sums of logarithms mostly follow linearly from products of the facts, and have too many unknowns for cells. */
const PRODUCTS_AS_UNKNOWNS = "(then (using-params simplify :som true) smt)";

/** Asks Z3 about simpler inequalities that imply the goal. Their counterexamples need not be its own. */
export async function consultOnReduced(goal: Goal, session: Session): Promise<Report> {
  const logarithmic = inLogarithms(goal);
  const scripts = logarithmic
    ? [queryFor(logarithmic, session.fuel, PRODUCTS_AS_UNKNOWNS).script]
    : scriptsForForms(goal, session.fuel);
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
