import type { Polynomial } from "../algebra/polynomial.js";
import type { Fuel } from "../fuel.js";
import { unsupported } from "../halt.js";
import { gcd } from "../numbers/integer.js";
import type { Atoms } from "./atoms.js";

const MAX_VARIABLES = 10;
const MAX_DEGREE = 400;

/**
 * Successive difference substitution, one pair of variables at a time. `[i, j, first, second]` cuts a cone into the
 * part where xᵢ ≥ xⱼ and the part where xⱼ ≥ xᵢ. `0` leaves it whole.
 */
export type Cuts = 0 | readonly [i: number, j: number, first: Cuts, second: Cuts];

/** A homogeneous polynomial with whole coefficients, on a cone whose coordinates are not negative. */
export class Form {
  private constructor(
    readonly degree: number,
    /** Coefficients by their exponents, which are the digits of a number in base `degree + 1`. None is zero. */
    readonly terms: ReadonlyMap<number, bigint>,
    /** For each coordinate, the bit set of the original variables that are positive wherever it is. */
    readonly reach: readonly number[],
  ) {}

  /** A form that takes the same signs on positive numbers. The polynomial must be in positive variables alone. */
  static of(polynomial: Polynomial, atoms: Atoms): Form {
    const { content, primitive } = atoms.factor(polynomial);
    const indices = primitive.unknowns.sort((a, b) => a - b);
    if (indices.some((index) => typeof atoms.at(index) !== "string" || atoms.isReal(index))) {
      throw unsupported("a radical or a variable of unknown sign is left");
    }
    // Every positive number is a power of one, so a common step in the exponents can be divided out.
    const units = primitive.terms.map(({ monomial }) => indices.map((index) => monomial[index] ?? 0));
    const step = Number([...new Set(units.flat())].map(BigInt).reduce(gcd, 0n)) || 1;
    const degrees = units.map((row) => row.reduce((sum, each) => sum + each, 0) / step);
    const degree = degrees.reduce((most, each) => Math.max(most, each), 0);
    const size = indices.length + (degrees.every((each) => each === degree) ? 0 : 1);
    if (size > MAX_VARIABLES || degree > MAX_DEGREE || !Number.isSafeInteger((degree + 1) ** size)) {
      throw unsupported("the polynomial is too large to subdivide");
    }
    const terms = primitive.terms.map(({ coefficient }, at) => {
      // A last variable makes up the degree. Setting it to 1 gives the polynomial back.
      const exponents = [...(units[at] ?? []).map((each) => each / step), degree - (degrees[at] ?? 0)];
      const key = exponents.reduceRight((packed, exponent) => packed * (degree + 1) + exponent, 0);
      return [key, BigInt(content.sign) * coefficient.numerator] as const;
    });
    return new Form(
      degree,
      new Map(terms),
      Array.from({ length: size }, (_, at) => 1 << at),
    );
  }

  /** What one more in the exponent of a coordinate adds to a key. */
  placeOf(coordinate: number): number {
    let place = 1;
    for (let at = 0; at < coordinate; at++) place *= this.degree + 1;
    return place;
  }

  exponentIn(key: number, place: number): number {
    return ((key - (key % place)) / place) % (this.degree + 1);
  }

  /** The form on the part where xᵢ ≥ xⱼ: it writes xᵢ + xⱼ for xᵢ. */
  where(i: number, j: number, fuel: Fuel): Form {
    const [reachOfI, reachOfJ] = [i, j].map((at) => (Number.isInteger(at) ? this.reach[at] : undefined));
    if (i === j || !reachOfI || !reachOfJ) throw unsupported("the certificate cuts along no edge");
    const place = this.placeOf(i);
    const stride = place - this.placeOf(j);
    // Terms that differ only in how xᵢ and xⱼ share a degree make a polynomial in t = xᵢ/xⱼ, and t becomes t + 1.
    const lines = new Map<number, bigint[]>();
    for (const [key, coefficient] of this.terms) {
      const exponent = this.exponentIn(key, place);
      const line = lines.get(key - exponent * stride) ?? [];
      while (line.length <= exponent) line.push(0n);
      line[exponent] = coefficient;
      lines.set(key - exponent * stride, line);
    }
    const terms = new Map<number, bigint>();
    for (const [start, line] of lines) {
      fuel.spend(line.length * (0.4 + line.length / 40));
      for (let done = 0; done < line.length; done++) {
        let sum = 0n;
        for (let at = line.length - 1; at >= done; at--) {
          sum += line[at] ?? 0n;
          line[at] = sum;
        }
        if (sum !== 0n) terms.set(start + done * stride, sum);
      }
    }
    return new Form(this.degree, terms, this.reach.with(j, reachOfI | reachOfJ));
  }

  /** Whether the coefficients alone show the form to be at least zero, or above, where the variables are positive. */
  isSettled(isStrict: boolean, fuel: Fuel): boolean {
    for (const coefficient of this.terms.values()) if (coefficient < 0n) return false;
    if (!isStrict) return true;
    const size = this.reach.length;
    fuel.spend((this.terms.size * size) / 10 + 4 ** size / 100);
    const places = this.reach.map((_, at) => this.placeOf(at));
    const supportOf = (key: number) =>
      places.reduce((set, place, at) => (this.exponentIn(key, place) > 0 ? set | (1 << at) : set), 0);
    const supports = [...new Set([...this.terms.keys()].map(supportOf))];
    // On each face of the cone where all the original variables are positive, some term must survive.
    const everything = 2 ** size - 1;
    for (let face = 0; face <= everything; face++) {
      const reached = this.reach.reduce((set, each, at) => (face & (1 << at) ? set | each : set), 0);
      if (reached === everything && !supports.some((support) => (support & ~face) === 0)) return false;
    }
    return true;
  }

  isSettledBy(cuts: Cuts, isStrict: boolean, fuel: Fuel): boolean {
    if (cuts === 0) return this.isSettled(isStrict, fuel);
    const [i, j, first, second] = cuts;
    fuel.spend(5);
    return (
      this.where(i, j, fuel).isSettledBy(first, isStrict, fuel) &&
      this.where(j, i, fuel).isSettledBy(second, isStrict, fuel)
    );
  }
}
