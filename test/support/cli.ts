import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll } from "vitest";
import { assetPath } from "../../src/platform/assets.js";

interface RunOptions {
  readonly input?: string | Buffer;
  readonly cwd?: string;
  readonly env?: Record<string, string>;
}

/** Starts the built command line, with its pipes open. */
export function startCli(args: readonly string[], { cwd, env }: RunOptions = {}): ChildProcessWithoutNullStreams {
  const child = spawn(process.execPath, [assetPath("cli.js"), ...args], {
    cwd,
    env: { ...process.env, FORCE_COLOR: "", ...env },
  });
  // It may refuse its input before it has read all of it.
  child.stdin.on("error", () => {});
  return child;
}

/** Runs the built command line to its end. */
export async function cli(args: readonly string[], options: RunOptions = {}) {
  const child = startCli(args, options);
  child.stdin.end(options.input);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { stdout, stderr, status };
}

/** A directory that lasts as long as the test file. */
export function scratchDirectory(): string {
  const directory = mkdtempSync(join(tmpdir(), "truth-harness-test-"));
  afterAll(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}
