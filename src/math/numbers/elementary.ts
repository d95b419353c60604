import type { Tools } from "../fuel.js";
import { Inconclusive, imprecise, unsupported } from "../halt.js";
import { Dyadic, greatest, least, type Rounding } from "./dyadic.js";
import { Interval } from "./interval.js";
import { MPFR_MAGNITUDE, type Mpfr, type MpfrFunction } from "./mpfr.js";

/** One call to MPFR cannot be interrupted, and these grow slow much sooner than the others. */
const SLOW: readonly MpfrFunction[] = ["gamma", "zeta", "erf"];
const MAX_SLOW_BITS = 1024;
/** Reducing a larger angle would need this many digits of π. */
const MAX_ANGLE_MAGNITUDE = 2 ** 16;

const MINUS_ONE = Dyadic.ONE.negate();
const THREE = new Dyadic(3n, 0);
const SEVEN = new Dyadic(7n, 0);

function paidMpfr({ mpfr, fuel }: Tools, bits: number): Mpfr {
  if (!mpfr) throw new Inconclusive("needs-mpfr", "this needs enclosures of transcendental functions");
  fuel.spend(40 + (bits / 64) ** 2 / 4);
  return mpfr;
}

export function enclosePi(bits: number, tools: Tools): Interval {
  return Interval.rounded(bits, (rounding) => paidMpfr(tools, bits).pi(bits, rounding));
}

/** Encloses a function's values over all of `x`. Inconclusive unless all of `x` lies in the function's domain. */
export function enclose(name: MpfrFunction, x: Interval, tools: Tools): Interval {
  const { bits } = x;
  if (SLOW.includes(name) && bits > MAX_SLOW_BITS) throw unsupported(`${name} is enclosed to ${MAX_SLOW_BITS} bits`);
  const at = (point: Dyadic, rounding: Rounding) => paidMpfr(tools, bits).at(name, point, bits, rounding);
  const range = x.rising((point, rounding) => point.clamp(MPFR_MAGNITUDE, rounding));
  const within = (inside: boolean): Interval => {
    if (!inside) throw imprecise(`an argument of ${name} could not be placed inside its domain`);
    return range;
  };
  const fromMinusOne = range.low.compare(MINUS_ONE);
  const toOne = range.high.compare(Dyadic.ONE);

  switch (name) {
    case "sin":
    case "cos":
      return encloseWave(name, range, tools);
    case "log":
      within(x.low.sign > 0);
      return range.rising(at);
    case "asin":
      return within(fromMinusOne >= 0 && toOne <= 0).rising(at);
    case "acos":
      return within(fromMinusOne >= 0 && toOne <= 0).falling(at);
    case "atanh":
      return within(fromMinusOne > 0 && toOne < 0).rising(at);
    case "acosh":
      return within(range.low.compare(Dyadic.ONE) >= 0).rising(at);
    case "cosh":
      return range.abs().rising(at);
    case "zeta":
      return within(range.low.compare(Dyadic.ONE) > 0 && range.high.magnitude < 20).falling(at);
    case "gamma":
      return encloseGamma(range, at);
    default:
      return range.rising(at);
  }
}

function encloseWave(name: "sin" | "cos", x: Interval, tools: Tools): Interval {
  const { bits, low, high, width } = x;
  const size = Math.max(low.magnitude, high.magnitude, 0);
  if (size > MAX_ANGLE_MAGNITUDE || width.compare(SEVEN) >= 0) return new Interval(MINUS_ONE, Dyadic.ONE, bits);
  if (width.compare(THREE) > 0) {
    const cut = low.add(THREE, size + bits, "down");
    const [left, right] = [new Interval(low, cut, bits), new Interval(cut, high, bits)];
    return encloseWave(name, left, tools).hull(encloseWave(name, right, tools));
  }
  const at = (point: Dyadic, rounding: Rounding) => paidMpfr(tools, bits + size).at(name, point, bits, rounding);
  const slope = (point: Dyadic) => {
    const other = paidMpfr(tools, size).at(name === "sin" ? "cos" : "sin", point, 16, "down").sign;
    return name === "sin" ? other : -other;
  };
  // The interval is shorter than π, so the slope changes sign at most once.
  const [entering, leaving] = [slope(low), slope(high)];
  if (entering >= 0 && leaving >= 0) return x.rising(at);
  if (entering <= 0 && leaving <= 0) return x.falling(at);
  if (entering > 0) return new Interval(least(at(low, "down"), at(high, "down")), Dyadic.ONE, bits);
  return new Interval(MINUS_ONE, greatest(at(low, "up"), at(high, "up")), bits);
}

/** Γ rises from 2 on, and Γ(x) = Γ(x + 1)/x carries any other argument there. */
function encloseGamma(x: Interval, at: (point: Dyadic, rounding: Rounding) => Dyadic): Interval {
  if (x.low.magnitude > 10 && x.low.sign < 0) throw unsupported("gamma is enclosed only above -1024");
  const one = new Interval(Dyadic.ONE, Dyadic.ONE, x.bits);
  let [shifted, divisor] = [x, one];
  while (shifted.low.compare(Dyadic.ONE.scale(1)) < 0)
    [shifted, divisor] = [shifted.add(one), divisor.multiply(shifted)];
  return shifted.rising(at).divide(divisor);
}
