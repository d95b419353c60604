import type { Evaluator } from "../evaluate/evaluator.js";
import { imprecise, unsupported } from "../halt.js";
import type { Arithmetic, Real } from "../numbers/arithmetic.js";
import { Interval } from "../numbers/interval.js";
import { Rational } from "../numbers/rational.js";
import type { Term, TermOf } from "../syntax/tree.js";
import { mentions } from "../syntax/walk.js";

/** Encloses f⁽ᵏ⁾(x)/k! at every x of some interval. Each coefficient is worked out when first asked for. */
export type Taylor = (k: number) => Interval;

/** Throws `Inconclusive` unless the function is certainly analytic on the whole interval. */
export type Analytic = (over: Interval) => Taylor;

const MAX_EXPONENT_BITS = 24;

/** Interval Taylor arithmetic, for a term in elementary form. */
export function analyticOf(form: Term, variable: string, evaluator: Evaluator): Analytic {
  const series = new TaylorArithmetic(evaluator.arithmetic);
  const compile = (term: Term): Analytic => {
    if (!mentions(term, variable)) {
      const fixed = series.constant(evaluator.real(term));
      return () => fixed;
    }
    if (!("args" in term)) return (over) => series.identity(over);
    const operands = term.args.map(compile);
    return (over) =>
      series.apply(
        term,
        operands.map((operand) => operand(over)),
      );
  };
  return compile(form);
}

function remembered(next: (k: number, earlier: Taylor) => Interval): Taylor {
  const known: Interval[] = [];
  const taylor: Taylor = (k) => {
    while (known.length <= k) known.push(next(known.length, taylor));
    return known[k] as Interval;
  };
  // Asking for the value now is what checks the domain.
  taylor(0);
  return taylor;
}

class TaylorArithmetic {
  readonly #zero: Interval;
  readonly #one: Interval;

  constructor(private readonly arithmetic: Arithmetic) {
    this.#zero = this.#number(0);
    this.#one = this.#number(1);
  }

  constant(value: Real): Taylor {
    const enclosure = this.arithmetic.interval(value);
    return (k) => (k === 0 ? enclosure : this.#zero);
  }

  identity(over: Interval): Taylor {
    return (k) => (k === 0 ? over : k === 1 ? this.#one : this.#zero);
  }

  apply(term: Term, operands: readonly Taylor[]): Taylor {
    this.arithmetic.tools.fuel.spend(4);
    const [u, v] = operands as [Taylor, Taylor];
    switch (term.kind) {
      case "negate":
        return (k) => u(k).negate();
      case "add":
        return operands.reduce((a, b) => remembered((k) => a(k).add(b(k))));
      case "multiply":
        return operands.reduce((a, b) => this.#product(a, b));
      case "divide":
        return this.#quotient(u, v);
      case "power":
        if (term.args[1].kind === "number") return this.#power(u, term.args[1].value);
        break;
      case "call":
        return this.#call(term, u);
    }
    throw unsupported(`this ${term.kind} has no Taylor series`);
  }

  #call({ name }: TermOf<"call">, u: Taylor): Taylor {
    const start = (primitive: "exp" | "log" | "atan" | "erf") => this.#at(primitive, u(0));
    switch (name) {
      case "exp":
        return this.#exp(u);
      case "ln":
        return this.#primitive(start("log"), u, this.#quotient(this.constant(this.#one), u));
      case "atan": {
        const square = this.#power(u, Rational.of(2));
        const bottom: Taylor = (k) => (k === 0 ? square(0).add(this.#one) : square(k));
        return this.#primitive(start("atan"), u, this.#quotient(this.constant(this.#one), bottom));
      }
      case "erf": {
        const square = this.#power(u, Rational.of(2));
        const height = this.constant(this.#number(2).divide(this.arithmetic.pi.root(2)));
        return this.#primitive(
          start("erf"),
          u,
          this.#product(
            height,
            this.#exp((k) => square(k).negate()),
          ),
        );
      }
      case "sin":
      case "cos":
        return this.#wave(name, u);
      case "abs":
        if (!u(0).sign) throw imprecise("an absolute value may have a kink");
        return u(0).sign === 1 ? u : (k) => u(k).negate();
      case "floor": {
        const floor = u(0).isBounded ? this.arithmetic.interval(Rational.of(u(0).high.floor())) : undefined;
        if (!floor || u(0).subtract(floor).sign !== 1) throw imprecise("a floor may jump");
        return this.constant(floor);
      }
      default:
        throw unsupported(`${name} has no Taylor series here`);
    }
  }

  #product(u: Taylor, v: Taylor): Taylor {
    return remembered((k) => this.#convolution(u, v, 0, k));
  }

  #quotient(u: Taylor, v: Taylor): Taylor {
    const reciprocal = v(0).invert();
    return remembered((k, w) =>
      u(k)
        .subtract(this.#convolution(v, w, 1, k))
        .multiply(reciprocal),
    );
  }

  #power(u: Taylor, exponent: Rational): Taylor {
    if (exponent.bits > MAX_EXPONENT_BITS) throw unsupported("an exponent is too long");
    if (exponent.isInteger && exponent.sign > 0 && (exponent.numerator <= 2n || !u(0).sign)) {
      if (exponent.isOne) return u;
      const half = this.#power(u, Rational.of(exponent.numerator / 2n));
      const even = this.#product(half, half);
      const whole = exponent.numerator % 2n === 0n ? even : this.#product(even, u);
      const value = u(0).power(exponent.numerator);
      return (k) => (k === 0 ? value : whole(k));
    }
    if (!exponent.isInteger && u(0).sign !== 1) throw imprecise("the base of a root may not be positive");
    const root = exponent.isInteger ? u(0) : this.arithmetic.interval(this.arithmetic.root(u(0), exponent.denominator));
    const [reciprocal, p] = [u(0).invert(), this.arithmetic.interval(exponent)];
    // From u·w′ = p·u′·w.
    return remembered((k, w) => {
      if (k === 0) return root.power(exponent.numerator);
      const weighted: Taylor = (j) =>
        u(j).sign === 0 ? u(j) : u(j).multiply(p.multiply(this.#number(j)).add(this.#number(j - k)));
      return this.#convolution(weighted, w, 1, k).multiply(reciprocal).divide(this.#number(k));
    });
  }

  /** Each of sine and cosine needs the other, but only once a derivative is asked for. */
  #wave(name: "sin" | "cos", u: Taylor): Taylor {
    const known = new Map<string, Taylor>();
    const wave = (which: "sin" | "cos"): Taylor => {
      const slope: Taylor = which === "sin" ? (k) => wave("cos")(k) : (k) => wave("sin")(k).negate();
      const series = known.get(which) ?? this.#primitive(this.#at(which, u(0)), u, slope);
      known.set(which, series);
      return series;
    };
    return wave(name);
  }

  #exp(u: Taylor): Taylor {
    const w: Taylor = this.#primitive(this.#at("exp", u(0)), u, (k) => w(k));
    return w;
  }

  /** The series w with the given value for which w′ = slope·u′. */
  #primitive(value: Interval, u: Taylor, slope: Taylor): Taylor {
    const weighted = remembered((j) => u(j).multiply(this.#number(j)));
    return remembered((k) => (k === 0 ? value : this.#convolution(weighted, slope, 1, k).divide(this.#number(k))));
  }

  /** The sum of u(j)·v(k − j) for j from `first` to k. */
  #convolution(u: Taylor, v: Taylor, first: number, k: number): Interval {
    let sum = this.#zero;
    for (let j = first; j <= k; j++) {
      const left = u(j);
      const right = left.sign === 0 ? left : v(k - j);
      if (right.sign === 0) continue;
      this.arithmetic.tools.fuel.spend(5);
      sum = sum.add(left.multiply(right));
    }
    return sum;
  }

  #at(name: "exp" | "log" | "sin" | "cos" | "atan" | "erf", x: Interval): Interval {
    return this.arithmetic.interval(this.arithmetic.apply(name, x));
  }

  #number(value: number): Interval {
    return Interval.around(Rational.of(value), this.arithmetic.bits);
  }
}
