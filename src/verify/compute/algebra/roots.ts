import type { Setting } from "../../../math/evaluate/evaluator.js";
import { atRisingPrecision } from "../../../math/evaluate/precision.js";
import { attempt, Undefined } from "../../../math/halt.js";
import { gcd, lcm } from "../../../math/numbers/integer.js";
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
  PI,
  power,
  subtract,
  TWO,
  variable,
} from "../../../math/syntax/build.js";
import type { Term, TermOf } from "../../../math/syntax/tree.js";
import type { FunctionName } from "../../../math/syntax/vocabulary.js";
import { freeVariables, mentions } from "../../../math/syntax/walk.js";
import { rationalValue } from "../../../math/transform/fold.js";
import { Collector, expanded, tidied } from "./collect.js";
import { Factorer } from "./factorer.js";
import type { Power, Sum } from "./sum.js";
import { written, writtenProduct } from "./write.js";

const MAX_COMPLEX_ROOTS = 24n;
const MAX_MULTIPLICITY = 50;
const INVERSES: Partial<Record<FunctionName, FunctionName>> = {
  ...({ ln: "exp", asin: "sin", acos: "cos", atan: "tan" } as const),
  ...({ sinh: "asinh", tanh: "atanh", asinh: "sinh", acosh: "cosh", atanh: "tanh" } as const),
};

/** Candidates for the zeros of a term, which may include false ones. */
export interface Roots {
  /** With repeats, by multiplicity. */
  readonly found: readonly Term[];
  /** The factors whose zeros were not found. */
  readonly unsolved: readonly Term[];
}

const all = (parts: readonly Roots[]): Roots => ({
  found: parts.flatMap(({ found }) => found),
  unsolved: parts.flatMap(({ unsolved }) => unsolved),
});

/** Solves as at school: factor, use the quadratic formula, and undo one function after another. */
export class RootFinder {
  /** Whether a root was passed over for not being real. */
  hasDroppedComplex = false;

  /** `turns` names the integer by which a periodic solution repeats. */
  constructor(
    private readonly name: string,
    private readonly setting: Setting,
    private readonly turns: string,
  ) {}

  /** Nothing if the term is 0 everywhere. */
  of(term: Term): Roots | undefined {
    const factorer = new Factorer(this.setting);
    const product = factorer.of(term);
    const factors = product && factorer.side(product, 1).filter(([factor]) => mentions(factor, this.name));
    return (
      factors &&
      all(
        factors.flatMap(([factor, times]) =>
          Array<Roots>(Math.min(times, MAX_MULTIPLICITY)).fill(this.#ofFactor(factor)),
        ),
      )
    );
  }

  #ofFactor(factor: Term): Roots {
    const sum = new Collector(this.setting, true).of(factor);
    const moving = (powers: readonly Power[]) => powers.filter((each) => mentions(termOf(each), this.name));
    const powers = sum.flatMap((summand) => moving(summand.powers));
    const [first] = powers;
    if (!first) return all([]);
    if (powers.some(({ key }) => key !== first.key))
      return this.#bySquaring(sum, powers) ?? { found: [], unsolved: [factor] };
    const step = powers
      .map(({ exponent }) => exponent)
      .reduce((a, b) => Rational.of(gcd(a.numerator, b.numerator), lcm(a.denominator, b.denominator)));
    const degreeOf = (exponent = Rational.ZERO) => exponent.divide(step).toNumber();
    if (powers.some(({ exponent }) => degreeOf(exponent) > 2 || degreeOf(exponent) < 0))
      return { found: [], unsolved: [factor] };
    const [c, b, a] = [0, 1, 2].map((degree) =>
      sum
        .filter((summand) => degreeOf(moving(summand.powers)[0]?.exponent) === degree)
        .map((summand) => ({ ...summand, powers: summand.powers.filter(({ key }) => key !== first.key) })),
    );
    const values = zerosOfQuadratic(written(a ?? []), written(b ?? []), written(c ?? []), this.setting);
    const parts = values.map((value) => this.#where(termOf({ ...first, exponent: step }), value));
    const { found, unsolved } = all(parts.map((part) => part ?? { found: [], unsolved: [factor] }));
    return { found, unsolved: unsolved.length > 0 ? [factor] : [] };
  }

  /** a + b·sqrt(u) is 0 only where a² − b²·u is. */
  #bySquaring(sum: Sum, powers: readonly Power[]): Roots | undefined {
    const radical = powers.find(({ exponent, symbol }) => exponent.denominator === 2n && !symbol);
    if (!radical) return undefined;
    const isUnder = (each: Power) => each.key === radical.key && each.exponent.denominator === 2n;
    const conjugate = sum.map((each) =>
      each.powers.some(isUnder) ? { ...each, coefficient: each.coefficient.negate() } : each,
    );
    const roots = this.of(expanded(multiply([written(sum), written(conjugate)]), this.setting));
    return roots?.unsolved.length === 0 ? roots : undefined;
  }

  /** The points at which a part of the equation takes a value. */
  #where(part: Term, value: Term): Roots | undefined {
    if (this.setting.conventions.field === "real" && !this.#mayBeReal(value)) return all([]);
    if (part.kind === "variable") return { found: [value], unsolved: [] };
    const [inner, values] = this.#undone(part, value) ?? [];
    if (!inner || !values) return undefined;
    const parts = values.map((each) => {
      if (this.setting.conventions.field === "real" && !this.#mayBeReal(each)) return all([]);
      return inner.kind === "variable"
        ? this.#where(inner, expanded(each, this.setting))
        : this.#ofFactor(subtract(inner, each));
    });
    return parts.every((each) => each !== undefined) ? all(parts) : undefined;
  }

  #undone(part: Term, value: Term): [inner: Term, values: Term[]] | undefined {
    const isReal = this.setting.conventions.field === "real";
    const [x = ONE, second = ONE] = "args" in part ? part.args : [];
    if (part.kind === "power" && !mentions(second, this.name)) return [x, this.#rootsOf(value, second)];
    if (!isReal) return undefined;
    if (part.kind === "power" && !mentions(x, this.name)) {
      return [second, [x.kind === "constant" && x.name === "e" ? call("ln", value) : call("log", value, x)]];
    }
    if (part.kind !== "call") return undefined;
    if (part.name === "log" && !mentions(x, this.name)) return [second, [power(x, divide(ONE, value))]];
    const values = mentions(second, this.name) ? undefined : this.#preimages(part, value);
    return values && [x, values];
  }

  #preimages({ name, args: [, second = ONE] }: TermOf<"call">, value: Term): Term[] | undefined {
    const every = (period: Term, ...angles: Term[]) =>
      angles.map((angle) => add([angle, multiply([period, variable(this.turns)])]));
    const turn = multiply([TWO, PI]);
    const size = rationalValue(value)?.abs();
    const inverse = INVERSES[name];
    if (inverse) return [call(inverse, value)];
    if (name === "sqrt") return [power(value, TWO)];
    if (name === "root") return [power(value, second)];
    if (name === "log") return [power(second, value)];
    if (name === "abs") return [negate(value), value];
    if (name === "cosh") return [negate(call("acosh", value)), call("acosh", value)];
    if (name === "tan") return every(PI, call("atan", value));
    if (name !== "sin" && name !== "cos") return undefined;
    const angle = call(name === "sin" ? "asin" : "acos", value);
    if (!this.#mayBeReal(angle)) return [];
    if (size?.isZero) return every(PI, angle);
    return size?.isOne ? every(turn, angle) : every(turn, angle, name === "sin" ? subtract(PI, angle) : negate(angle));
  }

  #rootsOf(value: Term, exponent: Term): Term[] {
    const degree = rationalValue(exponent);
    if (!degree?.isInteger) return [power(value, divide(ONE, exponent))];
    const n = degree.numerator;
    if (n === 2n || (this.setting.conventions.field === "real" && n % 2n === 0n)) {
      const root = power(value, divide(ONE, exponent));
      this.hasDroppedComplex ||= n > 2n;
      return [negate(root), root];
    }
    if (this.setting.conventions.field === "real" || n > MAX_COMPLEX_ROOTS) {
      this.hasDroppedComplex = true;
      return [call("root", value, exponent)];
    }
    return Array.from({ length: Number(n) }, (_, k) => {
      const angle = tidied(divide(add([call("arg", value), multiply([number(2 * k), PI])]), exponent), this.setting);
      const direction = add([call("cos", angle), multiply([constant("i"), call("sin", angle)])]);
      return multiply([power(call("abs", value), divide(ONE, exponent)), direction]);
    });
  }

  #mayBeReal(term: Term): boolean {
    if (freeVariables(term).size > 0) return true;
    const value = attempt(() => atRisingPrecision(this.setting, (evaluator) => evaluator.asReal(term)));
    const isComplex = value === undefined || (value instanceof Undefined && term.kind !== "call");
    this.hasDroppedComplex ||= isComplex;
    return !isComplex && !(value instanceof Undefined);
  }
}

const termOf = (each: Power): Term => writtenProduct({ coefficient: Rational.ONE, powers: [each] });

function zerosOfQuadratic(a: Term, b: Term, c: Term, setting: Setting): Term[] {
  if (rationalValue(a)?.isZero) return [tidied(divide(negate(c), b), setting)];
  const root = call("sqrt", expanded(subtract(power(b, TWO), multiply([number(4), a, c])), setting));
  return [negate(root), root].map((offset) => tidied(divide(subtract(offset, b), multiply([TWO, a])), setting));
}
