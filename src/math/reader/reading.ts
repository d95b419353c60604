import type { Diagnostic } from "../../platform/diagnostic.js";
import type { Claim } from "../syntax/tree.js";

/** One way to understand the user's text. */
export interface Reading {
  readonly claim: Claim;
  /** What was assumed to get there, such as "x is real" or "log is the natural logarithm". */
  readonly assumptions: readonly string[];
  /** What the writer may have meant instead. The claim is refuted only if each of these is refuted too. */
  readonly charitable: readonly { readonly claim: Claim; readonly hint: string }[];
}

export type ReadResult<Value> =
  { readonly ok: true; readonly value: Value } | { readonly ok: false; readonly diagnostic: Diagnostic };

export interface Readings {
  /** More than one where people really disagree. They must all get the same verdict. */
  readonly readings: readonly [Reading, ...Reading[]];
  /** With several readings: where they part, and how to write each. */
  readonly ambiguity?: Diagnostic;
}
