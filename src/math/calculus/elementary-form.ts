import type { Evaluator } from "../evaluate/evaluator.js";
import { unlessHalted, unsupported } from "../halt.js";
import { Rational } from "../numbers/rational.js";
import { add, call, divide, multiply, negate, number, ONE, PI, power, subtract, TWO, ZERO } from "../syntax/build.js";
import type { Term, TermOf } from "../syntax/tree.js";
import { mapChildren, mentions, replace } from "../syntax/walk.js";
import { definitionOf, exponentialFormOf } from "../transform/definitions.js";
import { formulaFor } from "../transform/differentiate.js";
import { rationalValue } from "../transform/fold.js";

/** A real function of one variable. Its other variables take their values from the evaluator, or stay symbolic. */
export interface Curve {
  readonly body: Term;
  readonly variable: string;
  /** Whether the variable runs through the integers. */
  readonly isIndex?: boolean;
}

const PRIMITIVES = ["exp", "ln", "sin", "cos", "atan", "erf", "gamma", "abs", "floor"];

/**
 * Spells whatever depends on the variable with arithmetic, rational powers and the primitives above. Wherever the
 * result is defined, with positive bases under its fractional powers, the original is defined and equal to it.
 */
export function elementaryForm({ body, variable, isIndex }: Curve, outer: Evaluator): Term {
  const evaluator = outer.without([variable]);
  const { conventions, tools } = evaluator.setting;

  const lower = (term: Term): Term => {
    tools.fuel.spend(3);
    if (term.kind === "variable" || !mentions(term, variable)) return term;
    switch (term.kind) {
      case "negate":
      case "add":
      case "multiply":
        return lowerOperands(term);
      case "divide":
        return lowerQuotient(...term.args);
      case "power":
        return lowerPower(...term.args);
      case "call":
        if (term.name === "root") return lowerRoot(term);
        if (term.name === "fibonacci" && isIndex && term.args.every(isWhole)) return lower(binet(...term.args));
        return PRIMITIVES.includes(term.name) ? lowerOperands(term) : lower(spelledOut(term));
      case "derivative": {
        // The zero multiple keeps the function's own domain in play.
        const own = multiply([ZERO, replace(term.body, term.variable, term.args[0])]);
        return lower(add([formulaFor(term, conventions, tools.fuel), own]));
      }
      default:
        throw unsupported(`any ${term.kind} that depends on ${variable} is beyond our own calculus`);
    }
  };

  const lowerOperands = (term: Term): Term => mapChildren(term, (child) => lower(child as Term) as typeof child);

  /** An alternating sign is spelled as a cosine, which must not end up in a divisor. */
  const lowerQuotient = (top: Term, bottom: Term): Term => {
    const factors = bottom.kind === "multiply" ? bottom.args : [bottom];
    const at = factors.findIndex((factor) => factor.kind === "power" && rationalValue(factor.args[0])?.sign === -1);
    const alternating = factors[at];
    if (alternating?.kind !== "power") return divide(lower(top), lower(bottom));
    const raised = multiply([top, power(alternating.args[0], negate(alternating.args[1]))]);
    return lowerQuotient(raised, multiply(factors.toSpliced(at, 1)));
  };

  const lowerRoot = ({ args: [x = ZERO, degree = TWO] }: TermOf<"call">): Term => {
    const exponent = fixedValue(divide(ONE, degree));
    return exponent && exponent.denominator % 2n === 1n && exponent.numerator === 1n
      ? lower(oddPower(x, exponent))
      : lowerPower(x, divide(ONE, degree));
  };

  const lowerPower = (base: Term, exponent: Term): Term => {
    if (base.kind === "constant" && base.name === "e") return call("exp", lower(exponent));
    const fixed = fixedValue(exponent);
    if (fixed) {
      const isOdd = !fixed.isInteger && fixed.denominator % 2n === 1n && conventions.oddPowersOfNegatives === "real";
      const isSize = base.kind === "call" && base.name === "abs";
      return isOdd && !isSize ? lower(oddPower(base, fixed)) : power(lower(base), number(fixed));
    }
    const growth = (size: Term) => call("exp", multiply([lower(exponent), call("ln", size)]));
    if (mentions(base, variable)) return growth(lower(base));
    const sign = evaluator.sign(base);
    if (sign > 0) return growth(base);
    if (sign === 0 || !isIndex || !isWhole(exponent)) throw unsupported("a power's base is not positive");
    return multiply([call("cos", multiply([PI, lower(exponent)])), growth(negate(base))]);
  };

  const fixedValue = (term: Term): Rational | undefined => {
    const value =
      rationalValue(term) ?? (mentions(term, variable) ? undefined : unlessHalted(() => evaluator.value(term)));
    return value instanceof Rational ? value : undefined;
  };

  const isWhole = (term: Term): boolean => {
    if (!mentions(term, variable)) return fixedValue(term)?.isInteger === true;
    if (term.kind === "power")
      return isWhole(term.args[0]) && isWhole(term.args[1]) && fixedValue(term.args[1])?.sign === 1;
    return (
      term.kind === "variable" ||
      (["add", "multiply", "negate"].includes(term.kind) && "args" in term && term.args.every(isWhole))
    );
  };

  return lower(body);
}

function binet(n = ZERO): Term {
  const root = call("sqrt", number(5));
  const powerOfHalf = (twice: Term) => power(divide(twice, TWO), n);
  return divide(subtract(powerOfHalf(add([ONE, root])), powerOfHalf(subtract(ONE, root))), root);
}

function oddPower(x: Term, exponent: Rational): Term {
  const size = power(call("abs", x), number(exponent));
  return exponent.numerator % 2n === 0n ? size : multiply([call("sign", x), size]);
}

function spelledOut(term: TermOf<"call">): Term {
  const [x = ZERO, second = ONE] = term.args;
  const factorial = (n: Term) => call("gamma", add([n, ONE]));
  switch (term.name) {
    case "sqrt":
      return power(x, number(Rational.HALF));
    case "asin":
      return multiply([TWO, call("atan", divide(x, add([ONE, call("sqrt", subtract(ONE, power(x, TWO)))])))]);
    case "acos":
      return subtract(divide(PI, TWO), call("asin", x));
    case "sign":
      return divide(x, call("abs", x));
    case "ceil":
      return negate(call("floor", negate(x)));
    case "min":
    case "max": {
      const toward = number(term.name === "max" ? 1 : -1);
      return term.args.reduce((a, b) => divide(add([a, b, multiply([toward, call("abs", subtract(a, b))])]), TWO));
    }
    case "factorial":
      return factorial(x);
    case "binomial":
      return divide(factorial(x), multiply([factorial(second), factorial(subtract(x, second))]));
    default: {
      const definition = definitionOf(term) ?? exponentialFormOf(term);
      if (!definition) throw unsupported(`${term.name} is beyond our own calculus`);
      return definition;
    }
  }
}
