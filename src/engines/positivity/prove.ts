import { attempt, isHalt, unlessHalted } from "../../math/halt.js";
import { Rational } from "../../math/numbers/rational.js";
import { Expansion, UnknownSign } from "../../math/positivity/expansion.js";
import { isPositiveVariable, type Problem } from "../../math/positivity/problem.js";
import { type Certificate, isAbsurd } from "../../math/positivity/steps.js";
import { freeVariables } from "../../math/syntax/walk.js";
import { type Constraint, constraintsIn, isLinear, waysToUse } from "./constraints.js";
import { proveOnOrthant } from "./orthant.js";
import { after, afterAll, type Budget, firstOf, formulaOf } from "./search.js";
import { squaresIn } from "./squares.js";

/** Moves that may be made on one branch, beyond those that give the variables their signs. */
const MAX_MOVES = 6;

interface Progress {
  /** The facts that have served their turn, by index. */
  readonly used: readonly number[];
  readonly moves: number;
}

/**
 * Looks for a certificate. The hypotheses are traded for changes of variable until what is left is an inequality
 * for all positive numbers.
 */
export function prove(
  problem: Problem,
  budget: Budget,
  progress: Progress = { used: [], moves: 0 },
): Certificate | undefined {
  if (progress.moves > MAX_MOVES) return undefined;
  const expansion = new Expansion(problem.facts, budget.fuel);
  if (isAbsurd(problem, expansion)) return [{ rule: "absurd" }];
  const { atoms } = expansion;
  const constraints = constraintsIn(problem, expansion).filter(({ index }) => !progress.used.includes(index));
  const target = attempt(() => expansion.expand(problem.target));
  if (isHalt(target) && !(target instanceof UnknownSign)) return undefined;

  const use = ({ index, relation, polynomial }: Constraint, cost: number): Certificate | undefined => {
    const onward = (next: Problem) =>
      prove(next, budget, { used: [...progress.used, index], moves: progress.moves + cost });
    if (relation === ">=")
      return after({ rule: "cases", term: formulaOf(polynomial, atoms) }, problem, budget, (next) =>
        prove(next, budget, { ...progress, used: [...progress.used, index] }),
      );
    const ways = waysToUse({ index, relation, polynomial }, problem.named, atoms);
    return firstOf(ways, (steps) => afterAll(steps, problem, budget, onward));
  };

  const names = [problem.target, ...problem.facts.map(({ term }) => term)].flatMap((term) => [...freeVariables(term)]);
  const real = names.find((name) => !isPositiveVariable(name));
  if (real) {
    const squares = isHalt(target) ? undefined : squaresIn(target, problem.isStrict, atoms, budget.fuel);
    if (squares) return afterAll(squares, problem, budget, () => [{ rule: "subdivide", cuts: 0 }]);
    const realsIn = ({ polynomial }: Constraint) => polynomial.unknowns.filter((index) => atoms.isReal(index)).length;
    const [simplest] = constraints
      .filter((each) => isLinear(each.polynomial, atoms) && realsIn(each) > 0)
      .sort(
        (a, b) =>
          realsIn(a) - realsIn(b) ||
          Number(a.relation === "=") - Number(b.relation === "=") ||
          a.polynomial.terms.length - b.polynomial.terms.length,
      );
    if (simplest) return use(simplest, 0);
    return after({ rule: "cases", term: real }, problem, budget, (next) => prove(next, budget, progress));
  }

  const direct = isHalt(target) ? undefined : unlessHalted(() => proveOnOrthant(problem, budget));
  if (direct) return direct;
  const [first] = constraints.toSorted((a, b) => urgencyOf(b, atoms) - urgencyOf(a, atoms));
  const constrained =
    first &&
    (use(first, 1) ??
      (constraints.length > 1
        ? prove(problem, budget, { ...progress, used: [...progress.used, first.index] })
        : undefined));
  if (constrained || !(target instanceof UnknownSign)) return constrained;

  const onward = (next: Problem, used: readonly number[] = []) =>
    prove(next, budget, { used: [...progress.used, ...used], moves: progress.moves + (used.length > 0 ? 0 : 1) });
  const signed = [Rational.ONE, Rational.of(-1)].map((sign) => formulaOf(target.polynomial.scale(sign), atoms));
  return (
    firstOf(signed, (term) =>
      after({ rule: "lemma", term }, problem, budget, (next, at) =>
        onward(next, at === 1 ? [problem.facts.length] : []),
      ),
    ) ??
    (isLinear(target.polynomial, atoms)
      ? after({ rule: "cases", term: formulaOf(target.polynomial, atoms) }, problem, budget, (next) => onward(next))
      : undefined)
  );
}

/** Orderings come before equations, which would hide them, and other inequalities last. */
function urgencyOf({ polynomial, relation }: Constraint, atoms: Expansion["atoms"]): number {
  if (relation === "=") return 1;
  return isLinear(polynomial, atoms) ? 2 : 0;
}
