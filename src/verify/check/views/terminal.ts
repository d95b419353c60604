import type { Palette } from "../../../platform/operation.js";
import { abridged, printable } from "../../../platform/printable.js";
import { paintLabel } from "../../views/labels.js";
import { LINE_WIDTH, pointAt } from "../../views/underline.js";
import { Places } from "../places.js";
import type { CheckReport, FileReport, ReportedFinding } from "../report/schema.js";
import { addressOf, type DocumentAt, isListed, oneLine, totalsOf, type ViewOptions } from "./wording.js";

const LONGEST_MESSAGE = 600;
const MOST_LINES = 4;

export function reportToTerminal(
  report: CheckReport,
  documentAt: DocumentAt,
  options: ViewOptions,
  palette: Palette,
): string {
  const blocks = report.files.flatMap((file, at) => {
    const listed = file.findings.filter((finding) => isListed(finding, options));
    const places = listed.length > 0 ? new Places(documentAt(at)) : undefined;
    const shown = places ? listed.map((finding) => showFinding(file.path, finding, places, palette)) : [];
    return options.showSkipped && file.skipped.length > 0 ? [...shown, showSkipped(file, palette)] : shown;
  });
  const totals = [...totalsOf(report, options), palette.dim(report.caveat)];
  return [...blocks, totals].map((lines) => lines.join("\n")).join("\n\n");
}

function showFinding(path: string, finding: ReportedFinding, places: Places, palette: Palette): string[] {
  const { severity, trust, firstWrongStep, claim, message, nextStep } = finding;
  const heading = severity === "note" ? palette.bold(palette.cyan("note")) : paintLabel(trust, palette);
  const mark = firstWrongStep ? `  ${palette.bold("first wrong step")}` : "";
  const margin = " ".repeat(String(finding.endLine).length + 3);
  return [
    `${heading}: ${printable(addressOf(path, finding))}${mark}`,
    ...excerptOf(finding, places, palette),
    `${margin}${palette.dim("read as:")} ${abridged(claim, 2 * LINE_WIDTH)}`,
    `${margin}${abridged(message, LONGEST_MESSAGE)}`,
    ...(nextStep ? [`${margin}${palette.dim("hint:")} ${abridged(nextStep, LONGEST_MESSAGE)}`] : []),
  ];
}

/** The lines of the finding, each with its part underlined. Of many, the last are shown, where the result is. */
function excerptOf(finding: ReportedFinding, places: Places, palette: Palette): string[] {
  const { cell, line, column, endLine, endColumn, severity } = finding;
  const paint = { error: palette.red, note: palette.cyan, none: palette.yellow }[severity];
  const gutter = (label: string) => palette.dim(`  ${label.padStart(String(endLine).length)} │ `);
  const lines: string[] = [];
  for (let number = Math.max(line, endLine - MOST_LINES + 1); number <= endLine; number += 1) {
    const text = places.lineText(cell, number);
    if (text.trim() === "") continue;
    const start = number === line ? column - 1 : text.search(/\S/);
    const [excerpt, carets] = pointAt(text, { start, end: number === endLine ? endColumn - 1 : text.trimEnd().length });
    lines.push(gutter(String(number)) + excerpt, gutter("") + paint(carets));
  }
  return lines;
}

function showSkipped({ path, skipped }: FileReport, { dim }: Palette): string[] {
  return skipped.map((skip) => {
    const reason = dim(`(${abridged(skip.reason, LINE_WIDTH)})`);
    return `${dim("skipped:")} ${printable(addressOf(path, skip))}  ${abridged(oneLine(skip.text), 60)}  ${reason}`;
  });
}
