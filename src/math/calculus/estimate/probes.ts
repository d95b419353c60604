import type { Evaluator } from "../../evaluate/evaluator.js";
import type { Variable } from "../../evaluate/truth.js";
import { unsupported } from "../../halt.js";
import { complex, realPart, type Scalar } from "../../numbers/arithmetic.js";
import { Rational } from "../../numbers/rational.js";
import { add, call, ONE, subtract, ZERO } from "../../syntax/build.js";
import type { Statement, Term } from "../../syntax/tree.js";
import { descendants, freeVariables, mentions, type Node, replace, shapeOf } from "../../syntax/walk.js";
import { differentiate } from "../../transform/differentiate.js";
import { rationalValue } from "../../transform/fold.js";
import { simplestBetween } from "../stretches.js";
import { unlessUncertain } from "../uncertain.js";

type Point = ReadonlyMap<string, Scalar>;

const MAX_VARIABLES = 6;
const MAX_WATCHED = 40;
const CROSSINGS_PER_TERM = 8;
const BISECTIONS = 24;
const REALS =
  "37/101 71/103 131/107 199/109 293/113 457/127 661/131 1009/137 1787/139 7/149 1/1009 9001/151 150001/157 1 2";
const INTEGERS = "1 2 3 4 5 6 7 8 9 10 11 12 17 30 61";
const FAR = "1000000007/163 1000000000000037/167";

const parsed = (list: string) => list.split(" ").flatMap((text) => Rational.parse(text) ?? []);

/**
 * Points at which to test a statement, grouped by the signs of the terms at whose zeros its behaviour may change.
 * They lie along lines through a few generic points: near, far, and on each side of every change of sign found.
 */
export function probesOf(variables: readonly Variable[], nodes: readonly Node[], evaluator: Evaluator): Evaluator[][] {
  if (variables.length > MAX_VARIABLES || variables.some(({ domain }) => domain === "boolean")) {
    throw unsupported("these variables cannot be probed");
  }
  const names = new Set(variables.map(({ name }) => name));
  const critical = nodes.flatMap((node) => descendants(node)).flatMap(criticalTermsOf);
  const visible = critical.filter(
    (term) => freeVariables(term).size > 0 && [...freeVariables(term)].every((name) => names.has(name)),
  );
  const watched = [...new Map(visible.map((term) => [shapeOf(term), term])).values()];
  if (watched.length > MAX_WATCHED) throw unsupported("there are too many branches to probe");

  const at = (point: Point) => [...point].reduce((inner, [name, value]) => inner.with(name, value), evaluator);
  const signAt = (term: Term, point: Point) => unlessUncertain(() => realPart(at(point).value(term)).sign);
  const lines = basePoints(variables).flatMap((base) =>
    variables.flatMap((moving) => {
      const along = (value: Scalar) => new Map(base).set(moving.name, value);
      const slopes = watched.flatMap(
        (term) =>
          unlessUncertain(() => differentiate(term, moving.name, { field: "real" }, evaluator.setting.tools.fuel)) ??
          [],
      );
      // Between two zeros that are close together, the slope changes sign.
      const signs = [...watched, ...slopes].filter((term) => mentions(term, moving.name));
      return valuesAlong(
        moving,
        base,
        signs.map((term) => (x) => signAt(term, along(x))),
      ).map(along);
    }),
  );
  const regions = new Map<string, Evaluator[]>();
  for (const point of variables.length > 0 ? lines : [new Map()]) {
    const key = watched.map((term) => signAt(term, point)).join();
    regions.set(key, [...(regions.get(key) ?? []), at(point)]);
  }
  return [...regions.values()];
}

function criticalTermsOf(node: Node): readonly Term[] {
  if (node.kind === "variable") return [node];
  if (node.kind === "compare") return node.relations.includes("=") ? [] : gapsOf(node);
  if (node.kind === "divide") return [node.args[1]];
  if (node.kind === "power") return /^[1-9]\d*$/.test(`${rationalValue(node.args[1])}`) ? [] : [node.args[0]];
  if (node.kind === "integral" || node.kind === "sum" || node.kind === "product" || node.kind === "limit") {
    const inner = descendants(node.body).flatMap(criticalTermsOf);
    return node.args.flatMap((end) => inner.map((term) => replace(term, node.variable, end)));
  }
  if (node.kind !== "call") return [];
  const [x = ZERO, second = ZERO] = node.args;
  if (/^(asin|acos|atanh|acosh)$/.test(node.name)) return [subtract(x, ONE), add([x, ONE])];
  if (/^(tan|sec|cot|csc)$/.test(node.name)) return [call("sin", x), call("cos", x)];
  if (/^(min|max|binomial)$/.test(node.name)) return [subtract(x, second), second];
  if (node.name === "arg") return [x, call("im", x)];
  return /^(exp|sinh?|cosh?|tanh|erf)$/.test(node.name) ? [] : [x];
}

const gapsOf = ({ args }: Extract<Statement, { kind: "compare" }>) =>
  args.slice(1).map((term, at) => subtract(term, args[at] ?? ZERO));

/** Small and positive, large and falling, negative, and of mixed signs. */
function basePoints(variables: readonly Variable[]): Point[] {
  const patterns = [
    (k: number) => k + 1,
    (k: number) => 11 - 2 * k,
    (k: number) => -k - 2,
    (k: number) => (k + 2) * (-1) ** k,
  ];
  return patterns
    .slice(0, variables.length === 1 && variables[0]?.domain !== "complex" ? 1 : undefined)
    .map((pattern, which) => {
      const coordinate = ({ domain }: Variable, k: number): Scalar => {
        const real = Rational.of(pattern(k)).multiply(
          domain === "integer" ? Rational.ONE : Rational.of(19 + 31 * which + k, 97),
        );
        return domain === "complex" && which > 0 ? complex(real, Rational.of(pattern(k + 1) * 131, 107)) : real;
      };
      return new Map(variables.map((each, k) => [each.name, coordinate(each, k)]));
    });
}

function valuesAlong(
  { name, domain }: Variable,
  base: Point,
  signs: readonly ((x: Rational) => number | undefined)[],
): Scalar[] {
  const isInteger = domain === "integer";
  const others = [...base.values()].filter(
    (value): value is Rational => value instanceof Rational && (value.isInteger || !isInteger),
  );
  const positive = [...parsed(isInteger ? INTEGERS : REALS), ...others];
  const grid = [Rational.ZERO, ...positive.flatMap((x) => [x, x.negate()])];
  const sweep = [...grid, ...parsed(FAR).flatMap((x) => [x, x.negate()])].sort((a, b) => a.compare(b));
  const crossings = signs.flatMap((sign) => crossingsOf(sweep, sign));
  const reals = [
    ...grid,
    ...(isInteger
      ? crossings.flatMap((x) => [x.floor() - 1n, x.floor(), x.floor() + 1n].map((n) => Rational.of(n)))
      : crossings),
  ];
  const distinct = [...new Map(reals.map((x) => [`${x}`, x])).values()];
  if (domain !== "complex") return distinct;
  const height = base.get(name) instanceof Rational ? undefined : base.get(name);
  return height ? distinct.flatMap((x) => [complex(x, realPart(height)), complex(realPart(height), x)]) : distinct;
}

/** Points on each side of the changes of sign nearest 0, and the simplest point between them. */
function crossingsOf(sweep: readonly Rational[], sign: (x: Rational) => number | undefined): Rational[] {
  const signs = sweep.map(sign);
  const brackets = sweep
    .slice(1)
    .flatMap((high, at) => (signs[at] === signs[at + 1] ? [] : [{ low: sweep[at] ?? high, high, first: signs[at] }]));
  const nearest = brackets.sort((a, b) => a.low.abs().compare(b.low.abs())).slice(0, CROSSINGS_PER_TERM);
  return nearest.flatMap(({ low, high, first }) => {
    const steps = BISECTIONS + Math.max(0, high.subtract(low).floor().toString(2).length);
    for (let step = 0; step < steps; step++) {
      const middle = low.add(high).multiply(Rational.HALF);
      [low, high] = sign(middle) === first ? [middle, high] : [low, middle];
    }
    return [low, simplestBetween(low, high), high];
  });
}
