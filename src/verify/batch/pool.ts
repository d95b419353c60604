import { availableParallelism } from "node:os";
import { assetPath } from "../../platform/assets.js";
import { type ChildResult, type ChildSpec, JsonChild } from "../../platform/child.js";
import { EXIT } from "../../platform/errors.js";
import { MEGABYTE } from "../../platform/memory.js";
import { type Job, type JobRunner, type Outcome, SLICE_MS, WORKER_FLAG } from "./job.js";

interface PoolOptions {
  /** The most workers to run. Default: one for each core. */
  readonly size?: number;
  readonly worker?: ChildSpec;
  /** How long past a job's own time-out its worker may take to answer. */
  readonly graceMs?: number;
}

interface Ticket {
  readonly job: Job;
  readonly settle: (outcome: Outcome) => void;
  /** Sent with no other job, so that if the worker dies we know what killed it. */
  readonly alone: boolean;
}

const LARGEST_CHUNK = 256;
const STARTUP_MS = 60_000;
/** For a job whose operation has no `timeout` field. */
const DEFAULT_BUDGET_SECONDS = 60;

function builtWorker(): ChildSpec {
  return {
    command: process.execPath,
    args: [assetPath("cli.js"), WORKER_FLAG],
    announcesReady: true,
    maxReplyBytes: 64 * MEGABYTE,
    maxMemoryBytes: 1024 * MEGABYTE,
  };
}

/**
 * Warm worker processes, started as they are needed. Cheap jobs travel in chunks, which grow while workers finish
 * them within a slice and shrink when they do not, so that slow jobs end up spread over all the workers.
 */
export class WorkerPool implements JobRunner {
  readonly #workers: readonly JsonChild[];
  /** The last is the most recently used, so a light load keeps to one warm worker. */
  readonly #idle: JsonChild[];
  readonly #graceMs: number;
  readonly #waiting: Ticket[] = [];
  #chunkSize = 1;
  #isScheduled = false;

  constructor({ size = availableParallelism(), worker = builtWorker(), graceMs = 5000 }: PoolOptions = {}) {
    this.#workers = Array.from({ length: size }, () => new JsonChild(worker));
    this.#idle = [...this.#workers];
    this.#graceMs = graceMs;
  }

  /** Rows may be done twice if a worker dies. A whole job is never repeated, since it may have effects. */
  run(job: Job): Promise<Outcome> {
    return new Promise((settle) => {
      this.#waiting.push({ job, settle, alone: job.form === "whole" });
      // Waiting for the event loop lets rows that arrived together be chunked together.
      if (!this.#isScheduled) setImmediate(() => this.#dispatch());
      this.#isScheduled = true;
    });
  }

  #dispatch(): void {
    this.#isScheduled = false;
    while (this.#waiting.length > 0) {
      const worker = this.#idle.pop();
      if (!worker) return;
      void this.#work(worker, this.#nextChunk()).then(() => {
        this.#idle.push(worker);
        this.#dispatch();
      });
    }
  }

  #nextChunk(): Ticket[] {
    const fairShare = Math.ceil(this.#waiting.length / this.#workers.length);
    const candidates = this.#waiting.slice(0, Math.min(this.#chunkSize, fairShare));
    const firstAlone = candidates.findIndex(({ alone }) => alone);
    return this.#waiting.splice(0, firstAlone < 0 ? candidates.length : Math.max(firstAlone, 1));
  }

  async #work(worker: JsonChild, chunk: readonly Ticket[]): Promise<void> {
    const started = await worker.ready(STARTUP_MS);
    if (started.status !== "ok") {
      const diagnostic = { code: "worker-failed", message: `a worker could not start: ${describeEnd(started)}` };
      for (const { settle } of chunk) settle({ status: "failed", diagnostic, exitCode: EXIT.missing });
      return;
    }

    const jobs = chunk.map(({ job }) => job);
    const reply = await worker.request(jobs, Math.max(...jobs.map(budgetMs)) + SLICE_MS + this.#graceMs);
    if (reply.status === "ok") this.#accept(chunk, reply.value as Outcome[]);
    else if (chunk.length > 1) this.#waiting.unshift(...chunk.map((ticket) => ({ ...ticket, alone: true })));
    else chunk[0]?.settle({ status: "abandoned", reason: `the worker ${describeEnd(reply)}` });
  }

  #accept(chunk: readonly Ticket[], outcomes: readonly Outcome[]): void {
    for (const [at, outcome] of outcomes.entries()) chunk[at]?.settle(outcome);
    this.#waiting.unshift(...chunk.slice(outcomes.length));
    this.#chunkSize = Math.min(2 * outcomes.length, LARGEST_CHUNK);
  }
}

function budgetMs({ input: { timeout, fileTimeout = timeout } }: Job): number {
  return 1000 * (typeof fileTimeout === "number" ? fileTimeout : DEFAULT_BUDGET_SECONDS);
}

function describeEnd(result: Exclude<ChildResult, { status: "ok" }>): string {
  return result.status === "timed-out" ? "ran past its time budget and was ended" : result.reason;
}
