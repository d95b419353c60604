import { add, and, call, constant, divide, number, ONE, TWO } from "../syntax/build.js";
import type { Claim, Statement, Term } from "../syntax/tree.js";
import { contains, descendants, freeVariables, type Node, substitute } from "../syntax/walk.js";
import type { Parser } from "./parser.js";
import { refuse } from "./refusal.js";
import { bind, withValuesApplied } from "./statements/bind.js";
import { isIndefinite } from "./terms/integral.js";
import { EITHER_SIGN } from "./terms/sum.js";

const LOOKALIKES: Record<string, Term> = {
  phi: divide(add([ONE, call("sqrt", number(5))]), TWO),
  j: constant("i"),
  I: constant("i"),
};

/** Turns an unbound `e` or `i` into the constant, and refuses what has no value outside an equation. */
export function withConstants<N extends Node>(parser: Parser, node: N, declared: ReadonlySet<string> = new Set()): N {
  const free = freeVariables(node);
  if (free.has(EITHER_SIGN))
    refuse("two-values", "`±` gives two values where one is needed", node.span, "state each on its own");
  if (free.has("∫") && contains(node, isIndefinite)) {
    refuse(
      "indefinite-integral",
      "an indefinite integral has no one value here",
      node.span,
      "write `∫ f dx = F + C`, or give bounds",
    );
  }
  if (free.has("d") && !declared.has("d")) refuseStrayDifferential(node);
  const names = parser.isPropositional
    ? []
    : (["e", "i"] as const).filter((name) => free.has(name) && !declared.has(name));
  if (names.includes("i")) parser.choices.assume("i is the imaginary unit");
  return substitute(node, new Map(names.map((name) => [name, constant(name)])));
}

/** Beside an integral or a derivative, a `dx` that belongs to neither was not meant as d times x. */
function refuseStrayDifferential(node: Node): void {
  const isVariableOfCalculus = (name: string | undefined) =>
    contains(node, (inner) => (inner.kind === "integral" || inner.kind === "derivative") && inner.variable === name);
  const isProduct = (inner: Node) =>
    inner.kind === "multiply" &&
    inner.args.some((factor, at) => {
      const next = inner.args[at + 1];
      const isGlued = factor.span?.end === next?.span?.start;
      return (
        factor.kind === "variable" &&
        factor.name === "d" &&
        next?.kind === "variable" &&
        isGlued &&
        isVariableOfCalculus(next.name)
      );
    });
  const stray = descendants(node).find(isProduct);
  if (stray)
    refuse(
      "stray-differential",
      "this differential belongs to no integral",
      stray.span,
      "leave it out, or write `d*x` for a product",
    );
}

/** Binds the free variables, and settles which numbers the claim is about. */
export function closed(parser: Parser, written: Statement): Claim {
  if (parser.units) return { statement: formulaOf(parser, written), conventions: { field: "real" } };
  const hasNames = parser.tokens.some(({ kind }) => kind === "name");
  const statement = hasNames
    ? universally(parser, withConstants(parser, withLookalikes(parser, withValuesApplied(parser, written))))
    : written;
  if (!hasNames) withConstants(parser, written);
  const isComplex = contains(
    statement,
    (node) => (node.kind === "constant" && node.name === "i") || ("domain" in node && node.domain === "complex"),
  );
  const hasVariables = parser.hadVariables || contains(statement, (node) => "variable" in node);
  return { statement, conventions: { field: isComplex || !hasVariables ? "complex" : "real" } };
}

function withLookalikes(parser: Parser, statement: Statement): Statement {
  const [only, other] = parser.unknowns(statement);
  const value = only && !other && !parser.isPropositional ? LOOKALIKES[only] : undefined;
  return only && value && parser.choices.grants("namedConstant")
    ? substitute(statement, new Map([[only, value]]))
    : statement;
}

/** Each part of a conjunction is closed on its own, so that a part without variables stays closed. */
function universally(parser: Parser, statement: Statement): Statement {
  const names = [...freeVariables(statement)];
  if (names.length === 0) return statement;
  if (statement.kind === "and" && statement.parts.some((part) => freeVariables(part).size === 0)) {
    return and(statement.parts.map((part) => universally(parser, part)));
  }
  refuseIfNotGeneral(statement);
  return bind(
    parser,
    "forall",
    names.map((name) => ({ name })),
    statement,
  );
}

/** `E = mc^2` and `x = 5` say what their letters stand for. They were never meant to hold for all values. */
function refuseIfNotGeneral(statement: Statement): void {
  if (statement.kind === "and") statement.parts.forEach(refuseIfNotGeneral);
  if (statement.kind !== "compare") return;
  const sides = statement.args.map(freeVariables);
  statement.relations.forEach((relation, at) => {
    const [left = new Set<string>(), right = new Set<string>()] = sides.slice(at);
    if ((relation !== "=" && relation !== "≈") || [...left].some((name) => right.has(name))) return;
    if (left.size > 0 && right.size > 0) {
      const hint = "say `for all …` if it is meant to hold for every value, or give units with `where E in J, …`";
      refuse("unrelated-sides", "the two sides have no variable in common", statement.span, hint);
    }
    const named = statement.args.slice(at, at + 2).find((side) => side.kind === "variable");
    if (named?.kind === "variable") {
      const hint = `say what follows from it, as in \`if ${named.name} = … then …\``;
      refuse("assignment", `this gives ${named.name} a value, and claims nothing`, statement.span, hint);
    }
  });
}

function formulaOf(parser: Parser, written: Statement): Statement {
  const units = parser.units ?? new Map();
  const statement = withConstants(parser, written, new Set(units.keys()));
  const undeclared = [...freeVariables(statement)].find((name) => !units.has(name));
  if (undeclared)
    refuse(
      "undeclared-symbol",
      `${undeclared} has no unit`,
      written.span,
      `add \`${undeclared} in …\` or \`${undeclared} dimensionless\``,
    );
  if (statement.kind !== "compare")
    return refuse(
      "not-a-formula",
      "units are declared only for one equation or inequality",
      written.span,
      "state one formula",
    );
  return { ...statement, kind: "formula", units: [...units] };
}
