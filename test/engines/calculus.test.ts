import { describe, expect, test } from "vitest";
import { decide } from "../../src/verify/decide.js";
import { rulingOn } from "../support/kernel.js";

const verdictOn = (claim) => decide(claim, { timeoutSeconds: 60, engines: ["calculus"] });
const trustOf = async (claim) => (await verdictOn(claim)).trust;

describe("exact values", () => {
  test.each([
    ["integral(x^3 - 2*x, x = 3..0)", "-45/4"],
    ["integral(x^2*sin(x), x = 0..pi)", "pi^2 - 4"],
    ["integral(sin(x)^5*cos(x)^4, x = 0..pi/2)", "8/315"],
    ["integral(e^(-x)*cos(x), x = 0..infinity)", "1/2"],
    ["integral(x^4*(1 - x)^4/(1 + x^2), x = 0..1)", "22/7 - pi"],
    ["integral(1/(x^2 + 4)^2, x = -infinity..infinity)", "pi/16"],
    ["integral(ln(x)^3, x = 0..1)", "-6"],
    ["integral(exp(sqrt(x)), x = 0..1)", "2"],
    ["integral(sqrt(1 - x^2), x = -1..1)", "pi/2"],
    ["integral(sec(x)^3, x = 0..pi/4)", "(sqrt(2) + ln(1 + sqrt(2)))/2"],
    ["integral(1/(2 + cos(x)), x = 0..pi)", "pi/sqrt(3)"],
    ["integral(exp(-x^2), x = -infinity..infinity)", "sqrt(pi)"],
    ["integral(sin(x)^2/x^2, x = -infinity..infinity)", "pi"],
    ["integral(abs(cos(x)), x = 0..4*pi)", "8"],
    ["integral(floor(x), x = 0..5)", "10"],
    ["integral(integral(x*y, y = 0..x), x = 0..1)", "1/8"],
    ["sum(n^2/2^n, n = 1..infinity)", "6"],
    ["sum(1/(4*n^2 - 1), n = 1..infinity)", "1/2"],
    ["sum(1/n^6, n = 1..infinity)", "pi^6/945"],
    ["sum((-1)^n/(2*n + 1), n = 0..infinity)", "pi/4"],
    ["sum(n/(n + 1)!, n = 1..infinity)", "1"],
    ["sum(k^2/(-3)^k, k = 1..infinity)", "-3/32"],
    ["sum(2^n/((2^n + 1)*(2^(n + 1) + 1)), n = 1..infinity)", "1/3"],
    ["sum(atan(n + 1) - atan(n), n = 0..infinity)", "pi/2"],
    ["limit((sin(tan(x)) - tan(sin(x)))/x^7, x -> 0)", "-1/30"],
    ["limit(n/(n!)^(1/n), n -> infinity)", "e"],
    ["limit(x^x, x -> 0 from the right)", "1"],
    ["limit(sqrt(x^2 + 1)/x, x -> -infinity)", "-1"],
    ["limit(fibonacci(n + 1)/fibonacci(n), n -> infinity)", "(1 + sqrt(5))/2"],
  ])("%s is %s, and nothing near it", async (term, value) => {
    expect(await trustOf(`${term} = ${value}`)).toBe("exact-computed");
    expect(await trustOf(`${term} = ${value} + 10^(-60)`)).toBe("refuted");
  });

  test.each([
    "integral(cos(t), t = a..b) = sin(b) - sin(a)",
    "limit((1 + x/n)^n, n -> infinity) = e^x",
    "if abs(r) < 1 then sum(r^n, n = 0..infinity) = 1/(1 - r)",
    "sum(1/(n^3 + 1), n = 1..infinity) = sum(1/(k*(k^2 - 3*k + 3)), k = 2..infinity)",
    "if x < 0 then atan(x) + atan(1/x) = -pi/2",
    "asin(x) = atan(x/sqrt(1 - x^2))",
  ])("%s", async (claim) => {
    expect((await decide(claim, { timeoutSeconds: 60, engines: ["embedded"] })).trust).toBe("exact-computed");
  });

  test("the explanation can be checked by hand", async () => {
    const { explanation } = await verdictOn("integral(x^2*sin(x), x = 0..pi) = pi^2 - 4");
    expect(explanation[0]).toContain("-x^2*cos(x) + 2*x*sin(x) + 2*cos(x) gives pi^2 - 4");
  });
});

describe("divergence", () => {
  test.each([
    ["integral(1/x^2, x = -1..1) = -2", "refuted"],
    ["integral(1/x, x = -1..1) = 0", "refuted"],
    ["integral(sec(x)^2, x = 0..pi) = 0", "refuted"],
    ["integral(sin(x), x = 0..infinity) = 1", "refuted"],
    ["sum(n, n = 1..infinity) = -1/12", "refuted"],
    ["sum((-1)^n, n = 0..infinity) = 1/2", "refuted"],
    ["limit(atan(1/x), x -> 0) = pi/2", "refuted"],
    ["limit(sin(1/x), x -> 0) = 0", "refuted"],
    ["limit(1/x, x -> 0) = infinity", "refuted"],
    ["limit(1/x^2, x -> 0) = infinity", "exact-computed"],
    ["sum(1/sqrt(n), n = 1..infinity) converges", "refuted"],
    ["sum((-1)^n/sqrt(n), n = 1..infinity) converges", "exact-computed"],
    ["sum(1/(n*ln(n)^2), n = 2..infinity) converges", "exact-computed"],
    ["integral(sin(x)/x, x = 1..infinity) converges", "exact-computed"],
    ["integral(sin(x)^2/x, x = 1..infinity) converges", "refuted"],
  ])("%s is %s", async (claim, label) => {
    expect(await trustOf(claim)).toBe(label);
  });
});

describe("a lying engine", () => {
  const byAntiderivative = (text) => ({
    kind: "closed-forms",
    certificates: [{ method: "antiderivative", antiderivatives: [text] }],
  });
  const byTail = (tail) => ({ kind: "closed-forms", certificates: [{ method: "telescoping", tail }] });
  const bySeries = (coefficient, ratio, degree) => ({
    kind: "closed-forms",
    certificates: [
      { method: "standard-series", parts: [{ coefficient, ratio, shift: "0", degree, overFactorial: false }] },
    ],
  });

  test("is believed when it tells the truth", () => {
    expect(rulingOn("integral(2*x, x = 0..1) = 1", byAntiderivative("x^2 + 7"))).toBe(true);
    expect(rulingOn("sum(1/3^n, n = 0..infinity) = 3/2", bySeries("1", "1/3", 0))).toBe(true);
    expect(rulingOn("sum(1/(n*(n + 1)), n = 1..infinity) = 1", byTail("1/n + 5"))).toBe(true);
  });

  test.each([
    ["a wrong antiderivative", "integral(2*x, x = 0..1) = 2", byAntiderivative("2*x^2")],
    ["one with a step", "integral(2*x, x = 0..2) = 6", byAntiderivative("x^2 + abs(x - 1)/(x - 1)")],
    ["one across a pole", "integral(1/x^2, x = -1..1) = -2", byAntiderivative("-1/x")],
    [
      "one across a branch",
      "integral(1/(2 + cos(x)), x = 0..2*pi) = 0",
      byAntiderivative("2*atan(tan(x/2)/sqrt(3))/sqrt(3)"),
    ],
    ["one that a parameter can break", "integral(1/t^2, t = 1..x) = 1 - 1/x", byAntiderivative("-1/t")],
    ["another series", "sum(1/3^n, n = 0..infinity) = 2", bySeries("1", "1/2", 0)],
    ["a series that diverges", "sum(2^n, n = 0..infinity) = -1", bySeries("1", "2", 0)],
    ["a ratio that may be large", "sum(r^n, n = 0..infinity) = 1/(1 - r)", bySeries("1", "r", 0)],
    ["a tail that never settles", "sum(1, n = 1..infinity) = -1", byTail("-n")],
    ["a tail with a pole", "sum(1/((n - 5)*(n - 4)), n = 1..infinity) = -1/4", byTail("1/(n - 5)")],
    ["a constant that changes at a pole", "atan(x) + atan(1/x) = pi/2", { kind: "zero-slope" }],
    ["one that changes far away", "atan(x - 10^20) + atan(1/(x - 10^20)) = -pi/2", { kind: "zero-slope" }],
    ["one that fails at an end", "if 0 <= x <= 1 then floor(x) + atan(x) = atan(x)", { kind: "zero-slope" }],
    ["equal terms that diverge", "sum(1/n, n = 1..infinity) = sum(1/(n + 1), n = 0..infinity)", { kind: "termwise" }],
    [
      "equal terms from unequal starts",
      "sum(1/n^3, n = 1..infinity) = sum(1/n^3, n = 2..infinity)",
      { kind: "termwise" },
    ],
    ["no certificate", "integral(x, x = 0..1) = 1", { kind: "closed-forms", certificates: [] }],
  ])("cannot pass off %s", (_, claim, evidence) => {
    expect(rulingOn(claim, evidence)).toBeUndefined();
  });
});
