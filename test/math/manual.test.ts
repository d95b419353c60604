import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readClaim } from "../../src/math/reader/read.js";
import { decide } from "../../src/verify/decide.js";

const manual = readFileSync(new URL("../../docs/notation.md", import.meta.url), "utf8");

function examplesBetween(from, to) {
  const rows = manual.slice(manual.indexOf(from), manual.indexOf(to)).match(/^\|.*/gm);
  return rows.flatMap((row) => [...row.matchAll(/`([^`]+)`/g)].map(([, example]) => example));
}

test.each(examplesBetween("## Terms", "## What a claim means"))("the manual's example %s is true", async (claim) => {
  const { trust, summary } = await decide(claim, { timeoutSeconds: 60, engines: ["embedded"] });
  expect(trust, summary).not.toMatch(/refuted|unverified/);
});

test.each(examplesBetween("These are refused", "## Limits"))("the manual's example %s is refused", (claim) => {
  expect(readClaim(claim).ok).toBe(false);
});
