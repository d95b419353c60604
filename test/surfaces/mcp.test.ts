import { once } from "node:events";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { afterAll, beforeAll, expect, test } from "vitest";
import { assetPath } from "../../src/platform/assets.js";
import { cli, startCli } from "../support/cli.js";

const client = new Client({ name: "test", version: "0" });
const call = (name: string, input: Record<string, unknown>) =>
  client.callTool({ name: `truth_harness_${name}`, arguments: input });

beforeAll(async () => {
  const args = [assetPath("cli.js"), "mcp", "--transport", "stdio"];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env: Object(process.env) }));
  // The client checks each result against the output schema that it was given here.
  await client.listTools();
});
afterAll(() => client.close());

test("the tools are listed once each, and none writes a file", async () => {
  const { tools } = await client.listTools();
  expect(tools.map(({ name, inputSchema }) => `${name}(${Object.keys(inputSchema.properties ?? {})})`)).toEqual([
    "truth_harness_verify(claim,timeout,engines,trust)",
    "truth_harness_compute(question,timeout,engines,trust)",
    "truth_harness_ask(problem,timeout,engines,trust,explain,level)",
    "truth_harness_check(text,path,kind,timeout,fileTimeout,engines)",
    "truth_harness_grade(gold,answer,tolerance,timeout,engines)",
    "truth_harness_replay(receipt,timeout)",
    "truth_harness_render_receipt(receipt,format)",
    "truth_harness_lesson(receipt,level,seed,timeout)",
  ]);
  expect(tools.every(({ annotations }) => annotations?.readOnlyHint)).toBe(true);
});

test.each(["2 + 2 = 4", "for every integer n >= 0, n^2 + n + 41 is prime", "2 + = 4"])(
  "%j gets the same receipt as on the command line",
  async (claim) => {
    const [result, { stdout }] = await Promise.all([call("verify", { claim }), cli(["verify", claim, "--json"])]);
    expect(result.isError).toBeFalsy();
    expect(result.structuredContent).toEqual(JSON.parse(stdout));
  },
);

test("a second name works without being listed", async () => {
  expect((await call("verify_claim", { claim: "1 > 2" })).structuredContent).toMatchObject({ trust: "refuted" });
});

test("a receipt from one tool goes into the others", async () => {
  const receipt = (await call("ask", { problem: "what is 15% of 80?" })).structuredContent;
  expect(receipt).toMatchObject({ trust: "exact-computed", computation: { answer: "12" } });
  expect((await call("replay", { receipt })).structuredContent).toMatchObject({ status: "confirmed" });
  const rendering = await call("render_receipt", { receipt: JSON.stringify(receipt), format: "html" });
  expect(rendering.structuredContent).toMatchObject({ text: expect.stringContaining("<math") });
});

test.each([
  ["verify", {}],
  ["verify", { claim: "1 = 1", out: "receipt.json" }],
  ["verify", { claim: "1 = 1", timeout: -1 }],
  ["replay", { receipt: "package.json" }],
])("%s refuses %j, and the server goes on", async (name, input) => {
  expect((await call(name, input)).isError).toBe(true);
  expect((await call("verify", { claim: "1 = 1" })).isError).toBeFalsy();
});

test("a claim of 50 MB is refused for its length, and the server goes on", async () => {
  const { structuredContent } = await call("verify", { claim: "1+".repeat(25 * 2 ** 20) });
  expect(structuredContent).toMatchObject({ trust: "unverified", truncated: { length: 50 * 2 ** 20 } });
  expect((await call("verify", { claim: "1 = 1" })).isError).toBeFalsy();
});

test("a message past the limit gets an error", async () => {
  const { stdout, status } = await cli(["mcp"], { input: `"${"1".repeat(65 * 2 ** 20)}"\n` });
  expect([status, JSON.parse(stdout).error.message]).toEqual([0, "the message is over the limit of 64 MB"]);
});

test("the server ends with its input", async () => {
  const server = startCli(["mcp"]);
  server.stdin.end();
  expect(await once(server, "exit")).toEqual([0, null]);
});
