import { withoutKinks } from "../../math/calculus/antiderivative.js";
import { tidied } from "../../math/calculus/tidy.js";
import { unlessUncertain } from "../../math/calculus/uncertain.js";
import type { Evaluator } from "../../math/evaluate/evaluator.js";
import { Rational } from "../../math/numbers/rational.js";
import {
  add,
  call,
  divide,
  multiply,
  number,
  ONE,
  PI,
  power,
  subtract,
  TWO,
  variable,
} from "../../math/syntax/build.js";
import type { Term } from "../../math/syntax/tree.js";
import {
  descendants,
  freeVariables,
  freshName,
  mapChildren,
  mentions,
  replace,
  rewrite,
  shapeOf,
} from "../../math/syntax/walk.js";
import { definitionOf, exponentialFormOf } from "../../math/transform/definitions.js";
import { isNumber, productOf, rationalValue, sumOf } from "../../math/transform/fold.js";
import type { Piece } from "./certify.js";
import { asProduct, asSumOfProducts, type Factor, multiplied } from "./products.js";
import { rationalIntegral } from "./rational-integral.js";
import { derivativeOf } from "./slopes.js";
import { innerTermsOf, substitutionsFor } from "./substitutions.js";
import { waveIntegral } from "./waves.js";

/** How many substitutions and integrations by parts may follow one another. */
const MAX_STEPS = 4;
const SIMPLER_WHEN_DIFFERENTIATED = /^(ln|asin|acos|atan|asinh|acosh|atanh|erf)$/;

/** Guesses an antiderivative by the rules of a first course, with as few steps as will do. The kernel checks it. */
export function antiderivativeOf(piece: Piece, evaluator: Evaluator): Term | undefined {
  const integrator = new Integrator(evaluator);
  for (let steps = 0; steps <= MAX_STEPS; steps++) {
    const found = integrator.integrate(piece, steps);
    if (found) return found;
  }
  return undefined;
}

class Integrator {
  constructor(private readonly evaluator: Evaluator) {}

  integrate(written: Piece, steps: number): Term | undefined {
    const { evaluator } = this;
    const { variable: name, point } = written;
    evaluator.setting.tools.fuel.spend(200 + 30 * descendants(written.body).length);
    const smooth = unlessUncertain(() => withoutKinks(written, point, evaluator)) ?? written;
    const { constant, factors } = asProduct(withFewerFunctions(smooth.body, name), name);
    const piece = { body: multiplied(factors), variable: name, point };
    const found =
      rationalIntegral(piece.body, name, evaluator.setting) ??
      this.#fromTable(factors, name) ??
      waveIntegral(factors, name, evaluator.setting) ??
      this.#termByTerm(piece, steps) ??
      (steps > 0 ? this.#inOneStep(piece, factors, steps - 1) : undefined);
    return found && productOf([constant, found]);
  }

  #fromTable([only, another]: readonly Factor[], name: string): Term | undefined {
    if (!only || another) return undefined;
    const { base, exponent } = only;
    const x = variable(name);
    const isPowerOfX = base.kind === "power" && base.args[0].kind === "variable" && !mentions(base.args[1], name);
    if (base.kind === "variable" || isPowerOfX) {
      const raised = sumOf([productOf([number(exponent), isPowerOfX ? base.args[1] : ONE]), ONE]);
      return divide(power(x, raised), raised);
    }
    if (base.kind !== "call" || base.name !== "exp") return undefined;
    const decay = tidied(
      divide(multiply([number(exponent.negate()), ...base.args]), power(x, TWO)),
      this.evaluator.setting,
    );
    const rate = call("sqrt", decay);
    if (mentions(decay, name) || rationalValue(decay)?.sign === -1) return undefined;
    return divide(multiply([call("sqrt", PI), call("erf", multiply([rate, x]))]), multiply([TWO, rate]));
  }

  #termByTerm(piece: Piece, steps: number): Term | undefined {
    const summands = asSumOfProducts(piece.body, piece.variable, this.evaluator.setting.tools.fuel);
    if (summands.length < 2) return undefined;
    const parts: Term[] = [];
    for (const { constant, factors } of summands) {
      const part = this.integrate({ ...piece, body: multiplied(factors) }, steps);
      if (!part) return undefined;
      parts.push(productOf([constant, part]));
    }
    return sumOf(parts);
  }

  #inOneStep(piece: Piece, factors: readonly Factor[], steps: number): Term | undefined {
    const u = freshName("u", freeVariables(add([piece.body, piece.point])));
    return (
      this.#byChainRule(piece, u, steps) ?? this.#byParts(piece, factors, steps) ?? this.#byInverse(piece, u, steps)
    );
  }

  /** For g(inner)·inner′. */
  #byChainRule(piece: Piece, u: string, steps: number): Term | undefined {
    const { setting } = this.evaluator;
    const name = piece.variable;
    for (const inner of innerTermsOf(piece)) {
      setting.tools.fuel.spend(10 * descendants(piece.body).length);
      const { constant, factors } = asProduct(renamed(piece.body, inner, u), name);
      const rest = multiplied(factors);
      if (mentions(rest, u)) continue;
      const ratio = unlessUncertain(() => tidied(divide(rest, derivativeOf(inner, name, setting)), setting));
      const found =
        ratio && !mentions(ratio, name) && this.#after(piece, inner, u, productOf([ratio, constant]), steps);
      if (found) return found;
    }
    return undefined;
  }

  #byInverse(piece: Piece, u: string, steps: number): Term | undefined {
    const { setting } = this.evaluator;
    const substitutions = unlessUncertain(() => [...substitutionsFor(piece, variable(u), this.evaluator)]) ?? [];
    for (const { inner, inverse } of substitutions) {
      const changed = replace(renamed(piece.body, inner, u), piece.variable, inverse);
      const body = tidied(multiply([changed, derivativeOf(inverse, u, setting)]), setting);
      const found = this.#after(piece, inner, u, body, steps);
      if (found) return found;
    }
    return undefined;
  }

  #after(piece: Piece, inner: Term, u: string, body: Term, steps: number): Term | undefined {
    const found = this.integrate({ body, variable: u, point: replace(inner, piece.variable, piece.point) }, steps);
    return found && replace(found, u, inner);
  }

  /** Differentiates a logarithm or an inverse function if there is one, and otherwise a power of x. */
  #byParts(piece: Piece, factors: readonly Factor[], steps: number): Term | undefined {
    const raised = factors.filter(({ exponent }) => exponent.isInteger && exponent.sign > 0);
    const inverse = raised.filter(({ base }) => base.kind === "call" && SIMPLER_WHEN_DIFFERENTIATED.test(base.name));
    const powers = raised
      .filter(({ base }) => base.kind === "variable")
      .flatMap((factor) => [factor, { ...factor, exponent: factor.exponent.subtract(Rational.ONE) }]);
    for (const factor of inverse.length > 0 ? inverse : powers) {
      const first = multiplied([factor]);
      if (isNumber(first, 1)) continue;
      const second = this.integrate({ ...piece, body: divide(piece.body, first) }, steps);
      const slope = derivativeOf(first, piece.variable, this.evaluator.setting);
      const rest = second && this.integrate({ ...piece, body: multiply([slope, second]) }, steps);
      if (second && rest) return subtract(multiply([first, second]), rest);
    }
    return undefined;
  }
}

/** Leaves sines, cosines and exponentials in place of the functions that are made from them. */
function withFewerFunctions(body: Term, name: string): Term {
  return rewrite(body, (term) => {
    if (!mentions(term, name)) return term;
    if (term.kind === "power" && !mentions(term.args[0], name)) {
      const [base, exponent] = term.args;
      return call(
        "exp",
        base.kind === "constant" && base.name === "e" ? exponent : multiply([call("ln", base), exponent]),
      );
    }
    if (term.kind !== "call" || SIMPLER_WHEN_DIFFERENTIATED.test(term.name)) return term;
    const spelled = definitionOf(term) ?? exponentialFormOf(term);
    return spelled ? withFewerFunctions(spelled, name) : term;
  });
}

function renamed(body: Term, part: Term, name: string): Term {
  const shape = shapeOf(part);
  const visit = (term: Term): Term =>
    term.kind === part.kind && shapeOf(term) === shape
      ? variable(name)
      : mapChildren(term, (child) => visit(child as Term) as typeof child);
  return visit(body);
}
