import { Rational } from "../../math/numbers/rational.js";
import { add, call, negate, number } from "../../math/syntax/build.js";
import { type Coordinate, coordinateOf } from "./points.js";

const MAX_DENOMINATOR = 36;
const MAX_COEFFICIENT = 24;

/** A short closed form within `error` of the value: a fraction, a root of one, or a root of a small quadratic. */
export function surdNear(value: number, error: number): Coordinate | undefined {
  if (Math.abs(value) <= error) return coordinateOf(Rational.ZERO);
  return Math.abs(value) < 1000 ? (rootNear(value, error) ?? quadraticNear(value, error)) : undefined;
}

function rootNear(value: number, error: number): Coordinate | undefined {
  for (const degree of [1, 2, 3, 4]) {
    for (let bottom = 1; bottom <= MAX_DENOMINATOR / degree + 9; bottom++) {
      const top = Math.round(Math.abs(value) ** degree * bottom);
      const near = Math.sign(value) * (top / bottom) ** (1 / degree);
      if (Math.abs(near - value) > error) continue;
      if (degree === 1) return coordinateOf(Rational.of(Math.sign(value) * top, bottom));
      const radicand = number(Rational.of(top, bottom));
      const size = degree === 2 ? call("sqrt", radicand) : call("root", radicand, number(degree));
      return { term: value < 0 ? negate(size) : size, near };
    }
  }
  return undefined;
}

function quadraticNear(value: number, error: number): Coordinate | undefined {
  for (let a = 1; a <= MAX_COEFFICIENT / 2; a++) {
    for (let b = -MAX_COEFFICIENT; b <= MAX_COEFFICIENT; b++) {
      const c = -Math.round(a * value * value + b * value);
      const [discriminant, side] = [b * b - 4 * a * c, Math.sign(2 * a * value + b)];
      const near = (side * Math.sqrt(discriminant) - b) / (2 * a);
      if (Math.abs(c) > MAX_COEFFICIENT || !(Math.abs(near - value) <= error)) continue;
      const radical = call("sqrt", number(Rational.of(discriminant, 4 * a * a)));
      return { term: add([number(Rational.of(-b, 2 * a)), side < 0 ? negate(radical) : radical]), near };
    }
  }
  return undefined;
}
