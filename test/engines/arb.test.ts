import { describe, expect, test } from "vitest";
import { decide } from "../../src/verify/decide.js";
import { rulingOn } from "../support/kernel.js";
import { needs } from "../support/optional.js";

const verdictOn = (claim, options) => decide(claim, { timeoutSeconds: 60, engines: ["arb"], ...options });
const hasArb = (await verdictOn("e > 2")).trials[0].attempts[0].outcome !== "missing";

describe.runIf(needs("Arb", hasArb))("with Arb", () => {
  test.each([
    ["|zeta(1/2 + 14.1347i)| < 0.0001", "bounded-numeric"],
    ["|gamma(i)| ≈ 0.5216", "bounded-numeric"],
    ["|integral(e^(i x^2), x = 0..1)| > 0.95", "bounded-numeric"],
    ["gamma(1 + i) = gamma(i)", "refuted"],
    ["gamma(1 + i) = i*gamma(i)", "unverified"],
    ["gamma(i) < 5", "unverified"],
    ["im(asin(2)) < 0", "unverified"],
    ["re((-8)^(1/3)) > sin(0)", "unverified"],
    ["integral(e/x^2, x = -1..1) < 0", "unverified"],
    ["integral(sqrt(x - pi)^2, x = 0..1) < 0", "unverified"],
    ["integral(atan(x), x = 0..1) < 1/10", "unverified"],
    ["0^0 < e", "unverified"],
  ])("%s is %s", async (claim, label) => {
    expect((await verdictOn(claim)).trust).toBe(label);
  });

  test("it cross-checks our own enclosure", async () => {
    const { trust, restsOn } = await verdictOn("e^pi > pi^e", {
      engines: ["enclosure", "arb"],
      trust: "cross-checked",
    });
    expect([trust, restsOn]).toEqual(["cross-checked", ["kernel", expect.stringMatching(/^Arb \d/)]]);
  });
});

test.each([
  ["pi < 4", ["3", "7/2"], true],
  ["pi < 4", ["1", "2"], undefined],
  ["pi < 4", ["3", "5"], undefined],
  ["pi = 4", ["4", "4"], undefined],
  ["pi ≈ 4", ["1", "9"], undefined],
  ["pi < 4", ["7/2", "3"], undefined],
])("%s with pi in %j is ruled %s", (claim, real, holds) => {
  const boxes = [real, ["4", "4"]].map((real) => ({ real, imaginary: ["0", "0"] }));
  expect(rulingOn(claim, { kind: "boxes", system: "Arb", version: "3", boxes })).toBe(holds);
});
