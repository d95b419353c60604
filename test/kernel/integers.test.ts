import { expect, test } from "vitest";
import { rulingOn } from "../support/kernel.js";

test.each([
  ["for all rational x, x^3 != 2", true],
  ["for all rational x, 6x^3 + x^2 != 2x + 1/3", false],
  ["for all rational x, 1/x^2 != 16/81", false],
  ["for all integers x, 1/x^2 != 16/81", true],
  ["for all integers n, if n^3 - 64n = 0 then n != 0", false],
  ["for all rational x, if x^2 = 144 then |x| = 12", true],
  ["for all rational x, x^2 != sqrt(2)*x", undefined],
  ["for all real x, x^2 != 2", undefined],
])("by rational roots, %s is %s", (claim, holds) => {
  expect(rulingOn(claim, { kind: "rational-roots" })).toBe(holds);
});

test.each([
  ["for all integers x, y, x^2 + y^2 != 4003", 4, true],
  ["for all integers x, y, if x^2 = 3y + 2 then y is even", 3, true],
  ["for all integers x, y, x^2 + y^2 != 4001", 4, undefined],
  ["for all integers x, x/2 != 3", 4, undefined],
  ["for all integers x, x != 3", 1, undefined],
  ["for every prime p > 3, 24 divides p^2 - 1", undefined, true],
  ["for every prime p > 2, 24 divides p^2 - 1", undefined, undefined],
  ["every prime is odd", undefined, undefined],
])("by residues, %s with modulus %s is %s", (claim, modulus, holds) => {
  expect(rulingOn(claim, { kind: "residues", modulus })).toBe(holds);
});
