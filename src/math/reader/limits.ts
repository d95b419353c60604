/** Text beyond any of these is refused, so that reading is quick and every tree is safe to recurse over. */
export const LIMITS = {
  characters: 100_000,
  /** Brackets, powers, quantifiers and the like, one inside another. */
  nesting: 200,
  /** Of the finished tree, in which one level of brackets may hold a sum, a sign and a product. */
  treeDepth: 600,
  /** After definitions, `±` and solution sets have been written out. */
  treeNodes: 300_000,
  /** The size of the exponent in `6.02e23`. */
  literalExponent: 5_000,
  /** Digits after the point, and digits in a base other than ten. */
  literalDigits: 10_000,
  unitExponent: 24,
  unitFactors: 16,
  derivativeOrder: 20,
  /** Rows or columns of a matrix of unknowns. */
  matrixSize: 6,
  /** Items that are compared in pairs, as in "distinct" and "pairwise coprime". */
  pairwise: 30,
  /** Sums and products written with `…`, in one claim. */
  ellipses: 50,
  readings: 8,
} as const;
