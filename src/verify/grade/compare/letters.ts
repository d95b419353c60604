import { variable } from "../../../math/syntax/build.js";
import { contains, freeVariables, type Node, substitute } from "../../../math/syntax/walk.js";
import type { Form } from "../form.js";

/** Rebuilds a form around changed mathematics. */
function mapNodes(form: Form, change: <N extends Node>(node: N) => N): Form {
  const inner = (part: Form) => mapNodes(part, change);
  if ("items" in form) return { ...form, items: form.items.map(inner) };
  switch (form.kind) {
    case "amount":
      return { ...form, term: change(form.term) };
    case "ratio":
      return { ...form, terms: form.terms.map(change) };
    case "region":
      return { ...form, condition: change(form.condition) };
    case "relation":
      return { ...form, statement: change(form.statement) };
    case "words":
      return { ...form, term: form.term && change(form.term) };
    case "named":
      return { ...form, value: inner(form.value), equation: undefined };
    default:
      return form;
  }
}

function nodesOf(form: Form): Node[] {
  const nodes: Node[] = [];
  mapNodes(form, (node) => {
    nodes.push(node);
    return node;
  });
  return nodes;
}

export const lettersOf = (form: Form): Set<string> =>
  new Set(nodesOf(form).flatMap((node) => [...freeVariables(node)]));

export function renamed(form: Form, from: readonly string[], to: readonly string[]): Form {
  const names = new Map(from.map((name, at) => [name, variable(to[at] ?? name)]));
  return mapNodes(form, (node) => substitute(node, names));
}

/**
 * The answer's letter and the gold's for one arbitrary parameter, if that is all that their letters differ in.
 * Any other letter was given by the question, so `x + 1` is not `y + 1`.
 */
export function parameterPair(
  gold: Form,
  answer: Form,
  declared: ReadonlyMap<string, unknown>,
): [string, string] | undefined {
  const [golds, answers] = [lettersOf(gold), lettersOf(answer)];
  const [from, ...moreFrom] = [...answers].filter((name) => !golds.has(name));
  const [to, ...moreTo] = [...golds].filter((name) => !answers.has(name));
  if (!from || !to || moreFrom.length + moreTo.length > 0) return undefined;
  const hasPi = nodesOf(gold).some((node) =>
    contains(node, (inner) => inner.kind === "constant" && inner.name === "pi"),
  );
  const areConstants = golds.size > 1 && /^(?:[Cc]|C_\d|K) (?:[Cc]|C_\d|K)$/.test(`${from} ${to}`);
  const areCounters = hasPi && /^[kmn]{2}$/.test(from + to);
  return areConstants || areCounters || declared.has(from) || declared.has(to) ? [from, to] : undefined;
}
