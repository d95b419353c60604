import { integralMultiple } from "../algebra/constants.js";
import { unlessHalted, unsupported } from "../halt.js";
import { factorize } from "../numbers/primes.js";
import { Rational } from "../numbers/rational.js";
import { divide, multiply, number, ONE, power, subtract, TWO } from "../syntax/build.js";
import type { Term } from "../syntax/tree.js";
import type { Evaluator } from "./evaluator.js";

type Nature = "rational" | "algebraic irrational" | "transcendental";

/** Decides rationality from algebraic integers, and from the theorems of Lindemann and of Gelfond and Schneider. */
export function isRational(term: Term, evaluator: Evaluator): boolean {
  if (!evaluator.asReal(term)) return false;
  const nature = natureOf(term, evaluator);
  if (!nature) throw unsupported("no theorem that we know tells whether this number is rational");
  return nature === "rational";
}

const isAlgebraic = (nature?: Nature) => nature === "rational" || nature === "algebraic irrational";
const LINDEMANN = "exp ln sin cos tan cot sec csc asin acos atan sinh cosh tanh asinh acosh atanh".split(" ");

function natureOf(term: Term, evaluator: Evaluator): Nature | undefined {
  if (evaluator.value(term) instanceof Rational) return "rational";
  const closed = evaluator.closed(term);
  if (!closed) return undefined;
  if (evaluator.setting.simplify(closed)) return "rational";
  const multiplier = integralMultiple(closed, evaluator.setting);
  if (multiplier) {
    // A rational algebraic integer is an integer.
    return evaluator.asInteger(multiply([number(multiplier), closed])) === undefined
      ? "algebraic irrational"
      : "rational";
  }
  return byStructure(closed, evaluator);
}

function byStructure(term: Term, evaluator: Evaluator): Nature | undefined {
  const nature = (inner: Term) => natureOf(inner, evaluator);
  const isNot = (inner: Term, value: Term) => unlessHalted(() => evaluator.isZero(subtract(inner, value))) === false;
  switch (term.kind) {
    case "constant":
      return term.name === "pi" || term.name === "e" ? "transcendental" : undefined;
    case "negate":
    case "add":
    case "multiply":
    case "divide": {
      if (term.kind !== "add" && term.args.some((arg) => evaluator.isZero(arg))) return "rational";
      const natures = term.args.map(nature);
      const unusual = natures.filter((each) => each !== "rational");
      if (unusual.length === 1) return unusual[0];
      const beyond = natures.filter((each) => !isAlgebraic(each));
      return beyond.length === 1 && beyond[0] === "transcendental" ? "transcendental" : undefined;
    }
    case "power": {
      const [base, exponent] = term.args;
      const [below, above] = [nature(base), nature(exponent)];
      if (evaluator.isZero(exponent) || evaluator.isZero(base)) return "rational";
      const isExponential = base.kind === "constant" && base.name === "e" && isAlgebraic(above);
      if (isExponential || (below === "transcendental" && above === "rational")) return "transcendental";
      return isAlgebraic(below) && above === "algebraic irrational" && isNot(base, ONE) ? "transcendental" : undefined;
    }
    case "call": {
      const [x = ONE, base = ONE] = term.args;
      if (term.name === "sqrt") return byStructure(power(x, divide(ONE, TWO)), evaluator);
      if (term.name === "log") return natureOfLogarithm(x, base, evaluator);
      // These take an algebraic number to a transcendental one, but for one point, where the value is 0 or 1.
      if (!LINDEMANN.includes(term.name) || !isAlgebraic(nature(x))) return undefined;
      return evaluator.asInteger(term) === undefined ? "transcendental" : "rational";
    }
    default:
      return undefined;
  }
}

/** The logarithm of one integer to another is rational just when their primes' exponents are proportional. */
function natureOfLogarithm(x: Term, base: Term, evaluator: Evaluator): Nature | undefined {
  const [top, bottom] = [x, base].map((term) => {
    const n = evaluator.asInteger(term);
    return n !== undefined && n > 1n ? factorize(n, evaluator.setting.tools.fuel) : undefined;
  });
  if (!top || !bottom) return undefined;
  const ratios = [...bottom].map(([prime, exponent]) => `${Rational.of(top.get(prime) ?? 0n, exponent)}`);
  const isProportional = new Set(ratios).size === 1 && [...top.keys()].every((prime) => bottom.has(prime));
  return isProportional ? "rational" : "transcendental";
}
