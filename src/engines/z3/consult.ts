import type { Goal } from "../../kernel/goal.js";
import { hasInnerQuantifier } from "../../kernel/rules/solver.js";
import { Inconclusive } from "../../math/halt.js";
import type { JsonChild } from "../../platform/child.js";
import type { Report, Session } from "../engine.js";
import { counterexamplesIn } from "./model.js";
import { type Query, queryFor } from "./query.js";
import { ask, type Reply, sharedZ3 } from "./solver.js";

/** Asks Z3 for a point at which the goal fails. */
export async function consult(goal: Goal, session: Session, child: JsonChild = sharedZ3()): Promise<Report> {
  const query = queryFor(goal, session.fuel);
  const input = query.script;
  const unknowns = query.unknowns.flatMap(({ symbols }) => symbols);
  const answer = await ask(child, { script: input, unknowns }, session.deadline);
  if (!("reply" in answer)) return { ...answer, input };

  const { reply, version } = answer;
  const exchange = { version, input, output: [reply.status, reply.reason, reply.model].filter(Boolean).join("\n") };
  switch (reply.status) {
    case "unsat":
      await session.offer({ kind: "solver", solver: "Z3", version, answer: "unsat" });
      return { ...exchange, detail: "Z3 found that no counterexample exists" };
    case "sat":
      return { ...exchange, detail: await offerModel(goal, query, reply, version, session) };
    case "unknown":
      return { ...exchange, detail: "Z3 could not decide it" };
    default:
      return { ...exchange, trouble: "failed", detail: "Z3 reported an error" };
  }
}

async function offerModel(goal: Goal, query: Query, reply: Reply, version: string, session: Session): Promise<string> {
  let isContradicted = false;
  for (const { evidence, isExact } of counterexamplesIn(reply, query.unknowns)) {
    const ruling = await session.offer(evidence);
    if (!(ruling instanceof Inconclusive)) return "Z3 found a counterexample";
    // The kernel names the witness just when it evaluated the goal there and saw no failure.
    isContradicted ||= isExact && ruling.reason.includes("witness");
  }
  if (!query.isExact) return "the facts that Z3 was given about these functions do not settle it";
  if (isContradicted || !hasInnerQuantifier(goal)) return "Z3 proposed a counterexample that could not be confirmed";
  await session.offer({ kind: "solver", solver: "Z3", version, answer: "sat" });
  return "Z3 found that a counterexample exists";
}
