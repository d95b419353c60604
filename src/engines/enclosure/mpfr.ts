import { Dyadic, type Rounding } from "../../math/numbers/dyadic.js";
import type { Mpfr } from "../../math/numbers/mpfr.js";

const TOWARD = { up: 2, down: 3 } as const;
const NEAREST = 0;

let loading: Promise<Mpfr> | undefined;
let loaded: Mpfr | undefined;

export const mpfrIfLoaded = (): Mpfr | undefined => loaded;

/** Loading takes about a tenth of a second, so it waits until a claim needs it. */
export async function loadMpfr(): Promise<Mpfr> {
  loading ??= connect();
  loaded = await loading;
  return loaded;
}

async function connect(): Promise<Mpfr> {
  const library = await import("gmp-wasm");
  const { binding: gmp } = await (library.init ?? library.default.init)();

  // Three cells serve every call, so nothing needs freeing.
  const [argument, result, digits] = [gmp.mpfr_t(), gmp.mpfr_t(), gmp.mpz_t()];
  gmp.mpfr_init2(argument, 64);
  gmp.mpfr_init2(result, 64);
  gmp.mpz_init(digits);

  function write(point: Dyadic): void {
    if (!point.isFinite) {
      gmp.mpfr_set_inf(argument, point.sign);
      return;
    }
    const hex = point.mantissa.toString(16);
    gmp.mpz_set_string(digits, hex, 16);
    gmp.mpfr_set_prec(argument, 4 * hex.length);
    gmp.mpfr_set_z_2exp(argument, digits, point.sign === 0 ? 0 : point.exponent, NEAREST);
  }

  function read(rounding: Rounding): Dyadic {
    if (gmp.mpfr_nan_p(result)) return rounding === "up" ? Dyadic.INFINITY : Dyadic.INFINITY.negate();
    if (gmp.mpfr_zero_p(result)) return Dyadic.ZERO;
    const sign = gmp.mpfr_sgn(result) < 0 ? -1n : 1n;
    if (gmp.mpfr_inf_p(result)) return new Dyadic(sign, Infinity);
    const exponent = gmp.mpfr_get_z_2exp(digits, result);
    gmp.mpz_abs(digits, digits);
    return new Dyadic(sign * BigInt(`0x${gmp.mpz_to_string(digits, 16)}`), exponent);
  }

  const versionAt = gmp.mpfr_get_version();
  return {
    version: new TextDecoder().decode(gmp.mem.subarray(versionAt, gmp.mem.indexOf(0, versionAt))),
    at(name, point, bits, rounding) {
      write(point);
      gmp.mpfr_set_prec(result, bits);
      gmp[`mpfr_${name}`](result, argument, TOWARD[rounding]);
      return read(rounding);
    },
    pi(bits, rounding) {
      gmp.mpfr_set_prec(result, bits);
      gmp.mpfr_const_pi(result, TOWARD[rounding]);
      return read(rounding);
    },
  };
}
