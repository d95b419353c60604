import { primitive } from "../../../math/algebra/fractions.js";
import { combine, type Monomial, Polynomial } from "../../../math/algebra/polynomial.js";
import type { Fuel } from "../../../math/fuel.js";
import { unsupported } from "../../../math/halt.js";
import { abs } from "../../../math/numbers/integer.js";
import { Rational } from "../../../math/numbers/rational.js";
import { type Dense, ModularPolynomials } from "./modular.js";

const MAX_DEGREE = 200;
const STRIDES = [2, 3, 5, 7];
/** The prime is this much larger than it need be, so that most false factors give themselves away by their size. */
const SPARE_BITS = 8n;

const totalDegree = (monomial: Monomial) => monomial.reduce((sum, exponent) => sum + exponent, 0);
const degreeIn = ({ terms }: Polynomial, index: number) =>
  Math.max(...terms.map(({ monomial }) => monomial[index] ?? 0));

/** The irreducible factors, with repeats, of a primitive polynomial that no unknown divides. */
export function irreducibleFactors(polynomial: Polynomial, fuel: Fuel): Polynomial[] {
  const exponents = polynomial.terms.flatMap(({ monomial }) => monomial);
  const stride = STRIDES.find((each) => exponents.every((exponent) => exponent % each === 0));
  if (!stride) return recombined(polynomial, fuel);
  // x^100 - 1 comes apart much sooner as u^50 - 1 first.
  const stretched = ({ terms }: Polynomial, change: (exponent: number) => number) =>
    Polynomial.of(terms.map((term) => ({ ...term, monomial: term.monomial.map(change) })));
  return irreducibleFactors(
    stretched(polynomial, (exponent) => exponent / stride),
    fuel,
  ).flatMap((factor) =>
    recombined(
      stretched(factor, (exponent) => exponent * stride),
      fuel,
    ),
  );
}

/**
 * The unknowns become powers of one (Kronecker), the image is factored modulo a prime above Mignotte's bound, and
 * products of the parts are tried as divisors.
 */
function recombined(polynomial: Polynomial, fuel: Fuel): Polynomial[] {
  if (polynomial.unknowns.some((index) => isPlainlyLinear(polynomial, index))) return [polynomial];
  const packing = new Packing(polynomial);
  const { image, shift } = packing.pack(polynomial);
  const leading = abs(image.at(-1) ?? 1n);
  const bound = (leading * image.reduce((sum, each) => sum + abs(each), 0n)) << BigInt(image.length);
  const ring = new ModularPolynomials(bound << SPARE_BITS, fuel);

  const factorFrom = (parts: readonly Dense[], rest: Polynomial) => {
    const residues = parts.reduce((a, b) => ring.times(a, b), [leading]);
    const lifted = residues.map((each) => (2n * each > ring.prime ? each - ring.prime : each));
    if (lifted.some((each) => abs(each) > bound)) return undefined;
    for (let by = 0; by <= shift; by++) {
      const factor = packing.unpack(lifted, by);
      const isProper = factor.commonMonomial.length === 0 && factor.unknowns.length > 0;
      const quotient = isProper ? rest.divideExactly(factor, fuel) : undefined;
      if (quotient) return { factor, quotient };
    }
    return undefined;
  };

  const found: Polynomial[] = [];
  let [rest, parts] = [polynomial, ring.factors(image)];
  sizes: for (let size = 1; 2 * size <= parts.length; size++) {
    for (const chosen of subsets(size, 0, parts.length)) {
      const split = factorFrom(
        parts.filter((_, at) => chosen.includes(at)),
        rest,
      );
      if (!split) continue;
      found.push(split.factor);
      [rest, parts] = [split.quotient, parts.filter((_, at) => !chosen.includes(at))];
      size--;
      continue sizes;
    }
  }
  return rest.value ? found : [...found, rest];
}

/** a·x + b is irreducible if a or b is a single term, since a factor would divide both. */
function isPlainlyLinear(polynomial: Polynomial, index: number): boolean {
  const having = polynomial.terms.filter(({ monomial }) => monomial[index]).length;
  return degreeIn(polynomial, index) === 1 && (having === 1 || having === polynomial.terms.length - 1);
}

function* subsets(size: number, from: number, below: number): Generator<number[]> {
  if (size === 0) return yield [];
  for (let first = from; first <= below - size; first++) {
    for (const rest of subsets(size - 1, first + 1, below)) yield [first, ...rest];
  }
}

/** Exponents as the digits of one exponent. In a homogeneous polynomial, one of them follows from the others. */
class Packing {
  readonly #digits: readonly { index: number; weight: number; radix: number }[];
  readonly #implied: number | undefined;

  constructor(polynomial: Polynomial) {
    const unknowns = polynomial.unknowns;
    const isHomogeneous = new Set(polynomial.terms.map(({ monomial }) => totalDegree(monomial))).size === 1;
    this.#implied = isHomogeneous ? unknowns.pop() : undefined;
    let span = 1;
    this.#digits = unknowns.map((index) => {
      const digit = { index, weight: span, radix: degreeIn(polynomial, index) + 1 };
      span *= digit.radix;
      return digit;
    });
  }

  /** The image is divided by the highest power of its unknown that divides it, whose exponent is `shift`. */
  pack({ terms }: Polynomial): { image: Dense; shift: number } {
    const degrees = terms.map(({ monomial }) =>
      this.#digits.reduce((sum, { index, weight }) => sum + weight * (monomial[index] ?? 0), 0),
    );
    const shift = Math.min(...degrees);
    if (Math.max(...degrees) > MAX_DEGREE) throw unsupported("the polynomial is too large to factor");
    const length = Math.max(...degrees) - shift + 1;
    const image = Array.from({ length }, (_, at) => terms[degrees.indexOf(at + shift)]?.coefficient.numerator ?? 0n);
    return { image, shift };
  }

  unpack(image: Dense, shift: number): Polynomial {
    const unit = (index: number) => [...Array<number>(index).fill(0), 1];
    const terms = image.flatMap((coefficient, at) => {
      const monomial = this.#digits.reduce<Monomial>(
        (sum, { index, weight, radix }) => combine(sum, unit(index), Math.floor((at + shift) / weight) % radix),
        [],
      );
      return coefficient === 0n ? [] : [{ monomial, coefficient: Rational.of(coefficient) }];
    });
    const degree = Math.max(...terms.map(({ monomial }) => totalDegree(monomial)));
    const filled = (monomial: Monomial) =>
      this.#implied === undefined ? monomial : combine(monomial, unit(this.#implied), degree - totalDegree(monomial));
    return primitive(Polynomial.of(terms.map((term) => ({ ...term, monomial: filled(term.monomial) }))));
  }
}
