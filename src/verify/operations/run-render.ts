import { EXIT, HarnessError } from "../../platform/errors.js";
import { openReceipt, type ReceiptSource } from "../receipt/open.js";
import { receiptToMarkdown } from "../views/markdown.js";
import type { Rendering } from "./render.js";

export async function run(input: { receipt: ReceiptSource; format: Rendering["format"] }): Promise<Rendering> {
  const { receipt, damage } = openReceipt(input.receipt);
  if (!receipt || damage.length > 0) {
    const message = `the receipt was edited or damaged: see ${damage.map(({ field }) => field).join(", ")}`;
    throw new HarnessError({ code: "damaged-receipt", message, hint: "replay shows what differs" }, EXIT.failed);
  }
  if (input.format === "markdown") return { format: "markdown", text: receiptToMarkdown(receipt) };
  const { receiptToHtml } = await import("../views/html.js");
  return { format: "html", text: receiptToHtml(receipt) };
}

export function render({ text }: Rendering): string {
  return text;
}
