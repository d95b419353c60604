import { once } from "node:events";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { cli, startCli } from "../support/cli.js";
import { descendantsOf, expectAllToEnd } from "../support/processes.js";

const BATCH = ["verify", "--batch", "-", "--json"];
const line = (id: unknown, claim: unknown) => `${JSON.stringify({ id, claim })}\n`;
const sums = (count: number) =>
  Array.from({ length: count }, (_, n) => line(n, `${n} + 1 = ${n + 1 + (n % 2)}`)).join("");

async function batch(input: string | Buffer, ...flags: string[]) {
  const { stdout, ...rest } = await cli([...BATCH, ...flags], { input });
  return {
    ...rest,
    rows: stdout
      .split("\n")
      .filter(Boolean)
      .map((row) => JSON.parse(row)),
  };
}

test("answers every row in order, and exits 0 whatever the verdicts", async () => {
  const { rows, status, stderr } = await batch(sums(5000));
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  expect(rows.map(({ id, trust }) => [id, trust])).toEqual(
    Array.from({ length: 5000 }, (_, n) => [n, n % 2 ? "refuted" : "exact-computed"]),
  );
});

test("a bad row gets an error line and the rest go on", async () => {
  const input = [
    line("first", "1 = 1"),
    '{"id": "cut", "claim": "\\sqrt{4} = 2"}\n',
    "\n  \n",
    "[1, 2]\n",
    line("empty", undefined),
    line("number", 7),
    line("huge", "1+".repeat(25 * 2 ** 20)),
    '{"id": 12345678901234567890, "claim": "1 = 2"}\n',
    '{"claim": "2 = 2"}',
  ];
  const { rows, status } = await batch(input.join(""));
  expect(status).toBe(2);
  expect(rows.map(({ id, trust, line, error }) => [id, trust, line, error?.message])).toEqual([
    ["first", "exact-computed", undefined, undefined],
    ["cut", "unverified", 2, "not a JSON object"],
    [null, "unverified", 5, "not a JSON object"],
    ["empty", "unverified", 6, '"claim" is missing'],
    ["number", "unverified", 7, '"claim" must be a string'],
    ["huge", "unverified", 8, "the line is over the limit of 4 MB"],
    ["12345678901234567890", "refuted", undefined, undefined],
    [null, "exact-computed", undefined, undefined],
  ]);
});

test("an empty batch and a JSON array each say what is amiss", async () => {
  expect(await batch("\n")).toEqual({ rows: [], status: 0, stderr: "warning: the batch has no rows\n" });
  expect((await batch('[{"claim": "1 = 1"}]')).rows[0].error.hint).toContain("instead of an array");
});

test("a file from Windows gives the same answers", async () => {
  const input = line("a", "2 × 3 = 6") + line("b", "2 ≥ 3");
  const saved = Buffer.from(`\ufeff${input.replaceAll("\n", "\r\n")}`, "utf16le");
  expect(await batch(saved)).toEqual(await batch(input));
});

test("--full gives receipts that replay, id and all", async () => {
  const { rows } = await batch(line("a", "1/2 = 0.5"), "--full");
  expect(rows).toMatchObject([{ id: "a", schemaVersion: "truth-harness.receipt.v0" }]);
  expect((await cli(["replay", "-"], { input: JSON.stringify(rows[0]) })).status).toBe(0);
});

test("without --json, each row is one line of text", async () => {
  const { stdout } = await cli(["verify", "--batch", "-"], { input: `${line("a\nb", "1 = 2")}oops\n` });
  expect(stdout).toMatch(/^a b +refuted +1 = 2 .*\nline 2 +error: .*not a JSON object.*\n$/);
});

test("replies to each row while stdin stays open, and leaves no process behind when it is killed", async () => {
  const child = startCli([...BATCH, "--engines", "z3", "--timeout", "60"]);
  const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  for (const id of [1, 2]) {
    child.stdin.write(line(id, `for all real x, x^2 + ${id} > 0`));
    expect(JSON.parse((await replies.next()).value)).toMatchObject({ id, trust: "smt-checked" });
  }
  const family = descendantsOf(child.pid);
  expect(family).toHaveLength(2);
  child.kill("SIGKILL");
  await expectAllToEnd(family);
});

test("stops quietly when its reader leaves", async () => {
  const child = startCli(BATCH);
  child.stdin.write(sums(20_000));
  await once(child.stdout, "data");
  child.stdout.destroy();
  expect(await Promise.all([text(child.stderr), once(child, "close")])).toEqual(["", [0, null]]);
});
