import { certify } from "../../../engines/calculus/certify.js";
import { realEvaluator } from "../../../kernel/rules/closed-forms.js";
import { convergenceOf } from "../../../math/calculus/evaluate.js";
import type { Setting } from "../../../math/evaluate/evaluator.js";
import { atRisingPrecision } from "../../../math/evaluate/precision.js";
import { Undefined, unsupported } from "../../../math/halt.js";
import { Rational } from "../../../math/numbers/rational.js";
import { toText } from "../../../math/print/text.js";
import { and, compare, constant, negate, not, number, predicate } from "../../../math/syntax/build.js";
import { isLimiting } from "../../../math/syntax/infinity.js";
import type { Statement, Term } from "../../../math/syntax/tree.js";
import { contains, freeVariables, type Node, rewrite } from "../../../math/syntax/walk.js";
import { rationalValue } from "../../../math/transform/fold.js";
import { hasMatrix, withEntries } from "../../../math/transform/matrices.js";
import { bulkOf, cancelled, plainest, simplified } from "../algebra/simplify.js";
import { approximated, inStyleOf } from "../decimals.js";
import { type Desk, fieldOf } from "../desk.js";
import type { Proposal } from "../proposal.js";
import { countedIn, withPolynomialSums } from "./sums.js";

/** About 20,000 digits. */
const MAX_WRITTEN_BITS = 66_000;
const LONG_INTEGER_BITS = 100;

/** The simplest exact form that can be confirmed, and failing that, for a number, its digits. */
export async function* valuesOf(term: Term, desk: Desk): AsyncGenerator<Proposal> {
  const { style } = desk;
  const isNumber = freeVariables(term).size === 0 && !hasMatrix(term);
  const exactForms = isNumber && style.precision ? [] : formsOf(term, desk);
  let unconfirmed: Proposal | undefined;
  for await (const form of exactForms) {
    const isUnchanged = toText(form) === toText(term);
    if (isUnchanged && isNumber && !rationalValue(form)) continue;
    const shown = inStyleOf(term, form, style);
    const claim = countedIn(term, compare(term, "=", shown));
    const warnings = isUnchanged && !isNumber ? ["No simpler form was found."] : [];
    unconfirmed = { claim, answer: [shown], approximation: digitsBeside(shown, desk), warnings, hasFallback: isNumber };
    yield unconfirmed;
  }
  if (isNumber && isLimiting(term) && !unconfirmed) yield* divergenceOf(term, desk);
  if (desk.halt instanceof Undefined) return;
  const digits = desk.own(fieldOf(term), (setting) => {
    const number = hasMatrix(term) ? withEntries(term, setting.tools.fuel) : term;
    return freeVariables(term).size > 0 || hasMatrix(number)
      ? undefined
      : approximated(number, setting, style.precision);
  });
  if (!digits) return;
  const agreeing = unconfirmed?.answer[0];
  const warnings =
    typeof agreeing === "object" && unconfirmed?.approximation === digits.text
      ? [`${toText(agreeing)} has the same digits, but could not be shown to be the exact value.`]
      : style.precision || !contains(term, isLimiting)
        ? []
        : ["No exact value was found."];
  yield { claim: and(digits.claims), answer: [term], approximation: digits.text, warnings };
}

async function* formsOf(term: Term, desk: Desk): AsyncGenerator<Term> {
  const own = desk.own(fieldOf(term), (setting) => ownForm(term, setting));
  if (desk.halt instanceof Undefined) return;
  const isFinished = own && !contains(own, (node) => "body" in node || isBeyondUs(node));
  if (isFinished) yield own;
  if (isFinished && !contains(term, isLimiting)) return;
  if (!own && !contains(term, (node) => "body" in node)) return;
  const isUnworked = !own || contains(own, (node) => "body" in node);
  const raw = await desk.termFrom({ operation: isUnworked ? "evaluate" : "simplify", term: own ?? term });
  const theirs = raw && (desk.own(fieldOf(raw), (setting) => plainest(simplified(raw, setting), raw)) ?? raw);
  if (theirs && (isUnworked || !own || bulkOf(theirs) < bulkOf(own))) yield theirs;
  if (own && !isUnworked) yield own;
}

/** What SymPy may know more about: special values, and the identities of trigonometry and of factorials. */
function isBeyondUs(node: Node): boolean {
  if (node.kind !== "add" && node.kind !== "multiply" && node.kind !== "divide" && node.kind !== "call") return false;
  const isSpecial = (inner: Node) =>
    inner.kind === "call" && /^(sin|cos|tan|gamma|factorial|binomial)h?$/.test(inner.name);
  if (node.kind !== "call") return node.args.filter((arg) => contains(arg, isSpecial)).length > 1;
  return (
    node.name === "zeta" ||
    (isSpecial(node) && contains(node, (inner) => inner.kind === "constant" && inner.name === "pi"))
  );
}

function ownForm(term: Term, setting: Setting): Term {
  const plain = hasMatrix(term) ? withEntries(term, setting.tools.fuel) : term;
  if (plain.kind === "matrix") return { ...plain, args: plain.args.map((entry) => ownForm(entry, setting)) };
  const workedOut = rewrite(plain, (inner) => (isLimiting(inner) ? closedFormOf(inner, setting) : inner));
  if (freeVariables(workedOut).size > 0)
    return (workedOut.kind === "sum" ? cancelled : simplified)(withPolynomialSums(workedOut, setting), setting);
  const value = atRisingPrecision(setting, (evaluator) => evaluator.value(workedOut));
  if (!(value instanceof Rational)) return simplified(workedOut, setting);
  if (value.bits > MAX_WRITTEN_BITS) throw unsupported("the exact value is too long to write out");
  return number(value);
}

function closedFormOf(term: Term, setting: Setting): Term {
  if (!("body" in term) || term.kind === "derivative") return term;
  const variables = [...freeVariables(term)].map((name) => ({ name, domain: "real" as const }));
  const goal = { variables, hypotheses: [], conclusion: and([]), context: [], conventions: setting.conventions };
  return certify(term, goal, setting).value;
}

async function* divergenceOf(term: Term, desk: Desk): AsyncGenerator<Proposal> {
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
  const isPlain = (inner: Term): boolean =>
    inner.kind === "number"
      ? inner.value.isInteger
        ? inner.value.bits < LONG_INTEGER_BITS
        : inner.place !== undefined
      : inner.kind === "constant"
        ? inner.name === "i"
        : /^(negate|add|multiply)$/.test(inner.kind) && "args" in inner && inner.args.every(isPlain);
  if (freeVariables(term).size > 0 || hasMatrix(term) || isPlain(term)) return undefined;
  return desk.own("complex", (setting) => approximated(term, setting, desk.style.precision))?.text;
}
