import type { Evaluator } from "../../math/evaluate/evaluator.js";
import { Rational } from "../../math/numbers/rational.js";
import {
  add,
  call,
  divide,
  multiply,
  negate,
  number,
  ONE,
  power,
  subtract,
  TWO,
  variable,
  ZERO,
} from "../../math/syntax/build.js";
import type { Term } from "../../math/syntax/tree.js";
import { descendants, isTerm, mentions, replace, shapeOf } from "../../math/syntax/walk.js";
import { folded, productOf, rationalValue } from "../../math/transform/fold.js";
import type { Piece } from "./certify.js";
import { partialFractionsOf } from "./partial-fractions.js";

/** u = inner(x) and x = inverse(u). The inverse is a guess, which may be on the wrong branch. */
export interface Substitution {
  readonly inner: Term;
  readonly inverse: Term;
}

const INVERSES = {
  exp: "ln",
  ln: "exp",
  sin: "asin",
  cos: "acos",
  tan: "atan",
  asin: "sin",
  acos: "cos",
  atan: "tan",
} as const;

/** The distinct compound parts of the integrand that mention its variable, outermost first. */
export function innerTermsOf({ body, variable: name }: Piece): Term[] {
  const parts = descendants(body).filter(isTerm);
  return distinct(parts.filter((term) => "args" in term && term.kind !== "negate" && mentions(term, name)));
}

const distinct = (terms: readonly Term[]) => [...new Map(terms.map((term) => [shapeOf(term), term])).values()];

/** Substitutions that tend to make an integrand rational: any part of it, a tangent of an angle, and Euler's. */
export function* substitutionsFor(piece: Piece, u: Term, evaluator: Evaluator): Generator<Substitution> {
  const parts = innerTermsOf(piece);
  const x = variable(piece.variable);
  const angles = parts.flatMap((term) => (term.kind === "call" && /^(sin|cos)$/.test(term.name) ? term.args : []));
  const circular = distinct(angles.length > 0 ? [...angles, x] : []).flatMap((angle) => [
    call("cos", angle),
    call("sin", angle),
    call("tan", angle),
    call("tan", divide(angle, TWO)),
  ]);
  const radicals = parts.flatMap((term) => {
    const exponent = term.kind === "power" ? rationalValue(term.args[1]) : undefined;
    if (term.kind === "call" && term.name === "sqrt") return [{ base: term.args[0] ?? x, degree: 2n }];
    return term.kind === "power" && exponent && !exponent.isInteger
      ? [{ base: term.args[0], degree: exponent.denominator }]
      : [];
  });
  const roots = radicals.map(({ base, degree }) => power(base, number(Rational.of(1n, degree))));
  for (const inner of distinct([...roots, ...circular, ...parts])) {
    const inverse = solved(inner, u, piece, evaluator);
    if (inverse) yield { inner, inverse };
  }
  for (const { base, degree } of radicals) if (degree === 2n) yield* euler(base, piece.variable, u, evaluator);
}

/** The x at which a term takes a value, found by undoing one operation after another. */
function solved(term: Term, value: Term, piece: Piece, evaluator: Evaluator): Term | undefined {
  if (!("args" in term)) return value;
  const [inner, another] = term.args.filter((arg) => mentions(arg, piece.variable));
  if (!inner) return undefined;
  const others = term.args.filter((arg) => arg !== inner);
  const next = (innerValue: Term) => solved(inner, innerValue, piece, evaluator);
  if (another) return undefined;
  switch (term.kind) {
    case "negate":
      return next(negate(value));
    case "add":
      return next(subtract(value, add(others)));
    case "multiply":
      return next(divide(value, multiply(others)));
    case "divide":
      return next(inner === term.args[0] ? multiply([value, ...others]) : divide(multiply(others), value));
    case "power": {
      const exponent = rationalValue(term.args[1]);
      if (!exponent?.sign) return undefined;
      const isEven = exponent.numerator % 2n === 0n;
      const sign = isEven ? evaluator.sign(replace(inner, piece.variable, piece.point)) || 1 : 1;
      return next(productOf([number(sign), power(value, number(exponent.invert()))]));
    }
    case "call": {
      if (term.name === "sqrt") return next(power(value, TWO));
      const inverse = Object.entries(INVERSES).find(([name]) => name === term.name)?.[1];
      return inverse && next(call(inverse, value));
    }
    default:
      return undefined;
  }
}

/** Under these, the square root of a·(x − centre)² + height is a rational function of u. */
function euler(radicand: Term, name: string, u: Term, { setting }: Evaluator): Substitution[] {
  const { whole, fractions } = partialFractionsOf(radicand, name, setting) ?? {};
  if (whole?.degree !== 2 || fractions?.length !== 0) return [];
  const a = whole.at(2);
  const centre = whole.at(1).divide(a).multiply(Rational.HALF).negate();
  const height = whole.at(0).divide(a).subtract(centre.power(2n));
  const offset = subtract(variable(name), number(centre));
  const root = call("sqrt", divide(radicand, number(a.abs())));
  const square = power(u, TWO);
  const shifted = (term: Term) => add([number(centre), term]);
  if (a.sign > 0) {
    return [
      { inner: add([offset, root]), inverse: shifted(divide(subtract(square, number(height)), multiply([TWO, u]))) },
    ];
  }
  const radius = call("sqrt", folded(subtract(ZERO, number(height))));
  const inverse = shifted(divide(multiply([TWO, radius, u]), add([ONE, square])));
  return [{ inner: divide(offset, add([radius, root])), inverse }];
}
