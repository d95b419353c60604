import type { Fuel } from "../../../math/fuel.js";
import { Undefined, unlessHalted, unsupported } from "../../../math/halt.js";
import { residue } from "../../../math/numbers/integer.js";
import { factorize } from "../../../math/numbers/primes.js";
import { Rational } from "../../../math/numbers/rational.js";
import { toText } from "../../../math/print/text.js";
import { call, constant, number } from "../../../math/syntax/build.js";
import { gathered, isImaginaryUnit, merged, type Power, powerOn, type Sum, type Summand } from "./sum.js";
import { written } from "./write.js";

const MAX_COEFFICIENT_BITS = 2 ** 16;
const MAX_SUMMANDS = 5000;
const FACTORING_FUEL = 50_000;

const isEven = ({ isInteger, numerator }: Rational) => isInteger && numerator % 2n === 0n;
const isNumeric = (sum: Sum): boolean =>
  sum.every(({ powers }) =>
    powers.every(
      ({ base, symbol, inner }) => !symbol && (inner ? isNumeric(inner) : /number|constant/.test(base.kind)),
    ),
  );
const isPositive = (power: Power) =>
  power.base.kind === "number" || (power.base.kind === "constant" && power.base.name !== "i");
const withExponent = (power: Power, exponent: Rational): Power => ({ ...power, exponent });

/** Products and powers of sums. Brackets around variables are multiplied out only if `expands`. */
export class Products {
  constructor(
    private readonly fuel: Fuel,
    private readonly expands: boolean,
  ) {}

  times(...factors: readonly Sum[]): Sum {
    if (factors.some((factor) => factor.length === 0)) return [];
    const parts = factors.map(asOneSummand);
    const coefficient = parts.reduce((all, part) => all.multiply(part.coefficient), Rational.ONE);
    return this.#settled({ coefficient, powers: parts.flatMap(({ powers }) => powers) });
  }

  raised(base: Sum, exponent: Rational): Sum {
    if (base.length === 0 && exponent.sign < 0) throw new Undefined("it divides by zero");
    if (base.length === 0 && exponent.isZero) throw unsupported("people disagree on whether 0^0 is 1 or undefined");
    if (base.length === 0) return [];
    const conjugate = exponent.isInteger && exponent.sign < 0 ? conjugateOf(base) : undefined;
    if (conjugate) {
      const reciprocal = this.times(conjugate, this.raised(this.times(base, conjugate), Rational.ONE.negate()));
      return this.raised(reciprocal, exponent.negate());
    }
    const whole = asOneSummand(base);
    if (!exponent.isInteger) return this.#root(whole, exponent);
    const powers = whole.powers.map((power) => withExponent(power, power.exponent.multiply(exponent)));
    return this.#settled({ coefficient: modestPower(whole.coefficient, exponent.numerator), powers });
  }

  /** Only what is certainly not negative may leave a root. */
  #root({ coefficient, powers }: Summand, exponent: Rational): Sum {
    const scaled = (power: Power) => withExponent(power, power.exponent.multiply(exponent));
    const unsigned = powers.filter((power) => !isPositive(power));
    const squares = unsigned.filter((power) => isEven(power.exponent) && !power.symbol);
    const outside = [
      ...this.primePowers(coefficient.abs()),
      ...powers.filter(isPositive),
      ...squares.map((power) => powerOn(call("abs", power.base), { exponent: power.exponent })),
    ].map(scaled);
    const rest = unsigned.filter((power) => !squares.includes(power));
    const sign = Rational.of(coefficient.sign);
    const inside = (): Power[] => {
      if (sign.isOne && rest.length <= 1 && !rest.some(({ symbol }) => symbol)) return rest.map(scaled);
      if (unsigned.length === 0 && exponent.denominator === 2n) {
        return [powerOn(constant("i"), { exponent: Rational.of(exponent.numerator) })];
      }
      if (unsigned.length === 0) throw unsupported("people disagree on a fractional power of a negative number");
      const inner = this.#settled({ coefficient: sign, powers: rest });
      return [powerOn(written(inner), { exponent, inner })];
    };
    return this.#settled({ coefficient: Rational.ONE, powers: [...outside, ...inside()] });
  }

  primePowers({ numerator, denominator }: Rational): Power[] {
    const powersIn = (n: bigint, direction: bigint) =>
      [...(unlessHalted(() => factorize(n, this.fuel.portion(FACTORING_FUEL))) ?? [[n, 1n] as const])].map(
        ([prime, times]) => powerOn(number(prime), { exponent: Rational.of(direction * times) }),
      );
    return [...powersIn(numerator, 1n), ...powersIn(denominator, -1n)];
  }

  /** Moves whole powers of numbers into the coefficient, and opens the brackets that should be open. */
  #settled(product: Summand): Sum {
    this.fuel.spend(3 + 2 * product.powers.length + (product.coefficient.bits / 300) ** 2);
    let { coefficient } = product;
    const kept: Power[] = [];
    const opened: Sum[] = [];
    const powers = merged(product.powers);
    for (const power of powers) {
      const { base, exponent, inner, symbol } = power;
      let whole = exponent.floor();
      if (base.kind === "number" && (!symbol || (symbol.kind === "number" && this.#isLoose(power, powers))))
        coefficient = coefficient.multiply(modestPower(base.value, whole));
      else if (isImaginaryUnit(power)) {
        whole -= residue(whole, 2n);
        if (whole % 4n !== 0n) coefficient = coefficient.negate();
      } else if (inner && exponent.isInteger && whole > 0n && this.#opens(inner, whole, powers)) {
        if (whole > MAX_SUMMANDS) throw unsupported("the expansion is too long");
        opened.push(...Array<Sum>(Number(whole)).fill(inner));
      } else whole = 0n;
      kept.push(withExponent(power, exponent.subtract(Rational.of(whole))));
    }
    return opened.reduce((sum, inner) => this.#distributed(sum, inner), [{ coefficient, powers: merged(kept) }]);
  }

  /** The 2^1 of 2^(x + 1) stays in the exponent for as long as the 2^x does. */
  #isLoose({ key, base, exponent }: Power, powers: readonly Power[]): boolean {
    const isSibling = (other: Power) => other.key !== key && other.symbol && toText(other.base) === toText(base);
    return exponent.isInteger && (this.expands || !powers.some(isSibling));
  }

  #opens(inner: Sum, times: bigint, powers: readonly Power[]): boolean {
    if (this.expands || inner.length === 1) return true;
    return (times === 1n && powers.length === 1) || isNumeric([{ coefficient: Rational.ONE, powers }]);
  }

  #distributed(left: Sum, right: Sum): Sum {
    const product = (a: Summand, b: Summand) =>
      this.#settled({ coefficient: a.coefficient.multiply(b.coefficient), powers: [...a.powers, ...b.powers] });
    const sum = gathered(left.flatMap((a) => right.flatMap((b) => product(a, b))));
    if (sum.length > MAX_SUMMANDS) throw unsupported(`the expansion has over ${MAX_SUMMANDS} terms`);
    return sum;
  }
}

export function asOneSummand(sum: Sum): Summand {
  const [first, second] = sum;
  return first && !second ? first : { coefficient: Rational.ONE, powers: [powerOn(written(sum), { inner: sum })] };
}

function modestPower(base: Rational, exponent: bigint): Rational {
  if (base.abs().isOne) return exponent % 2n === 0n ? Rational.ONE : base;
  if (base.bits * Math.abs(Number(exponent)) > MAX_COEFFICIENT_BITS) throw unsupported("a number is too large");
  return base.power(exponent);
}

/** What clears the square roots and the i from a denominator of two terms. */
function conjugateOf(sum: Sum): Sum | undefined {
  const isQuadratic = (power: Power) =>
    isImaginaryUnit(power) || (power.base.kind === "number" && !power.symbol && power.exponent.equals(Rational.HALF));
  const [first, second, third] = sum;
  if (!first || !second || third || !sum.every(({ powers }) => powers.every(isQuadratic))) return undefined;
  return [first, { ...second, coefficient: second.coefficient.negate() }];
}
