import { divide, ZERO } from "../../../math/syntax/build.js";
import type { Term } from "../../../math/syntax/tree.js";
import { type Comparison, different, doubtIfSame, pairwise } from "../comparison.js";
import type { Form } from "../form.js";
import type { Pair } from "./pair.js";
import { compareTerms } from "./terms.js";

/** `[[1, 2], [3, 4]]` is a matrix. */
function asMatrix(form: Form): Form {
  if (form.kind !== "tuple") return form;
  const rows = form.items.map((row) => (row.kind === "tuple" ? row.items : []));
  const columns = rows[0]?.length ?? 0;
  const isMatrix = columns > 0 && rows.every((row) => row.length === columns);
  return isMatrix ? { kind: "matrix", text: form.text, columns, items: rows.flat() } : form;
}

export async function asArrays({ gold, answer, compareEntries }: Pair): Promise<Comparison | undefined> {
  const [first, second] = gold.kind === answer.kind ? [gold, answer] : [asMatrix(gold), asMatrix(answer)];
  const isArray = (form: Form) => form.kind === "tuple" || form.kind === "matrix";
  if (!isArray(first) || !isArray(second)) return undefined;
  if (first.kind === "tuple" && second.kind === "tuple" && first.items.length === 2 && second.items.length === 2) {
    const [goldEnds, answerEnds] = [first, second].map(({ brackets }) => brackets.replace("⟨⟩", "()"));
    if (goldEnds !== answerEnds) return different(`the brackets are ${answerEnds} where the gold has ${goldEnds}`);
  }
  const widths = [first, second].flatMap((form) => (form.kind === "matrix" ? form.columns : []));
  const fits =
    widths.length === 2
      ? widths[0] === widths[1]
      : widths.every((width) => width === 1 || width === first.items.length);
  if (!fits) return different("the matrices differ in shape");
  return pairwise(first.items, second.items, compareEntries);
}

export async function asRatios({ gold, answer, referee }: Pair): Promise<Comparison | undefined> {
  if (gold.kind !== "ratio" || answer.kind !== "ratio") return undefined;
  const pivot = gold.terms.findIndex((term) => term.kind !== "number" || !term.value.isZero);
  const [goldPivot = ZERO, answerPivot = ZERO] = [gold.terms[pivot], answer.terms[pivot]];
  const scaled = (terms: readonly Term[], by: Term) => terms.map((term) => divide(term, by));
  const parts = await pairwise(scaled(gold.terms, goldPivot), scaled(answer.terms, answerPivot), (a, b) =>
    compareTerms(a, b, referee),
  );
  const areTimes = gold.text !== answer.text && [gold, answer].every(({ text }) => /^\d\d?:[0-5]\d$/.test(text));
  if (areTimes) return doubtIfSame(parts, "they are equal as ratios, but not as times");
  return parts.equivalent ? { ...parts, reason: "the parts are in the same proportion" } : parts;
}
