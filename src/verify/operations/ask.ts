import * as z from "zod";
import { defineOperation } from "../../platform/operation.js";
import { receiptSchema } from "../receipt/schema.js";
import { decidingOptions } from "./options.js";

export const askOperation = defineOperation({
  name: "ask",
  summary: "Answer a mathematical question, or decide a claim",
  description: "A question goes to compute and anything else to verify. Either way the result is a receipt.",
  effect: "reads",
  input: z.strictObject({
    problem: z.string().describe("A question such as: factor x^4 - 1; or a claim such as: 2^10 > 1000"),
    ...decidingOptions,
  }),
  output: receiptSchema,
  cli: {
    path: ["ask"],
    positionals: ["problem"],
    aliases: { engine: "engines" },
    out: "json",
    examples: [["what is 15% of 80?"], ["2^10 > 1000"]],
  },
  tool: { name: "truth_harness_ask" },
  load: () => import("./run-ask.js"),
});
