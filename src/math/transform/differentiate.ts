import type { Fuel } from "../fuel.js";
import { unsupported } from "../halt.js";
import { add, call, divide, multiply, negate, ONE, PI, power, subtract, TWO, ZERO } from "../syntax/build.js";
import { infiniteSign } from "../syntax/infinity.js";
import type { Conventions, Term, TermOf } from "../syntax/tree.js";
import type { FunctionName } from "../syntax/vocabulary.js";
import { contains, descendants, freeVariables, mentions, type Node, replace } from "../syntax/walk.js";
import { definitionOf } from "./definitions.js";
import {
  differenceOf,
  isNumber,
  negativeOf,
  powerOf,
  productOf,
  quotientOf,
  rationalValue,
  scaled,
  sumOf,
} from "./fold.js";

const MAX_NODES = 50_000;

const square = (x: Term) => power(x, TWO);
const overRoot = (x: Term) => divide(ONE, call("sqrt", x));

const SLOPES: Partial<Record<FunctionName, (x: Term) => Term>> = {
  sqrt: (x) => divide(ONE, multiply([TWO, call("sqrt", x)])),
  exp: (x) => call("exp", x),
  ln: (x) => divide(ONE, x),
  sin: (x) => call("cos", x),
  cos: (x) => negate(call("sin", x)),
  tan: (x) => divide(ONE, square(call("cos", x))),
  asin: (x) => overRoot(subtract(ONE, square(x))),
  acos: (x) => negate(overRoot(subtract(ONE, square(x)))),
  atan: (x) => divide(ONE, add([ONE, square(x)])),
  sinh: (x) => call("cosh", x),
  cosh: (x) => call("sinh", x),
  tanh: (x) => divide(ONE, square(call("cosh", x))),
  asinh: (x) => overRoot(add([square(x), ONE])),
  acosh: (x) => overRoot(subtract(square(x), ONE)),
  atanh: (x) => divide(ONE, subtract(ONE, square(x))),
  erf: (x) => divide(multiply([TWO, call("exp", negate(square(x)))]), call("sqrt", PI)),
};

/** A power jumps only where a base of 0 meets an exponent that moves. */
function mayJump(node: Node): boolean {
  if (node.kind === "call") return !(node.name in SLOPES || node.name === "abs" || definitionOf(node));
  if (node.kind !== "power") return "body" in node;
  const [base, exponent] = node.args;
  return freeVariables(exponent).size > 0 && base.kind !== "constant" && rationalValue(base)?.sign !== 1;
}

/**
 * Automatic differentiation on the tree. Wherever both the term and the result are defined, the result is the
 * derivative. The converse fails: x·|x| has a derivative at 0, where the result divides by |x|.
 */
export function differentiate(term: Term, name: string, conventions: Conventions, fuel: Fuel): Term {
  const slope = (inner: Term): Term => {
    fuel.spend(4);
    if (!mentions(inner, name)) return ZERO;
    switch (inner.kind) {
      case "variable":
        return ONE;
      case "negate":
        return negativeOf(slope(inner.args[0]));
      case "add":
        return sumOf(inner.args.map(slope));
      case "multiply":
        return sumOf(inner.args.map((factor, at) => scaled(productOf(inner.args.toSpliced(at, 1)), slope(factor))));
      case "divide": {
        const [top, bottom] = inner.args;
        const direct = slope(top);
        const first = isNumber(direct, 0) ? ZERO : quotientOf(direct, bottom);
        return differenceOf(first, scaled(divide(top, square(bottom)), slope(bottom)));
      }
      case "power":
        return slopeOfPower(inner);
      case "call":
        return slopeOfCall(inner);
      case "derivative":
        return slope(formulaFor(inner, conventions, fuel));
      case "sum":
        if (inner.args.some((end) => mentions(end, name) || infiniteSign(end) !== 0)) break;
        return { ...inner, body: slope(inner.body) };
      case "integral":
        if (inner.variable !== name && mentions(inner.body, name)) break;
        if (conventions.field !== "real" || contains(inner.body, mayJump)) break;
        return differenceOf(flowAt(inner.args[1], inner), flowAt(inner.args[0], inner));
    }
    throw unsupported(`we cannot differentiate this ${inner.kind}`);
  };

  /** The fundamental theorem of calculus, for an integrand that is continuous wherever it is defined. */
  const flowAt = (end: Term, { body, variable }: TermOf<"integral">): Term =>
    scaled(replace(body, variable, end), slope(end));

  const slopeOfPower = (inner: TermOf<"power">): Term => {
    const [base, exponent] = inner.args;
    const lowered = productOf([exponent, powerOf(base, differenceOf(exponent, ONE))]);
    const logarithm = base.kind === "constant" && base.name === "e" ? ONE : call("ln", base);
    return sumOf([scaled(lowered, slope(base)), scaled(productOf([inner, logarithm]), slope(exponent))]);
  };

  const slopeOfCall = (inner: TermOf<"call">): Term => {
    const [x = ZERO, degree = ONE] = inner.args;
    const outer = SLOPES[inner.name]?.(x);
    if (outer) return productOf([outer, slope(x)]);
    if (inner.name === "abs" && conventions.field === "real") return productOf([divide(x, inner), slope(x)]);
    if (inner.name === "root" && !mentions(degree, name)) {
      return productOf([divide(inner, multiply([degree, x])), slope(x)]);
    }
    const definition = definitionOf(inner);
    if (!definition) throw unsupported(`we cannot differentiate ${inner.name}`);
    return slope(definition);
  };

  const size = descendants(term).length;
  if (size > MAX_NODES) throw unsupported("the derivative is too large");
  fuel.spend(size * 4);
  return slope(term);
}

/** A derivative written out at its point, on the terms of `differentiate`. */
export function formulaFor(term: TermOf<"derivative">, conventions: Conventions, fuel: Fuel): Term {
  return replace(differentiate(term.body, term.variable, conventions, fuel), term.variable, term.args[0]);
}
