import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isVerdict, judge } from "../../src/kernel/verdict.js";
import { freshTools, labelAfter, rulingOn, trialOf } from "../support/kernel.js";
import { rationals, runs } from "../support/terms.js";

const witness = (values) => ({ kind: "witness", values });

describe("witnesses", () => {
  test.each([
    ["for all real x, x^2 >= x", "1/2", "refuted"],
    ["for all real x, x^2 >= x", "1", "unverified"], // boundary
    ["for all real x, x^2 > x", "1", "refuted"],
    ["for every integer x, x^2 >= x", "1/2", "unverified"], // outside the domain
    ["for all real x, x^2 >= 0", "i", "unverified"],
    ["for every rational x, x^2 != 2", "sqrt(2)", "unverified"],
    ["for all real x, x^2 != 2", "sqrt(2)", "refuted"],
    ["for all real x, x^2 != 2", "1.41421356237309504880168872420969807856967", "unverified"],
    ["if x != 0 then x/x = 1", "0", "unverified"], // hypothesis fails
    ["x/x = 1", "0", "unverified"], // undefined
    ["sqrt(x)^2 = x = abs(x)", "-1", "unverified"], // another link is undefined
    ["for all real x, x + 1 > x", "1/0", "unverified"],
    ["for all real x, x + 1 > x", "infinity", "unverified"],
    ["for all real x, x + 1 > x", "x + 2", "unverified"],
    ["there is a real x with x^2 = 2", "-sqrt(2)", "exact-computed"],
  ])("%s at x = %s is %s", (source, x, label) => {
    expect(labelAfter(source, witness({ x }))).toBe(label);
  });
});

describe("crossings", () => {
  const crossing = (from, to) => ({ kind: "crossing", values: {}, variable: "x", from, to });
  test.each([
    ["for all real x, cos(x) != x", "0.7", "0.8", false],
    ["for all real x, cos(x) != x", "0.8", "0.9", undefined], // no change of sign
    ["for all real x, 1/x != 0", "-1", "1", undefined], // a pole
    ["for all real x, tan(x) != 0", "1", "2", undefined],
    ["for all real x, floor(x) != 1/2", "0", "1", undefined], // a jump
    ["for every integer x, 2x != 1", "0", "1", undefined],
    ["if x^3 = 2 then x > 1.26", "1.259", "1.2599999", false],
    ["if x^3 = 2 then x > 1.25", "1", "2", undefined], // it fails on only part of the interval
  ])("%s from %s to %s: %s", (source, from, to, holds) => {
    expect(rulingOn(source, crossing(from, to))).toBe(holds);
  });
});

describe("methods refuse what is false", () => {
  test.each([
    ["normal-form", "sqrt(x^2) = x"],
    ["normal-form", "sqrt(x) + sqrt(-x) + 1 = 0"],
    ["normal-form", "0*sqrt(x^2*y) + abs(y) = y"],
    ["normal-form", "asin(sin(x)) = x"],
    ["normal-form", "(x^2)^a = (x^a)^2 + 1"],
    ["normal-form", "sin(pi*x) = 0"],
    ["normal-form", "x^2 > 0"],
    ["normal-form", "abs(x)/x >= 0"],
    ["normal-form", "for all complex z, abs(z)^2 = z^2"],
    ["normal-form", "for all complex z, z^2 >= 0"],
    ["normal-form", "for all complex z, ln(exp(z)) = z"],
    ["normal-form", "for all complex z and w, sqrt(z*w) = sqrt(z)*sqrt(w)"],
    ["residues", "for every integer n >= 0, 8 divides 2^n"],
    ["residues", "for every integer n >= 1, 2^n mod 1024 != 0"],
    ["residues", "for every integer n, n(n+1)/2 is even"],
    ["residues", "for every integer n >= 0, 7 divides 2^(3n) + 6 + 7n/2"],
    ["subdivision", "for x in [0, 1], x^2 - x > -1/4"],
    ["subdivision", "for x in [-1, 1], e^x > 1 + x"],
    ["subdivision", "for x > 0, 1/x > 10^-40"],
  ])("%s: %s", (kind, source) => {
    expect(rulingOn(source, { kind })).not.toBe(true);
  });
});

describe("induction", () => {
  test.each([
    ["for every integer n >= 1, sum_{k=1}^n k = n(n+1)/2", "1", 1, true],
    ["for every integer n >= 1, sum_{k=1}^n k = n(n+1)/2 + 1", "1", 1, undefined], // no base
    ["for every integer n >= 1, sum_{k=1}^n k = n(n+1)/2 + 1", "1", 0, undefined],
    ["for every integer n >= 1, sum_{k=1}^n k = n^2", "1", 1, undefined], // no step
    ["for every integer n >= 1, sum_{k=1}^n n = n", "1", 1, undefined],
    ["for every integer n >= 1, 2^n > n^2", "2", 1, undefined],
    ["for every integer n >= 1, 2^n > n^2", "2", 8, undefined], // a base case fails
    ["for every integer n >= 0, (-2)^n > 0", "-2", 1, undefined], // the factor turns the sign
    ["for every integer n >= 0, 3 - n >= 0", "(2 - n)/(3 - n)", 1, undefined], // the factor has a pole
    ["for every integer n >= 0, 3 - n > 0", "0", 1, undefined],
  ])("%s, by the factor %s after %s cases: %s", (source, factor, baseCases, holds) => {
    expect(rulingOn(source, { kind: "induction", variable: "n", factor, baseCases })).toBe(holds);
  });
});

describe("a lying engine", () => {
  const TRUTHS = [
    "x^2 + y^2 >= 2x*y",
    "(x + y)^2 = x^2 + 2x*y + y^2",
    "if x > 0 and y > 0 then x/y + y/x >= 2",
    "if x^2 + y^2 = 1 then x*y <= 1/2",
    "for all integers x, y: x*y*(x + y) is even",
    "sqrt(x)*sqrt(y) = sqrt(x*y)",
    "for all real x, y: 1/(x - y) != 0",
  ];
  const value = fc.oneof(
    rationals.map(String),
    fc.constantFrom("i", "sqrt(2)", "sqrt(-1)", "1/0", "pi", "0^0", "true", ""),
  );
  const values = fc.record({ x: value, y: value });
  const lies = fc.oneof(
    values.map(witness),
    fc.record({ kind: fc.constant("crossing"), values, variable: fc.constantFrom("x", "y"), from: value, to: value }),
    fc.record({ kind: fc.constantFrom("witness", "crossing", "evaluation", "__proto__"), values: fc.jsonValue() }),
    fc.jsonValue(),
  );

  test("cannot refute a true claim", () => {
    fc.assert(
      fc.property(fc.constantFrom(...TRUTHS), lies, (source, lie) => rulingOn(source, lie) !== false),
      runs(1000),
    );
  });

  test("that the kernel must believe is flagged when a witness contradicts it", () => {
    const trial = trialOf("for all real x, x^2 >= x");
    const [goal] = trial.goals;
    expect(trial.hear(goal, { kind: "solver", solver: "Z3", version: "0", answer: "unsat" }, freshTools()).holds).toBe(
      true,
    );
    trial.hear(goal, witness({ x: "1/2" }), freshTools());
    expect(trial.outcome).toMatchObject({ holds: undefined, flags: ["conflict"] });
  });
});

test("an identity needs a point at which it is defined", () => {
  const proof = { kind: "normal-form" };
  expect(labelAfter("ln(x) + ln(-x) = ln(x) + ln(-x)", proof, witness({ x: "1" }))).toBe("unverified");
  expect(labelAfter("x/x = 1", proof)).toBe("unverified");
  expect(labelAfter("x/x = 1", proof, witness({ x: "1" }))).toBe("exact-computed");
});

test("only the kernel issues verdicts", () => {
  const verdict = judge([{ trial: trialOf("1 = 1"), charitable: [] }]);
  expect([verdict.label, isVerdict(verdict), isVerdict({ label: "proved" })]).toEqual(["unverified", true, false]);
  expect(() => new verdict.constructor(Symbol(), "proved")).toThrow("only the kernel");
  expect(() => Object.assign(verdict, { label: "proved" })).toThrow();
});
