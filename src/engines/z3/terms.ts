import { unsupported } from "../../math/halt.js";
import { Rational } from "../../math/numbers/rational.js";
import { add, multiply, number } from "../../math/syntax/build.js";
import type { Term, TermOf } from "../../math/syntax/tree.js";
import { replace } from "../../math/syntax/walk.js";
import { definitionOf, exponentialFormOf } from "../../math/transform/definitions.js";
import { formulaFor } from "../../math/transform/differentiate.js";
import { rationalValue } from "../../math/transform/fold.js";
import { valueOfCall } from "./functions.js";
import { generalPower, rationalPower, root } from "./powers.js";
import type { Script } from "./script.js";
import { all, any, apply, choose } from "./smt.js";
import { exp, pi } from "./transcendental.js";
import { constantValue, linear, product, provided, quotient, realValue, reOf, shortened, type Value } from "./value.js";

/** What each variable stands for. A boolean's symbol is kept as its `re`. */
export type Scope = ReadonlyMap<string, Value>;

const MAX_UNROLLED = 200n;

export function valueOfTerm(term: Term, scope: Scope, script: Script): Value {
  const fixed = rationalValue(term);
  return fixed ? constantValue(fixed) : shortened(translated(term, scope, script), script);
}

function translated(term: Term, scope: Scope, script: Script): Value {
  const value = (inner: Term) => valueOfTerm(inner, scope, script);
  switch (term.kind) {
    case "constant":
      if (term.name === "infinity") throw unsupported("infinity is not a number");
      if (term.name === "i") return { re: "0.0", im: "1.0", defined: "true" };
      return realValue(term.name === "pi" ? pi(script) : exp("1.0", script));
    case "variable": {
      const known = scope.get(term.name);
      if (!known) throw unsupported(`${term.name} is not bound`);
      return known;
    }
    case "negate":
    case "add":
      return linear(term.kind === "add" ? "+" : "-", term.args.map(value));
    case "multiply":
      return product(term.args.map(value), script);
    case "divide": {
      const [top, divisor] = [value(term.args[0]), rationalValue(term.args[1])];
      if (divisor && !divisor.isZero) return product([top, constantValue(divisor.invert())], script);
      return quotient(top, value(term.args[1]), script);
    }
    case "power": {
      const [base, exponent] = term.args;
      if (base.kind === "constant" && base.name === "e") return valueOfCall("exp", [value(exponent)], script);
      const fixed = rationalValue(exponent);
      return fixed ? rationalPower(value(base), fixed, script) : generalPower(value(base), value(exponent), script);
    }
    case "call":
      return call(term, scope, script);
    case "sum":
    case "product":
      return value(unrolled(term));
    case "derivative":
      return derivative(term, scope, script);
    default:
      throw unsupported(`the solver knows nothing of a ${term.kind}`);
  }
}

function call(term: TermOf<"call">, scope: Scope, script: Script): Value {
  const value = (inner: Term) => valueOfTerm(inner, scope, script);
  const [x, second] = term.args;
  if (x && (term.name === "sqrt" || term.name === "root")) {
    const degree = second ? rationalValue(second) : Rational.of(2);
    if (!degree?.isInteger || degree.sign <= 0)
      throw unsupported("the solver takes roots only of a fixed whole degree");
    return root(value(x), degree.numerator, script);
  }
  const definition = definitionOf(term) ?? exponentialFormOf(term);
  return definition ? value(definition) : valueOfCall(term.name, term.args.map(value), script);
}

function unrolled(term: TermOf<"sum" | "product">): Term {
  const [from, to] = term.args.map(rationalValue);
  const count = from?.isInteger && to?.isInteger ? to.numerator - from.numerator + 1n : -1n;
  if (!from || count < 0n || count > MAX_UNROLLED)
    throw unsupported(`the solver takes only a short, fixed ${term.kind}`);
  const parts = Array.from({ length: Number(count) }, (_, step) =>
    replace(term.body, term.variable, number(from.numerator + BigInt(step))),
  );
  return term.kind === "sum" ? add(parts) : multiply(parts);
}

/** Where the function is defined and the formula for its slope is not, the derivative may be anything or nothing. */
function derivative(term: TermOf<"derivative">, scope: Scope, script: Script): Value {
  const height = valueOfTerm(replace(term.body, term.variable, term.args[0]), scope, script);
  const slope = valueOfTerm(formulaFor(term, script.conventions, script.fuel), scope, script);
  if (slope.defined === "true") return provided(slope, height.defined);
  // Two functions can share a height and not a slope, so each derivative gets an unknown of its own.
  const key = apply("slope", script.declare("Bool"), reOf(height), reOf(slope), slope.defined);
  const unknown = script.abstracted(key, "Real");
  const exists = any(slope.defined, script.abstracted(apply("has", unknown), "Bool"));
  return realValue(choose(slope.defined, slope.re, unknown), all(height.defined, exists));
}
