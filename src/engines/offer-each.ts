import type { Evidence } from "../kernel/evidence.js";
import { Inconclusive } from "../math/halt.js";
import type { Report, Session } from "./engine.js";

/** Offers evidence in turn until the kernel rules. If it never does, the first refusal is the one that matters. */
export async function offerEach(candidates: readonly Evidence[], session: Session): Promise<Report> {
  let refusal: Inconclusive | undefined;
  for (const evidence of candidates) {
    const answer = await session.offer(evidence);
    if (!(answer instanceof Inconclusive)) return { detail: answer.reason };
    refusal ??= answer;
  }
  return { detail: refusal?.reason ?? "no method applies" };
}
