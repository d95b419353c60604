import type { Evidence } from "../../kernel/evidence.js";
import type { Goal } from "../../kernel/goal.js";
import { firstLimiting, withValue } from "../../math/calculus/subterms.js";
import type { Setting } from "../../math/evaluate/evaluator.js";
import { settingOf } from "../../math/evaluate/setting.js";
import { attempt, Inconclusive, isHalt } from "../../math/halt.js";
import { infiniteSign } from "../../math/syntax/infinity.js";
import type { Report, Session } from "../engine.js";
import { offerEach } from "../offer-each.js";
import { certify } from "./certify.js";

const DIVERGENCE: Evidence = { kind: "divergence" };

/** Looks for an exact value of each integral, series and limit, and failing that for a way to do without. */
export async function workOut(goal: Goal, session: Session): Promise<Report> {
  if (isAboutDivergence(goal)) {
    const ruling = await session.offer(DIVERGENCE);
    if (!(ruling instanceof Inconclusive)) return { detail: ruling.reason };
  }
  const setting = settingOf(goal.conventions, await session.tools());
  const evidence = attempt(() => closedFormsFor(goal, setting));
  if (!isHalt(evidence)) return offerEach([evidence], session);
  if (goal.variables.length === 0 && !isAboutDivergence(goal))
    await offerEach([{ kind: "termwise" }, DIVERGENCE], session);
  return { detail: evidence.reason };
}

const isAboutDivergence = ({ conclusion }: Goal): boolean =>
  (conclusion.kind === "predicate" && conclusion.name === "converges") ||
  (conclusion.kind === "compare" && conclusion.args.some((side) => infiniteSign(side) !== 0));

function closedFormsFor(goal: Goal, setting: Setting): Evidence {
  const certificates = [];
  let { conclusion } = goal;
  for (let term = firstLimiting(conclusion); term; term = firstLimiting(conclusion)) {
    const { certificate, value } = certify(term, goal, setting);
    certificates.push(certificate);
    conclusion = withValue(conclusion, term, value);
  }
  return { kind: "closed-forms", certificates };
}
