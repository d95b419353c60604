import type { Evaluator } from "../evaluate/evaluator.js";
import { attempt, Inconclusive, unsupported } from "../halt.js";
import { Rational } from "../numbers/rational.js";
import { call, divide, multiply, number, ONE, PI, TWO } from "../syntax/build.js";
import type { Term, TermOf } from "../syntax/tree.js";
import { mentions } from "../syntax/walk.js";
import { isNumber } from "../transform/fold.js";
import { Constants } from "./constants.js";
import type { Curve } from "./elementary-form.js";
import { constantExpansion, type Expansion, Expansions, type Summand } from "./expansion.js";
import { logOfX, STEADY } from "./growth.js";
import { inconclusiveIfUndefined, unlessUncertain } from "./uncertain.js";

const LENGTHS = [2, 4, 8, 14];
const BOUNDED: Expansion = { terms: [], error: STEADY };
const MINUS_ONE = Rational.ONE.negate();

/** Expands a curve in elementary form as its variable tends to ∞, with more terms until `read` is satisfied. */
export function readExpansion<Value>(
  curve: Curve,
  evaluator: Evaluator,
  read: (u: Expansion, algebra: Expansions) => Value,
): Value {
  const constants = new Constants(evaluator.without([curve.variable]));
  let reason = "";
  for (const length of LENGTHS) {
    const algebra = new Expansions(constants, length);
    const result = attempt(() =>
      inconclusiveIfUndefined(() => ({ value: read(new Expander(curve, algebra).of(curve.body), algebra) })),
    );
    if ("value" in result) return result.value;
    if (!(result instanceof Inconclusive && result.obstacle === "precision")) throw result;
    reason = result.reason;
  }
  throw unsupported(reason);
}

class Expander {
  constructor(
    private readonly curve: Curve,
    private readonly algebra: Expansions,
  ) {}

  of(term: Term): Expansion {
    const { algebra } = this;
    if (!mentions(term, this.curve.variable)) return algebra.add(this.#constant(term));
    if (!("args" in term)) return { terms: [{ coefficient: ONE, growth: logOfX(0) }] };
    const operands = term.args.map((arg) => this.of(arg));
    const [u, v] = operands as [Expansion, Expansion];
    if (term.kind === "negate") return this.#negate(u);
    if (term.kind === "add") return algebra.add(...operands);
    if (term.kind === "multiply") return operands.reduce((a, b) => algebra.multiply(a, b));
    if (term.kind === "divide") return algebra.multiply(u, algebra.power(v, MINUS_ONE));
    if (term.kind === "power" && term.args[1].kind === "number") return algebra.power(u, term.args[1].value);
    if (term.kind === "call") return this.#call(term, u);
    throw unsupported(`this ${term.kind} has no expansion`);
  }

  #call({ name }: TermOf<"call">, u: Expansion): Expansion {
    switch (name) {
      case "exp":
      case "ln":
        return this.algebra[name](u);
      case "sin":
      case "cos":
        return this.#wave(name, u);
      case "atan":
        return this.#atan(u);
      case "erf":
        return this.#erf(u);
      case "gamma":
        return this.#gamma(u);
      case "floor":
        return this.#floor(u);
      case "abs":
        return u.terms.length === 0 || this.algebra.leading(u).sign > 0 ? u : this.#negate(u);
      default:
        throw unsupported(`${name} has no expansion`);
    }
  }

  #wave(name: "sin" | "cos", u: Expansion): Expansion {
    const { algebra } = this;
    const parts = algebra.split(u);
    if (!parts?.large.every((summand) => this.#isWholeTurns(summand))) return BOUNDED;
    const step = (parity: number) => (k: number, last: Rational) =>
      k % 2 !== parity ? Rational.ZERO : k === 1 ? Rational.ONE : last.divide(Rational.of(k * (1 - k)));
    const sin = algebra.powerSeries(parts.small, Rational.ZERO, step(1));
    const cos = algebra.powerSeries(parts.small, Rational.ONE, step(0));
    const times = (start: "sin" | "cos", rest: Expansion) =>
      algebra.multiply(this.#constant(call(start, parts.constant)), rest);
    if (name === "sin") return algebra.add(times("sin", cos), times("cos", sin));
    return algebra.add(times("cos", cos), this.#negate(times("sin", sin)));
  }

  /** Whether a term is a multiple of 2π at every integer. */
  #isWholeTurns({ coefficient, growth }: Summand): boolean {
    const [degree, ...logarithms] = this.algebra.growths.asPowers(growth) ?? [];
    if (!this.curve.isIndex || !degree?.isInteger || logarithms.some(({ isZero }) => !isZero)) return false;
    const turns = divide(coefficient, multiply([TWO, PI]));
    return unlessUncertain(() => this.algebra.constants.evaluator.asInteger(turns)) !== undefined;
  }

  #atan(u: Expansion): Expansion {
    const { algebra } = this;
    const gregory = (small: Expansion) =>
      algebra.powerSeries(small, Rational.ZERO, (k) =>
        k % 2 === 0 ? Rational.ZERO : Rational.of(k % 4 === 1 ? 1 : -1, k),
      );
    if (this.#grows(u)) {
      const corner = multiply([number(Rational.of(algebra.leading(u).sign, 2)), PI]);
      return algebra.add(constantExpansion(corner), this.#negate(gregory(algebra.power(u, MINUS_ONE))));
    }
    const parts = algebra.split(u);
    if (!parts) return BOUNDED;
    // atan u − atan c = atan((u − c)/(1 + c·u)) for u near c.
    const bottom = algebra.add(constantExpansion(ONE), algebra.scale(u, parts.constant));
    const turn = gregory(algebra.multiply(parts.small, algebra.power(bottom, MINUS_ONE)));
    return algebra.add(this.#constant(call("atan", parts.constant)), turn);
  }

  #erf(u: Expansion): Expansion {
    const { algebra } = this;
    if (this.#grows(u)) {
      const error = algebra.bound(algebra.exp(this.#negate(algebra.multiply(u, u))));
      return algebra.add(constantExpansion(number(algebra.leading(u).sign)), { terms: [], error });
    }
    const parts = algebra.split(u);
    if (!parts) return BOUNDED;
    if (!isNumber(parts.constant, 0)) return this.#nearConstant("erf", parts.constant, parts.small);
    const series = algebra.powerSeries(u, Rational.ZERO, (k, last) =>
      k % 2 === 0 ? Rational.ZERO : k === 1 ? Rational.ONE : last.multiply(Rational.of(2 * (2 - k), k * (k - 1))),
    );
    return algebra.scale(series, divide(TWO, call("sqrt", PI)));
  }

  /** Stirling: ln Γ(u) = (u − 1/2)·ln u − u + ln(2π)/2 + 1/(12u) + O(1/u³). */
  #gamma(u: Expansion): Expansion {
    const { algebra } = this;
    const { coefficient, growth, sign } = algebra.leading(u);
    const trend = algebra.growths.trend(growth);
    if (sign < 0 || trend < 0) throw unsupported("gamma is expanded only at positive numbers and at ∞");
    if (trend === 0) return this.#nearConstant("gamma", coefficient, { terms: u.terms.slice(1), error: u.error });
    const logarithm = algebra.add(
      algebra.multiply(algebra.add(u, constantExpansion(number(Rational.HALF.negate()))), algebra.ln(u)),
      this.#negate(u),
      algebra.scale(algebra.power(u, MINUS_ONE), number(Rational.of(1, 12))),
      { terms: [], error: algebra.growths.power(growth, Rational.of(-3)) },
    );
    return algebra.scale(algebra.exp(logarithm), call("sqrt", multiply([TWO, PI])));
  }

  #floor(u: Expansion): Expansion {
    const parts = this.algebra.split(u);
    if (!parts || parts.large.length > 0) return this.algebra.add(u, BOUNDED);
    const [floor, isWhole] = this.algebra.constants.evaluator.floor(parts.constant);
    const isBelow = isWhole && this.algebra.bound(parts.small) && this.algebra.leading(parts.small).sign < 0;
    return this.algebra.add(constantExpansion(number(isBelow ? floor - 1n : floor)));
  }

  /** A smooth function moves no faster than a multiple of its argument. */
  #nearConstant(name: "erf" | "gamma", constant: Term, small: Expansion): Expansion {
    return this.algebra.add(this.#constant(call(name, constant)), { terms: [], error: this.algebra.bound(small) });
  }

  #grows(u: Expansion): boolean {
    return u.terms[0] !== undefined && this.algebra.growths.trend(u.terms[0].growth) > 0;
  }

  #constant(term: Term): Expansion {
    return constantExpansion(this.algebra.constants.of(term));
  }

  #negate({ terms, error }: Expansion): Expansion {
    return {
      terms: terms.map(({ coefficient, growth }) => ({
        coefficient: this.algebra.constants.negate(coefficient),
        growth,
      })),
      error,
    };
  }
}
