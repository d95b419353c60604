import type { Setting } from "../../../math/evaluate/evaluator.js";
import { atRisingPrecision } from "../../../math/evaluate/precision.js";
import { unlessHalted, unsupported } from "../../../math/halt.js";
import { Rational } from "../../../math/numbers/rational.js";
import {
  add,
  call,
  constant,
  divide,
  multiply,
  negate,
  number,
  ONE,
  power,
  subtract,
  TWO,
} from "../../../math/syntax/build.js";
import type { Term, TermOf } from "../../../math/syntax/tree.js";
import { freeVariables, mapChildren, replace } from "../../../math/syntax/walk.js";
import { formulaFor } from "../../../math/transform/differentiate.js";
import { folded, rationalValue } from "../../../math/transform/fold.js";
import { Products } from "./products.js";
import { recognised } from "./recognise.js";
import { constantSum, gathered, powerOn, rationalOf, type Sum, type Summand, scaledSum } from "./sum.js";
import { written } from "./write.js";

const MAX_WRITTEN_OUT = 200n;
const MINUS_ONE = Rational.ONE.negate();
const ODD = /^(a?(sin|tan)h?|cot|csc|erf|sign)$/;
const EVEN = /^(cosh?|sec|abs)$/;

const opaque = (term: Term): Sum => [{ coefficient: Rational.ONE, powers: [powerOn(term)] }];
const isE = (term: Term) => term.kind === "constant" && term.name === "e";

/** The term with like terms gathered and its numbers worked out. */
export const tidied = (term: Term, setting: Setting): Term => written(new Collector(setting, false).of(term));

/** The same, with its brackets multiplied out. */
export const expanded = (term: Term, setting: Setting): Term => written(new Collector(setting, true).of(term));

/** Turns terms into sums. Nothing here is trusted: a slip costs an answer, since every answer is checked. */
export class Collector {
  readonly products: Products;

  constructor(
    private readonly setting: Setting,
    private readonly expands: boolean,
  ) {
    this.products = new Products(setting.tools.fuel, expands);
  }

  of(term: Term): Sum {
    const { conventions, tools } = this.setting;
    tools.fuel.spend(2);
    switch (term.kind) {
      case "number":
        return constantSum(term.value);
      case "negate":
        return scaledSum(this.of(term.args[0]), MINUS_ONE);
      case "add":
        return gathered(term.args.flatMap((arg) => this.of(arg)));
      case "multiply":
        return this.products.times(...term.args.map((arg) => this.of(arg)));
      case "divide":
        return this.products.times(this.of(term.args[0]), this.#reciprocal(term.args[1]));
      case "power":
        return this.#power(...term.args);
      case "call":
        return this.#call(term);
      case "derivative":
        return this.of(formulaFor(term, conventions, tools.fuel));
      case "sum":
      case "product":
        return this.#writtenOut(term);
      case "matrix":
      case "quantity":
        throw unsupported(`a ${term.kind} stands where a number is needed`);
      default:
        return opaque(term);
    }
  }

  /** Factor by factor, so that a denominator is never multiplied out. */
  #reciprocal(term: Term): Sum {
    if (term.kind === "multiply") return this.products.times(...term.args.map((arg) => this.#reciprocal(arg)));
    if (term.kind === "power") return this.#power(term.args[0], negate(term.args[1]));
    return this.products.raised(this.of(term), MINUS_ONE);
  }

  #power(baseTerm: Term, exponentTerm: Term): Sum {
    const [base, exponent] = [this.of(baseTerm), this.of(exponentTerm)];
    const fixed = rationalOf(exponent);
    const root = written(base);
    if (fixed?.isInteger && fixed.numerator % 2n === 0n && root.kind === "call" && root.name === "abs") {
      const [size = ONE] = root.args;
      if (this.setting.conventions.field === "real") return this.#power(size, exponentTerm);
    }
    if (fixed) return this.products.raised(base, fixed);
    if (rationalOf(base)?.isOne) return base;
    const value = this.#special(power(root, written(exponent)));
    if (value) return value;
    const part = ({ coefficient, powers }: Summand): Sum => {
      const symbol = written([{ coefficient: Rational.ONE, powers }]);
      const logarithm = powers.find(
        (each) => each.base.kind === "call" && each.base.name === "ln" && each.exponent.isOne && !each.symbol,
      );
      if (isE(root) && logarithm?.base.kind === "call") {
        return this.#power(
          logarithm.base.args[0] ?? ONE,
          written([{ coefficient, powers: powers.filter((each) => each !== logarithm) }]),
        );
      }
      if (powers.length === 0 && rationalOf(base) === undefined) return this.products.raised(base, coefficient);
      const whole = powers.length === 0 ? ONE : symbol;
      return [{ coefficient: Rational.ONE, powers: [powerOn(root, { exponent: coefficient, symbol: whole })] }];
    };
    return this.products.times(...exponent.map(part));
  }

  #call(original: TermOf<"call">): Sum {
    const [x = ONE, second = ONE] = original.args;
    if (original.name === "sqrt") return this.#power(x, number(Rational.HALF));
    if (original.name === "exp") return this.#power(constant("e"), x);
    const term = mapChildren(original, (arg) => written(this.of(arg as Term)) as typeof arg);
    const [argument = ONE] = term.args;
    const sign = freeVariables(argument).size === 0 ? this.#signOf(argument) : undefined;
    if (term.name === "root" && sign === 1) return this.#power(x, divide(ONE, second));
    if (term.name === "abs" && sign !== undefined) return scaledSum(this.of(x), Rational.of(sign));
    if (term.name === "abs" && freeVariables(x).size === 0) {
      return this.of(call("sqrt", add([power(call("re", x), TWO), power(call("im", x), TWO)])));
    }
    if (term.name === "conj" && freeVariables(x).size === 0) {
      return this.of(subtract(call("re", x), multiply([constant("i"), call("im", x)])));
    }
    if (term.name === "ln" && argument.kind === "power" && isE(argument.args[0])) return this.of(argument.args[1]);
    const size = this.expands && term.name === "ln" && sign === 1 ? rationalValue(argument) : undefined;
    if (size)
      return gathered(
        this.products.primePowers(size).flatMap(({ base, exponent }) => scaledSum(opaque(call("ln", base)), exponent)),
      );
    const value = this.#special(term);
    if (value || argument.kind !== "negate") return value ?? opaque(term);
    const mirrored = { ...term, args: [argument.args[0], ...term.args.slice(1)] };
    const isOdd =
      ODD.test(term.name) || (term.name === "root" && rationalValue(divide(second, TWO))?.denominator === 2n);
    if (isOdd) return scaledSum(this.of(mirrored), MINUS_ONE);
    return opaque(EVEN.test(term.name) ? mirrored : term);
  }

  #signOf(term: Term): number | undefined {
    return unlessHalted(() => atRisingPrecision(this.setting, (evaluator) => evaluator.sign(term)));
  }

  #special(term: Term): Sum | undefined {
    const value = freeVariables(term).size === 0 ? recognised(term, this.setting) : undefined;
    return value && this.of(value);
  }

  #writtenOut(term: TermOf<"sum" | "product">): Sum {
    const [from, to] = term.args.map((end) => rationalValue(folded(end)));
    const count = from?.isInteger && to?.isInteger ? to.numerator - from.numerator + 1n : -1n;
    if (!from || count < 0n || count > MAX_WRITTEN_OUT) return this.#special(term) ?? opaque(term);
    const parts = Array.from({ length: Number(count) }, (_, at) =>
      replace(term.body, term.variable, number(from.numerator + BigInt(at))),
    );
    return this.of(term.kind === "sum" ? add(parts) : multiply(parts));
  }
}
