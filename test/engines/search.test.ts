import { expect, test } from "vitest";
import { decide } from "../../src/verify/decide.js";

const trustIn = async (claim) => (await decide(claim, { timeoutSeconds: 60, engines: ["search", "minimiser"] })).trust;

test.each([
  ["at a root with no closed form", "the real solutions of 2^x = x^2 are exactly 2 and 4"],
  ["in a narrow dip", "for all real x, y: (x - 17/13)^2 + (y + 31/7)^2 >= 10^(-10)"],
  ["only at a cube root", "for all x > 0: x^3 + 49/x^3 > 14"],
  ["only at a root of a quadratic", "for all x > 0: (x^2 - 3x - 5)^2 + 1 > 1"],
  ["only along an irrational ray", "for all positive reals x, y: x^2 + 7y^2 > 2*sqrt(7)*x*y"],
  [
    "only at the edge of a hypothesis",
    "for all positive reals x, y, z with x^2 + 2y^2 + 3z^2 < 7: x + y + z <= sqrt(77/6) - 10^(-12)",
  ],
  ["only at a large integer", "for every integer n >= 1: mod(n^2 + 17, 9973) != mod(4321^2 + 17, 9973)"],
])("a claim that fails %s is refuted", async (_, claim) => expect(await trustIn(claim)).toBe("refuted"));

test.each([
  "for all x > 0: x^3 + 49/x^3 >= 14",
  "for all positive reals x, y with x^2 + y^2 < 2: x + y < 2",
  "for all rational x: (x^2 - 2)^2 > 0",
])("a tie does not refute %s", async (claim) => expect(await trustIn(claim)).toBe("unverified"));
