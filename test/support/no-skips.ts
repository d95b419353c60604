import type { Reporter, TestModule } from "vitest/node";

/** Fails the run if any test was skipped, for whatever reason. */
export const noSkips: Reporter = {
  onTestRunEnd(modules: readonly TestModule[]) {
    for (const test of modules.flatMap((module) => [...module.children.allTests("skipped")])) {
      console.error(`Skipped, which is not allowed here: ${test.fullName}`);
      process.exitCode = 1;
    }
  },
};
