import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import Ajv from "ajv-draft-04";
import addFormats from "ajv-formats";
import colours from "picocolors";
import { describe, expect, test } from "vitest";
import { check } from "../../src/index.js";
import { reportSchema } from "../../src/verify/check/report/schema.js";
import { documents } from "../../src/verify/operations/run-check.js";

const NOTES = "# Notes\n\nFirst 2 + 3 = 5.\n\nThen 6 * 7 = 43.\n\nAlso 9 - 1 = 7.\n\n> 1 + 1 = 3\n";

const notebook = (...cells: [type: string, source: string | string[]][]) =>
  JSON.stringify({ cells: cells.map(([cell_type, source]) => ({ cell_type, source })), nbformat: 4 });

async function errorsIn(...args: Parameters<typeof check>) {
  return (await check(...args)).files.flatMap(({ findings }) =>
    findings.filter(({ severity }) => severity === "error"),
  );
}

async function shown(text: string, view: Record<string, unknown>, path = "notes.md"): Promise<string> {
  const input = { text, path, timeout: 5, fileTimeout: 60 };
  return documents.render(await check(text, { path }), [input], view, colours.createColors(false));
}

describe("the report", () => {
  test("places each finding, and marks only the first wrong step", async () => {
    const report = reportSchema.parse(await check(NOTES));
    expect(report.files[0]?.findings).toMatchObject([
      { line: 3, column: 7, text: "2 + 3 = 5", trust: "exact-computed", firstWrongStep: false },
      { line: 5, column: 6, endLine: 5, endColumn: 16, text: "6 * 7 = 43", trust: "refuted", firstWrongStep: true },
      { line: 7, trust: "refuted", firstWrongStep: false },
    ]);
    expect(report.files[0]?.skipped).toMatchObject([{ line: 9, text: "1 + 1 = 3", reason: "in a quotation" }]);
    expect(report.summary).toMatchObject({ findings: 3, errors: 2, skipped: 1, labels: { refuted: 2 } });
  });

  test("is the same with a byte-order mark and CRLF", async () => {
    expect(await check(`\ufeff${NOTES.replaceAll("\n", "\r\n")}`)).toEqual(await check(NOTES));
  });

  test.each([
    ["a.tex", "% $1 + 1 = 3$", "latex"],
    ["A.MD", "`1 + 1 = 3`", "markdown"],
    [undefined, "% a paper\n\\documentclass{article}\n% $1 + 1 = 3$", "latex"],
    [undefined, notebook(["code", "1 + 1 = 3"]), "notebook"],
  ])("reads %s %j as %s", async (path, text, kind) => {
    expect((await check(text, { path })).files).toMatchObject([{ kind, findings: [] }]);
  });

  test("counts lines within a notebook's cells, and ends a cell's markup with it", async () => {
    const text = notebook(
      ["markdown", "```\nunclosed"],
      ["code", "1 + 1 = 3"],
      ["markdown", ["So:\n", "\n", "2 + 2 = 5"]],
    );
    expect(await errorsIn(text)).toMatchObject([{ cell: 3, line: 3, column: 1 }]);
    expect(await shown(text, {}, "a.ipynb")).toContain("a.ipynb:cell 3:3:1  first wrong step\n  3 │ 2 + 2 = 5\n");
  });

  test("an ignore comment silences an error, and an unclosed dollar does not", async () => {
    const text = "So $1 + 1\n\nThen $2 + 2 = 5$. <!-- truth-harness-ignore -->\n\nThen $3 + 3 = 7$.";
    expect(await errorsIn(text)).toMatchObject([{ line: 5 }]);
  });

  test("an ignore comment and a quotation also silence a claim block", async () => {
    expect(await errorsIn("<!-- truth-harness-ignore -->\n```claim\n1 = 2\n```\n\n> ```claim\n> 1 = 2\n> ```")).toEqual(
      [],
    );
  });

  test.each([
    ["a.md", "So 5 + `n` + 3 - 1 = 9, and 3 `times` 4 = 12."],
    ["a.md", "100\n- 30 - 5 = 65"],
    ["a.tex", "\\[ 2 + 3 +\n% a remark\n 4 = 9 \\]"],
  ])("blanking leaves no false sum behind in %s %j", async (path, text) => {
    expect(await errorsIn(text, { path })).toEqual([]);
  });

  test("says so when the file's time runs out", async () => {
    const report = await check(NOTES, { fileTimeout: 1e-9 });
    expect(report.files[0]?.error?.code).toBe("out-of-time");
    expect(documents.exitCode(report, {})).toBe(4);
  });

  test.each([
    ["a.md", "a\0b", "binary-file"],
    ["a.md", "%PDF-1.7", "binary-file"],
    ["a.md", "a ".repeat(2 ** 20 + 1), "input-too-large"],
    ["a.ipynb", "{", "bad-notebook"],
    ["a.ipynb", "null", "bad-notebook"],
    ["a.ipynb", '{"cells": [{"cell_type": "markdown", "source": 1}]}', "bad-notebook"],
  ])("refuses bad file %#, %s", async (path, text, code) => {
    await expect(check(text, { path })).rejects.toMatchObject({ diagnostic: { code }, exitCode: 2 });
  });
});

describe("views", () => {
  const MARKUP = "<img src=x onerror=alert(1)> [a](javascript:b) {0} \u001b[2J";
  const HOSTILE = `${MARKUP} so 2 + 2 = 5.\n\n$\\href{javascript:c}{d}$\n\n\`\`\`\`claim\n${MARKUP} \`\`\`\n\`\`\`\`\n`;

  test("the terminal lists errors, not passing links, and always what was skipped", async () => {
    const text = await shown(NOTES, {});
    expect(text).toContain("refuted: notes.md:5:6  first wrong step\n  5 │ Then 6 * 7 = 43.\n    │      ^^^^^^^^^^\n");
    expect(text).toContain("3 claims: 2 refuted, 1 exact-computed\n1 formula was skipped (--show-skipped)\n");
    expect(text).not.toContain("2 + 3");
    expect(await shown(NOTES, { showSkipped: true })).toContain("skipped: notes.md:9:3  1 + 1 = 3  (in a quotation)");
  });

  test.each(["text", "markdown", "html", "sarif"])("a clean result in %s does not call it right", async (format) => {
    const text = await shown("So 2 + 2 = 4.", { format });
    expect(text).toContain("0 formulas were skipped");
    expect(text).toContain("can pass and still be wrong");
  });

  test.each(["text", "markdown", "html", "sarif"])("%s passes on no control character", async (format) => {
    expect(await shown(HOSTILE, { format, strict: true })).not.toContain("\u001b");
  });

  test("the page typesets and marks formulas, and the document's text stays text", async () => {
    const page = await shown(`${HOSTILE}\nAlso $2^3 = 8$.`, { format: "html", strict: true }, "<b>x</b>.md");
    expect(page).toMatch(/<mark class="supported"[^>]*><math.*<\/math><small>exact-computed<\/small>/);
    expect(page).toMatch(/<mark class="refuted"[^>]*>2 \+ 2 = 5<small>/);
    expect(page).toContain("&#60;img src=x");
    expect(page).not.toMatch(/<img|<script|<link|<b>x|href="[^#]/);
  });

  test("a Markdown report has nothing in it to check", async () => {
    const report = await shown(HOSTILE + NOTES, { format: "markdown", strict: true, showSkipped: true });
    expect(report).toContain("6 * 7 = 43");
    expect(await errorsIn(report)).toEqual([]);
  });

  test("SARIF follows its schema, and its messages hold no link or placeholder", async () => {
    const schema = createRequire(import.meta.url).resolve("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
    const ajv = addFormats(new Ajv({ strict: false, unicodeRegExp: false }));
    const validate = ajv.compile(JSON.parse(readFileSync(schema, "utf8")));
    const inputs = [
      { text: HOSTILE, path: "my notes/#1.md" },
      { text: notebook(["markdown", NOTES]), path: "/a.ipynb" },
    ].map((input) => ({ ...input, timeout: 5, fileTimeout: 60 }));
    const report = documents.merge([
      ...(await Promise.all(inputs.map(({ text, path }) => check(text, { path })))),
      documents.failed("b.md", { diagnostic: { code: "binary-file", message: "b.md is binary" }, exitCode: 2 }),
    ]);
    const view = { format: "sarif", strict: true, showSkipped: true };
    const log = JSON.parse(await documents.render(report, inputs, view, colours));
    validate(log);
    expect(validate.errors).toBeNull();
    const [{ results, invocations }] = log.runs;
    expect(invocations[0].executionSuccessful).toBe(false);
    expect(results[0].locations[0].physicalLocation.artifactLocation.uri).toBe("my%20notes/%231.md");
    expect(results[1]).toMatchObject({
      level: "warning",
      message: { text: expect.stringContaining("\\[a\\](javascript:b) {{0}}") },
    });
  });
});
