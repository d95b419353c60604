import type { Span } from "../../platform/diagnostic.js";
import { Rational } from "../numbers/rational.js";
import { toText } from "../print/text.js";
import type { Term, TermOf } from "../syntax/tree.js";
import type { FunctionName } from "../syntax/vocabulary.js";
import { combineDimensions, type Dimension, describeDimension, isDimensionless, sameDimension } from "./unit.js";

export type Obstacle =
  | { readonly kind: "mismatch"; readonly reason: string; readonly span?: Span }
  | { readonly kind: "unclear"; readonly reason: string };

/** Unwinds the analysis from the place where it stopped. */
class Stopped {
  constructor(readonly obstacle: Obstacle) {}
}

export function unclear(reason: string): never {
  throw new Stopped({ kind: "unclear", reason });
}

export function mismatch(reason: string, { span }: Term): never {
  throw new Stopped({ kind: "mismatch", reason, ...(span && { span }) });
}

export function orObstacle<Result>(analyse: () => Result): Result | Obstacle {
  try {
    return analyse();
  } catch (error) {
    if (error instanceof Stopped) return error.obstacle;
    throw error;
  }
}

export interface Setting {
  readonly dimensionOf: (symbol: string) => Dimension;
  /** In `5 km + 3 km = 8` the writer left a unit off; in a formula, a pure number beside a length is an error. */
  readonly unitsMayBeOmitted: boolean;
}

const KEEP_DIMENSION: ReadonlySet<FunctionName> = new Set(["abs", "min", "max", "re", "im", "conj", "norm", "mod"]);
const DEPEND_ON_UNIT: ReadonlySet<FunctionName> = new Set(["floor", "ceil", "round", "gcd", "lcm", "det", "cross"]);
const LARGEST_EXPONENT_BITS = 64;

export const described = (term: Term, dimension: Dimension): string =>
  `${toText(term)} ${isDimensionless(dimension) ? "is" : "is in"} ${describeDimension(dimension)}`;

/** Zero and infinity are the same in every unit. */
function fitsAnyDimension(term: Term): boolean {
  if (term.kind === "negate") return fitsAnyDimension(term.args[0]);
  return term.kind === "number" ? term.value.isZero : term.kind === "constant" && term.name === "infinity";
}

/** The dimension of terms that are added or compared, and so must all have the same. */
export function commonDimension(terms: readonly Term[], setting: Setting): Dimension {
  const [first, ...rest] = terms
    .filter((term) => !fitsAnyDimension(term))
    .map((term) => ({ term: term.kind === "negate" ? term.args[0] : term, dimension: dimensionOf(term, setting) }));
  if (!first) return {};
  const odd = rest.find(({ dimension }) => !sameDimension(dimension, first.dimension));
  if (!odd) return first.dimension;
  const reason = `${described(first.term, first.dimension)}, but ${described(odd.term, odd.dimension)}`;
  const lacksUnit = isDimensionless(first.dimension) || isDimensionless(odd.dimension);
  return setting.unitsMayBeOmitted && lacksUnit ? unclear(`${reason}: is a unit missing?`) : mismatch(reason, odd.term);
}

export function dimensionOf(term: Term, setting: Setting): Dimension {
  const of = (inner: Term) => dimensionOf(inner, setting);
  switch (term.kind) {
    case "number":
    case "constant":
      return {};
    case "variable":
      return setting.dimensionOf(term.name);
    case "quantity":
      return combineDimensions(of(term.args[0]), term.unit.dimension);
    case "negate":
    case "add":
    case "matrix":
      return commonDimension(term.args, setting);
    case "multiply":
      return term.args.map(of).reduce((left, right) => combineDimensions(left, right), {});
    case "divide":
      return combineDimensions(of(term.args[0]), of(term.args[1]), Rational.ONE.negate());
    case "power":
      requirePure(term.args[1], "an exponent", setting);
      return raised(of(term.args[0]), rationalValue(term.args[1]), term);
    case "call":
      return dimensionOfCall(term, setting);
    default:
      return dimensionOfBinder(term, setting);
  }
}

function requirePure(term: Term, role: string, setting: Setting): void {
  const dimension = dimensionOf(term, setting);
  if (isDimensionless(dimension)) return;
  const reason = `${role} must be dimensionless, but ${described(term, dimension)}`;
  if (setting.unitsMayBeOmitted) unclear(reason);
  mismatch(reason, term);
}

function raised(base: Dimension, exponent: Rational | undefined, whole: Term): Dimension {
  if (isDimensionless(base)) return base;
  if (!exponent || exponent.bits > LARGEST_EXPONENT_BITS) {
    return unclear(`the dimension of ${toText(whole)} depends on an exponent that is not a small fraction`);
  }
  return combineDimensions({}, base, exponent);
}

function dimensionOfCall(term: TermOf<"call">, setting: Setting): Dimension {
  const { name, args } = term;
  const [first, second] = args;
  if (KEEP_DIMENSION.has(name)) return commonDimension(args, setting);
  if (first && name === "sqrt") return raised(dimensionOf(first, setting), Rational.HALF, term);
  if (first && second && name === "root") {
    requirePure(second, "the index of a root", setting);
    const index = rationalValue(second);
    return raised(dimensionOf(first, setting), index?.isZero ? undefined : index?.invert(), term);
  }
  if (name === "sign" || name === "arg" || DEPEND_ON_UNIT.has(name)) {
    const isPure = args.every((arg) => isDimensionless(dimensionOf(arg, setting)));
    return isPure || !DEPEND_ON_UNIT.has(name) ? {} : unclear(`${toText(term)} depends on the choice of unit`);
  }
  for (const arg of args) requirePure(arg, `the argument of ${name}`, setting);
  return {};
}

function dimensionOfBinder(term: Extract<Term, { body: Term }>, setting: Setting): Dimension {
  const isCounted = term.kind === "sum" || term.kind === "product";
  const ofBounds = commonDimension(term.args, setting);
  const ofVariable = isCounted ? {} : term.args.every(fitsAnyDimension) ? setting.dimensionOf(term.variable) : ofBounds;
  const body = dimensionOf(term.body, {
    ...setting,
    dimensionOf: (symbol) => (symbol === term.variable ? ofVariable : setting.dimensionOf(symbol)),
  });
  if (term.kind === "integral") return combineDimensions(body, ofVariable);
  if (term.kind === "derivative") return combineDimensions(body, ofVariable, Rational.ONE.negate());
  return term.kind === "product" ? raised(body, undefined, term) : body;
}

/** The value of an exponent such as `-3/2`. */
function rationalValue(term: Term): Rational | undefined {
  if (term.kind === "number") return term.value;
  if (term.kind !== "negate" && term.kind !== "add" && term.kind !== "multiply" && term.kind !== "divide") {
    return undefined;
  }
  const values = term.args.map(rationalValue).filter((value) => value !== undefined);
  if (values.length < term.args.length) return undefined;
  const [first = Rational.ZERO, second = Rational.ZERO] = values;
  if (term.kind === "negate") return first.negate();
  if (term.kind === "divide") return second.isZero ? undefined : first.divide(second);
  return values.reduce((left, right) => (term.kind === "add" ? left.add(right) : left.multiply(right)));
}
