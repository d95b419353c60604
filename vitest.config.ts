import { defineConfig } from "vitest/config";
import { noSkips } from "./test/support/no-skips.js";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/build.ts",
    reporters: process.env.TRUTH_HARNESS_REQUIRE_ALL ? ["default", noSkips] : ["default"],
    // Generous, because tests start real processes and none of them measures time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
