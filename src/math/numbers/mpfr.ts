import type { Dyadic, Rounding } from "./dyadic.js";

export type MpfrFunction =
  | "exp"
  | "log"
  | "sin"
  | "cos"
  | "asin"
  | "acos"
  | "atan"
  | "sinh"
  | "cosh"
  | "tanh"
  | "asinh"
  | "acosh"
  | "atanh"
  | "erf"
  | "gamma"
  | "zeta";

/** Correctly rounded values at single points. Extrema, poles and domains are the caller's business. */
export interface Mpfr {
  readonly version: string;
  at(name: MpfrFunction, point: Dyadic, bits: number, rounding: Rounding): Dyadic;
  pi(bits: number, rounding: Rounding): Dyadic;
}

/** Points given to MPFR must have a binary magnitude within this of zero. */
export const MPFR_MAGNITUDE = 2 ** 29;
