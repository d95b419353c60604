import { claimIn } from "../compute/read/claim.js";
import type { Options } from "../receipt/issue.js";
import type { Receipt } from "../receipt/schema.js";
import { run as compute } from "./run-compute.js";
import { run as verify } from "./run-verify.js";

export { exitCode, render } from "./run-verify.js";

export function run({ problem, ...options }: Options & { readonly problem: string }): Promise<Receipt> {
  const claim = claimIn(problem);
  return claim === undefined ? compute({ ...options, question: problem }) : verify({ ...options, claim });
}
