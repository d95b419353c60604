import { createRequire } from "node:module";
import { serveParent } from "../../platform/serve-parent.js";
import type { Question, Reply } from "./solver.js";

/** The few parts of Z3's Emscripten module that we call. Numbers are pointers. */
interface Z3Module {
  readonly HEAPU8: Uint8Array;
  _malloc(bytes: number): number;
  _free(pointer: number): void;
  UTF8ToString(pointer: number): string;
  _set_noop_error_handler(context: number): void;
  _Z3_get_full_version(): number;
  _Z3_global_param_reset_all(): void;
  _Z3_mk_config(): number;
  _Z3_del_config(config: number): void;
  _Z3_mk_context(config: number): number;
  _Z3_del_context(context: number): void;
  _Z3_eval_smtlib2_string(context: number, script: number): number;
}

/** The package's own wrapper hands a temporary string to another thread, which garbles some queries. */
function evaluate(z3: Z3Module, context: number, script: string): string {
  const bytes = Buffer.from(`${script}\0`);
  const pointer = z3._malloc(bytes.length) >>> 0;
  z3.HEAPU8.set(bytes, pointer);
  const output = z3.UTF8ToString(z3._Z3_eval_smtlib2_string(context, pointer) >>> 0);
  z3._free(pointer);
  return output.trim();
}

function answer(z3: Z3Module, { script, unknowns, timeoutMs }: Question): Reply {
  // Options are global, and would outlast the context that set them.
  z3._Z3_global_param_reset_all();
  const config = z3._Z3_mk_config();
  const context = z3._Z3_mk_context(config);
  z3._Z3_del_config(config);
  z3._set_noop_error_handler(context);
  const ask = (commands: string) => evaluate(z3, context, commands);
  try {
    const status = ask(`(set-option :timeout ${timeoutMs})${script}`);
    if (status === "unknown") return { status, reason: ask("(get-info :reason-unknown)") };
    if (status !== "sat" || unknowns.length === 0) return { status };
    const getValues = `(get-value (${unknowns.join(" ")}))`;
    const model = ask(getValues);
    const decimals = ask(`(set-option :pp.decimal true)(set-option :pp.decimal_precision 24)${getValues}`);
    return { status, model, decimals };
  } finally {
    z3._Z3_del_context(context);
  }
}

await serveParent(async () => {
  const load: () => Promise<Z3Module> = createRequire(import.meta.url)("z3-solver/build/z3-built.js");
  const z3 = await load();
  const version = z3.UTF8ToString(z3._Z3_get_full_version()).replace(/^Z3 /, "");
  return { info: { version }, answer: (question) => answer(z3, question as Question) };
});
