import { unsupported } from "../../math/halt.js";
import type { Domain, Relation, Statement, StatementOf } from "../../math/syntax/tree.js";
import { rationalValue } from "../../math/transform/fold.js";
import type { Script } from "./script.js";
import { all, any, apply, choose, equal, not, repeated, type Smt, type Sort, when } from "./smt.js";
import { type Scope, valueOfTerm } from "./terms.js";
import { allDefined, areEqual, imOf, realValue, reOf, type Value, wholeOf, wholeValue } from "./value.js";

/** Kleene's three values as two formulas: where neither is true, the statement is undefined. */
interface Truth {
  readonly holds: Smt;
  readonly fails: Smt;
}

const SMALL_PRIMES = [2, 3, 5, 7];
const MAX_PERFECT_POWER = 16n;

const denied = ({ holds, fails }: Truth): Truth => ({ holds: fails, fails: holds });

const conjoined = (parts: readonly Truth[]): Truth => ({
  holds: all(...parts.map(({ holds }) => holds)),
  fails: any(...parts.map(({ fails }) => fails)),
});

/** The value of a new variable, with one symbol or, for a complex number, two. Rationals are taken for reals. */
export function variableIn(domain: Domain, newSymbol: (sort: Sort) => Smt): Value {
  if (domain === "integer") return wholeValue(newSymbol("Int"));
  if (domain === "complex") return { re: newSymbol("Real"), im: newSymbol("Real"), defined: "true" };
  return realValue(newSymbol(domain === "boolean" ? "Bool" : "Real"));
}

export function truthOf(statement: Statement, scope: Scope, script: Script): Truth {
  const { holds, fails } = translated(statement, scope, script);
  return { holds: script.named(holds, "Bool"), fails: script.named(fails, "Bool") };
}

function translated(statement: Statement, scope: Scope, script: Script): Truth {
  const truth = (part: Statement) => truthOf(part, scope, script);
  switch (statement.kind) {
    case "compare":
    case "predicate":
      return atom(statement, scope, script);
    case "proposition": {
      const symbol = scope.get(statement.name)?.re;
      if (!symbol) throw unsupported(`${statement.name} is not bound`);
      return { holds: symbol, fails: not(symbol) };
    }
    case "not":
      return denied(truth(statement.parts[0]));
    case "and":
      return conjoined(statement.parts.map(truth));
    case "or":
      return denied(conjoined(statement.parts.map(truth).map(denied)));
    case "implies":
      return denied(conjoined([truth(statement.parts[0]), denied(truth(statement.parts[1]))]));
    case "iff": {
      const [left, right] = [truth(statement.parts[0]), truth(statement.parts[1])];
      return {
        holds: any(all(left.holds, right.holds), all(left.fails, right.fails)),
        fails: any(all(left.holds, right.fails), all(left.fails, right.holds)),
      };
    }
    case "forall":
    case "exists":
      return quantified(statement, scope, script);
    case "formula":
      throw unsupported("a physical formula has dimensions, not a truth value");
  }
}

/** A quantifier passes over the points where its body is undefined, so it is never undefined itself. */
function quantified(statement: StatementOf<"forall" | "exists">, scope: Scope, script: Script): Truth {
  if (statement.domain === "rational") throw unsupported("the solver cannot quantify over the rationals");
  const bindings: string[] = [];
  const value = variableIn(statement.domain, (sort) => {
    const symbol = script.bind();
    bindings.push(`(${symbol} ${sort})`);
    return symbol;
  });
  const body = truthOf(statement.parts[0], new Map(scope).set(statement.variable, value), script);
  const found = apply("exists", `(${bindings.join(" ")})`, statement.kind === "exists" ? body.holds : body.fails);
  const truth = { holds: found, fails: not(found) };
  return statement.kind === "exists" ? truth : denied(truth);
}

function atom(statement: StatementOf<"compare" | "predicate">, scope: Scope, script: Script): Truth {
  const args = statement.args.map((term) => valueOfTerm(term, scope, script));
  const formula =
    statement.kind === "predicate"
      ? property(statement, args, script)
      : all(...statement.relations.map((relation, at) => related(args[at], relation, args[at + 1])));
  const withLocals = script.takeLocals();
  const defined = allDefined(args);
  return { holds: withLocals(all(defined, formula)), fails: withLocals(all(defined, not(formula))) };
}

function related(left: Value | undefined, relation: Relation, right: Value | undefined): Smt {
  if (!left || !right || relation === "≈") throw unsupported("the solver has no notion of ≈");
  if (relation === "=") return areEqual(left, right);
  if (relation === "!=") return not(areEqual(left, right));
  return left.whole && right.whole
    ? apply(relation, left.whole, right.whole)
    : apply(relation, reOf(left), reOf(right));
}

const divides = (divisor: Smt, n: Smt): Smt =>
  /^[1-9]\d*$/.test(divisor)
    ? `(= (mod ${n} ${divisor}) 0)`
    : choose(equal(divisor, "0"), equal(n, "0"), `(= (mod ${n} ${divisor}) 0)`);

function property({ name, args }: StatementOf<"predicate">, values: readonly Value[], script: Script): Smt {
  const [x, second, third] = values;
  if (!x) throw unsupported(`"${name}" needs an argument`);
  const isReal = (value: Value) => (value.im ? equal(imOf(value), "0.0") : "true");
  const isIntegerThat = (value: Value, test: (n: Smt) => Smt) =>
    value.whole ? test(value.whole) : all(isReal(value), `(is_int ${value.re})`, test(`(to_int ${value.re})`));
  const degree = args[1] && rationalValue(args[1]);

  if (name === "real") return isReal(x);
  if (name === "integer") return isIntegerThat(x, () => "true");
  if (name === "even") return isIntegerThat(x, (n) => divides("2", n));
  if (name === "odd") return isIntegerThat(x, (n) => not(divides("2", n)));
  if (name === "prime") return isIntegerThat(x, (n) => isPrime(n, script));
  if (name === "composite") return isIntegerThat(x, (n) => all(`(>= ${n} 2)`, not(isPrime(n, script))));
  if (name === "divides" && second) return isIntegerThat(second, (n) => divides(wholeOf(x), n));
  if (name === "congruent" && second && third) return divides(wholeOf(third), `(- ${wholeOf(x)} ${wholeOf(second)})`);
  if (name === "perfectPower" && degree?.isInteger && degree.sign > 0 && degree.numerator <= MAX_PERFECT_POWER) {
    const base = script.bind();
    return isIntegerThat(x, (n) => `(exists ((${base} Int)) ${equal(repeated(base, degree.toNumber()), n)})`);
  }
  throw unsupported(`the solver knows nothing of "${name}"`);
}

/** A sieve by the small primes: necessary for every prime, and sufficient below 11². */
function isPrime(n: Smt, script: Script): Smt {
  const survives = all(`(>= ${n} 2)`, ...SMALL_PRIMES.map((p) => any(equal(n, `${p}`), not(divides(`${p}`, n)))));
  return script.abstracted(apply("prime", n), "Bool", (prime) => [
    when(prime, survives),
    when(all(survives, `(< ${n} 121)`), prime),
  ]);
}
