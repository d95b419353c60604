import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/build.ts",
    // Generous, because tests start real processes and none of them measures time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
