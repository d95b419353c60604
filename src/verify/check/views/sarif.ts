import { isAbsolute, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { abridged } from "../../../platform/printable.js";
import { VERSION } from "../../../platform/version.js";
import { RULES } from "../finding.js";
import type { CheckReport, Place, ReportedFinding } from "../report/schema.js";
import { isListed, oneLine, totalsOf, type ViewOptions } from "./wording.js";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const LONGEST_MESSAGE = 1000;

/** SARIF 2.1.0. Skipped formulas and files that were not checked are notifications, since they are no results. */
export function reportToSarif(report: CheckReport, options: ViewOptions): string {
  const rules = Object.entries(RULES).map(([id, text]) => ({ id, shortDescription: { text } }));
  const results = report.files.flatMap(({ path, findings }) =>
    findings.filter((finding) => isListed(finding, options)).map((finding) => resultOf(path, finding)),
  );
  const notifications = report.files.flatMap(({ path, error, skipped }) => [
    ...(error ? [{ level: "error", message: messageOf(error.message), locations: [locationOf(path)] }] : []),
    ...(options.showSkipped ? skipped : []).map((skip) => ({
      level: "note",
      message: messageOf(`Skipped: ${skip.reason}`),
      locations: [locationOf(path, skip)],
    })),
  ]);
  const totals = { level: "note", message: messageOf([...totalsOf(report, options), report.caveat].join(". ")) };
  const run = {
    tool: { driver: { name: "truth-harness", version: VERSION, rules } },
    invocations: [
      {
        executionSuccessful: report.summary.filesNotChecked === 0,
        toolExecutionNotifications: [...notifications, totals],
      },
    ],
    columnKind: "utf16CodeUnits",
    results,
    properties: { summary: report.summary },
  };
  return JSON.stringify({ $schema: SCHEMA, version: "2.1.0", runs: [run] }, undefined, 2);
}

function resultOf(path: string, finding: ReportedFinding) {
  const { rule, severity, trust, firstWrongStep, claim, message, cell, line } = finding;
  const where = cell === undefined ? "" : `Cell ${cell}, line ${line}: `;
  return {
    ruleId: rule,
    level: severity === "none" ? "warning" : severity,
    message: messageOf(
      `${where}${firstWrongStep ? "First wrong step: " : ""}${oneLine(claim)} is ${trust}: ${message}`,
    ),
    locations: [locationOf(path, finding)],
    properties: { trust, firstWrongStep },
  };
}

/** Even in a plain message, SARIF reads `[a](b)` as a link and `{0}` as a placeholder. */
function messageOf(text: string) {
  return {
    text: abridged(text, LONGEST_MESSAGE)
      .replace(/[\\[\]]/g, "\\$&")
      .replace(/[{}]/g, "$&$&"),
  };
}

function locationOf(path: string, place?: Place) {
  const uri = isAbsolute(path) ? pathToFileURL(path).href : path.split(sep).map(encodeURIComponent).join("/");
  const artifactLocation = { uri };
  if (!place) return { physicalLocation: { artifactLocation } };
  const { cell, line: startLine, column: startColumn, endLine, endColumn } = place;
  if (cell === undefined) {
    return { physicalLocation: { artifactLocation, region: { startLine, startColumn, endLine, endColumn } } };
  }
  // A cell's lines are not those of the notebook's JSON, so the file as a whole is pointed at.
  return {
    physicalLocation: { artifactLocation, region: { startLine: 1 } },
    logicalLocations: [{ name: `cell ${cell}, line ${startLine}` }],
  };
}
