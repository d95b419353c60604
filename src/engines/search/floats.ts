import { linksOf } from "../../math/evaluate/ranges.js";
import type { Fuel } from "../../math/fuel.js";
import { unsupported } from "../../math/halt.js";
import type { Statement, Term, TermOf } from "../../math/syntax/tree.js";
import type { FunctionName } from "../../math/syntax/vocabulary.js";
import { replace } from "../../math/syntax/walk.js";
import { definitionOf } from "../../math/transform/definitions.js";
import { formulaFor } from "../../math/transform/differentiate.js";

/** Doubles are only for guessing where to look. NaN stands for "undefined". */
export type Guess = (point: readonly number[]) => number;

const finite = (value: number) => (Number.isFinite(value) ? value : Number.NaN);

const FUNCTIONS: Partial<Record<FunctionName, (...args: number[]) => number>> = {
  ...Object.fromEntries(
    (["sqrt", "exp", "sin", "cos", "asin", "acos", "atan", "sinh", "cosh", "tanh", "asinh", "acosh"] as const).map(
      (name) => [name, Math[name]],
    ),
  ),
  abs: Math.abs,
  sign: Math.sign,
  floor: Math.floor,
  ceil: Math.ceil,
  min: Math.min,
  max: Math.max,
  ln: (x) => finite(Math.log(x)),
  atanh: (x) => finite(Math.atanh(x)),
  root: (x, n) => (x < 0 && n % 2 === 1 ? -((-x) ** (1 / n)) : x ** (1 / n)),
  mod: (x, m) => x - m * Math.floor(x / m),
};

/** Compiles terms and statements over the reals into closures. What doubles cannot follow is unsupported. */
export class Floats {
  constructor(
    private readonly names: readonly string[],
    private readonly fuel: Fuel,
  ) {}

  value(term: Term): Guess {
    if (term.kind === "number" || term.kind === "constant") {
      const fixed =
        term.kind === "number" ? term.value.toNumber() : { pi: Math.PI, e: Math.E, i: 0, infinity: 0 }[term.name];
      if (term.kind === "constant" && !fixed) throw unsupported("doubles hold only real numbers");
      return () => fixed;
    }
    if (term.kind === "variable") {
      const index = this.names.indexOf(term.name);
      return (point) => point[index] ?? Number.NaN;
    }
    if (term.kind === "call") return this.#call(term);
    if (term.kind === "derivative") {
      const original = this.value(replace(term.body, term.variable, term.args[0]));
      const slope = this.value(formulaFor(term, { field: "real" }, this.fuel));
      return (point) => (Number.isNaN(original(point)) ? Number.NaN : slope(point));
    }
    if ("body" in term || term.kind === "matrix" || term.kind === "quantity")
      throw unsupported(`doubles cannot follow a ${term.kind}`);
    const operands = term.args.map((arg) => this.value(arg));
    if (term.kind === "negate")
      return operands.reduce<Guess>(
        (_, a) => (point) => -a(point),
        () => Number.NaN,
      );
    return operands.reduce((a, b): Guess => {
      if (term.kind === "add") return (point) => a(point) + b(point);
      if (term.kind === "multiply") return (point) => a(point) * b(point);
      return term.kind === "divide" ? (point) => finite(a(point) / b(point)) : (point) => finite(a(point) ** b(point));
    });
  }

  /** Positive where the statement holds with room to spare, negative where it fails, and near 0 where doubles cannot tell. */
  slack(statement: Statement, scale: "relative" | "absolute" = "relative"): Guess {
    const each = (pick: (a: number, b: number) => number, start: number, parts: Guess[]): Guess =>
      parts.length === 1 && parts[0]
        ? parts[0]
        : (point) => parts.reduce((best, part) => pick(best, part(point)), start);
    const inner = (part: Statement) => this.slack(part, scale);
    switch (statement.kind) {
      case "compare":
        return each(
          Math.min,
          1,
          linksOf(statement).map(([left, relation, right]): Guess => {
            const [a, b] = [this.value(left), this.value(right)];
            return (point) => {
              const [x, y] = [a(point), b(point)];
              const gap = x === y ? 0 : (x - y) / (scale === "relative" ? Math.abs(x) + Math.abs(y) : 1);
              if (relation === "=" || relation === "≈") return -Math.abs(gap);
              return relation === "!=" ? Math.abs(gap) : relation.includes(">") ? gap : -gap;
            };
          }),
        );
      case "and":
        return each(Math.min, 1, statement.parts.map(inner));
      case "or":
        return each(Math.max, -1, statement.parts.map(inner));
      case "not": {
        const part = inner(statement.parts[0]);
        return (point) => -part(point);
      }
      case "implies":
        return inner({ kind: "or", parts: [{ kind: "not", parts: [statement.parts[0]] }, statement.parts[1]] });
      default:
        throw unsupported("doubles cannot follow this statement");
    }
  }

  #call(term: TermOf<"call">): Guess {
    const definition = definitionOf(term);
    if (definition) return this.value(definition);
    const apply = FUNCTIONS[term.name];
    if (!apply) throw unsupported(`doubles cannot follow ${term.name}`);
    const operands = term.args.map((arg) => this.value(arg));
    const [only] = operands;
    return only && operands.length === 1
      ? (point) => apply(only(point))
      : (point) => apply(...operands.map((operand) => operand(point)));
  }
}
