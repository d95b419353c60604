import { LABELS } from "../../../kernel/labels.js";
import { EXIT, type ExitCode } from "../../../platform/errors.js";
import type { CheckReport, FileReport } from "./schema.js";

const CAVEAT = "Only the written mathematics was checked, not the reasoning: a solution can pass and still be wrong.";

/** What a person should look at first comes first. */
const LABEL_ORDER = new Set(["refuted", "unverified", ...LABELS] as const);

/** The errors that are the fault of a file. Any other is ours, or the machine's. */
const FAULTS_OF_FILES = ["unreadable-file", "binary-file", "input-too-large", "bad-notebook", "no-documents"];

export function reportOn(files: FileReport[]): CheckReport {
  const findings = files.flatMap((file) => file.findings);
  const counts = [...LABEL_ORDER].map((label) => [label, findings.filter(({ trust }) => trust === label).length]);
  const summary = {
    files: files.length,
    filesNotChecked: files.filter(({ error }) => error).length,
    findings: findings.length,
    errors: findings.filter(({ severity }) => severity === "error").length,
    notes: findings.filter(({ severity }) => severity === "note").length,
    skipped: files.reduce((sum, { skipped }) => sum + skipped.length, 0),
    labels: Object.fromEntries(counts.filter(([, count]) => count !== 0)),
  };
  return { schemaVersion: "truth-harness.check.v0", summary, caveat: CAVEAT, files };
}

/** A run that is incomplete says so before it says what it found. */
export function exitCodeOfReport({ files, summary }: CheckReport, isStrict: boolean): ExitCode {
  if (files.some(({ error }) => error && !FAULTS_OF_FILES.includes(error.code))) return EXIT.missing;
  if (summary.filesNotChecked > 0) return EXIT.usage;
  if (summary.errors > 0) return EXIT.failed;
  return isStrict && summary.labels.unverified ? EXIT.unverified : EXIT.done;
}
