import type * as z from "zod";
import { UsageError } from "../platform/errors.js";
import type { Operation } from "../platform/operation.js";

/** Checks the input and runs an operation in this process. */
export async function call<Input extends z.ZodObject, Output extends z.ZodType>(
  operation: Operation<Input, Output>,
  input: z.input<Input>,
): Promise<z.output<Output>> {
  const parsed = operation.input.safeParse(input);
  if (!parsed.success) {
    const faults = parsed.error.issues.map(({ path, message }) => `${path.join(".") || operation.name}: ${message}`);
    throw new UsageError({ code: "bad-input", message: faults.join("; ") });
  }
  const { run } = await operation.load();
  return run(parsed.data, { cwd: process.cwd() });
}
