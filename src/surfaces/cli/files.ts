import { createReadStream } from "node:fs";
import { stat, writeFile } from "node:fs/promises";
import { getSystemErrorMap } from "node:util";
import { UsageError } from "../../platform/errors.js";
import { readText } from "../../platform/text-input.js";

const MAX_FILE_MEGABYTES = 32;

/** The bytes of a file, or of stdin for `-`. */
export async function* bytesOf(path: string): AsyncGenerator<Buffer> {
  try {
    yield* path === "-" ? process.stdin : createReadStream(path);
  } catch (error) {
    throw new UsageError({ code: "unreadable-file", message: `cannot read ${path}: ${reasonFor(error)}` });
  }
}

export function textOf(path: string): Promise<string> {
  return readText(bytesOf(path), path === "-" ? "the input" : path, MAX_FILE_MEGABYTES);
}

/** Whether it can be read twice, which a pipe cannot. */
export async function isRegularFile(path: string): Promise<boolean> {
  const stats = path === "-" ? undefined : await stat(path).catch(() => undefined);
  return stats?.isFile() ?? false;
}

export async function save(path: string, text: string): Promise<void> {
  try {
    await writeFile(path, `${text}\n`);
  } catch (error) {
    throw new UsageError({ code: "unwritable-file", message: `cannot write ${path}: ${reasonFor(error)}` });
  }
}

function reasonFor(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}
