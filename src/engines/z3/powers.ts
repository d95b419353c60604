import { unsupported } from "../../math/halt.js";
import { Rational } from "../../math/numbers/rational.js";
import type { Script } from "./script.js";
import { all, any, apply, choose, equal, not, repeated, type Smt, when } from "./smt.js";
import { exp, ln } from "./transcendental.js";
import {
  allDefined,
  constantValue,
  imOf,
  isZero,
  lifted,
  product,
  provided,
  quotient,
  realValue,
  reOf,
  squaredModulus,
  type Value,
} from "./value.js";

const MAX_DEGREE = 200;
const ONE = constantValue(Rational.ONE);

function degreeOf(exponent: bigint): number {
  if (exponent > MAX_DEGREE) throw unsupported(`an exponent is over ${MAX_DEGREE}`);
  return Number(exponent);
}

/** A convention that is not fixed is left to the solver, so that `unsat` holds whichever way it goes. */
function follows(script: Script, convention: "zeroToTheZero" | "oddPowersOfNegatives", choice: string): Smt {
  const fixed = script.conventions[convention];
  return fixed ? `${fixed === choice}` : script.abstracted(convention, "Bool");
}

function wholePower(base: Value, exponent: bigint, script: Script): Value {
  if (exponent < 0n) return quotient(ONE, wholePower(base, -exponent, script), script);
  if (exponent === 0n)
    return provided(ONE, base.defined, any(not(isZero(base)), follows(script, "zeroToTheZero", "one")));
  const degree = degreeOf(exponent);
  return base.im ? product(new Array<Value>(degree).fill(base), script) : lifted([base], (x) => repeated(x, degree));
}

/** Odd roots are real. An even root is that of a radicand that is not negative, and otherwise arbitrary. */
export function realRoot(radicand: Smt, degree: number, script: Script): Smt {
  return script.defined(apply(`root${degree}`, radicand), (root) => {
    const undoes = equal(repeated(root, degree), radicand);
    return degree % 2 === 1 ? undoes : when(`(>= ${radicand} 0.0)`, `(>= ${root} 0.0)`, undoes);
  });
}

function principalSquareRoot(radicand: Value, script: Script): Value {
  const modulus = realRoot(squaredModulus(radicand), 2, script);
  const part = (sign: "+" | "-") => realRoot(`(/ (${sign} ${modulus} ${radicand.re}) 2.0)`, 2, script);
  const [re, height] = [part("+"), part("-")];
  return { re, im: choose(`(>= ${imOf(radicand)} 0.0)`, height, `(- ${height})`), defined: radicand.defined };
}

export function root(radicand: Value, degree: bigint, script: Script): Value {
  const isOdd = degree % 2n === 1n;
  if (!isOdd && script.conventions.field === "complex") {
    if (degree === 2n) return principalSquareRoot(radicand, script);
    throw unsupported("the solver takes no complex roots but square roots");
  }
  const value = realValue(realRoot(reOf(radicand), degreeOf(degree), script), radicand.defined);
  return isOdd ? value : provided(value, `(>= ${radicand.re} 0.0)`);
}

export function rationalPower(base: Value, { numerator, denominator }: Rational, script: Script): Value {
  if (denominator === 1n) return wholePower(base, numerator, script);
  const power = wholePower(root(base, denominator, script), numerator, script);
  if (denominator % 2n === 0n) return power;
  const { field, oddPowersOfNegatives } = script.conventions;
  if (field === "complex" && oddPowersOfNegatives !== "real") throw unsupported("this power may be complex");
  return provided(power, any(`(>= ${base.re} 0.0)`, follows(script, "oddPowersOfNegatives", "real")));
}

/** A power whose exponent varies. Of a negative base we say only what whole exponents do to its sign. */
export function generalPower(base: Value, exponent: Value, script: Script): Value {
  if (script.conventions.field === "complex") throw unsupported("this power may be complex");
  const [x, y] = [reOf(base), reOf(exponent)];
  const isPositive = `(> ${x} 0.0)`;
  const isEven = exponent.whole && `(= (mod ${exponent.whole} 2) 0)`;
  const value = script.abstracted(apply("power", x, y), "Real", (power) => [
    when(isPositive, equal(power, exp(`(* ${y} ${ln(x, script)})`, script))),
    when(all(isZero(base), `(> ${y} 0.0)`), equal(power, "0.0")),
    when(equal(y, "1.0"), equal(power, x)),
    when(all(`(>= ${x} 0.0)`, `(>= ${y} 1.0)`), `(>= ${power} (+ 1.0 (* ${y} (- ${x} 1.0))))`),
    isEven ? when(`(< ${x} 0.0)`, choose(isEven, `(> ${power} 0.0)`, `(< ${power} 0.0)`)) : "true",
    isEven ? when(equal(x, "(- 1.0)"), equal(power, choose(isEven, "1.0", x))) : "true",
  ]);
  const exists = script.abstracted(apply("has-power", x, y), "Bool", (has) => [when(isPositive, has)]);
  return realValue(value, all(allDefined([base, exponent]), exists));
}
