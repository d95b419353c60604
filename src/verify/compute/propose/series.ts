import { elementaryForm } from "../../../math/calculus/elementary-form.js";
import { readExpansion } from "../../../math/calculus/expand.js";
import { approach } from "../../../math/calculus/limits.js";
import { Evaluator, type Setting } from "../../../math/evaluate/evaluator.js";
import { imprecise, unsupported } from "../../../math/halt.js";
import { Rational } from "../../../math/numbers/rational.js";
import { add, compare, divide, ONE, subtract, variable, ZERO } from "../../../math/syntax/build.js";
import { infiniteSign } from "../../../math/syntax/infinity.js";
import type { Term } from "../../../math/syntax/tree.js";
import { mentions, replace } from "../../../math/syntax/walk.js";
import { Collector, tidied } from "../algebra/collect.js";
import { asOneSummand } from "../algebra/products.js";
import { powerOn, type Sum } from "../algebra/sum.js";
import { written, writtenProduct } from "../algebra/write.js";
import type { Desk } from "../desk.js";
import type { Proposal } from "../proposal.js";

export interface SeriesRequest {
  readonly term: Term;
  readonly name: string;
  readonly point: Term;
  /** The highest power that is wanted. */
  readonly degree: number;
}

/** Coefficients of the powers of the distance from the point, which at infinity is 1/x. */
type Coefficients = readonly (readonly [exponent: Rational, coefficient: Sum])[];

const BITS = 128;
const NO_POWER_SERIES = "it has no series in powers at that point";

export async function* seriesOf(request: SeriesRequest, desk: Desk): AsyncGenerator<Proposal> {
  const { term, name, point, degree } = request;
  const own = desk.own("real", (setting) => proposal(request, ownCoefficients(request, setting), setting));
  if (own) return yield own;
  const shifted = replace(term, name, atDistance(point, variable(name)));
  const sum = await desk.termFrom({
    operation: "series",
    term: shifted,
    variable: name,
    point: ZERO,
    order: degree + 2,
  });
  const theirs = sum && desk.own("real", (setting) => proposal(request, coefficientsIn(sum, name, setting), setting));
  if (theirs) yield theirs;
}

const atDistance = (point: Term, distance: Term): Term =>
  infiniteSign(point) === 0
    ? add([point, distance])
    : divide(infiniteSign(point) > 0 ? ONE : subtract(ZERO, ONE), distance);

function ownCoefficients({ term, name, point, degree }: SeriesRequest, setting: Setting): Coefficients {
  const evaluator = new Evaluator(setting, BITS);
  const body = elementaryForm({ body: term, variable: name }, evaluator);
  const curve = approach({ kind: "limit", variable: name, body, side: "right", args: [point] });
  return readExpansion(curve, evaluator, ({ terms, error }, { growths }) => {
    const exponentOf = (growth: NonNullable<typeof error>) => {
      const [exponent = Rational.ZERO, ...logarithms] = growths.asPowers(growth) ?? [Rational.ZERO, Rational.ONE];
      if (logarithms.some(({ isZero }) => !isZero)) throw unsupported(NO_POWER_SERIES);
      return exponent.negate();
    };
    if (error && exponentOf(error).toNumber() <= degree + 1) throw imprecise("our own expansions have too few terms");
    return terms.map(({ coefficient, growth }) => [exponentOf(growth), new Collector(setting, true).of(coefficient)]);
  });
}

function coefficientsIn(sum: Term, name: string, setting: Setting): Coefficients {
  const { key } = powerOn(variable(name));
  const parts = new Collector(setting, true).of(sum).map(({ coefficient, powers }) => {
    const rest = { coefficient, powers: powers.filter((each) => each.key !== key) };
    if (mentions(writtenProduct(rest), name)) throw unsupported(NO_POWER_SERIES);
    return { exponent: powers.find((each) => each.key === key)?.exponent ?? Rational.ZERO, rest };
  });
  const exponents = [...new Map(parts.map(({ exponent }) => [`${exponent}`, exponent])).values()];
  return exponents
    .sort((a, b) => a.compare(b))
    .map((exponent) => [exponent, parts.filter((part) => part.exponent.equals(exponent)).map(({ rest }) => rest)]);
}

/** The remainder is O(h^n) because, divided by h^n, it tends to the next coefficient. */
function proposal(
  { term, name, point, degree }: SeriesRequest,
  coefficients: Coefficients,
  setting: Setting,
): Proposal {
  const direction = infiniteSign(point);
  const base = tidied(direction === 0 ? subtract(variable(name), point) : variable(name), setting);
  const summand = ([exponent, sum]: Coefficients[number]) => {
    const { coefficient, powers } = asOneSummand(sum);
    const distance = exponent.isZero
      ? []
      : [powerOn(base, { exponent: direction === 0 ? exponent : exponent.negate() })];
    const isFlipped = direction < 0 && exponent.numerator % 2n !== 0n;
    return writtenProduct({
      coefficient: isFlipped ? coefficient.negate() : coefficient,
      powers: [...powers, ...distance],
    });
  };
  const order = Rational.of(degree + 1);
  const present = coefficients.filter(([, sum]) => sum.length > 0);
  const polynomial = add(present.filter(([exponent]) => exponent.compare(order) < 0).map(summand));
  const [, next = []] = present.find(([exponent]) => exponent.equals(order)) ?? [];
  const size = summand([order, [{ coefficient: Rational.ONE, powers: [] }]]);
  const remainder = divide(subtract(term, polynomial), size);
  const limit: Term = { kind: "limit", variable: name, body: remainder, side: "both", args: [point] };
  return { claim: compare(limit, "=", written(next)), answer: [polynomial, " + O(", size, ")"] };
}
