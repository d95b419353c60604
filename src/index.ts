import type * as z from "zod";
import { call } from "./surfaces/library.js";
import { type Rendering, renderOperation } from "./verify/operations/render.js";
import { type Replay, replayOperation } from "./verify/operations/replay.js";
import { verifyOperation } from "./verify/operations/verify.js";
import type { Receipt } from "./verify/receipt/schema.js";

export type { Label } from "./kernel/labels.js";
export { HarnessError } from "./platform/errors.js";
export type { Receipt, Rendering, Replay };

export type VerifyOptions = Omit<z.input<typeof verifyOperation.input>, "claim">;
export type ReplayOptions = Omit<z.input<typeof replayOperation.input>, "receipt">;
export type RenderOptions = Omit<z.input<typeof renderOperation.input>, "receipt">;

/** Decides a claim. A false or unreadable claim is a result like any other; only bad options throw. */
export function verify(claim: string, options?: VerifyOptions): Promise<Receipt> {
  return call(verifyOperation, { ...options, claim });
}

/** Checks a receipt, or its JSON text, again. */
export function replay(receipt: Receipt | string, options?: ReplayOptions): Promise<Replay> {
  return call(replayOperation, { ...options, receipt });
}

/** Shows a receipt, or its JSON text, as Markdown or as one self-contained HTML page. */
export function render(receipt: Receipt | string, options?: RenderOptions): Promise<Rendering> {
  return call(renderOperation, { ...options, receipt });
}
