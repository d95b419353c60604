import type { Term } from "../syntax/tree.js";

/** What becomes of a limit, a series or an integral that has no finite value. */
export type Divergence =
  | { readonly kind: "infinite"; readonly sign: number }
  /** It has no limit at all, not even ∞ or -∞. */
  | { readonly kind: "none" }
  /** One of the two above, and we cannot tell which. */
  | { readonly kind: "divergent" };

export type Fate = { readonly kind: "finite"; readonly value: Term } | Divergence;
