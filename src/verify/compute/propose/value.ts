import { realEvaluator } from "../../../kernel/rules/closed-forms.js";
import { convergenceOf } from "../../../math/calculus/evaluate.js";
import { Undefined } from "../../../math/halt.js";
import { toText } from "../../../math/print/text.js";
import { and, compare, constant, implies, negate, not, predicate } from "../../../math/syntax/build.js";
import { isLimiting } from "../../../math/syntax/infinity.js";
import type { Statement, Term } from "../../../math/syntax/tree.js";
import { contains, freeVariables } from "../../../math/syntax/walk.js";
import { rationalValue } from "../../../math/transform/fold.js";
import { hasMatrix, withEntries } from "../../../math/transform/matrices.js";
import { approximated, inStyleOf } from "../decimals.js";
import type { Desk } from "../desk.js";
import { inText, type Proposal } from "../proposal.js";
import { exactFormsOf } from "./exact-forms.js";
import { countedIn } from "./sums.js";

const LONG_INTEGER_BITS = 100;

/** The simplest exact form that can be confirmed, and failing that, for a number, its digits. */
export async function* valuesOf(
  term: Term,
  desk: Desk,
  hypotheses: readonly Statement[] = [],
): AsyncGenerator<Proposal> {
  const isClosed = freeVariables(term).size === 0;
  const isNumber = isClosed && !hasMatrix(term);
  let unconfirmed: Proposal | undefined;
  for await (const form of isNumber && desk.style.precision ? [] : exactFormsOf(term, hypotheses, desk)) {
    const isUnchanged = toText(form) === toText(term);
    if (isUnchanged && isNumber && !rationalValue(form)) continue;
    const shown = inStyleOf(term, form, desk.style);
    const equation = compare(term, "=", shown);
    const claim = countedIn(term, hypotheses.length > 0 ? implies(and(hypotheses), equation) : equation);
    const warnings = isUnchanged && !isNumber ? ["No simpler form was found."] : [];
    unconfirmed = { claim, answer: [shown], approximation: digitsBeside(shown, desk), warnings, hasFallback: isNumber };
    yield unconfirmed;
  }
  if (isNumber && isLimiting(term) && !unconfirmed) yield* divergenceOf(term, desk);
  if (isClosed && !(desk.halt instanceof Undefined)) yield* digitsOf(term, unconfirmed, desk);
}

function* digitsOf(term: Term, unconfirmed: Proposal | undefined, desk: Desk): Generator<Proposal> {
  const { precision } = desk.style;
  const digits = desk.own("complex", (setting) =>
    approximated(withEntries(term, setting.tools.fuel), setting, precision),
  );
  if (!digits) return;
  const warnings = contains(term, isLimiting) && !precision ? ["No exact value was found."] : [];
  if (unconfirmed?.approximation === digits.text) {
    warnings[0] = `${inText(unconfirmed.answer)} has the same digits, but could not be shown to be the exact value.`;
  }
  yield { claim: and(digits.claims), answer: [term], approximation: digits.text, warnings };
}

function* divergenceOf(term: Term, desk: Desk): Generator<Proposal> {
  const fate = desk.own("real", (setting) => convergenceOf(term, realEvaluator(term, setting)));
  const isDivergent = fate ? fate !== "converges" : desk.sympyTrouble?.status === "divergent";
  if (!isDivergent) return;
  if (typeof fate === "object" && fate.kind === "infinite") {
    const infinity = fate.sign > 0 ? constant("infinity") : negate(constant("infinity"));
    yield { claim: compare(term, "=", infinity), answer: [infinity], hasFallback: true };
  }
  const claim: Statement = not(predicate("converges", term));
  yield { claim, answer: [term.kind === "limit" ? "there is no finite limit" : "it diverges"] };
}

/** A decimal for an exact number that does not show its size. */
export function digitsBeside(term: Term, desk: Desk): string | undefined {
  if (freeVariables(term).size > 0 || hasMatrix(term) || showsItsSize(term)) return undefined;
  return desk.own("complex", (setting) => approximated(term, setting, desk.style.precision))?.text;
}

function showsItsSize(term: Term): boolean {
  if (term.kind === "number")
    return term.value.isInteger ? term.value.bits < LONG_INTEGER_BITS : term.place !== undefined;
  if (term.kind === "constant") return term.name === "i";
  return (term.kind === "negate" || term.kind === "add" || term.kind === "multiply") && term.args.every(showsItsSize);
}
