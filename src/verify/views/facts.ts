import { Rational } from "../../math/numbers/rational.js";
import type { Attempt } from "../decision.js";
import { trialsIn } from "../receipt/graph.js";
import type { Receipt } from "../receipt/schema.js";

export interface Fact {
  readonly heading: string;
  readonly items: readonly string[];
}

/** The small print under a verdict, in the order in which every view shows it. */
export function factsOf(receipt: Receipt): Fact[] {
  const readings = trialsIn(receipt.graph).filter(({ role }) => role === "reading");
  const hint = receipt.diagnostic?.hint;
  return [
    {
      heading: receipt.computation ? "claim" : "read as",
      items: readings.map(({ text, trust }) => (readings.length > 1 ? `${text}   (${trust})` : text)),
    },
    { heading: "assuming", items: receipt.assumptions },
    { heading: "only where", items: receipt.definedWhere },
    { heading: "warning", items: receipt.warnings },
    { heading: "rests on", items: receipt.trust === "unverified" ? [] : [receipt.restsOn.join(", ")] },
    { heading: "hint", items: hint === undefined ? [] : [hint] },
    { heading: "next", items: receipt.route.nextSteps.filter((step) => step !== hint) },
  ].filter(({ items }) => items.some(Boolean));
}

/** The sentences that back the verdict, beginning with what was wrong with the text if the summary does not say. */
export function sentencesOf({ diagnostic, summary, explanation }: Receipt): string[] {
  const isSaid = !diagnostic || [summary, ...explanation].some((text) => text.includes(diagnostic.message));
  return isSaid ? explanation : [diagnostic.message, ...explanation];
}

/** The words after the label: for a question, its answer. */
export function headlineOf({ computation, summary }: Pick<Receipt, "computation" | "summary">): string {
  if (computation?.answer === undefined) return summary;
  const { answer, approximation } = computation;
  if (!approximation) return answer;
  if (approximation.includes("≈")) return `${answer}   (${approximation})`;
  const [exact, decimal] = [Rational.parse(answer), Rational.parse(approximation)];
  return `${answer} ${exact && decimal?.equals(exact) ? "=" : "≈"} ${approximation}`;
}

/** What an engine was given, what it answered and what the kernel accepted, leaving out whatever is empty. */
export function transcriptOf({ input, output, evidence }: Attempt): (readonly [heading: string, content: string])[] {
  const accepted = evidence.map((item) => JSON.stringify(item)).join("\n");
  return Object.entries({ Input: input, Output: output, Evidence: accepted }).filter(([, content]) => content !== "");
}

export function colophonOf({ runId, producer }: Receipt): string {
  const origin = `${runId}, issued by ${producer.name} ${producer.version}.`;
  return `${origin} This page shows what the receipt says. To check it, run truth-harness replay on the receipt.`;
}
