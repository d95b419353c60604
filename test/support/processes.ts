import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { expect } from "vitest";

/** Compiles a program of test/fixtures/ into `directory`, so that plain Node can run it. */
export function buildFixture(name: string, directory: string): string {
  const outfile = join(directory, `${name}.mjs`);
  buildSync({ entryPoints: [`test/fixtures/${name}.ts`], outfile, bundle: true, platform: "node", format: "esm" });
  return outfile;
}

/** The live processes. A zombie, which only waits for someone to collect it, is not one. */
function processTable(): { pid: number; parent: number }[] {
  const { stdout } = spawnSync("ps", ["-A", "-o", "pid=,ppid=,stat="], { encoding: "utf8" });
  const rows = stdout
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/));
  return rows
    .filter(([, , state]) => !state?.startsWith("Z"))
    .map(([pid, parent]) => ({ pid: Number(pid), parent: Number(parent) }));
}

export function descendantsOf(ancestor: number | undefined): number[] {
  const children = processTable().filter(({ parent }) => parent === ancestor);
  return children.flatMap(({ pid }) => [pid, ...descendantsOf(pid)]);
}

export async function expectAllToEnd(pids: readonly number[]): Promise<void> {
  const survivors = () => processTable().filter(({ pid }) => pids.includes(pid));
  await expect.poll(survivors, { timeout: 60_000, interval: 100 }).toEqual([]);
}
