import { hasQuantity } from "../../math/syntax/walk.js";
import type { Engine } from "../engine.js";
import { offerEach } from "../offer-each.js";

/** Quantities whose units convert have become plain numbers by now, so this sees formulas and mismatches. */
export const units: Engine = {
  name: "units",
  isEmbedded: true,
  share: 1,
  supports: ({ conclusion }) => conclusion.kind === "formula" || hasQuantity(conclusion),
  run: (_goal, session) => offerEach([{ kind: "dimensions" }], session),
};
