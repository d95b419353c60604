import { unsupported } from "../../math/halt.js";
import type { Rational } from "../../math/numbers/rational.js";
import type { Script } from "./script.js";
import { all, apply, equal, integer, not, real, type Smt, when } from "./smt.js";

/** A term in SMT-LIB. Where `defined` is false, the rest means nothing. */
export interface Value {
  /** Of sort Real. */
  readonly re: Smt;
  /** Absent when the term is plainly real. */
  readonly im?: Smt;
  /** The same value in sort Int, when the term is plainly whole. */
  readonly whole?: Smt;
  readonly defined: Smt;
}

export const realValue = (re: Smt, defined: Smt = "true"): Value => ({ re, defined });
export const wholeValue = (whole: Smt, defined: Smt = "true"): Value => ({ re: `(to_real ${whole})`, whole, defined });

export const constantValue = (value: Rational): Value => ({
  ...realValue(real(value)),
  ...(value.isInteger && { whole: integer(value.numerator) }),
});

export const imOf = (value: Value): Smt => value.im ?? "0.0";
export const allDefined = (values: readonly Value[]): Smt => all(...values.map(({ defined }) => defined));
export const provided = (value: Value, ...more: Smt[]): Value => ({ ...value, defined: all(value.defined, ...more) });

export function reOf(value: Value): Smt {
  if (value.im) throw unsupported("a complex number stands where a real one is needed");
  return value.re;
}

export function wholeOf(value: Value): Smt {
  if (!value.whole) throw unsupported("a term that may not be whole stands where an integer is needed");
  return value.whole;
}

export function areEqual(a: Value, b: Value): Smt {
  if (a.whole && b.whole) return equal(a.whole, b.whole);
  return all(equal(a.re, b.re), a.im || b.im ? equal(imOf(a), imOf(b)) : "true");
}

export const isZero = (value: Value): Smt => areEqual(value, { re: "0.0", whole: "0", defined: "true" });

export function shortened({ re, im, whole, defined }: Value, script: Script): Value {
  return {
    re: script.named(re, "Real"),
    ...(im && { im: script.named(im, "Real") }),
    ...(whole && { whole: script.named(whole, "Int") }),
    defined: script.named(defined, "Bool"),
  };
}

/** Applies an operator that means the same in both sorts to real operands. */
export function lifted(values: readonly Value[], operate: (...operands: Smt[]) => Smt): Value {
  const defined = allDefined(values);
  if (values.every(({ whole }) => whole)) return wholeValue(operate(...values.map(wholeOf)), defined);
  return realValue(operate(...values.map(reOf)), defined);
}

export function linear(operator: "+" | "-", values: readonly Value[]): Value {
  const operate = (...operands: Smt[]) => apply(operator, ...operands);
  if (!values.some(({ im }) => im)) return lifted(values, operate);
  return { re: operate(...values.map(({ re }) => re)), im: operate(...values.map(imOf)), defined: allDefined(values) };
}

export function product(values: readonly Value[], script: Script): Value {
  if (!values.some(({ im }) => im)) return lifted(values, (...factors) => apply("*", ...factors));
  return values.reduce((a, b) => {
    const re = `(- (* ${a.re} ${b.re}) (* ${imOf(a)} ${imOf(b)}))`;
    const im = apply("+", `(* ${a.re} ${imOf(b)})`, `(* ${imOf(a)} ${b.re})`);
    return shortened({ re, im, defined: allDefined([a, b]) }, script);
  });
}

export const conjugate = (value: Value): Value => (value.im ? { ...value, im: `(- ${value.im})` } : value);

export const squaredModulus = (value: Value): Smt =>
  apply("+", `(* ${value.re} ${value.re})`, `(* ${imOf(value)} ${imOf(value)})`);

/** Z3's own division gives x/0 a value, so a quotient is a number defined by a product. */
export function quotient(top: Value, bottom: Value, script: Script): Value {
  const over = (dividend: Smt, divisor: Smt) =>
    script.defined(apply("/", dividend, divisor), (ratio) =>
      when(not(equal(divisor, "0.0")), equal(`(* ${ratio} ${divisor})`, dividend)),
    );
  const scaled = bottom.im ? product([top, conjugate(bottom)], script) : top;
  const divisor = bottom.im ? squaredModulus(bottom) : bottom.re;
  return {
    re: over(scaled.re, divisor),
    ...(scaled.im && { im: over(scaled.im, divisor) }),
    defined: all(top.defined, bottom.defined, not(isZero(bottom))),
  };
}
