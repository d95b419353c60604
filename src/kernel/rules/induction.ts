import type { Atom } from "../../math/algebra/atoms.js";
import { NormalForm } from "../../math/algebra/normal-form.js";
import type { Setting } from "../../math/evaluate/evaluator.js";
import { atRisingPrecision } from "../../math/evaluate/precision.js";
import { boundsOn, integerRange } from "../../math/evaluate/ranges.js";
import { unlessHalted, unsupported } from "../../math/halt.js";
import { add, compare, divide, multiply, number, ONE, subtract, variable, ZERO } from "../../math/syntax/build.js";
import { isLimiting } from "../../math/syntax/infinity.js";
import type { Statement, Term, TermOf } from "../../math/syntax/tree.js";
import { descendants, mapChildren, mentions, type Node, replace } from "../../math/syntax/walk.js";
import { conditionsOf } from "../../math/transform/conditions.js";
import type { Goal } from "../goal.js";
import type { Ruling } from "../ruling.js";
import { isEvident } from "./normal-form.js";

type Running = TermOf<"sum" | "product">;

const MAX_STRIDE = 8;

/** Proves that a sum or product up to n has a closed form: it does at the first n, and both sides then step alike. */
export function checkInduction(goal: Goal, setting: Setting): Ruling {
  const { conclusion } = goal;
  const [left, right] = conclusion.kind === "compare" && conclusion.relations.join() === "=" ? conclusion.args : [];
  const running = descendants(conclusion).filter(isRunning);
  const n = goal.variables.find(
    ({ name, domain }) => domain === "integer" && running.some(({ args }) => mentions(args[1], name)),
  )?.name;
  if (!left || !right || !n) throw unsupported("induction needs an equation with a sum or product up to a variable");
  const moving = running.filter((term) => mentions(term, n));
  const strides = new Map(moving.map((term) => [term, strideOf(term, n, setting)]));
  const first = firstCase(goal, n, strides, setting);

  // The cases are n = first + t for t ≥ 0, and the chain through them must be unbroken.
  const at = <N extends Node>(node: N) => replace(node, n, add([variable(n), number(first)]));
  const form = new NormalForm(setting, goal.variables);
  form.assume(compare(variable(n), ">=", ZERO));
  for (const other of goal.hypotheses) if (!mentions(other, n)) unlessHalted(() => form.assume(other));
  if (!isDefinedThroughout(at(conclusion), n, form))
    throw unsupported(`the closed form may be undefined for some ${n}`);

  const next = (term: Term) => at(stepped(term, n, strides));
  const isEqual = (a: Term, b: Term, within = form) => isEvident(compare(a, "=", b), within);
  const base = new NormalForm(setting, goal.variables);
  const startsEqual = isEqual(replace(left, n, number(first)), replace(right, n, number(first)), base);
  const product = [left, right].find((side): side is Running => side.kind === "product" && strides.has(side));
  const other = product === left ? right : left;
  const stepsAlike = product
    ? isEqual(next(other), multiply([at(other), at(multiply(newTerms(product, strides)))]))
    : isEqual(subtract(next(left), at(left)), subtract(next(right), at(right)));
  if (!startsEqual || !stepsAlike) throw unsupported("the induction does not go through");
  return {
    holds: true,
    label: "exact-computed",
    reason: `By induction: it holds at ${n} = ${first}, and both sides change alike from ${n} to ${n} + 1.`,
    provisos: [...base.provisos.values(), ...form.provisos.values()],
  };
}

/** Whether each condition that involves n is evident. A power's condition is left to the normal form's provisos. */
function isDefinedThroughout(statement: Statement, n: string, form: NormalForm): boolean {
  const isWhole = (term: Term) => {
    const { top, bottom } = form.convert(term);
    const isN = ({ term: atom }: Atom) => atom.kind === "variable" && atom.name === n;
    return bottom.size === 0 && top.content.isInteger && form.atoms.of(top).every(isN);
  };
  const isSure = (condition: Statement): boolean => {
    if (!mentions(condition, n)) return true;
    if (condition.kind === "or") return condition.parts.some((part) => mentions(part, n) && isSure(part));
    if (condition.kind === "and") return condition.parts.every(isSure);
    if (condition.kind === "predicate") return condition.name === "integer" && condition.args.every(isWhole);
    return isEvident(condition, form);
  };
  const { conventions, tools } = form.setting;
  return conditionsOf(statement, conventions, tools.fuel).every(isSure);
}

const isRunning = (node: Node): node is Running =>
  (node.kind === "sum" || node.kind === "product") && !isLimiting(node);

/** How far the upper end moves when n grows by 1. Nothing else in the sum may depend on n. */
function strideOf({ args: [from, to], body, variable: index }: Running, n: string, setting: Setting): number {
  const form = new NormalForm(setting);
  const stride =
    form.fractions.valueOf(form.of(subtract(replace(to, n, add([variable(n), ONE])), to)))?.toNumber() ?? 0;
  const isSimple = !mentions(from, n) && (index === n || !mentions(body, n));
  if (!isSimple || !Number.isInteger(stride) || stride < 1 || stride > MAX_STRIDE)
    throw unsupported(`the terms themselves depend on ${n}`);
  return stride;
}

/** The least n that the hypotheses allow, or else the least at which no sum runs backwards. */
function firstCase(goal: Goal, n: string, strides: ReadonlyMap<Running, number>, setting: Setting): bigint {
  return atRisingPrecision(setting, (evaluator) => {
    const earliest = [...strides].map(([{ args }, stride]) => {
      const gap = subtract(subtract(args[0], ONE), replace(args[1], n, ZERO));
      return { side: "lower", term: divide(gap, number(stride)), isStrict: false } as const;
    });
    const { from } = integerRange([...boundsOn(n, goal.hypotheses), ...earliest], evaluator);
    if (from === undefined) throw unsupported(`${n} has no first value`);
    return from;
  });
}

const newTerms = (term: Running, strides: ReadonlyMap<Running, number>): Term[] =>
  Array.from({ length: strides.get(term) ?? 0 }, (_, at) =>
    replace(term.body, term.variable, add([term.args[1], number(at + 1)])),
  );

/** The term at n + 1, with each sum written as the sum up to n and its new terms. */
function stepped(term: Term, n: string, strides: ReadonlyMap<Running, number>): Term {
  if (isRunning(term) && strides.has(term))
    return (term.kind === "sum" ? add : multiply)([term, ...newTerms(term, strides)]);
  if (term.kind === "variable") return term.name === n ? add([term, ONE]) : term;
  if (!("body" in term)) return mapChildren(term, (child) => stepped(child as Term, n, strides) as typeof child);
  if (mentions(term, n)) throw unsupported(`this ${term.kind} depends on ${n}`);
  return term;
}
