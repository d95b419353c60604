import { partialFractionsOf } from "../../../engines/calculus/partial-fractions.js";
import type { Setting } from "../../../math/evaluate/evaluator.js";
import { add, compare, divide, implies, multiply, number, subtract } from "../../../math/syntax/build.js";
import { isLimiting } from "../../../math/syntax/infinity.js";
import type { Statement, Term } from "../../../math/syntax/tree.js";
import { descendants, freeVariables, replace, rewrite } from "../../../math/syntax/walk.js";
import { expanded } from "../algebra/collect.js";

/** Works out each finite sum of a polynomial, by Newton's formula in the forward differences of its terms. */
export function withPolynomialSums(whole: Term, setting: Setting): Term {
  return rewrite(whole, (term) => {
    if (term.kind !== "sum" || isLimiting(term)) return term;
    const parts = partialFractionsOf(term.body, term.variable, setting);
    if (!parts || parts.fractions.length > 0) return term;
    const [from, to] = term.args;
    const count = add([subtract(to, from), number(1)]);
    let row = parts.whole.coefficients.map((_, at) => replace(term.body, term.variable, add([from, number(at)])));
    let ways: Term = count;
    const summands: Term[] = [];
    for (let order = 1; row[0]; order++) {
      summands.push(multiply([row[0], ways]));
      ways = divide(multiply([ways, subtract(count, number(order))]), number(order + 1));
      row = row.slice(1).map((next, at) => expanded(subtract(next, row[at] ?? next), setting));
    }
    return expanded(add(summands), setting);
  });
}

/** A claim about sums and products, for whole-number limits that are in order. */
export function countedIn(term: Term, claim: Statement): Statement {
  const free = freeVariables(term);
  const ranges = descendants(term).flatMap((node) => {
    const isCounted = (node.kind === "sum" || node.kind === "product") && !isLimiting(node);
    const names = isCounted ? [...freeVariables(add(node.args))] : [];
    return isCounted && names.length > 0 && names.every((name) => free.has(name)) ? [node.args] : [];
  });
  const body = ranges.reduce((inner, [from, to]) => implies(compare(to, ">=", from), inner), claim);
  return [...freeVariables(add(ranges.flat()))].reduce<Statement>(
    (inner, name) => ({ kind: "forall", variable: name, domain: "integer", parts: [inner] }),
    body,
  );
}
