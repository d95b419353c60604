import type { Evaluator } from "../evaluate/evaluator.js";
import { imprecise, unlessHalted, unsupported } from "../halt.js";
import type { Interval } from "../numbers/interval.js";
import { Rational } from "../numbers/rational.js";
import { number, subtract, ZERO } from "../syntax/build.js";
import type { Term, TermOf } from "../syntax/tree.js";
import { mentions, replace } from "../syntax/walk.js";
import { differentiate } from "../transform/differentiate.js";
import type { Curve } from "./elementary-form.js";
import { type Envelope, Envelopes } from "./envelope.js";
import { type Analytic, analyticOf } from "./taylor.js";
import { unlessUncertain } from "./uncertain.js";

const MAX_ORDER_OF_ZERO = 6;
const MINUS_ONE = Rational.ONE.negate();

/** Bounds a curve in elementary form on (0, 2^-depth], however it behaves at 0 itself. */
export class NearZero {
  readonly #zeros = new Map<Term, { order: number; analytic: Analytic } | undefined>();

  constructor(
    private readonly curve: Curve,
    private readonly evaluator: Evaluator,
  ) {}

  /** Whether it is certainly defined there. Unless the variable stands for an index, it is then analytic too. */
  isRegular(depth: number): boolean {
    return this.#measured(depth, () => true) === true;
  }

  /** Its integral, if that certainly converges. */
  integral(depth: number): Interval | undefined {
    return this.bound(depth, (envelope, envelopes) => envelopes.integral(envelope));
  }

  /** Some measure of its envelope, if that is bounded. */
  bound(depth: number, measure: (envelope: Envelope, envelopes: Envelopes) => Interval): Interval | undefined {
    return this.#measured(depth, (envelope, envelopes) => {
      const result = measure(envelope, envelopes);
      return result.isBounded ? result : undefined;
    });
  }

  #measured<Value>(depth: number, measure: (envelope: Envelope, envelopes: Envelopes) => Value | undefined) {
    for (const logarithms of ["bounded", "signed"] as const) {
      const envelopes = new Envelopes(this.evaluator.arithmetic, depth, logarithms);
      const result = unlessUncertain(() => measure(this.#envelope(this.curve.body, envelopes), envelopes));
      if (result !== undefined) return result;
    }
    return undefined;
  }

  #envelope(term: Term, envelopes: Envelopes): Envelope {
    this.evaluator.setting.tools.fuel.spend(30);
    if (!mentions(term, this.curve.variable)) return envelopes.monomial(this.evaluator.real(term));
    const envelope = this.#fromOperands(term, envelopes);
    if (envelope.factor.sign !== undefined) return envelope;
    // Where something cancels at 0, Taylor's theorem says what is left.
    if (!this.#zeros.has(term))
      this.#zeros.set(
        term,
        unlessUncertain(() => this.#zeroOf(term)),
      );
    const zero = this.#zeros.get(term);
    const slope = zero && unlessUncertain(() => zero.analytic(envelopes.h.hull(this.#origin))(zero.order));
    return zero && slope ? envelopes.monomial(slope, Rational.of(zero.order)) : envelope;
  }

  #fromOperands(term: Term, envelopes: Envelopes): Envelope {
    if (!("args" in term)) return envelopes.monomial(Rational.ONE, Rational.ONE);
    const operands = term.args.map((arg) => this.#envelope(arg, envelopes));
    const [u, v] = operands as [Envelope, Envelope];
    if (term.kind === "negate") return { ...u, factor: u.factor.negate() };
    if (term.kind === "add") return operands.reduce((a, b) => envelopes.add(a, b));
    if (term.kind === "multiply") return operands.reduce((a, b) => envelopes.multiply(a, b));
    if (term.kind === "divide") return envelopes.multiply(u, envelopes.power(v, MINUS_ONE));
    if (term.kind === "power" && term.args[1].kind === "number") return envelopes.power(u, term.args[1].value);
    if (term.kind === "call") return this.#call(term, u, envelopes);
    throw unsupported(`this ${term.kind} has no envelope`);
  }

  #call({ name, args: [x = ZERO] }: TermOf<"call">, u: Envelope, envelopes: Envelopes): Envelope {
    switch (name) {
      case "exp":
      case "ln":
      case "gamma":
        return envelopes[name](u);
      case "sin":
      case "cos":
      case "atan":
      case "erf":
        return envelopes.bounded(name, u);
      case "abs":
        if (!u.factor.sign && !this.curve.isIndex) throw imprecise("an absolute value may have a kink");
        return { ...u, factor: u.factor.abs() };
      case "floor": {
        const values = envelopes.range(u);
        if (this.curve.isIndex)
          return envelopes.add(u, envelopes.monomial(this.#origin.hull(envelopes.monomial(MINUS_ONE).factor)));
        if (values.width.magnitude > -1) throw imprecise("a floor may jump");
        const whole = values.high.floor();
        const side = this.#envelope(subtract(x, number(whole)), envelopes).factor.sign;
        if (!side) throw imprecise("a floor may jump");
        return envelopes.monomial(Rational.of(side > 0 ? whole : whole - 1n));
      }
      default:
        throw unsupported(`${name} has no envelope`);
    }
  }

  /** How many of the term's derivatives are exactly 0 at 0, if it is analytic there. */
  #zeroOf(term: Term) {
    const { variable } = this.curve;
    const analytic = analyticOf(term, variable, this.evaluator);
    const taylor = analytic(this.#origin);
    let [order, derivative] = [0, term];
    const vanishes = () => unlessHalted(() => this.evaluator.isZero(replace(derivative, variable, ZERO)));
    for (; order < MAX_ORDER_OF_ZERO && !taylor(order).sign; order++) {
      if (taylor(order).sign !== 0 && !vanishes()) break;
      derivative = differentiate(derivative, variable, { field: "real" }, this.evaluator.setting.tools.fuel);
    }
    return { order, analytic };
  }

  get #origin(): Interval {
    return this.evaluator.arithmetic.interval(Rational.ZERO);
  }
}
