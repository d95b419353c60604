import { Undefined, unsupported } from "../halt.js";
import { Complex, complex, imaginaryPart, type Real, realPart, type Scalar } from "../numbers/arithmetic.js";
import { greatest, least } from "../numbers/dyadic.js";
import { Interval } from "../numbers/interval.js";
import { Rational } from "../numbers/rational.js";
import {
  add,
  call,
  constant,
  divide,
  multiply,
  negate,
  number,
  ONE,
  power,
  subtract,
  TWO,
  ZERO,
} from "../syntax/build.js";
import type { Term, TermOf } from "../syntax/tree.js";
import { definitionOf, exponentialFormOf } from "../transform/definitions.js";
import { valueOfCountingFunction } from "./counting.js";
import type { Evaluator } from "./evaluator.js";
import { residueOf } from "./modular.js";
import { argument, logarithm, valueOfRoot } from "./powers.js";

export function valueOfCall(term: TermOf<"call">, evaluator: Evaluator): Scalar {
  const { arithmetic } = evaluator;
  const { name, args } = term;
  const [x = ZERO, second = ONE] = args;
  switch (name) {
    case "sqrt":
      return valueOfRoot(x, TWO, evaluator);
    case "root":
      return valueOfRoot(x, second, evaluator);
    case "exp":
      return arithmetic.exp(evaluator.value(x));
    case "ln":
      return logarithm(x, evaluator);
    case "sin":
    case "cos":
    case "sinh":
    case "cosh":
    case "tanh": {
      const value = evaluator.value(x);
      if (!(value instanceof Complex)) return arithmetic.apply(name, value);
      return evaluator.value(exponentialFormOf(term) ?? circularByHyperbolic(name, x));
    }
    case "atan":
    case "asinh":
    case "erf":
      return arithmetic.apply(name, evaluator.real(x));
    case "asin":
    case "acos":
    case "atanh":
    case "acosh":
      return arithmetic.apply(name, insideDomain(name, x, evaluator));
    case "zeta":
      if (evaluator.sign(subtract(x, ONE)) <= 0) throw unsupported("zeta is evaluated only above 1");
      return arithmetic.apply(name, evaluator.real(x));
    case "abs": {
      const value = evaluator.value(x);
      return value instanceof Complex ? arithmetic.root(arithmetic.squaredModulus(value), 2n) : value.abs();
    }
    case "re":
      return realPart(evaluator.value(x));
    case "im":
      return imaginaryPart(evaluator.value(x));
    case "conj": {
      const value = evaluator.value(x);
      return complex(realPart(value), imaginaryPart(value).negate());
    }
    case "arg":
      return argument(x, evaluator);
    case "sign":
      return Rational.of(evaluator.sign(x));
    case "floor":
      return Rational.of(evaluator.floor(x)[0]);
    case "ceil":
      return Rational.of(-evaluator.floor(negate(x))[0]);
    case "round": {
      const scale = power(number(10), number(evaluator.integer(second)));
      const steps = call("floor", add([multiply([call("abs", x), scale]), number(Rational.HALF)]));
      return evaluator.value(divide(multiply([call("sign", x), steps]), scale));
    }
    case "min":
    case "max":
      return args.map((arg) => evaluator.real(arg)).reduce((a, b) => extreme(name, a, b, evaluator));
    case "mod":
      return remainder(x, second, evaluator);
    default: {
      const definition = definitionOf(term);
      return definition ? evaluator.value(definition) : valueOfCountingFunction(term, evaluator);
    }
  }
}

function circularByHyperbolic(name: string, x: Term): Term {
  const turned = multiply([constant("i"), x]);
  return name === "cos" ? call("cosh", turned) : divide(call("sinh", turned), constant("i"));
}

/** The argument's enclosure, cut down to the real domain once it is shown to lie there. */
function insideDomain(name: "asin" | "acos" | "atanh" | "acosh", x: Term, evaluator: Evaluator): Real {
  const value = evaluator.real(x);
  const room = name === "acosh" ? subtract(x, ONE) : subtract(ONE, call("abs", x));
  const slack = evaluator.real(room);
  if (name !== "atanh" && slack instanceof Interval && slack.low.sign === 0) return value;
  const side = evaluator.sign(room, slack);
  if (side > 0) return value;
  if (side === 0 && name !== "atanh") return Rational.of(evaluator.sign(x, value));
  if (side === 0 || evaluator.setting.conventions.field === "real")
    throw new Undefined(`it takes ${name} outside its domain`);
  throw unsupported(`${name} is not real here, and conventions differ on its complex value`);
}

function extreme(name: "min" | "max", a: Real, b: Real, { arithmetic }: Evaluator): Real {
  const { sign } = arithmetic.subtract(a, b);
  if (sign !== undefined) return sign > 0 === (name === "max") ? a : b;
  const [first, second] = [arithmetic.interval(a), arithmetic.interval(b)];
  const pick = name === "max" ? greatest : least;
  return new Interval(pick(first.low, second.low), pick(first.high, second.high), first.bits);
}

function remainder(dividend: Term, divisor: Term, evaluator: Evaluator): Scalar {
  const modulus = evaluator.divisor(divisor);
  if (modulus instanceof Rational && modulus.isInteger && modulus.sign > 0) {
    const residue = residueOf(dividend, modulus.numerator, evaluator);
    if (residue !== undefined) return Rational.of(residue);
  }
  return evaluator.value(subtract(dividend, multiply([divisor, call("floor", divide(dividend, divisor))])));
}
