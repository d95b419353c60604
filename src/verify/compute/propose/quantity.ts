import type { Setting } from "../../../math/evaluate/evaluator.js";
import { unsupported } from "../../../math/halt.js";
import { readUnit } from "../../../math/reader/read.js";
import { compare } from "../../../math/syntax/build.js";
import type { Term } from "../../../math/syntax/tree.js";
import { descendants, freeVariables } from "../../../math/syntax/walk.js";
import { rationalValue } from "../../../math/transform/fold.js";
import { dimensionOf, orObstacle } from "../../../math/units/dimension.js";
import { convert } from "../../../math/units/quantities.js";
import {
  DIMENSIONLESS,
  describeDimension,
  isDimensionless,
  sameDimension,
  type Unit,
} from "../../../math/units/unit.js";
import { simplified } from "../algebra/simplify.js";
import { approximated, exactDecimal, type Style } from "../decimals.js";
import type { Desk } from "../desk.js";
import type { Proposal } from "../proposal.js";

/** A quantity in the unit that was asked for, or else in one made from its own. */
export function* quantityOf(term: Term, wanted: Unit | undefined, desk: Desk): Generator<Proposal> {
  const proposal = desk.own("real", (setting) => measure(term, wanted ?? naturalUnit(term), desk.style, setting));
  if (proposal) yield proposal;
}

function measure(term: Term, unit: Unit, { precision }: Style, setting: Setting): Proposal {
  const converted = convert(term, unit);
  if (converted.kind !== "plain") throw unsupported(converted.reason);
  const exact = simplified(converted.term, setting);
  const value = rationalValue(exact);
  const decimal = value && exactDecimal(value);
  const isPure = unit === DIMENSIONLESS;
  const result: Term = isPure ? (decimal ?? exact) : { kind: "quantity", unit, args: [decimal ?? exact] };
  const digits =
    (precision || !decimal) && freeVariables(exact).size === 0 ? approximated(exact, setting, precision) : undefined;
  const approximation = digits && (isPure ? digits.text : `${digits.text} ${unit.text}`);
  return { claim: compare(term, "=", result), answer: [result], approximation };
}

/** One of the term's own units, or a product or quotient of two, or failing that the SI base units. */
function naturalUnit(term: Term): Unit {
  const found = orObstacle(() => ({
    kind: "known" as const,
    dimension: dimensionOf(term, { dimensionOf: () => ({}), unitsMayBeOmitted: true }),
  }));
  if (found.kind !== "known") throw unsupported(found.reason);
  if (isDimensionless(found.dimension)) return DIMENSIONLESS;
  const own = descendants(term).flatMap((node) => (node.kind === "quantity" ? [node.unit.text] : []));
  const parts = [...new Set(own.flatMap((text) => text.split(/[*/()]/)))].filter(Boolean).slice(0, 8);
  const texts = [
    ...own,
    ...parts,
    ...parts.flatMap((a) => [`${a}^2`, `${a}^3`, ...parts.map((b) => `${a}/${b}`)]),
    ...["N", "J", "W", "Pa", "V", "A", "ohm"],
    describeDimension(found.dimension),
  ];
  for (const text of texts) {
    const unit = readUnit(text);
    if (unit.ok && sameDimension(unit.value.dimension, found.dimension)) return unit.value;
  }
  throw unsupported("no unit for it is known: name one, as in `5 km in miles`");
}
