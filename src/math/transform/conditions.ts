import type { Fuel } from "../fuel.js";
import { unlessHalted } from "../halt.js";
import { and, call, compare, negate, ONE, or, predicate, ZERO } from "../syntax/build.js";
import { isLimiting } from "../syntax/infinity.js";
import type { Conventions, Statement, Term, TermOf } from "../syntax/tree.js";
import { children, contains, freeVariables, mentions, type Node, replace, shapeOf } from "../syntax/walk.js";
import { definitionOf } from "./definitions.js";
import { formulaFor } from "./differentiate.js";
import { differenceOf, rationalValue } from "./fold.js";

/**
 * The conditions on free variables under which a node's terms are defined, innermost first and without repeats.
 * What happens inside a sum, an integral or a limit is left out where it involves the bound variable.
 */
export function conditionsOf(node: Node, conventions: Conventions, fuel: Fuel): Statement[] {
  const gather = (inner: Node): Statement[] => {
    fuel.spend(1);
    if (inner.kind === "derivative") {
      const formula = unlessHalted(() => formulaFor(inner, conventions, fuel)) ?? ZERO;
      return [...gather(replace(inner.body, inner.variable, inner.args[0])), ...gather(formula)];
    }
    const within = children(inner).flatMap(gather);
    const visible = "variable" in inner ? within.filter((condition) => !mentions(condition, inner.variable)) : within;
    return [...visible, ...ownConditions(inner, conventions)];
  };
  const open = gather(node).filter((condition) => freeVariables(condition).size > 0);
  return [...new Map(open.map((condition) => [shapeOf(condition), condition])).values()];
}

const TOTAL_FUNCTIONS = "exp sin cos atan sinh cosh tanh asinh erf abs re im conj sign floor ceil min max".split(" ");

/** Whether the node is plainly defined at every value of its variables. */
export function isTotal(node: Node): boolean {
  return !contains(node, (inner) => {
    if (inner.kind === "divide") return !rationalValue(inner.args[1])?.sign;
    if (inner.kind === "call") return !TOTAL_FUNCTIONS.includes(inner.name);
    if (inner.kind === "constant") return inner.name === "infinity";
    if (inner.kind !== "power") return "body" in inner || inner.kind === "matrix" || inner.kind === "quantity";
    const exponent = rationalValue(inner.args[1]);
    return !(exponent?.isInteger && exponent.sign > 0) && rationalValue(inner.args[0])?.sign !== 1;
  });
}

/** Whether the node has a branch cut among the complex numbers. */
export const hasBranches = (node: Node): boolean =>
  node.kind === "power"
    ? !rationalValue(node.args[1])?.isInteger && node.args[0].kind !== "constant" && node.args[0].kind !== "number"
    : node.kind === "call" && /^(sqrt|root|ln|log|arg|a(sin|cos|tan)h?)$/.test(node.name);

const nonzero = (term: Term) => compare(term, "!=", ZERO);
const nonnegative = (term: Term) => compare(term, ">=", ZERO);
const positive = (term: Term) => compare(term, ">", ZERO);

/** The conditions that this node adds to those of its operands. */
function ownConditions(node: Node, conventions: Conventions): Statement[] {
  switch (node.kind) {
    case "divide":
      return [nonzero(node.args[1])];
    case "power":
      return powerConditions(node.args[0], node.args[1], conventions);
    case "call":
      return callConditions(node, conventions);
    case "sum":
    case "product":
      return isLimiting(node) ? [] : [compare(node.args[1], ">=", differenceOf(node.args[0], ONE))];
    default:
      return [];
  }
}

function powerConditions(base: Term, exponent: Term, { field }: Conventions): Statement[] {
  const fixed = rationalValue(exponent);
  if (fixed && (fixed.isInteger || field === "complex")) return fixed.sign > 0 ? [] : [nonzero(base)];
  if (fixed) return [fixed.sign > 0 ? nonnegative(base) : positive(base)];
  const fixedSign = base.kind === "constant" && base.name !== "i" ? 1 : rationalValue(base)?.sign;
  if (fixedSign === 1) return [];
  if (fixedSign === -1) return field === "real" ? [predicate("integer", exponent)] : [];
  const awayFromZero =
    field === "real" ? or([positive(base), and([nonzero(base), predicate("integer", exponent)])]) : nonzero(base);
  return [or([awayFromZero, and([compare(base, "=", ZERO), positive(exponent)])])];
}

function callConditions(term: TermOf<"call">, conventions: Conventions): Statement[] {
  const [x = ZERO, second = ONE] = term.args;
  const isReal = conventions.field === "real";
  const between = (relation: "<" | "<="): Statement => ({
    kind: "compare",
    relations: [relation, relation],
    args: [negate(ONE), x, ONE],
  });
  switch (term.name) {
    case "sqrt":
      return isReal ? [nonnegative(x)] : [];
    case "root": {
      const degree = rationalValue(second);
      if (degree?.isInteger && degree.sign > 0) return isReal && degree.numerator % 2n === 0n ? [nonnegative(x)] : [];
      return [nonzero(second), or([nonnegative(x), predicate("odd", second)])];
    }
    case "ln":
      return [isReal ? positive(x) : nonzero(x)];
    case "log":
      return [...[x, second].flatMap((arg) => ownConditions(call("ln", arg), conventions)), compare(second, "!=", ONE)];
    case "asin":
    case "acos":
      return [between("<=")];
    case "atanh":
      return [between("<")];
    case "acosh":
      return [compare(x, ">=", ONE)];
    case "arg":
      return [nonzero(x)];
    case "mod":
      return [nonzero(second)];
    case "factorial":
      return [nonnegative(x)];
    case "gamma":
      return [or([positive(x), { kind: "not", parts: [predicate("integer", x)] }])];
    default: {
      const definition = definitionOf(term);
      return definition ? ownConditions(definition, conventions) : [];
    }
  }
}
