import { Rational } from "../numbers/rational.js";

/** The SI base units, and the bit for information. */
const BASE_UNITS = ["kg", "m", "s", "A", "K", "mol", "cd", "bit"] as const;

export type BaseUnit = (typeof BASE_UNITS)[number];

/** The exponent of each base unit. Those that are absent have exponent 0. */
export type Dimension = Readonly<Partial<Record<BaseUnit, Rational>>>;

/** A reading of `x` in this unit is `x * scale + offset` in base units. */
export interface Unit {
  /** Plain ASCII that reads back as this very unit, such as `km/h` or `US gallons`. */
  readonly text: string;
  readonly scale: Rational;
  readonly dimension: Dimension;
  /** Only temperature scales whose zero is not absolute have one. */
  readonly offset?: Rational;
}

export const DIMENSIONLESS: Unit = { text: "1", scale: Rational.ONE, dimension: {} };

const exponentOf = (dimension: Dimension, base: BaseUnit) => dimension[base] ?? Rational.ZERO;

/** The dimension of `left * right^exponent`. */
export function combineDimensions(left: Dimension, right: Dimension, exponent = Rational.ONE): Dimension {
  const combined: Partial<Record<BaseUnit, Rational>> = {};
  for (const base of BASE_UNITS) {
    const total = exponentOf(left, base).add(exponentOf(right, base).multiply(exponent));
    if (!total.isZero) combined[base] = total;
  }
  return combined;
}

export const sameDimension = (left: Dimension, right: Dimension): boolean =>
  BASE_UNITS.every((base) => exponentOf(left, base).equals(exponentOf(right, base)));

export const isDimensionless = (dimension: Dimension): boolean => sameDimension(dimension, {});

/** `left * right^exponent`. Within a compound unit a degree is a difference of temperatures, so offsets go. */
export function combineUnits(text: string, left: Unit, right: Unit, exponent: number): Unit {
  return {
    text,
    scale: left.scale.multiply(right.scale.power(BigInt(exponent))),
    dimension: combineDimensions(left.dimension, right.dimension, Rational.of(exponent)),
  };
}

/** In base units, such as `kg*m^2/s^2`. */
export function describeDimension(dimension: Dimension): string {
  const factors = (sign: number) =>
    BASE_UNITS.filter((base) => exponentOf(dimension, base).sign === sign).map((base) => {
      const size = exponentOf(dimension, base).abs();
      return size.isOne ? base : size.isInteger ? `${base}^${size}` : `${base}^(${size})`;
    });
  const [above, below] = [factors(1), factors(-1)];
  if (below.length === 0) return above.join("*") || "dimensionless";
  return `${above.join("*") || "1"}/${below.length > 1 ? `(${below.join("*")})` : below.join("")}`;
}
