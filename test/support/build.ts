import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Gives each test run a fresh build of its own, unless TRUTH_HARNESS_DIST names one to test. */
export default function setup(): (() => void) | undefined {
  if (process.env.TRUTH_HARNESS_DIST) return undefined;
  const directory = mkdtempSync(join(tmpdir(), "truth-harness-build-"));
  process.env.TRUTH_HARNESS_DIST = directory;
  // A failed build prints its errors and fails the tests that need it. The others can still run.
  spawnSync(process.execPath, ["scripts/build.mjs", directory], { stdio: "inherit" });
  return () => rmSync(directory, { recursive: true, force: true });
}
