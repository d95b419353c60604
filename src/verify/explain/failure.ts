import type { Goal } from "../../kernel/goal.js";
import { instanceOf } from "../../kernel/rules/point.js";
import { Evaluator, type Setting } from "../../math/evaluate/evaluator.js";
import { residueOf } from "../../math/evaluate/modular.js";
import { atRisingPrecision } from "../../math/evaluate/precision.js";
import { unlessHalted } from "../../math/halt.js";
import type { Scalar } from "../../math/numbers/arithmetic.js";
import { abs } from "../../math/numbers/integer.js";
import { Interval } from "../../math/numbers/interval.js";
import { factorize } from "../../math/numbers/primes.js";
import { Rational } from "../../math/numbers/rational.js";
import { toText } from "../../math/print/text.js";
import { decimalText, isShownExactly, valueText } from "../../math/print/values.js";
import { subtract } from "../../math/syntax/build.js";
import { isLimiting } from "../../math/syntax/infinity.js";
import type { Relation, Statement, StatementOf, Term } from "../../math/syntax/tree.js";
import { contains, descendants, hasQuantity } from "../../math/syntax/walk.js";
import type { Decision } from "../decision.js";

/** What a person needs in order to see by hand that a goal fails. */
export interface Failure {
  readonly values: Decision["values"];
  readonly sentence?: string | undefined;
}

const MAX_BITS = 1536;
const CLOSE_BITS = 384;
const CLOSE_FUEL = 200_000;
const FACTORING_FUEL = 200_000;

const DENIALS: Record<Relation, string> = {
  "=": "is not",
  "!=": "equals",
  "<": "is not less than",
  "<=": "is greater than",
  ">": "is not greater than",
  ">=": "is less than",
  "≈": "is over 5% away from",
};

export function failureOf(goal: Goal, claim: Statement, witness: Decision["witness"], setting: Setting): Failure {
  const describe = (): Failure => {
    const { conclusion } = witness ? instanceOf(goal, witness, goal.variables, setting) : goal;
    const [written, atom] = [goal.conclusion, conclusion].map((each) => (each.kind === "not" ? each.parts[0] : each));
    if (!written || !atom || !("args" in written) || (atom.kind !== "compare" && atom.kind !== "predicate"))
      return { values: [] };
    const measured = measurementBehind(written.args, claim);
    const prefersDecimals = contains(written, (node) => node.kind === "number" && node.place !== undefined);
    const work = (evaluator: Evaluator): Failure => {
      const worth = atom.args.map((arg) => evaluator.value(arg));
      const isRounded = measured !== undefined || !worth.every(isShownExactly);
      const digits = atom.kind === "compare" && isRounded ? digitsToTellApart(atom, evaluator) : 10;
      const show = (value: Scalar) =>
        measured
          ? `${decimalOf(value, digits)}${unitOf(measured.args.at(-1))}`
          : valueText(value, digits, prefersDecimals);
      const shown = worth.map(show);
      const values = (measured ?? written).args.flatMap((term, at) => {
        const [text, value = ""] = [toText(term), shown[at]];
        return term.kind === "number" || text === value
          ? []
          : [{ term: text, value, ...(term.span && { span: term.span }) }];
      });
      if (atom.kind === "predicate")
        return { values, sentence: unlessHalted(() => aboutNumber(atom, shown, evaluator)) };
      return { values, sentence: conclusion === atom ? aboutRelation(atom, shown, evaluator) : undefined };
    };
    // The first enclosure of an integral is too rough to show many digits.
    const closely = () => work(new Evaluator(setting, CLOSE_BITS).within(CLOSE_FUEL, CLOSE_BITS));
    const described = contains(atom, isLimiting) ? unlessHalted(closely) : undefined;
    return described ?? atRisingPrecision(setting, work, MAX_BITS);
  };
  return unlessHalted(describe) ?? { values: [] };
}

/** The comparison of quantities from which the kernel made these pure numbers, if it did. They keep their spans. */
function measurementBehind(sides: readonly Term[], claim: Statement): StatementOf<"compare"> | undefined {
  const span = sides[0]?.span;
  if (!span || !hasQuantity(claim)) return undefined;
  return descendants(claim)
    .filter((node) => node.kind === "compare")
    .find((node) => hasQuantity(node) && node.args[0]?.span === span);
}

/** The kernel measures both sides in the unit of the last, if that is a lone quantity. */
function unitOf(last: Term | undefined): string {
  const size = last?.kind === "negate" ? last.args[0] : last;
  return size?.kind === "quantity" && !hasQuantity(size.args[0]) ? ` ${size.unit.text}` : " in base units";
}

/** Nobody writes a distance as 78125/25146 miles. */
function decimalOf(value: Scalar, digits: number): string {
  const isEndless = value instanceof Rational && decimalText(value) === undefined;
  return valueText(isEndless ? Interval.around(value, CLOSE_BITS) : value, digits, true);
}

function gapOf({ args: [left, right] }: StatementOf<"compare">, evaluator: Evaluator): Scalar | undefined {
  return left && right && evaluator.value(subtract(left, right));
}

/** Enough digits to show the first that differs, within reason. */
function digitsToTellApart(atom: StatementOf<"compare">, evaluator: Evaluator): number {
  const [left] = atom.args;
  const size = (value?: Scalar) =>
    value ? evaluator.arithmetic.interval(evaluator.arithmetic.squaredModulus(value)).high.magnitude / 2 : 0;
  const shared = (size(left && evaluator.value(left)) - size(gapOf(atom, evaluator))) * Math.log10(2);
  return Number.isFinite(shared) && shared < 22 ? Math.max(10, Math.ceil(shared) + 3) : 10;
}

function aboutRelation(
  atom: StatementOf<"compare">,
  [left, right]: readonly string[],
  evaluator: Evaluator,
): string | undefined {
  const [relation] = atom.relations;
  if (!relation) return undefined;
  const looksAlike = left === right && /…|^a number/.test(left ?? "");
  if (!looksAlike || relation === "!=") return `${left} ${DENIALS[relation]} ${right}`;
  const gap = gapOf(atom, evaluator);
  const size = gap && valueText(gap, 3);
  return size && /^-?\d/.test(size) ? `the left side minus the right is ${size}` : undefined;
}

function aboutNumber(
  { name, args }: StatementOf<"predicate">,
  shown: readonly string[],
  evaluator: Evaluator,
): string | undefined {
  const [first, second, third] = args;
  const leaves = (term: Term | undefined, at: number, modulus: bigint) => {
    const residue = term && modulus !== 0n ? residueOf(term, abs(modulus), evaluator) : undefined;
    return residue === undefined ? undefined : `${shown[at]} leaves ${residue} when divided by ${modulus}`;
  };
  if (!first) return undefined;
  switch (name) {
    case "prime":
    case "composite":
    case "perfectPower":
    case "primeFactorization":
      return factored(evaluator.value(first), evaluator);
    case "even":
    case "odd":
      return leaves(first, 0, 2n);
    case "divides":
      return leaves(second, 1, evaluator.integer(first));
    case "congruent": {
      const sides = third ? [first, second].map((side, at) => leaves(side, at, evaluator.integer(third))) : [];
      return sides.every(Boolean) ? sides.join(", and ") : undefined;
    }
    default:
      return undefined;
  }
}

function factored(value: Scalar, evaluator: Evaluator): string | undefined {
  if (!(value instanceof Rational && value.isInteger) || value.bits > 330) return undefined;
  if (value.numerator < 2n) return `${value} is less than 2`;
  const factors = [...factorize(value.numerator, evaluator.setting.tools.fuel.portion(FACTORING_FUEL))];
  const product = factors.map(([prime, times]) => (times > 1n ? `${prime}^${times}` : `${prime}`)).join(" * ");
  return product === `${value}` ? `${value} is prime` : `${value} = ${product}`;
}

/** How far the two sides of an undecided closed equation agree. It is support, never proof. */
export function agreementOf({ variables, conclusion }: Goal, evaluator: Evaluator): string | undefined {
  if (variables.length > 0 || conclusion.kind !== "compare" || conclusion.relations.join() !== "=") return undefined;
  const { arithmetic } = evaluator;
  const gap = unlessHalted(() => gapOf(conclusion, evaluator));
  const places = gap
    ? Math.floor((-arithmetic.interval(arithmetic.squaredModulus(gap)).high.magnitude / 2) * Math.log10(2))
    : 0;
  return places > 5 && Number.isFinite(places)
    ? `The two sides agree to ${places} decimal places, which does not make them equal.`
    : undefined;
}
