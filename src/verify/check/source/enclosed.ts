import type { Span } from "../../../platform/diagnostic.js";

/**
 * Each stretch from a match of `opener` to the closer that goes with it. An opener that is never closed is passed
 * over, and a closer that is missing is looked for only once, so the time is linear.
 */
export function* enclosed(text: string, opener: RegExp, closerOf: (match: RegExpExecArray) => string): Generator<Span> {
  const missing = new Set<string>();
  let end = 0;
  for (const match of text.matchAll(opener)) {
    const closer = closerOf(match);
    if (match.index < end || missing.has(closer)) continue;
    const at = text.indexOf(closer, match.index + match[0].length);
    if (at < 0) missing.add(closer);
    else {
      end = at + closer.length;
      yield { start: match.index, end };
    }
  }
}
