import { add, multiply, number, power } from "../../../math/syntax/build.js";
import type { Term } from "../../../math/syntax/tree.js";
import { descendants, isTerm } from "../../../math/syntax/walk.js";
import { rationalValue } from "../../../math/transform/fold.js";
import { flattened, withPart } from "../edit.js";
import { inline } from "../markup.js";
import { collected, monomialsOf, sumOfMonomials, termOf, times } from "../polynomials.js";
import { equal, type Method, type Move, onTheOtherSide, type Run, sidesOf } from "../step.js";

const MOST_MOVES = 14;

const isSum = (term: Term) => term.kind === "add";
const holdsBracket = (term: Term) => term.kind !== "add" && "args" in term && term.args.some(isSum);

export const hasBrackets = (term: Term): boolean => descendants(term).filter(isTerm).some(holdsBracket);

/** The first bracket that has no other inside it, with what stands directly around it. */
function nextBracket(term: Term): Term | undefined {
  const inner = "args" in term ? term.args.map(nextBracket).find(Boolean) : undefined;
  return inner ?? (holdsBracket(term) ? term : undefined);
}

function opening(part: Term): Move<Term> | undefined {
  const [first, second] = "args" in part ? part.args : [];
  if (part.kind === "power" && first && second) {
    const count = rationalValue(second)?.toNumber() ?? 0;
    if (count < 2) return { says: "A first power is the bracket itself.", to: first };
    const to = multiply([first, count === 2 ? first : power(first, number(count - 1))]);
    return { says: `A power is a repeated product, so write ${inline(part)} as one.`, to, isRoutine: true };
  }
  if (part.kind !== "multiply") {
    const monomials = monomialsOf(part);
    const says =
      part.kind === "negate"
        ? "A minus sign before a bracket changes the sign of every term inside."
        : "Divide every term of the numerator.";
    return monomials && { says, to: sumOfMonomials(monomials) };
  }
  const at = Math.max(0, part.args.findIndex(isSum) - 1);
  const [left, right] = part.args.slice(at, at + 2);
  const [these, those] = [left && monomialsOf(left), right && monomialsOf(right)];
  if (!left || !right || !these || !those) return undefined;
  const pairs = these.flatMap((a) => those.map((b) => [a, b] as const));
  const products = sumOfMonomials(pairs.map(([a, b]) => times(a, b)));
  const [single, bracket] = isSum(right) ? [left, right] : [right, left];
  const spelled = add(pairs.map((pair) => multiply(pair.map(termOf))));
  return {
    says: `By the distributive law, multiply ${isSum(single) ? "each term of " : ""}${inline(single)} by each term of ${inline(bracket)}.`,
    to: multiply(part.args.toSpliced(at, 2, products)),
    aside: { says: "The products, one by one:", shows: [equal(spelled, products)] },
  };
}

/** Multiplies a polynomial out, one bracket at a time. */
export function expansion(from: Term): Run | undefined {
  const whole = monomialsOf(from);
  if (!whole) return undefined;
  const rewritings: Move<Term>[] = [];
  let line = flattened(from);
  for (let part = nextBracket(line); part; part = nextBracket(line)) {
    const untidy = ("args" in part ? part.args : []).find((arg) => {
      return arg.kind === "add" && collected(monomialsOf(arg) ?? []).length < arg.args.length;
    });
    const move = untidy
      ? {
          says: "Collect like terms inside the bracket.",
          to: sumOfMonomials(collected(monomialsOf(untidy) ?? [])),
          isRoutine: true,
        }
      : opening(part);
    if (!move || rewritings.length >= MOST_MOVES) return undefined;
    line = flattened(withPart(line, untidy ?? part, move.to));
    rewritings.push({ ...move, to: line });
  }
  const terms = collected(whole);
  const isShorter = line.kind === "add" && terms.length < line.args.length;
  const says = isShorter ? "Collect like terms." : "Write each term simply, with the highest powers first.";
  return { from, rewritings: [...rewritings, { says, to: sumOfMonomials(terms) }] };
}

/** An identity of polynomials: both sides are brought to one standard form. */
export const expanding: Method = ({ conclusion, variables, hypotheses }) => {
  const sides = variables.length > 0 && hypotheses.length === 0 ? sidesOf(conclusion) : undefined;
  const [left, right] = sides?.map(expansion) ?? [];
  if (!left || !right) return undefined;
  const hasWork = ({ from }: Run) => {
    const monomials = monomialsOf(from) ?? [];
    return hasBrackets(from) || collected(monomials).length < monomials.length;
  };
  if (!hasWork(left)) return hasWork(right) ? { topic: "expanding", parts: [right] } : undefined;
  if (!hasWork(right)) return { topic: "expanding", parts: [left] };
  return { topic: "expanding", parts: [left, onTheOtherSide(right)] };
};
