import fc from "fast-check";
import { Rational } from "../../src/math/numbers/rational.js";
import { call, constant, number, variable } from "../../src/math/syntax/build.js";
import { FUNCTIONS, PREDICATES } from "../../src/math/syntax/vocabulary.js";

const NAMES = ["x", "y", "n", "a", "theta", "t_1"];
const name = fc.constantFrom(...NAMES);
const exactly = (item, least, most = least) =>
  fc.array(item, { minLength: least, maxLength: Math.min(most, least + 2) });
const node = (kind, fields) => fc.record({ kind: fc.constant(kind), ...fields }, { noNullPrototype: true });

const decimal = fc
  .tuple(fc.integer({ min: 1, max: 99_999 }), fc.integer({ min: -15, max: 15 }))
  .map(([digits, place]) => ({ ...number(Rational.of(digits).multiply(Rational.of(10).power(BigInt(place)))), place }));

const leaf = fc.oneof(
  name.map(variable),
  fc.nat(2000).map(number),
  decimal,
  fc.constantFrom("pi", "e", "i").map(constant),
);

/** Terms of every kind, with no regard for whether they have a value. */
export function anyTerm(depth = 3) {
  if (depth === 0) return leaf;
  const inner = anyTerm(depth - 1);
  const binder = (kind, bounds, more = {}) =>
    node(kind, { variable: name, body: inner, args: exactly(inner, bounds), ...more });
  return fc.oneof(
    leaf,
    node("negate", { args: exactly(inner, 1) }),
    ...["add", "multiply"].map((kind) => node(kind, { args: exactly(inner, 2, 3) })),
    ...["divide", "power"].map((kind) => node(kind, { args: exactly(inner, 2) })),
    fc
      .constantFrom(...Object.entries(FUNCTIONS))
      .chain(([name, [least, most]]) =>
        exactly(inner, most > least ? 2 : least, most).map((args) => call(name, ...args)),
      ),
    fc.oneof(
      node("matrix", { columns: fc.constantFrom(1, 2), args: exactly(anyTerm(0), 4) }),
      ...["sum", "product", "integral"].map((kind) => binder(kind, 2)),
      binder("derivative", 1),
      binder("limit", 1, { side: fc.constantFrom("both", "left", "right") }),
    ),
  );
}

export function anyStatement(depth = 2) {
  const term = anyTerm(1);
  const relation = fc.constantFrom("=", "!=", "<", "<=", ">", ">=", "≈");
  const atom = fc.oneof(
    ...[1, 2].map((links) => node("compare", { relations: exactly(relation, links), args: exactly(term, links + 1) })),
    fc
      .constantFrom(...Object.entries(PREDICATES))
      .chain(([name, [least, most]]) =>
        node("predicate", { name: fc.constant(name), args: exactly(term, least, most) }),
      ),
  );
  if (depth === 0) return atom;
  const inner = anyStatement(depth - 1);
  const domain = fc.constantFrom("integer", "rational", "real", "complex");
  return fc.oneof(
    atom,
    node("not", { parts: exactly(inner, 1) }),
    ...["and", "or"].map((kind) => node(kind, { parts: exactly(inner, 2, 3) })),
    ...["implies", "iff"].map((kind) => node(kind, { parts: exactly(inner, 2) })),
    ...["forall", "exists"].map((kind) => node(kind, { variable: name, domain, parts: exactly(inner, 1) })),
  );
}

export const variables = NAMES;
