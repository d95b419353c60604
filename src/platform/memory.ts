import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { promisify } from "node:util";

export const MEGABYTE = 2 ** 20;

/** How much memory a process holds, or `undefined` if it is gone or the platform does not say. */
export async function residentBytes(pid: number): Promise<number | undefined> {
  try {
    const kilobytes = await residentKilobytes(pid);
    return kilobytes === undefined ? undefined : Number(kilobytes) * 1024;
  } catch {
    return undefined;
  }
}

async function residentKilobytes(pid: number): Promise<string | undefined> {
  if (process.platform === "win32") return undefined;
  if (process.platform === "linux") return /^VmRSS:\s*(\d+)/m.exec(await readFile(`/proc/${pid}/status`, "utf8"))?.[1];
  return (await promisify(execFile)("ps", ["-o", "rss=", "-p", String(pid)])).stdout;
}
