import { Rational } from "../../math/numbers/rational.js";
import { add, call, constant, divide, multiply, negate, number, power, variable } from "../../math/syntax/build.js";
import { isOfSequence } from "../../math/syntax/infinity.js";
import type { Term } from "../../math/syntax/tree.js";
import { FUNCTIONS, type FunctionName } from "../../math/syntax/vocabulary.js";

/** A term as the child reads and writes it: a head, and then its operands. */
type Tree = readonly (string | number | Tree)[];

const CONSTANTS = ["pi", "e", "i", "infinity"] as const;

export function toTree(term: Term): Tree {
  switch (term.kind) {
    case "number":
      return ["number", `${term.value.numerator}`, `${term.value.denominator}`];
    case "constant":
    case "variable":
      return [term.kind, term.name];
    case "call":
      return [term.name, ...term.args.map(toTree)];
    case "matrix":
      return ["matrix", term.columns, ...term.args.map(toTree)];
    default: {
      if (!("body" in term)) return [term.kind, ...term.args.map(toTree)];
      const side = term.kind !== "limit" ? "both" : isOfSequence(term) ? "sequence" : term.side;
      return [term.kind, term.variable, side, toTree(term.body), ...term.args.map(toTree)];
    }
  }
}

/** Throws a `TypeError` at anything that is not a well-formed tree. */
export function fromTree(tree: unknown): Term {
  const [head, ...rest]: unknown[] = Array.isArray(tree) ? tree : [];
  const term = typeof head === "string" ? (leaf(head, rest) ?? compound(head, rest)) : undefined;
  if (!term) throw new TypeError("the reply is not a term");
  return term;
}

function leaf(head: string, [first, second]: readonly unknown[]): Term | undefined {
  if (head === "variable" && typeof first === "string") return variable(first);
  const name = head === "constant" ? CONSTANTS.find((known) => known === first) : undefined;
  const value = head === "number" ? Rational.parse(`${first}/${second}`) : undefined;
  if (value) return value.sign < 0 ? negate(number(value.negate())) : number(value);
  return name && constant(name);
}

const isFunction = (name: string): name is FunctionName => Object.hasOwn(FUNCTIONS, name);

function compound(head: string, rest: readonly unknown[]): Term | undefined {
  if (head === "matrix") return { kind: "matrix", columns: Number(rest[0]), args: rest.slice(1).map(fromTree) };
  const args = rest.map(fromTree);
  const [first, second] = args;
  if (head === "add") return add(args);
  if (head === "multiply") return multiply(args);
  if (head === "negate") return first && negate(first);
  if (head === "divide" || head === "power")
    return first && second && (head === "divide" ? divide : power)(first, second);
  if (!isFunction(head)) return undefined;
  const [least, most] = FUNCTIONS[head];
  return args.length >= least && args.length <= most ? call(head, ...args) : undefined;
}
