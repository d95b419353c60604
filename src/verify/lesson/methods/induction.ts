import { Rational } from "../../../math/numbers/rational.js";
import {
  add,
  and,
  compare,
  implies,
  multiply,
  number,
  ONE,
  subtract,
  variable,
  ZERO,
} from "../../../math/syntax/build.js";
import type { Statement, StatementOf, Term } from "../../../math/syntax/tree.js";
import { mentions, replace, rewrite } from "../../../math/syntax/walk.js";
import { rationalValue } from "../../../math/transform/fold.js";
import type { Checker } from "../checker.js";
import { flattened } from "../edit.js";
import { inline } from "../markup.js";
import { collected, monomialsOf, sumOfMonomials } from "../polynomials.js";
import { equal, looksLike, type Method, type Step, type Subject, sidesOf } from "../step.js";

/** The least whole number that a hypothesis such as `n >= 1` allows. */
export function firstCaseIn(hypotheses: readonly Statement[], name: string): bigint | undefined {
  for (const each of hypotheses) {
    if (each.kind !== "compare" || each.args.length !== 2) continue;
    const [left, right] = each.args;
    const bound = left && right && looksLike(left, variable(name)) ? rationalValue(right) : undefined;
    if (bound && each.relations[0] === ">=") return bound.ceil();
    if (bound && each.relations[0] === ">") return bound.floor() + 1n;
  }
  return undefined;
}

/** The term at the next case, with each inner sum such as `(n + 1) + 1` added up. */
function atNext(term: Term, name: string): Term {
  return rewrite(replace(term, name, add([variable(name), ONE])), (part) => {
    const monomials = part.kind === "add" ? monomialsOf(part) : undefined;
    return monomials?.every(({ letters }) => letters.length <= 1) ? sumOfMonomials(collected(monomials)) : part;
  });
}

function stepOfSum(conclusion: Statement, name: string): Step[] | undefined {
  const sides = sidesOf(conclusion);
  const [sum, formula] = sides?.[1].kind === "sum" ? sides.toReversed() : (sides ?? []);
  const n = variable(name);
  if (
    sum?.kind !== "sum" ||
    !formula ||
    !looksLike(sum.args[1], n) ||
    mentions(sum.body, name) ||
    mentions(sum.args[0], name)
  )
    return undefined;
  const term = atNext(replace(sum.body, sum.variable, n), name);
  const grown = add([formula, term]);
  const monomials = monomialsOf(grown);
  const next = atNext(formula, name);
  return [
    {
      says: `Now assume the formula for some ${inline(n)}, so that the sum so far is ${inline(formula)}. The next sum has one more term, ${inline(term)}. Adding it gives just the formula with ${inline(add([n, ONE]))} in place of ${inline(n)}.`,
      shows: [equal(grown, next)],
      aside: monomials && {
        says: "To see it, multiply out both sides:",
        shows: [grown, next].map((side) => equal(side, sumOfMonomials(collected(monomials)))),
      },
    },
  ];
}

/** The gap between the sides at the next case is a multiple of the gap before, and something more. */
async function stepOfInequality(
  { decision, hypotheses }: Subject,
  claim: StatementOf<"compare">,
  name: string,
  checker: Checker,
): Promise<Step[] | undefined> {
  const evidence = decision.trials[0]?.attempts
    .flatMap((attempt) => attempt.evidence)
    .find((each) => each.kind === "induction");
  const factor = evidence?.baseCases === 1 ? Rational.parse(evidence.factor) : undefined;
  const relation = claim.relations.join();
  const [larger, smaller] = relation.startsWith("<") ? claim.args.toReversed() : claim.args;
  if (!factor || factor.sign <= 0 || !larger || !smaller || !/^[<>]=?$/.test(relation)) return undefined;
  const gap = subtract(larger, smaller);
  const next = subtract(atNext(larger, name), atNext(smaller, name));
  const carried = factor.isOne ? gap : multiply([number(factor), gap]);
  const extra = await checker.simplify(subtract(next, carried));
  const sign = relation.endsWith("=") ? "not negative" : "positive";
  const bound: Statement = {
    kind: "forall",
    variable: name,
    domain: "integer",
    parts: [implies(and(hypotheses), compare(extra, ">=", ZERO))],
  };
  return [
    {
      says: `Now assume the claim for some ${inline(variable(name))}, so that the gap ${inline(gap)} is ${sign}. Write the next gap in terms of this one.`,
      shows: [equal(next, add([carried, flattened(extra)]))],
    },
    {
      says: `The first part is ${sign} by assumption, and the rest is never negative. So the next gap is ${sign} too.`,
      shows: [bound],
    },
  ];
}

/** A formula for a sum, or an inequality, for every integer from some first one on. */
export const induction: Method = async (subject, checker) => {
  const { conclusion, variables, hypotheses, isTrue, statement } = subject;
  const [name, other] = variables;
  const start = name && !other && hypotheses.length === 1 ? firstCaseIn(hypotheses, name) : undefined;
  const isWhole = statement.kind === "forall" && statement.domain === "integer";
  if (!isTrue || !isWhole || !name || start === undefined || conclusion.kind !== "compare") return undefined;
  const step = stepOfSum(conclusion, name) ?? (await stepOfInequality(subject, conclusion, name, checker));
  if (!step) return undefined;
  const first = {
    says: `Check the first case: put ${inline(start)} for ${inline(variable(name))}.`,
    shows: [replace(conclusion, name, number(start))],
  };
  const says = `The claim holds at ${inline(start)}, and passes from each case to the next. So it holds at ${inline(start + 1n)}, then at ${inline(start + 2n)}, and so on without end.`;
  return { topic: "induction", parts: [first, ...step, { says, shows: [], isRoutine: true }] };
};
