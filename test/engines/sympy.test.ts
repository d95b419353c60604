import { afterEach, describe, expect, test, vi } from "vitest";
import { askSympy } from "../../src/engines/sympy/bridge.js";
import { toText } from "../../src/math/print/text.js";
import { ONE } from "../../src/math/syntax/build.js";
import { decide } from "../../src/verify/decide.js";
import { rulingOn, termFrom } from "../support/kernel.js";
import { needs } from "../support/optional.js";

const A_MINUTE = 60_000;
const hasSympy = (await askSympy({ operation: "simplify", term: ONE }, A_MINUTE)).status === "ok";

const verdictOn = (claim) => decide(claim, { timeoutSeconds: 60, engines: ["search", "sympy"] });
const attesting = (...values) => ({
  kind: "cas",
  system: "SymPy",
  version: "1.14.0",
  steps: values.map((value) => ({ method: "attested", value })),
});

afterEach(() => vi.unstubAllEnvs());

describe.runIf(needs("SymPy", hasSympy))("with SymPy", () => {
  test.each([
    ["integral(1/(2 + cos(x)), x = 0..2*pi) = 2*pi/sqrt(3)", "exact-computed"],
    ["integral(sin(x^2), x = 0..infinity) = sqrt(pi/8)", "exact-computed"],
    ["if a > 0 then integral(exp(-a*x), x = 0..infinity) = 1/a", "exact-computed"],
    ["sum((-1)^n/(2*n)!, n = 0..infinity) = cos(1)", "exact-computed"],
    ["sum((-1)^n*x^(2*n + 1)/(2*n + 1)!, n = 0..infinity) = sin(x)", "exact-computed"],
    ["product(4*n^2/(4*n^2 - 1), n = 1..infinity) = pi/2", "exact-computed"],
    ["product(4*n^2/(4*n^2 - 1), n = 1..infinity) = 3/2", "refuted"],
    ["limit(sum(k^2, k = 1..n)/n^3, n -> infinity) = 1/3", "exact-computed"],
    ["gamma(x)*gamma(1 - x) = pi/sin(pi*x)", "exact-computed"],
  ])("%s is %s, on SymPy's word", async (claim, label) => {
    const { trust, restsOn } = await verdictOn(claim);
    expect({ trust, restsOn }).toEqual({ trust: label, restsOn: ["kernel", expect.stringMatching(/^SymPy \d/)] });
  });

  test("an antiderivative of SymPy's is checked, so the verdict does not rest on it", async () => {
    const { trust, restsOn } = await verdictOn("integral(1/(1 + x^4), x = -infinity..infinity) = pi/sqrt(2)");
    expect({ trust, restsOn }).toEqual({ trust: "exact-computed", restsOn: ["kernel"] });
  });

  test("a child that overruns is replaced", async () => {
    const endless = termFrom("(a + b + c + d + f + g)^500");
    expect((await askSympy({ operation: "expand", term: endless }, 200)).status).toBe("timed-out");
    const reply = await askSympy({ operation: "factor", term: termFrom("x^2 - 1") }, A_MINUTE);
    expect(toText(reply.term)).toBe("(x - 1)*(x + 1)");
  });
});

test("without SymPy, the answer says what it would decide and how to get it", async () => {
  vi.stubEnv("TRUTH_HARNESS_PYTHON", "no-such-python");
  const { trust, nextSteps } = await verdictOn("product(4*n^2/(4*n^2 - 1), n = 1..infinity) = pi/2");
  expect(trust).toBe("unverified");
  expect(nextSteps[0]).toMatch(/infinite products.*pip install sympy/);
});

describe("a CAS's word", () => {
  test.each([
    ["integral(abs(cos(x)), x = 0..4*pi) = 8", ["8"]],
    ["integral(ln(sin(x)), x = 0..pi/2) = -pi*ln(2)/2", ["-pi*ln(2)/2"]],
    ["sum(1/n^2, n = 1..infinity) = pi^2/6", ["pi^2/6"]],
    ["sin(2*x) = 2*sin(x)*cos(x)", []],
  ])("is taken for %s, where our numeric check agrees", (claim, values) => {
    expect(rulingOn(claim, attesting(...values))).toBe(true);
  });

  test.each([
    ["a missed kink", "integral(abs(cos(x)), x = 0..4*pi) = 4", ["4"]],
    ["a missed pole", "integral(1/x^2, x = -1..1) = -2", ["-2"]],
    ["a principal value", "integral(1/x, x = -1..1) = 0", ["0"]],
    ["a summed divergent series", "sum((-1)^n, n = 0..infinity) = 1/2", ["1/2"]],
    ["a one-sided limit", "limit(abs(x)/x, x -> 0) = 1", ["1"]],
    ["a value for one sign of a parameter", "limit(atan(a*x), x -> infinity) = pi/2", ["pi/2"]],
    ["a difference below the check's reach", "sum(1/n^2, n = 1..infinity) = pi^2/6", ["pi^2/6 + 10^(-40)"]],
    ["an identity on one branch", "sqrt((x - 500)^2) = 500 - x", []],
    ["an identity that is nearly true", "sin(x)^2 + cos(x)^2 = 1 + 10^(-30)", []],
  ])("is not taken for %s", (_, claim, values) => {
    expect(rulingOn(claim, attesting(...values))).toBeUndefined();
  });
});

test("a limit is not taken on trust where it may jump at an irrational value of a parameter", () => {
  expect(rulingOn("for all a > 0, limit(x/(x + a - pi), x -> 0) = 0", attesting("0"))).toBeUndefined();
  expect(rulingOn("limit(sin(a*x)/x, x -> 0) = a", attesting("a"))).toBe(true);
});
