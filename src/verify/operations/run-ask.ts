import type { Options } from "../receipt/issue.js";
import type { Receipt } from "../receipt/schema.js";
import { run as verify } from "./run-verify.js";

export { exitCode, render } from "./run-verify.js";

export function run({ problem, ...options }: Options & { readonly problem: string }): Promise<Receipt> {
  return verify({ ...options, claim: problem });
}
