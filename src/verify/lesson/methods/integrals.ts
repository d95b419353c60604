import { neatened } from "../../../math/print/neat.js";
import { toText } from "../../../math/print/text.js";
import { readClaim } from "../../../math/reader/read.js";
import { add, subtract, variable } from "../../../math/syntax/build.js";
import { infiniteSign } from "../../../math/syntax/infinity.js";
import type { Term } from "../../../math/syntax/tree.js";
import { contains, descendants, mentions, replace } from "../../../math/syntax/walk.js";
import { answerTo } from "../../compute/answer.js";
import type { Checker } from "../checker.js";
import { flattened } from "../edit.js";
import { inline } from "../markup.js";
import { monomialsOf } from "../polynomials.js";
import { equal, type Method, type Step, sidesOf } from "../step.js";
import { differentiation, slopeOf } from "./derivatives.js";

const MOST_TERMS = 6;

async function antiderivativeOf(term: Term, name: string, checker: Checker): Promise<Term | undefined> {
  const { decision } = await answerTo(`integrate ${toText(term)} with respect to ${name}`, checker.options);
  const read = readClaim(decision.problem);
  if (!read.ok) return undefined;
  return descendants(read.value.readings[0].claim.statement).find((node) => node.kind === "derivative")?.body;
}

/** The term without its constant factors. */
function coreOf(term: Term, name: string): Term {
  const moving = "args" in term ? term.args.filter((arg) => mentions(arg, name)) : [];
  const [only] = moving;
  const isScaled =
    term.kind === "negate" || term.kind === "multiply" || (term.kind === "divide" && only === term.args[0]);
  return isScaled && only && moving.length === 1 ? coreOf(only, name) : term;
}

/** The rule of a first course that gives the antiderivative, if there is one. */
function ruleFor(term: Term, name: string): string | undefined {
  if (!mentions(term, name)) return `A constant is the derivative of that constant times ${inline(variable(name))}`;
  const core = coreOf(term, name);
  const [first, second] = "args" in core ? core.args : [];
  const isReciprocal = core.kind === "divide" && first && !mentions(first, name) && second?.kind === "variable";
  if (isReciprocal) return "A reciprocal is the derivative of a logarithm";
  const isPower =
    core.kind === "power" && first?.kind === "variable" && second && !mentions(second, name) && toText(second) !== "-1";
  if (isPower || core.kind === "variable")
    return "Reverse the power rule: raise the exponent by one, and divide by the new exponent";
  const inner =
    core.kind === "call" && /^(sin|cos|exp)$/.test(core.name)
      ? first
      : core.kind === "power" && first?.kind === "constant"
        ? second
        : undefined;
  if (!inner || !monomialsOf(inner)?.every(({ letters }) => letters.length <= 1)) return undefined;
  return `Read a standard derivative backwards${inner.kind === "variable" ? "" : `, and divide by the slope of ${inline(inner)} to undo the chain rule`}`;
}

/** Finds an antiderivative term by term. One that no simple rule gives is stated, and then differentiated. */
async function search(integrand: Term, name: string, checker: Checker) {
  const terms = integrand.kind === "add" ? integrand.args : [integrand];
  if (terms.length > MOST_TERMS) return undefined;
  const steps: Step[] = [];
  const pieces: Term[] = [];
  for (const term of terms) {
    const piece = await antiderivativeOf(term, name, checker);
    if (!piece) return undefined;
    const rule = ruleFor(term, name);
    const opened = rule ? undefined : differentiation(piece, name)?.rewritings.at(-1)?.to;
    const how = rule ?? "No single rule gives one, so take this from the calculator, and check it by differentiating";
    const says = `Find a function whose derivative is ${inline(term)}. ${how}.`;
    steps.push({
      says,
      shows: [equal(slopeOf(piece, name), ...(opened ? [opened] : []), term)],
      isRoutine: terms.length > 1 && rule !== undefined,
    });
    pieces.push(piece);
  }
  const whole = pieces.length > 1 ? neatened(flattened(add(pieces))) : add(pieces);
  const says = "The antiderivatives of the terms add up to an antiderivative of the sum.";
  return {
    whole,
    steps: pieces.length > 1 ? [...steps, { says, shows: [equal(slopeOf(whole, name), integrand)] }] : steps,
  };
}

export const integrals: Method = async ({ conclusion, wording, isTrue }, checker) => {
  const [left, right] = sidesOf(conclusion) ?? [];
  // The reader turns an indefinite integral into a claim about a derivative, so only the wording tells them apart.
  if (left?.kind === "derivative" && right && /integra|antideriv|∫|\\int/i.test(wording)) {
    const found = await search(right, left.variable, checker);
    const says = "A constant has derivative zero, so any constant $C$ may be added to an antiderivative.";
    return found && { topic: "integrals", parts: [...found.steps, { says, shows: [] }] };
  }
  if (left?.kind !== "integral" || !right || left.args.some((bound) => infiniteSign(bound))) return undefined;
  if (contains(left.body, (node) => "body" in node)) return undefined;
  const found = await search(left.body, left.variable, checker);
  if (!found) return undefined;
  const at = (bound: Term) => replace(found.whole, left.variable, bound);
  const [lower, upper] = left.args;
  const change = subtract(at(upper), at(lower));
  // The theorem needs an antiderivative with no break in the range, and where there is one this equation fails.
  if (!(await checker.holds(equal(left, change)))) return undefined;
  const rewritings = [
    {
      says: `By the fundamental theorem of calculus, the integral is the antiderivative at ${inline(upper)}, less the antiderivative at ${inline(lower)}.`,
      to: change,
    },
    {
      says: "Work out the value at each end.",
      to: subtract(await checker.simplify(at(upper)), await checker.simplify(at(lower))),
      isRoutine: true,
    },
    {
      says: "Subtract.",
      to:
        isTrue && conclusion.kind === "compare" && conclusion.relations[0] === "="
          ? right
          : await checker.simplify(change),
      isRoutine: true,
    },
  ];
  return { topic: "integrals", parts: [...found.steps, { from: left, rewritings }] };
};
