import type { RowImplementation } from "../../platform/operation.js";
import { abridged } from "../../platform/printable.js";
import { answerTo } from "../compute/answer.js";
import { issueReceipt, type Options, toDecideOptions } from "../receipt/issue.js";
import type { Computation, Receipt } from "../receipt/schema.js";
import { headlineOf } from "../views/facts.js";
import { toVerdictRow, type VerdictRow, verdictRowToTerminal } from "../views/row.js";

export { exitCode, render } from "./run-verify.js";

type Input = Options & { readonly question: string };

interface AnswerRow extends VerdictRow {
  readonly computation?: Computation;
}

export async function run(input: Input): Promise<Receipt> {
  const { decision, computation } = await answerTo(input.question, toDecideOptions(input));
  return issueReceipt(decision, input, computation);
}

export const rows: RowImplementation<Input, AnswerRow> = {
  async run(input) {
    const { decision, computation } = await answerTo(input.question, toDecideOptions(input));
    return { ...toVerdictRow(decision), computation };
  },
  render({ trust, summary, computation }, palette) {
    const line = verdictRowToTerminal({ trust, summary: computation?.question ?? "" }, palette);
    return `${line}  →  ${abridged(headlineOf({ computation, summary }), 400)}`;
  },
  abandon: (summary) => ({ trust: "unverified", summary }),
};
