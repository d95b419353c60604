import { attempt, Inconclusive, Undefined, unsupported } from "../halt.js";
import { Rational } from "../numbers/rational.js";
import { variable } from "../syntax/build.js";
import type { Domain, Statement, StatementOf } from "../syntax/tree.js";
import type { Evaluator } from "./evaluator.js";
import { predicateHolds } from "./predicates.js";
import { type Bound, boundsOn, integerRange, linksOf } from "./ranges.js";
import { relationHolds } from "./relations.js";

export interface Variable {
  readonly name: string;
  readonly domain: Domain;
}

/** A relation among undefined terms is neither true nor false. */
export type Truth = boolean | Undefined;

const MAX_CASES = 10_000_000n;

/** Kleene's three-valued logic. Quantifiers pass over the points where their body is undefined. */
export function truthOf(statement: Statement, evaluator: Evaluator): Truth {
  const part = (inner: Statement) => () => truthOf(inner, evaluator);
  switch (statement.kind) {
    case "compare":
      return definedTruth(() => {
        // A chain is defined only where all of its terms are.
        if (statement.args.length > 2) for (const term of statement.args) evaluator.value(term);
        const links = linksOf(statement).map((link) => () => relationHolds(...link, evaluator));
        return firstThatIs(false, links);
      });
    case "predicate":
      return definedTruth(() => predicateHolds(statement, evaluator));
    case "proposition":
      return !evaluator.isZero(variable(statement.name));
    case "not":
      return negation(truthOf(statement.parts[0], evaluator));
    case "and":
    case "or":
      return firstThatIs(statement.kind === "or", statement.parts.map(part));
    case "implies":
      return firstThatIs(true, [() => negation(truthOf(statement.parts[0], evaluator)), part(statement.parts[1])]);
    case "iff": {
      const [left, right] = [truthOf(statement.parts[0], evaluator), truthOf(statement.parts[1], evaluator)];
      return left instanceof Undefined ? left : right instanceof Undefined ? right : left === right;
    }
    case "forall":
    case "exists":
      return quantifiedTruth(statement, evaluator);
    case "formula":
      throw unsupported("a physical formula has dimensions, not a truth value");
  }
}

const negation = (truth: Truth): Truth => (truth instanceof Undefined ? truth : !truth);

function definedTruth(work: () => Truth): Truth {
  const truth = attempt(work);
  if (truth instanceof Inconclusive) throw truth;
  return truth;
}

/** One decisive part settles the whole, whatever became of the others. */
function firstThatIs(decisive: boolean, parts: readonly (() => Truth)[]): Truth {
  let obstacle: Inconclusive | undefined;
  let otherwise: Truth = !decisive;
  for (const part of parts) {
    const truth = attempt(part);
    if (truth === decisive) return decisive;
    if (truth instanceof Inconclusive) obstacle ??= truth;
    if (truth instanceof Undefined) otherwise = truth;
  }
  if (obstacle) throw obstacle;
  return otherwise;
}

function quantifiedTruth(statement: StatementOf<"forall" | "exists">, evaluator: Evaluator): Truth {
  const variables: Variable[] = [];
  let body: Statement = statement;
  while (body.kind === statement.kind) {
    const { variable: name, domain, parts }: StatementOf<"forall" | "exists"> = body;
    if (variables.some((earlier) => earlier.name === name)) break;
    variables.push({ name, domain });
    body = parts[0];
  }
  const isExistential = statement.kind === "exists";
  const restrictions = isExistential ? [body] : body.kind === "implies" ? [body.parts[0]] : [];
  for (const point of everyPoint(variables, restrictions, evaluator)) {
    if (truthOf(body, point) === isExistential) return isExistential;
  }
  return !isExistential;
}

/** An evaluator for each assignment that the restrictions leave possible, when there are finitely many. */
export function* everyPoint(
  variables: readonly Variable[],
  restrictions: readonly Statement[],
  evaluator: Evaluator,
): Generator<Evaluator> {
  if (variables.length === 0) return yield evaluator;
  const open = variables.map(({ name }) => name);
  const outer = evaluator.without(open);
  for (const [at, { name, domain }] of variables.entries()) {
    if (domain !== "integer" && domain !== "boolean") continue;
    const { from, to } = domain === "boolean" ? { from: 0n, to: 1n } : integerRange(reach(name, restrictions), outer);
    if (from === undefined || to === undefined) continue;
    if (to - from > MAX_CASES) throw unsupported(`${name} takes over ${MAX_CASES} values`);
    for (let value = from; value <= to; value++) {
      evaluator.setting.tools.fuel.spend(3);
      yield* everyPoint(variables.toSpliced(at, 1), restrictions, outer.with(name, Rational.of(value)));
    }
    return;
  }
  throw unsupported("the variables range over infinitely many values");
}

/** Direct bounds, and those that come through other variables, as 10 bounds a in a ≤ b ≤ 10. */
function reach(name: string, restrictions: readonly Statement[]): Bound[] {
  const bounds = boundsOn(name, restrictions);
  const followed = new Set<string>();
  for (const { side, term } of bounds) {
    if (term.kind !== "variable" || followed.has(`${side} ${term.name}`)) continue;
    followed.add(`${side} ${term.name}`);
    bounds.push(...boundsOn(term.name, restrictions).filter((further) => further.side === side));
  }
  return bounds;
}
