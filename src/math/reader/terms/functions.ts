import { add, call, divide, multiply, negate, number, ONE, PI, power, subtract, TWO } from "../../syntax/build.js";
import type { Term } from "../../syntax/tree.js";
import { FUNCTIONS, type FunctionName } from "../../syntax/vocabulary.js";
import { setOf } from "../tokens/token.js";

type Build = (...args: Term[]) => Term;

export interface KnownFunction {
  readonly name: string;
  readonly arity: readonly [least: number, most: number];
  /** More than one where conventions differ. */
  readonly meanings: readonly Build[];
}

const reciprocal = (x: Term) => divide(ONE, x);
export const mean: Build = (...values) => divide(add(values), number(values.length));
export const permutations: Build = (n, k) => multiply([call("binomial", n, k), call("factorial", k)]);

/** Functions that are spelled with those of the vocabulary. */
const DERIVED: Record<string, readonly [least: number, most: number, ...meanings: Build[]]> = {
  log: [1, 2, (x, base) => (base ? call("log", x, base) : call("ln", x))],
  round: [1, 2, (x, places) => call("round", x, places ?? number(0))],
  lg: [1, 1, (x) => call("log", x, number(10)), (x) => call("log", x, TWO)],
  cbrt: [1, 1, (x) => call("root", x, number(3))],
  pow: [2, 2, power],
  acot: [1, 1, (x) => call("atan", reciprocal(x)), (x) => subtract(divide(PI, TWO), call("atan", x))],
  asec: [1, 1, (x) => call("acos", reciprocal(x))],
  acsc: [1, 1, (x) => call("asin", reciprocal(x))],
  acoth: [1, 1, (x) => call("atanh", reciprocal(x))],
  asech: [1, 1, (x) => call("acosh", reciprocal(x))],
  acsch: [1, 1, (x) => call("asinh", reciprocal(x))],
  erfc: [1, 1, (x) => subtract(ONE, call("erf", x))],
  frac: [1, 1, (x) => subtract(x, call("floor", x))],
  trunc: [1, 1, (x) => multiply([call("sign", x), call("floor", call("abs", x))])],
  npr: [2, 2, permutations],
  mean: [1, Infinity, mean],
  hypot: [2, 2, (x, y) => call("sqrt", add([power(x, TWO), power(y, TWO)]))],
  inv: [1, 1, (x) => power(x, negate(ONE))],
  dot: [2, 2, (u, v) => multiply([u, v])],
};

const ALIASES = `cosec=csc tg=tan ctg=cot arctg=atan sgn=sign signum=sign ceiling=ceil conjugate=conj binom=binomial
  ncr=binomial comb=binomial perm=npr gcf=gcd hcf=gcd fib=fibonacci eulerphi=totient primepi=primecount tr=trace
  avg=mean inverse=inv fact=factorial`;

function buildTable(): Map<string, KnownFunction> {
  const table = new Map<string, KnownFunction>();
  for (const [name, arity] of Object.entries(FUNCTIONS)) {
    table.set(name.toLowerCase(), { name, arity, meanings: [(...args) => call(name as FunctionName, ...args)] });
  }
  for (const [name, [least, most, ...meanings]] of Object.entries(DERIVED)) {
    table.set(name, { name, arity: [least, most], meanings });
  }
  const alias = (name: string, original: string) => {
    const known = table.get(original);
    if (known) table.set(name, known);
  };
  for (const [name = "", original = ""] of ALIASES.split(/\s+/).map((pair) => pair.split("="))) alias(name, original);
  for (const name of CIRCULAR) {
    for (const spelling of [`arc${name}`, `arc${name}h`, `ar${name}h`])
      alias(spelling, spelling.replace(/^arc?(?=[sct]..h?$)/, "a"));
  }
  return table;
}

export const CIRCULAR = setOf("sin cos tan cot sec csc");

const TABLE = buildTable();

export const findFunction = (word: string): KnownFunction | undefined => TABLE.get(word.toLowerCase());

export const takesList = (word: string): boolean => (findFunction(word)?.arity[1] ?? 0) > 1;
