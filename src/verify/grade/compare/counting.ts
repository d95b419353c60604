import { Rational } from "../../../math/numbers/rational.js";
import {
  add,
  call,
  compare,
  divide,
  multiply,
  number,
  ONE,
  predicate,
  subtract,
  TWO,
  variable,
  ZERO,
} from "../../../math/syntax/build.js";
import type { Statement, Term } from "../../../math/syntax/tree.js";
import { contains, descendants, freeVariables, type Node, replace, rewrite } from "../../../math/syntax/walk.js";
import { rationalValue } from "../../../math/transform/fold.js";
import { assuming, type Comparison, together } from "../comparison.js";
import { isClosed } from "../read/mathematics.js";
import type { Referee } from "./referee.js";

/** Answers to counting problems are written with floors and binomials, which the engines need help to see through. */

const PERIODS = [2, 3, 4, 5, 6, 8, 12];

const isRounding = (node: Node) => node.kind === "call" && (node.name === "floor" || node.name === "ceil");

/** Shows two formulas in n equal on each residue class of n, or gives nothing. */
export async function equalOnResidues(gold: Term, answer: Term, referee: Referee): Promise<Comparison | undefined> {
  const equation = compare(answer, "=", gold);
  if (!contains(equation, isRounding)) return undefined;
  const [name, other] = freeVariables(equation);
  const rounded = descendants(equation).flatMap((node) => (node.kind === "call" && isRounding(node) ? node.args : []));
  if (!name || other || !referee.isInteger(name, equation)) return undefined;
  const divisors = rounded.flatMap((term) =>
    descendants(term).flatMap((node) => (node.kind === "divide" ? node.args[1] : [])),
  );
  const period = PERIODS.find((each) =>
    divisors.every((by) => by.kind === "number" && !by.value.isZero && Rational.of(each).divide(by.value).isInteger),
  );
  if (!period) return undefined;

  const rulings: Comparison[] = [];
  for (let residue = 0; residue < period; residue++) {
    const steps: Term[] = [];
    const inClass = replace(equation, name, add([multiply([number(period), variable(name)]), number(residue)]));
    // Rounding commutes with adding a whole number, and each step is shown to be one below.
    const unrounded = rewrite(inClass, (term) => {
      const [argument] = term.kind === "call" && isRounding(term) ? term.args : [];
      if (!argument || term.kind !== "call") return term;
      const start = replace(argument, name, ZERO);
      steps.push(subtract(argument, start));
      return add([subtract(argument, start), call(term.name, start)]);
    });
    for (const statement of [unrounded, ...steps.map((step) => wholeness(step, name))]) {
      const ruling = await referee.rule(statement);
      if (!ruling.equivalent || ruling.definedWhere.length > 0) return undefined;
      rulings.push(ruling);
    }
  }
  return together(rulings, `they are equal for each remainder of ${name} modulo ${period}`);
}

/** That a step is an integer. Where it can be, as an identity with whole multiples of n and n(n - 1)/2, which needs no solver. */
function wholeness(step: Term, name: string): Statement {
  const [first, second] = [ONE, TWO].map((at) => rationalValue(replace(step, name, at)));
  if (!first?.isInteger || !second?.isInteger) return predicate("integer", step);
  const n = variable(name);
  const pairs = divide(multiply([n, subtract(n, ONE)]), TWO);
  const bend = second.subtract(first).subtract(first);
  return compare(step, "=", add([multiply([number(first), n]), multiply([number(bend), pairs])]));
}

/** Shows two formulas equal once their binomial coefficients are written with factorials, or gives nothing. */
export async function equalAsFactorials(gold: Term, answer: Term, referee: Referee): Promise<Comparison | undefined> {
  const equation = compare(answer, "=", gold);
  if (isClosed(equation) || !contains(equation, (node) => node.kind === "call" && node.name === "binomial"))
    return undefined;
  const factorial = (term: Term) => call("factorial", term);
  const expanded = rewrite(equation, (term) => {
    const [n, k] = term.kind === "call" && term.name === "binomial" ? term.args : [];
    return n && k ? divide(factorial(n), multiply([factorial(k), factorial(subtract(n, k))])) : term;
  });
  // A normal form holds as an identity, where a solver might use that the factorials are defined at few points.
  const ruling = await referee.rule(expanded, ["search", "exact"]);
  const reason = "they are equal when written with factorials";
  return ruling.equivalent ? assuming({ ...ruling, reason }, "compared where each factorial is defined") : undefined;
}
