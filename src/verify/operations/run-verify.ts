import type { ExitCode } from "../../platform/errors.js";
import type { RowImplementation } from "../../platform/operation.js";
import { decide } from "../decide.js";
import { issueReceipt, type Options, toDecideOptions } from "../receipt/issue.js";
import type { Receipt } from "../receipt/schema.js";
import { exitCodeOf } from "../views/labels.js";
import { toVerdictRow, type VerdictRow, verdictRowToTerminal } from "../views/row.js";

export { receiptToTerminal as render } from "../views/terminal.js";

type Input = Options & { readonly claim: string };

export async function run(input: Input): Promise<Receipt> {
  return issueReceipt(await decide(input.claim, toDecideOptions(input)), input);
}

/** With no name, power, factorial or ellipsis, no number in a claim can be much longer than the claim itself. */
const SHORT_ARITHMETIC = /^(?:[\d +\-/()=<>]|\*(?! *\*)|\.(?=\d)){0,200}$/;

export const isLight = ({ claim }: Input): boolean => SHORT_ARITHMETIC.test(claim);

export function exitCode({ trust }: Receipt): ExitCode {
  return exitCodeOf(trust);
}

export const rows: RowImplementation<Input, VerdictRow> = {
  run: async (input) => toVerdictRow(await decide(input.claim, toDecideOptions(input))),
  render: verdictRowToTerminal,
  abandon: (summary) => ({ trust: "unverified", summary }),
};
