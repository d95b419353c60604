import { unlessHalted } from "../halt.js";
import { compare } from "../syntax/build.js";
import type { Relation, Statement, StatementOf, Term } from "../syntax/tree.js";
import { mentions } from "../syntax/walk.js";
import type { Evaluator } from "./evaluator.js";

export interface Bound {
  readonly side: "lower" | "upper";
  readonly term: Term;
  readonly isStrict: boolean;
}

const MIRRORED: Record<Relation, Relation> = {
  "<": ">",
  "<=": ">=",
  ">": "<",
  ">=": "<=",
  "=": "=",
  "!=": "!=",
  "≈": "≈",
};

/** The links of a chain, each on its own. */
export function linksOf({ relations, args }: StatementOf<"compare">): [left: Term, relation: Relation, right: Term][] {
  return relations.flatMap((relation, at) => {
    const [left, right] = [args[at], args[at + 1]];
    return left && right ? [[left, relation, right]] : [];
  });
}

/** Statements that together say the same, with conjunctions and chains taken apart. */
export function conjunctsOf(statement: Statement): Statement[] {
  if (statement.kind === "and") return statement.parts.flatMap(conjunctsOf);
  if (statement.kind !== "compare" || statement.relations.length === 1) return [statement];
  return linksOf(statement).map((link) => compare(...link));
}

/** The bounds that conditions put directly on a variable. */
export function boundsOn(name: string, conditions: readonly Statement[]): Bound[] {
  const isTheVariable = (term: Term) => term.kind === "variable" && term.name === name;
  const links = conditions.flatMap(conjunctsOf).flatMap((part) => (part.kind === "compare" ? linksOf(part) : []));
  return links.flatMap(([left, written, right]) => {
    const [subject, relation, term] = isTheVariable(left) ? [left, written, right] : [right, MIRRORED[written], left];
    if (!isTheVariable(subject) || mentions(term, name) || relation === "!=" || relation === "≈") return [];
    const sides: Bound["side"][] = relation === "=" ? ["lower", "upper"] : [relation.includes(">") ? "lower" : "upper"];
    return sides.map((side) => ({ side, term, isStrict: !relation.includes("=") }));
  });
}

/** The least and greatest integer that the bounds allow, where they can be evaluated. */
export function integerRange(bounds: readonly Bound[], evaluator: Evaluator): { from?: bigint; to?: bigint } {
  const range: { from?: bigint; to?: bigint } = {};
  for (const { side, term, isStrict } of bounds) {
    const [floor, isWhole] = unlessHalted(() => evaluator.floor(term)) ?? [];
    if (floor === undefined) continue;
    if (side === "lower") {
      const first = isWhole && !isStrict ? floor : floor + 1n;
      if (range.from === undefined || first > range.from) range.from = first;
    } else {
      const last = isWhole && isStrict ? floor - 1n : floor;
      if (range.to === undefined || last < range.to) range.to = last;
    }
  }
  return range;
}
