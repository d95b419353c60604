import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { cli } from "../support/cli.js";

const readme = readFileSync("README.md", "utf8");
const tour = [...readme.matchAll(/^truth-harness (\w+) (["'])(.*)\2 +# (.*)$/gm)];

test.each(tour.map(([, command = "", , text = "", comment]) => [command, text, comment]))(
  "%s %j says: %s",
  async (command, text, comment) => {
    expect((await cli([command, text])).stdout.split("\n")[0]).toContain(comment);
  },
);

test("the transcript is what the command prints", async () => {
  const [, claim = "", output] = /^\$ truth-harness verify "(.*?)"\n(.*?)```/ms.exec(readme) ?? [];
  expect((await cli(["verify", claim])).stdout).toBe(output);
});
