import type { StatementOf } from "../syntax/tree.js";
import { commonDimension, type Obstacle, orObstacle, unclear } from "./dimension.js";
import { describeDimension } from "./unit.js";

/** Whether every side of a physical formula, and every sum within it, has one dimension. */
export function checkDimensions(
  formula: StatementOf<"formula">,
): { readonly kind: "agree"; readonly dimension: string } | Obstacle {
  const units = new Map(formula.units);
  const dimensionOf = (symbol: string) => units.get(symbol)?.dimension ?? unclear(`no unit is declared for ${symbol}`);
  return orObstacle(() => ({
    kind: "agree" as const,
    dimension: describeDimension(commonDimension(formula.args, { dimensionOf, unitsMayBeOmitted: false })),
  }));
}
