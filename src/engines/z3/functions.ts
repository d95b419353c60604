import { unsupported } from "../../math/halt.js";
import type { FunctionName } from "../../math/syntax/vocabulary.js";
import { realRoot } from "./powers.js";
import type { Script } from "./script.js";
import { all, apply, choose, not, type Smt, when } from "./smt.js";
import { cos, exp, increasing, ln, pi, sin } from "./transcendental.js";
import {
  allDefined,
  conjugate,
  imOf,
  isZero,
  lifted,
  linear,
  product,
  provided,
  quotient,
  realValue,
  reOf,
  shortened,
  squaredModulus,
  type Value,
  wholeOf,
  wholeValue,
} from "./value.js";

/** Functions that count, with what is true of each where its arguments are positive integers. */
const COUNTING: Partial<Record<FunctionName, (value: Smt, args: readonly Smt[]) => Smt[]>> = {
  factorial: (value, args) => args.map((n) => `(>= ${value} ${n})`),
  fibonacci: (value) => [`(>= ${value} 1)`],
  totient: (value, args) => args.map((n) => `(<= 1 ${value} ${n})`),
  divisorCount: (value, args) => args.map((n) => `(<= 1 ${value} ${n})`),
  divisorSum: (value, args) => args.map((n) => `(>= ${value} ${n})`),
  gcd: (value, args) => args.map((n) => all(`(<= 1 ${value} ${n})`, `(= (mod ${n} ${value}) 0)`)),
  lcm: (value, args) => args.map((n) => all(`(>= ${value} ${n})`, `(= (mod ${value} ${n}) 0)`)),
};

export function valueOfCall(name: FunctionName, args: readonly Value[], script: Script): Value {
  const [x, second] = args;
  if (!x) throw unsupported(`${name} needs an argument`);
  const real = (value: Smt, domain: Smt = "true") => {
    if (domain !== "true" && script.conventions.field === "complex") throw unsupported(`${name} may be complex here`);
    return realValue(value, all(x.defined, domain));
  };
  switch (name) {
    case "re":
      return x.im ? real(x.re) : x;
    case "im":
      return real(imOf(x));
    case "conj":
      return conjugate(x);
    case "abs":
      if (x.im) return real(realRoot(squaredModulus(x), 2, script));
      return lifted([x], (u) => choose(`(< ${u} (- ${u}))`, `(- ${u})`, u));
    case "sign":
      return wholeValue(choose(`(> ${reOf(x)} 0.0)`, "1", choose(isZero(x), "0", "(- 1)")), x.defined);
    case "floor":
      return floor(x);
    case "ceil":
      return linear("-", [floor(linear("-", [x]))]);
    case "min":
    case "max": {
      const pick = (a: Smt, b: Smt) => choose(apply(name === "min" ? "<=" : ">=", a, b), a, b);
      return args.reduce((a, b) => shortened(lifted([a, b], pick), script));
    }
    case "mod":
      return remainder(x, second ?? x, script);
    case "exp":
      return real(exp(reOf(x), script));
    case "ln":
      return real(ln(reOf(x), script), `(> ${x.re} 0.0)`);
    case "sin":
      return real(sin(reOf(x), script));
    case "cos":
      return real(cos(reOf(x), script));
    case "atan":
    case "erf":
      return real(increasing(name, reOf(x), script));
    case "asin":
    case "acos": {
      const angle = increasing("asin", reOf(x), script);
      return real(name === "asin" ? angle : `(- (/ ${pi(script)} 2.0) ${angle})`, `(<= (- 1.0) ${x.re} 1.0)`);
    }
    default:
      return counted(name, args, script);
  }
}

const floor = (x: Value): Value => (x.whole ? x : wholeValue(apply("to_int", reOf(x)), x.defined));

/** Ours has the sign of the modulus, and SMT-LIB's is never negative. */
function remainder(x: Value, modulus: Value, script: Script): Value {
  if (!x.whole || !modulus.whole)
    return linear("-", [x, product([modulus, floor(quotient(x, modulus, script))], script)]);
  const signed = (a: Smt, m: Smt) => choose(`(> ${m} 0)`, `(mod ${a} ${m})`, `(- (mod (- ${a}) (- ${m})))`);
  return provided(lifted([x, modulus], signed), not(isZero(modulus)));
}

function counted(name: FunctionName, args: readonly Value[], script: Script): Value {
  const facts = COUNTING[name];
  if (!facts) throw unsupported(`the solver knows nothing of ${name}`);
  const wholes = args.map(wholeOf);
  const arePositive = all(...wholes.map((n) => `(> ${n} 0)`));
  const value = script.abstracted(apply(name, ...wholes), "Int", (count) => [
    when(arePositive, ...facts(count, wholes)),
  ]);
  const exists = script.abstracted(apply(`has-${name}`, ...wholes), "Bool", (has) => [when(arePositive, has)]);
  return wholeValue(value, all(allDefined(args), exists));
}
