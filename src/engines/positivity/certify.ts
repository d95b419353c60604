import type { Goal } from "../../kernel/goal.js";
import { problemOf } from "../../kernel/rules/positivity.js";
import { Inconclusive } from "../../math/halt.js";
import type { Report, Session } from "../engine.js";
import { prove } from "./prove.js";

const SUBDIVISIONS_PER_SEARCH = 5;

export async function certify(goal: Goal, session: Session, effort: number): Promise<Report> {
  const fuel = session.fuel.portion(SUBDIVISIONS_PER_SEARCH * effort);
  const certificate = prove(problemOf(goal), { fuel, effort });
  if (!certificate) return { detail: "no certificate of positivity was found" };
  const ruling = await session.offer({ kind: "positivity", certificate });
  return { detail: ruling instanceof Inconclusive ? ruling.reason : "found a certificate of positivity" };
}
