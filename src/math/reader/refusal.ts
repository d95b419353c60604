import type { Diagnostic, Span } from "../../platform/diagnostic.js";

/** Unwinds the reader. It never leaves `read.ts`, which turns it into a result. */
export class Refusal {
  constructor(readonly diagnostic: Diagnostic) {}
}

export function refuse(code: string, message: string, where: Span | undefined, hint: string): never {
  throw new Refusal({ code, message, ...(where && { span: { start: where.start, end: where.end } }), hint });
}

export function refuseAsTooLarge(what: string, limit: number, where?: Span): never {
  return refuse("too-large", `${what} is over the limit of ${limit}`, where, "split the claim into smaller ones");
}
