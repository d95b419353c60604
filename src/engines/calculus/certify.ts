import type { Certificate } from "../../kernel/evidence.js";
import type { Goal } from "../../kernel/goal.js";
import { closedFormOf, realEvaluator } from "../../kernel/rules/closed-forms.js";
import { partsOf, withoutKinks } from "../../math/calculus/antiderivative.js";
import type { Curve } from "../../math/calculus/elementary-form.js";
import { pointIn } from "../../math/calculus/stretches.js";
import type { Limiting } from "../../math/calculus/subterms.js";
import { unlessUncertain } from "../../math/calculus/uncertain.js";
import type { Evaluator, Setting } from "../../math/evaluate/evaluator.js";
import { attempt, isHalt, unlessHalted, unsupported } from "../../math/halt.js";
import { neatened } from "../../math/print/neat.js";
import { toText } from "../../math/print/text.js";
import type { Term, TermOf } from "../../math/syntax/tree.js";
import { antiderivativeOf } from "./integrate.js";
import { standardPartsOf } from "./series.js";
import { tailFor } from "./tails.js";

/** The search for an antiderivative has no natural end, and other engines are waiting. */
const INTEGRATION_FUEL = 700_000;

export interface Certified {
  readonly certificate: Certificate;
  readonly value: Term;
}

/** An integrand on one part of its range, with a point of that part. */
export interface Piece extends Curve {
  readonly point: Term;
}

/** A certificate that the kernel will accept, with the value that it gives. Throws `Inconclusive` if none is found. */
export function certify(term: Limiting, goal: Goal, setting: Setting): Certified {
  const checked = (certificate: Certificate) => checkCertificate(term, certificate, goal, setting);
  const evaluator = realEvaluator(term, setting);
  switch (term.kind) {
    case "limit":
      return checked({ method: "expansion" });
    case "sum": {
      const standard = attempt(() => checked({ method: "standard-series", parts: standardPartsOf(term, evaluator) }));
      if (!isHalt(standard)) return standard;
      const tail = tailFor(term, evaluator);
      if (!tail) throw standard;
      return checked({ method: "telescoping", tail: toText(neatened(tail)) });
    }
    case "integral":
      return unlessUncertain(() => checked({ method: "dirichlet" })) ?? checked(byOwnAntiderivatives(term, evaluator));
    case "product":
      throw unsupported("infinite products are beyond our own calculus");
  }
}

export const checkCertificate = (
  term: Limiting,
  certificate: Certificate,
  goal: Goal,
  setting: Setting,
): Certified => ({
  certificate,
  value: closedFormOf(term, certificate, goal, setting).value,
});

/** The integrand on each part of its range that the kernel wants an antiderivative for. */
export function piecesOf(integral: TermOf<"integral">, evaluator: Evaluator): Piece[] {
  return partsOf(integral, evaluator).stretches.map((stretch) => {
    const point = pointIn(stretch);
    const { body } = unlessUncertain(() => withoutKinks(integral, point, evaluator)) ?? integral;
    return { body, variable: integral.variable, point };
  });
}

function byOwnAntiderivatives(integral: TermOf<"integral">, evaluator: Evaluator): Certificate {
  const antiderivatives = piecesOf(integral, evaluator).map((piece) => {
    const found = unlessHalted(() => antiderivativeOf(piece, evaluator.within(INTEGRATION_FUEL, evaluator.bits)));
    if (!found) throw unsupported("our own rules find no antiderivative");
    return toText(neatened(found));
  });
  return { method: "antiderivative", antiderivatives };
}
