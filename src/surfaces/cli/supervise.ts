import { HarnessError } from "../../platform/errors.js";
import { failureOf, type Job } from "../../verify/batch/job.js";
import { WorkerPool } from "../../verify/batch/pool.js";

/** Runs one job in a worker, so that its limits on time and memory hold even against a step that never yields. */
export async function supervise(job: Job): Promise<object> {
  const outcome = await new WorkerPool({ size: 1 }).run(job);
  if (outcome.status === "done") return outcome.value;
  const { diagnostic, exitCode } = failureOf(outcome);
  throw new HarnessError(diagnostic, exitCode);
}
