import type { Term } from "../../syntax/tree.js";
import { LIMITS } from "../limits.js";
import type { Parser } from "../parser.js";
import { bestPatterns } from "../patterns/choose.js";
import { refuse, refuseAsTooLarge } from "../refusal.js";

/** Only so many terms on each side of `…` are looked at. */
const MOST_SAMPLES = 12;

/** Replaces each `…`, and the terms around it that show its pattern, by one sum or product. */
export function withEllipses(
  parser: Parser,
  items: readonly (Term | "…")[],
  kind: "sum" | "product",
  start: number,
): Term[] {
  const done: Term[] = [];
  const span = parser.spanFrom(start);
  for (let at = 0; at < items.length; at++) {
    const item = items[at];
    if (item !== "…") {
      if (item) done.push(item);
      continue;
    }
    if (++parser.ellipses > LIMITS.ellipses) refuseAsTooLarge("the number of `…`", LIMITS.ellipses, span);
    const following = items.slice(at + 1, at + 1 + MOST_SAMPLES);
    const after = (following.includes("…") ? following.slice(0, following.indexOf("…")) : following) as Term[];
    const variable = parser.fresh("k");
    const patterns = bestPatterns({ before: done.slice(-MOST_SAMPLES), after, variable });
    const choice = patterns.length > 1 ? parser.choices.pick("pattern", span, patterns.length, `${span.start}`) : 0;
    const pattern = patterns[choice];
    if (!pattern) {
      refuse(
        "unclear-pattern",
        "no simple pattern fits the terms around `…`",
        span,
        `write it as \`${kind}(f, k = 1..n)\``,
      );
    }
    done.splice(-pattern.before, pattern.before, { kind, variable, body: pattern.body, args: pattern.range });
    at += pattern.after;
  }
  return done;
}
