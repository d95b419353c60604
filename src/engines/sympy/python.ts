import { assetPath } from "../../platform/assets.js";
import { type ChildResult, JsonChild } from "../../platform/child.js";

/** The running child with SymPy's version, or why there is none. */
export type Connection =
  | { readonly status: "ok"; readonly child: JsonChild; readonly version: string }
  | Exclude<ChildResult, { status: "ok" }>;

const children = new Map<string, JsonChild>();

function childFor(command: string): JsonChild {
  // Hashing decides the order in which SymPy tries things, and so can decide its answer.
  const env = { PYTHONHASHSEED: "0", PYTHONIOENCODING: "utf-8" };
  const child =
    children.get(command) ?? new JsonChild({ command, args: [assetPath("sympy/child.py")], env, announcesReady: true });
  children.set(command, child);
  return child;
}

/** Uses the Python that TRUTH_HARNESS_PYTHON names, or else the first on PATH that has SymPy. */
export async function connect(deadline: number): Promise<Connection> {
  const chosen = process.env.TRUTH_HARNESS_PYTHON;
  const reasons: string[] = [];
  for (const command of chosen ? [chosen] : ["python3", "python"]) {
    const child = childFor(command);
    const greeting = await child.ready(deadline - performance.now());
    if (greeting.status === "ok") return { status: "ok", child, version: String(Object(greeting.value).version) };
    if (greeting.status === "timed-out") return greeting;
    reasons.push(greeting.status === "missing" ? greeting.reason : `${command} ${greeting.reason}`);
  }
  return { status: "missing", reason: [...new Set(reasons)].join("; ") };
}
