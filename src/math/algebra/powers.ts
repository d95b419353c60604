import { Inconclusive, Undefined, unsupported } from "../halt.js";
import { Rational } from "../numbers/rational.js";
import { add, call, compare, constant, divide, multiply, number, power, subtract, TWO, ZERO } from "../syntax/build.js";
import type { Term } from "../syntax/tree.js";
import { freeVariables, shapeOf } from "../syntax/walk.js";
import { constantOf, type Fraction, type Product, whole } from "./fractions.js";
import type { NormalForm } from "./normal-form.js";
import { Polynomial } from "./polynomial.js";

const MAX_EXPANDED_BITS = 2 ** 17;

export function convertPower(base: Term, exponent: Term, form: NormalForm): Fraction {
  const { fractions, exponentials } = form;
  if (base.kind === "constant" && base.name === "e") return exponentials.exp(form.convert(exponent));
  const fixed = fractions.valueOf(form.convert(exponent));
  const value = form.convert(base);
  const unopened = () => form.opaque("power", [base, exponent], { term: power(base, exponent) });
  // A power of 0 is 0 wherever it is defined, unless 0^0 is taken to be 1.
  const isZeroWhereDefined =
    form.isOverReals && freeVariables(exponent).size > 0 && !fixed && form.setting.conventions.zeroToTheZero !== "one";
  if (value.top.isZero) return fixed?.sign === 1 || isZeroWhereDefined ? value : unopened();
  if (!fixed) return generalPower(base, form.convert(exponent), form);
  if (value.top.content.bits * Math.abs(fixed.toNumber()) > MAX_EXPANDED_BITS)
    return form.evaluated(power(base, exponent)) ?? unopened();
  if (!fixed.isInteger) return fractionalPower(base, fixed, form);
  const times = Number(fixed.numerator);
  return times < 0 ? fractions.power(form.reciprocal(base), -times) : fractions.power(value, times);
}

function fractionalPower(base: Term, exponent: Rational, form: NormalForm): Fraction {
  const { fractions, exponentials, signs, atoms } = form;
  const product = form.realFactors(base);
  if (product && form.isOverReals && freeVariables(base).size > 0) {
    signs.assume(product, exponent.sign < 0 ? "positive" : "nonnegative");
    return exponentials.radical(product, exponent);
  }
  const sign = product && signs.ofProduct(product).value?.sign;
  if (product && sign === 1) return exponentials.radical(product, exponent);
  if (product && sign === -1) {
    const { oddPowersOfNegatives } = form.setting.conventions;
    const isOdd = exponent.denominator % 2n === 1n;
    if (isOdd && !oddPowersOfNegatives)
      throw new Inconclusive("oddPowersOfNegatives", "people disagree on (-8)^(1/3) and its like");
    const isRealRoot = isOdd && oddPowersOfNegatives === "real";
    if (!isRealRoot && form.isOverReals) throw new Undefined("it takes a root of a negative number");
    const turn = atoms.unity(isRealRoot ? Rational.of(exponent.numerator) : exponent);
    return fractions.multiply(whole(turn), exponentials.modulus(product, exponent));
  }
  const isClosed = freeVariables(base).size === 0;
  if (isClosed && form.isZero(form.convert(base))) return constantOf(Rational.ZERO);
  if (isClosed && !product && exponent.denominator === 2n)
    return form.convert(power(principalSquareRoot(base), number(exponent.numerator)));
  if (exponent.denominator % 2n === 1n && form.setting.conventions.oddPowersOfNegatives !== "principal" && !isClosed) {
    throw unsupported("people disagree on odd roots of a base that may be negative");
  }
  return generalPower(base, constantOf(exponent), form);
}

/** By the half-angle formulas, for a number off the negative axis. */
function principalSquareRoot(z: Term): Term {
  const half = (square: Term) => call("sqrt", divide(square, TWO));
  const [size, re] = [call("abs", z), call("re", z)];
  const side = call("sign", add([call("sign", call("im", z)), number(Rational.HALF)]));
  return add([half(add([size, re])), multiply([constant("i"), side, half(subtract(size, re))])]);
}

/** Wherever a power of a base other than 0 is defined, it is exp(exponent · Log base). */
function generalPower(base: Term, exponent: Fraction, form: NormalForm): Fraction {
  const { fractions, signs } = form;
  const product = form.realFactors(base);
  const isNonzero = product
    ? signs.partsOf(product).every(([part, times]) => times < 0 || signs.isNonzero(part))
    : freeVariables(base).size === 0 && form.evaluated(call("sign", call("abs", base)))?.top.value?.isOne;
  if (!isNonzero && freeVariables(base).size === 0) throw unsupported("a base could not be told from 0");
  if (!isNonzero) form.provisos.set(shapeOf(base), compare(base, "!=", ZERO));

  const constantPart =
    exponent.bottom.size === 0 ? exponent.top.terms.find(({ monomial }) => monomial.length === 0) : undefined;
  const wholePart = constantPart?.coefficient.floor() ?? 0n;
  const rest = fractions.subtract(exponent, constantOf(Rational.of(wholePart)));
  const varying = form.exponentials.exp(fractions.multiply(rest, principalLogarithm(base, product, form)));
  return wholePart === 0n ? varying : fractions.multiply(convertPower(base, number(wholePart), form), varying);
}

export function convertLogarithm(x: Term, form: NormalForm): Fraction {
  const isExponential = x.kind === "call" && x.name === "exp";
  if (form.isOverReals && isExponential) return form.convert(x.args[0] ?? ZERO);
  const product = form.realFactors(x);
  if (!form.isOverReals) return principalLogarithm(x, product, form);
  if (!product) throw new Undefined("it takes the logarithm of 0");
  form.signs.assume(product, "positive");
  return form.exponentials.logarithm(product);
}

function principalLogarithm(x: Term, product: Product | undefined, form: NormalForm): Fraction {
  const { fractions, atoms } = form;
  if (!product) {
    const size = form.realFactors(call("abs", x));
    if (!size) throw unsupported("this logarithm has no normal form");
    return fractions.add(
      form.exponentials.logarithm(size),
      fractions.multiply(whole(atoms.i), form.convert(call("arg", x))),
    );
  }
  const halfTurns = Polynomial.ONE.subtract(form.signs.ofProduct(product)).scale(Rational.HALF);
  const angle = halfTurns.isZero ? [halfTurns] : [atoms.i, atoms.pi, halfTurns];
  return fractions.add(form.exponentials.logarithm(product), fractions.multiply(...angle.map(whole)));
}

export function convertRoot(radicand: Term, degree: Term, form: NormalForm): Fraction {
  const n = form.fractions.valueOf(form.convert(degree));
  if (!n?.isInteger || n.isZero)
    return form.opaque("root", [radicand, degree], { term: call("root", radicand, degree) });
  const product = n.numerator % 2n === 0n ? undefined : form.realFactors(radicand);
  if (!product) return convertPower(radicand, number(n.invert()), form);
  return form.fractions.multiply(whole(form.signs.ofProduct(product)), form.exponentials.modulus(product, n.invert()));
}

export function convertAbs(x: Term, form: NormalForm): Fraction {
  const { fractions } = form;
  const value = form.convert(x);
  if (value.top.isZero) return value;
  const product = form.realFactors(x);
  if (product) return form.exponentials.modulus(product, Rational.ONE);
  if (x.kind === "multiply") return fractions.multiply(...x.args.map((arg) => convertAbs(arg, form)));
  const square = fractions.asReal(fractions.multiply(value, fractions.conjugate(value)));
  if (!square) throw unsupported("this modulus has no normal form");
  const factors = fractions.factor(square);
  form.signs.assume(factors, "nonnegative");
  return form.exponentials.radical(factors, Rational.HALF);
}
