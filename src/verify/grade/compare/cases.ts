import { type Comparison, doubtIfDifferent, pairwise, undecided } from "../comparison.js";
import { lettersOf } from "./letters.js";
import type { Pair } from "./pair.js";

/** Formulas that are given piece by piece, which can be compared if their pieces are the same. */
export async function asCases({ gold, answer, compareEntries }: Pair): Promise<Comparison | undefined> {
  if (gold.kind !== "cases" && answer.kind !== "cases") return undefined;
  if (
    gold.kind !== "cases" ||
    answer.kind !== "cases" ||
    `${gold.conditions.toSorted()}` !== `${answer.conditions.toSorted()}`
  ) {
    return undecided("they are not divided into the same cases");
  }
  const answers = gold.conditions.flatMap((condition) => answer.items[answer.conditions.indexOf(condition)] ?? []);
  return pairwise(gold.items, answers, async (first, second) => {
    const pieces = await compareEntries(first, second);
    // Under `n = 1`, the formulas n and 1 differ only where it does not matter.
    const isPoint =
      gold.conditions[gold.items.indexOf(first)]?.includes("=") && lettersOf(first).size + lettersOf(second).size > 0;
    return isPoint ? doubtIfDifferent(pieces, "they may agree where that case applies") : pieces;
  });
}
