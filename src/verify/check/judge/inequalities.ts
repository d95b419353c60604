import type { Chain } from "../find/chain.js";
import { whyNotAsserted } from "./assertion.js";
import { ALGEBRA, type Document, isSupported } from "./document.js";
import { Equation } from "./estimate.js";
import { isStep } from "./steps.js";

function inequalityOf({ sides: [left, right], signs: [sign, more] }: Chain) {
  if (!left?.term || !right?.term || more || !sign || !/[<>]/.test(sign)) return undefined;
  const boundary = new Equation(left, right);
  return boundary.names.length === 1 ? { boundary, sign, text: `${left.text} ${sign} ${right.text}` } : undefined;
}

/**
 * Checks a step between two inequalities with the same boundary, where a sign is easily left unturned. Any other may
 * rest on more than the line before it. Says whether it did.
 */
export async function checkInequalityStep(
  document: Document,
  before: Chain | undefined,
  chain: Chain,
): Promise<boolean> {
  const to = inequalityOf(chain);
  const from = to && before && inequalityOf(before);
  if (!to || !from || !to.boundary.isProportionalTo(from.boundary) || !isStep(document, from.boundary, to.boundary))
    return false;
  // `x ≥ 2, so x ≤ 2` and `x ≥ 2, so x > 2` draw on some other fact.
  if (from.boundary.text === to.boundary.text || from.sign.length !== to.sign.length) return false;
  const decision = await document.decide(
    `for all real ${to.boundary.names.join()}: if ${from.text} then ${to.text}`,
    ALGEBRA,
  );
  const isError = decision.trust === "refuted" && !whyNotAsserted(document, chain.span);
  if (isError)
    document.report("step", chain.span, chain.span, decision, {
      message: `it points the wrong way: ${decision.summary}`,
    });
  else if (isSupported(decision)) document.report("step", chain.span, chain.span, decision);
  return isError || isSupported(decision);
}
