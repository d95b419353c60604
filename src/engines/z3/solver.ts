import { assetPath } from "../../platform/assets.js";
import { type ChildResult, JsonChild } from "../../platform/child.js";
import type { Report } from "../engine.js";

export interface Question {
  /** It ends with its only `check-sat`. */
  readonly script: string;
  /** The constants whose values are wanted, if there is a model. */
  readonly unknowns: readonly string[];
  readonly timeoutMs: number;
}

export interface Reply {
  /** All that the script printed. Z3 carries on after an error, so only a bare `sat` or `unsat` is an answer. */
  readonly status: string;
  readonly reason?: string;
  readonly model?: string;
  /** The same model, with algebraic numbers cut off as decimals. */
  readonly decimals?: string;
}

/** Z3 is asked to stop this long before it is killed, because a replacement is slow to start. */
const GRACE_MS = 150;

export const startZ3 = (): JsonChild =>
  new JsonChild({ command: process.execPath, args: [assetPath("z3-child.js")], announcesReady: true });

let shared: JsonChild | undefined;

export function sharedZ3(): JsonChild {
  shared ??= startZ3();
  return shared;
}

export async function ask(
  child: JsonChild,
  question: Omit<Question, "timeoutMs">,
  deadline: number,
): Promise<{ readonly reply: Reply; readonly version: string } | Report> {
  const greeting = await child.ready(deadline - performance.now());
  if (greeting.status !== "ok") return troubleWith(greeting);
  const version = String(Object(greeting.value).version);
  const left = deadline - performance.now();
  if (left <= GRACE_MS) return { ...troubleWith({ status: "timed-out" }), version };
  const result = await child.request({ ...question, timeoutMs: Math.min(Math.ceil(left - GRACE_MS), 2 ** 31) }, left);
  // One that had to be killed is replaced while other engines take their turn.
  if (result.status === "timed-out") await child.ready(0);
  if (result.status !== "ok") return { ...troubleWith(result), version };
  const fields: Record<string, unknown> = Object(result.value);
  const text = (name: keyof Reply) => (typeof fields[name] === "string" ? fields[name] : "");
  const reply = { status: text("status"), reason: text("reason"), model: text("model"), decimals: text("decimals") };
  if (reply.status === "unknown" && /timeout|canceled/.test(reply.reason)) {
    return { ...troubleWith({ status: "timed-out" }), version };
  }
  return { reply, version };
}

function troubleWith(result: Exclude<ChildResult, { status: "ok" }>): Report {
  switch (result.status) {
    case "timed-out":
      return { trouble: "timed-out", detail: "Z3 ran out of time, which is no evidence either way" };
    case "crashed":
      return { trouble: "failed", detail: `Z3 ${result.reason}` };
    case "missing":
      return {
        trouble: "missing",
        detail: `Z3 could not be loaded: ${result.reason}`,
        nextStep: "reinstall truth-harness, which brings Z3 as the package z3-solver",
      };
  }
}
