import { add, call, divide, multiply, negate, ONE, power, subtract, TWO } from "../syntax/build.js";
import type { Term, TermOf } from "../syntax/tree.js";

/** Spells a function with more basic ones that have the same value and the same domain, where we do so. */
export function definitionOf({ name, args }: TermOf<"call">): Term | undefined {
  const [x = ONE, second = ONE] = args;
  switch (name) {
    case "tan":
      return divide(call("sin", x), call("cos", x));
    case "cot":
      return divide(call("cos", x), call("sin", x));
    case "sec":
      return divide(ONE, call("cos", x));
    case "csc":
      return divide(ONE, call("sin", x));
    case "coth":
      return divide(ONE, call("tanh", x));
    case "sech":
      return divide(ONE, call("cosh", x));
    case "csch":
      return divide(ONE, call("sinh", x));
    case "log":
      return divide(call("ln", x), call("ln", second));
    default:
      return undefined;
  }
}

/** The hyperbolic functions by exponentials, and their inverses by logarithms on their real domains. */
export function exponentialFormOf({ name, args }: TermOf<"call">): Term | undefined {
  const [x = ONE] = args;
  const [growing, decaying] = [call("exp", x), call("exp", negate(x))];
  switch (name) {
    case "sinh":
      return divide(subtract(growing, decaying), TWO);
    case "cosh":
      return divide(add([growing, decaying]), TWO);
    case "tanh":
      return divide(subtract(growing, decaying), add([growing, decaying]));
    case "asinh":
      return call("ln", add([x, call("sqrt", add([power(x, TWO), ONE]))]));
    case "acosh":
      return call("ln", add([x, call("sqrt", subtract(power(x, TWO), ONE))]));
    case "atanh":
      return multiply([divide(ONE, TWO), subtract(call("ln", add([ONE, x])), call("ln", subtract(ONE, x)))]);
    default:
      return undefined;
  }
}
