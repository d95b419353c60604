import { and, compare, not, or, variable } from "../../../math/syntax/build.js";
import type { Statement, Term } from "../../../math/syntax/tree.js";
import { freeVariables, replace } from "../../../math/syntax/walk.js";
import { type Form, type FormOf, plainTerm } from "../form.js";

/** The variable of a set that was written without one. No answer is likely to use it. */
export const MEMBER = "x_99";

const member = variable(MEMBER);

/** 1 or -1 for an infinity, and otherwise 0. */
export function infinitySign(term: Term): number {
  if (term.kind === "negate") return -infinitySign(term.args[0]);
  return term.kind === "constant" && term.name === "infinity" ? 1 : 0;
}

/** What it takes for `MEMBER` to be in the set of real numbers that a form describes, if it describes one. */
export function membership(form: Form): Statement | undefined {
  switch (form.kind) {
    case "region":
      return replace(form.condition, form.variable, member);
    case "tuple":
      return inInterval(form);
    case "named":
      return membership(form.value);
    case "list":
      return joined(form.items, or);
    default: {
      const term = form.kind === "amount" ? plainTerm(form) : undefined;
      return term && infinitySign(term) === 0 ? compare(member, "=", term) : undefined;
    }
  }
}

export function joined(forms: readonly Form[], join: (parts: Statement[]) => Statement): Statement | undefined {
  const parts = forms.map(membership);
  return parts.every((part) => part !== undefined) ? join(parts) : undefined;
}

export const difference = ([whole, ...removed]: Statement[]): Statement =>
  and([...(whole ? [whole] : []), ...removed.map(not)]);

function inInterval({ brackets, items }: FormOf<"tuple">): Statement | undefined {
  const [from, to] = items.map(plainTerm);
  if (!from || !to || items.length > 2 || brackets === "⟨⟩") return undefined;
  return and([
    ...(infinitySign(from) < 0 ? [] : [compare(from, brackets.startsWith("[") ? "<=" : "<", member)]),
    ...(infinitySign(to) > 0 ? [] : [compare(member, brackets.endsWith("]") ? "<=" : "<", to)]),
  ]);
}

/** The variable that an inequality is about: its only one, or the one that stands between two bounds. */
export function subjectOf(statement: Statement): string | undefined {
  const [only, other] = freeVariables(statement);
  if (!other) return only;
  const middle = statement.kind === "compare" && statement.args.length === 3 ? statement.args[1] : undefined;
  return middle?.kind === "variable" ? middle.name : undefined;
}
