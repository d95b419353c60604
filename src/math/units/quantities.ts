import { Rational } from "../numbers/rational.js";
import { toText } from "../print/text.js";
import { add, multiply, number } from "../syntax/build.js";
import type { StatementOf, Term, TermOf } from "../syntax/tree.js";
import { contains, type Node, rewrite } from "../syntax/walk.js";
import {
  commonDimension,
  described,
  dimensionOf,
  mismatch,
  type Obstacle,
  orObstacle,
  type Setting,
  unclear,
} from "./dimension.js";
import { DIMENSIONLESS, describeDimension, isDimensionless, sameDimension, type Unit } from "./unit.js";

const AMONG_QUANTITIES: Setting = { dimensionOf: () => ({}), unitsMayBeOmitted: true };

/**
 * The same relation between pure numbers. It is expressed in the unit of the last side, if that is a lone quantity,
 * so that `≈` still sees the digits that were written.
 */
export function withoutUnits(
  statement: StatementOf<"compare">,
): { readonly kind: "plain"; readonly statement: StatementOf<"compare"> } | Obstacle {
  return orObstacle(() => {
    const sides = statement.args;
    requireComparable(statement);
    const unit = loneQuantity(sides.at(-1))?.unit ?? DIMENSIONLESS;
    if (sides.some(hasTemperature) && !sides.every((side) => contains(side, isQuantity))) {
      unclear("a temperature is compared with a number that has no scale");
    }
    return { kind: "plain" as const, statement: { ...statement, args: sides.map((side) => measured(side, unit)) } };
  });
}

/** How many of `unit` the term is. */
export function convert(term: Term, unit: Unit): { readonly kind: "plain"; readonly term: Term } | Obstacle {
  return orObstacle(() => {
    const dimension = dimensionOf(term, AMONG_QUANTITIES);
    if (sameDimension(dimension, unit.dimension)) return { kind: "plain" as const, term: measured(term, unit) };
    const reason = `${described(term, dimension)}, but ${unit.text} measures ${describeDimension(unit.dimension)}`;
    return isDimensionless(dimension) ? unclear(reason) : mismatch(reason, term);
  });
}

/** A mismatch refutes a relation, which would be absurd for `5 kg != 5 m`. */
function requireComparable({ args, relations }: StatementOf<"compare">): void {
  const outcome = orObstacle(() => ({ kind: "agree" as const, dimension: commonDimension(args, AMONG_QUANTITIES) }));
  if (outcome.kind === "mismatch" && relations.includes("!=")) unclear(outcome.reason);
  if (outcome.kind !== "agree") commonDimension(args, AMONG_QUANTITIES);
}

const isQuantity = (node: Node) => node.kind === "quantity";
const hasTemperature = (term: Term) => contains(term, (node) => node.kind === "quantity" && !!node.unit.offset);

function loneQuantity(term: Term | undefined): TermOf<"quantity"> | undefined {
  if (term?.kind === "quantity") return contains(term.args[0], isQuantity) ? undefined : term;
  if (term?.kind !== "negate") return undefined;
  const inner = loneQuantity(term.args[0]);
  return inner && !inner.unit.offset ? { ...inner, args: [{ ...term, args: inner.args }] } : undefined;
}

const scaled = (term: Term, factor: Rational) => (factor.isOne ? term : multiply([term, number(factor)]));
const shifted = (term: Term, shift: Rational) => (shift.isZero ? term : add([term, number(shift)]));

function measured(term: Term, target: Unit): Term {
  const lone = loneQuantity(term);
  if (lone) {
    const shift = (lone.unit.offset ?? Rational.ZERO).subtract(target.offset ?? Rational.ZERO).divide(target.scale);
    return keepSpan(shifted(scaled(lone.args[0], lone.unit.scale.divide(target.scale)), shift), term);
  }
  // 20 °C may be a temperature or a rise in temperature, and arithmetic on the two differs.
  if (hasTemperature(term) || target.offset) {
    unclear(`${toText(term)} may mean temperatures or differences of temperature: write it in kelvins`);
  }
  const inBaseUnits = rewrite(term, (inner) =>
    inner.kind === "quantity" ? keepSpan(scaled(inner.args[0], inner.unit.scale), inner) : inner,
  );
  return keepSpan(scaled(inBaseUnits, target.scale.invert()), term);
}

const keepSpan = (term: Term, { span }: Term): Term => (span ? { ...term, span } : term);
