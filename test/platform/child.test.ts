import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { type ChildResult, type ChildSpec, JsonChild } from "../../src/platform/child.js";
import { scratchDirectory } from "../support/cli.js";
import { buildFixture, expectAllToEnd } from "../support/processes.js";

const scratch = scratchDirectory();
const program = buildFixture("unruly-child", scratch);
const AMPLE = 60_000;

function start(args: string[] = [], spec?: Partial<ChildSpec>): JsonChild {
  const child = new JsonChild({ command: process.execPath, args: [program, ...args], announcesReady: true, ...spec });
  onTestFinished(() => child.close());
  return child;
}

const pidIn = (result: ChildResult): number => (result.status === "ok" ? Object(result.value).pid : Number.NaN);

test("one child answers queued requests, each with its own reply", async () => {
  const child = start();
  const replies = await Promise.all(["a", "log", "é∑"].map((order) => child.request(order, AMPLE)));
  const greeting = await child.ready(AMPLE);
  expect(greeting).toMatchObject({ value: { version: "1.2.3" } });
  expect(replies).toEqual(
    ["a", "log", "é∑"].map((order) => ({ status: "ok", value: { order, pid: pidIn(greeting) } })),
  );
});

describe("a child is ended and replaced", () => {
  test.each([
    ["hang", 200, { status: "timed-out" }],
    ["crash", AMPLE, { status: "crashed", stderr: expect.stringContaining("told to crash") }],
    ["babble", AMPLE, { status: "crashed", reason: expect.stringContaining("not JSON") }],
    ["flood", AMPLE, { status: "crashed", reason: "sent a reply over the size limit" }],
    ["hoard", AMPLE, { status: "crashed", reason: "passed its memory cap of 200 MB" }],
  ])("after %s", async (order, timeoutMs, expected) => {
    const child = start([], { maxReplyBytes: 10_000, maxMemoryBytes: 200 * 2 ** 20 });
    const first = pidIn(await child.ready(AMPLE));
    const [failed, next] = await Promise.all([child.request(order, timeoutMs), child.request("next", AMPLE)]);
    expect(failed).toMatchObject(expected);
    expect(next).toMatchObject({ status: "ok", value: { order: "next" } });
    await expectAllToEnd([first]);
  });
});

test("a request that runs out of time in the queue does not disturb the one being served", async () => {
  const child = start();
  const gate = join(scratch, "queue-gate");
  const served = child.request(`meet|${gate}.arrived|${gate}`, AMPLE);
  expect(await child.request("crash", 20)).toEqual({ status: "timed-out" });
  writeFileSync(gate, "");
  expect(pidIn(await child.request("next", AMPLE))).toBe(pidIn(await served));
});

test("a short request does not end a child that is still starting", async () => {
  const gate = join(scratch, "start-gate");
  const child = start(["slow", gate]);
  const greeting = child.ready(AMPLE);
  expect(await child.request("early", 20)).toEqual({ status: "timed-out" });
  writeFileSync(gate, "");
  expect((await greeting).status).toBe("ok");
  expect(pidIn(await child.request("late", AMPLE))).toBe(pidIn(await greeting));
});

test("a child that never becomes ready is given up on", async () => {
  const child = start(["slow", join(scratch, "never")], { startupMs: 50 });
  expect(await child.request("a", AMPLE)).toMatchObject({ status: "crashed", reason: "did not start in time" });
});

test("an absent program, or one that says it cannot serve, is missing", async () => {
  expect(await start([], { command: join(scratch, "absent") }).request("a", AMPLE)).toMatchObject({
    status: "missing",
  });
  expect(await start(["unavailable"]).request("a", AMPLE)).toEqual({
    status: "missing",
    reason: "its library is not installed",
  });
});

test("a busy child ends when its parent is killed", async () => {
  const parent = start();
  const marker = join(scratch, "grandchild");
  const pending = parent.request(`delegate|${marker}`, AMPLE);
  await expect.poll(() => existsSync(marker) && readFileSync(marker, "utf8"), { timeout: AMPLE }).toBeTruthy();
  parent.close();
  expect((await pending).status).toBe("crashed");
  await expectAllToEnd([Number(readFileSync(marker, "utf8"))]);
});
