/** A half-open range of UTF-16 offsets into the user's text. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** What bad input earns: a stable code, the place, and a next step when one is known. */
export interface Diagnostic {
  readonly code: string;
  readonly message: string;
  readonly span?: Span;
  readonly hint?: string;
}
