import { toLatex } from "../../math/print/latex.js";
import { toText } from "../../math/print/text.js";
import type { Statement } from "../../math/syntax/tree.js";
import type { Node } from "../../math/syntax/walk.js";

import type { Desk } from "./desk.js";

/** Mathematics with words between. */
export type Wording = readonly (Node | string)[];

/** A possible answer, with the claim that it is right. The answer must say no more than the claim does. */
export interface Proposal {
  readonly claim: Statement;
  readonly answer: Wording;
  /** A decimal to read beside the answer, from a rigorous enclosure. */
  readonly approximation?: string | undefined;
  readonly warnings?: readonly string[];
  readonly nextSteps?: readonly string[];
  /** Another proposal may follow, so checking this one must leave time. */
  readonly hasFallback?: boolean;
}

/** A request that has been read. It proposes its best answer first, and is resumed only if that is not confirmed. */
export type Task = (desk: Desk) => AsyncIterable<Proposal> | Iterable<Proposal>;

export const inText = (wording: Wording): string =>
  wording.map((part) => (typeof part === "string" ? part : toText(part).replaceAll("~=", "≈"))).join("");

export const inLatex = (wording: Wording): string =>
  wording.map((part) => (typeof part === "string" ? `\\text{${part.replace("%", "\\%")}}` : toLatex(part))).join("");

export const separated = (parts: readonly Wording[], separator: string): Wording =>
  parts.flatMap((part, at) => (at === 0 ? part : [separator, ...part]));
