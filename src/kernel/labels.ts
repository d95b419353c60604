/** The labels that say a mathematical claim is true. */
export const DECIDING_LABELS = ["proved", "exact-computed", "cross-checked", "bounded-numeric", "smt-checked"] as const;

export const LABELS = [...DECIDING_LABELS, "dimension-checked", "source-cited", "refuted", "unverified"] as const;

export type Label = (typeof LABELS)[number];
