import { afterEach, describe, expect, test, vi } from "vitest";
import { askSympy } from "../../src/engines/sympy/bridge.js";
import { ask, compute, replay } from "../../src/index.js";
import { ONE } from "../../src/math/syntax/build.js";
import { seal } from "../../src/verify/receipt/issue.js";
import { decisionIn } from "../../src/verify/receipt/open.js";
import { cli } from "../support/cli.js";
import { needs } from "../support/optional.js";

const EMBEDDED = { engines: ["embedded"], timeout: 120 };
const hasSympy = (await askSympy({ operation: "simplify", term: ONE }, 60_000)).status === "ok";

async function expectConfirmed(question: string, answer: string, options: object = EMBEDDED) {
  const { computation, trust } = await compute(question, options);
  expect(computation?.answer).toBe(answer);
  expect(["exact-computed", "smt-checked", "bounded-numeric"]).toContain(trust);
}

afterEach(() => vi.unstubAllEnvs());

describe("with only Node", () => {
  test.each([
    ["what is 15% of 240?", "36"],
    ["12 * 12 = ?", "144"],
    ["Evaluate $\\frac{1}{2} + \\frac{1}{3}$.", "5/6"],
    ["$4.50 * 3 + $1", "14.5"],
    ["x^2 + y where x = -3, y = 1/2", "19/2"],
    ["round 2/3 to 2 decimal places", "0.67"],
    ["what percent of 50 is 10?", "20%"],
    ["pi/4 in degrees", "45°"],
    ["sqrt(50) + sqrt(18)", "8*sqrt(2)"],
    ["1/(1 + sqrt(2))", "sqrt(2) - 1"],
    ["(3 + 4i)/(1 - 2i)", "-1 + 2*i"],
    ["sin(pi/3)", "sqrt(3)/2"],
    ["inverse of [[1, 2], [3, 4]]", "[[-2, 1], [3/2, -1/2]]"],
    ["eigenvalues of [[2, 1], [1, 2]]", "1, 3"],
    ["simplify (x^2 - 1)/(x - 1)", "x + 1"],
    ["simplify 1/x + 1/(x + 1)", "(2*x + 1)/(x*(x + 1))"],
    ["simplify sin(2x)/cos(x)", "2*sin(x)"],
    ["simplify sqrt(x^2)", "|x|"],
    ["simplify sqrt(x^2) for x < 0", "-x"],
    ["expand (a + b)^2", "a^2 + 2*a*b + b^2"],
    ["factor x^4 - 1", "(x - 1)*(x + 1)*(x^2 + 1)"],
    ["factor x^4 + 4", "(x^2 - 2*x + 2)*(x^2 + 2*x + 2)"],
    ["factor x^2 - y^2 + 2y - 1", "(x - y + 1)*(x + y - 1)"],
    ["factor 360", "2^3*3^2*5"],
    ["partial fractions of 1/(x^2 + x)", "1/x - 1/(x + 1)"],
    ["d/dx sin(x^2)", "2*x*cos(x^2)"],
    ["derivative of y = tan x", "sec(x)^2"],
    ["second derivative of x^4", "12*x^2"],
    ["differentiate x^2 y^3 with respect to y", "3*x^2*y^2"],
    ["integrate 1/x", "ln(|x|) + C"],
    ["integrate dx/(1 + x^2)", "atan(x) + C"],
    ["\\int \\sqrt{1 - x^2}\\,dx", "x*sqrt(1 - x^2)/2 + asin(x)/2 + C"],
    ["integrate x^2 sin x from 0 to pi", "pi^2 - 4"],
    ["integrate x^2 dx from 3 to 1", "-26/3"],
    ["integrate x^2 from 0 to 1 dx", "1/3"],
    ["integrate |cos x| from 0 to 6pi", "12"],
    ["integrate 1/x^2 from -1 to 1", "infinity"],
    ["limit of sin(x)/x as x -> 0", "1"],
    ["limit of |x|/x as x -> 0", "there is no finite limit"],
    ["sum(k, k = 1..n)", "n*(n + 1)/2"],
    ["series of sin(x) to order 3", "x - x^3/6 + O(x^4)"],
    ["taylor series of ln x at x = 1 to order 2", "(x - 1) - (x - 1)^2/2 + O((x - 1)^3)"],
    ["bound x^2 - x for x in [0, 1]", "-1/4 <= x^2 - x <= 0"],
    ["minimum of sin(x) + x^2 on [-1, 2]", "sin(x) + x^2 >= -0.232466"],
    ["minimum of x^2 - x", "-1/4, at x = 1/2"],
    ["convert 60 mph to km/h", "96.56064 km/h"],
    ["100 degF in degC", "(340/9) degC"],
    ["5 km + 300 m", "5.3 km"],
  ])("%s is %s", (question, answer) => expectConfirmed(question, answer));

  test.each([
    ["x^2 = 2 for x", "x = -sqrt(2) or x = sqrt(2)"],
    ["x^2 = 4 where x > 0", "x = 2"],
    ["1,000x = 2,500", "x = 5/2"],
    ["A = 4r for r", "r = A/4"],
    ["x^2 + 1 = 0", "no real solutions"],
    ["x^2 + 1 = 0 over the complex numbers", "x = -i or x = i"],
    ["2n = 7 for integer n", "no integer solutions"],
    ["sqrt(x + 2) = x", "x = 2"], // squaring lets in -1
    ["x/(x - 1) = 1/(x - 1)", "no real solutions"], // clearing denominators lets in 1
    ["x/x = 1", "x < 0 or x > 0"],
    ["|x| = x", "x >= 0"],
    ["2^x = 8", "x = 3"],
    ["x^3 - x = 1", "x ≈ 1.324717957"],
    ["x + y = 3, x - y = 1", "x = 2, y = 1"],
    ["x^2 + y^2 = 25 and x + y = 7", "x = 3, y = 4; or x = 4, y = 3"],
    ["(x - 1)/(x + 2) >= 0", "x < -2 or x >= 1"],
    ["3x ≡ 1 (mod 7)", "x = 5 (mod 7)"],
    ["(a - 1)x = 0 for x", "x = 0 (there may be others)"], // there are, at a = 1
    ["sin(2x)/sin(x) = 0", "x = pi*k + pi/2, for any integer k (there may be others)"], // not the poles
    ["sin x = 0", "x = pi*k, for any integer k (there may be others)"],
  ])("the solutions of %s are %s", (equation, answer) => expectConfirmed(`solve ${equation}`, answer));

  test.each([
    ["1/3 + 1/4", "7/12", "0.5833333333"],
    ["0.1 + 0.2", "0.3", undefined],
    ["0.375 as a fraction", "3/8", "0.375"],
    ["sin(1)", "sin(1)", "0.8414709848"],
    ["pi to 20 digits", "pi", "3.1415926535897932385"],
    ["9^9^9", "9^(9^9)", "4.281247732e369693099"],
    ["5 km in miles", "(78125/25146) miles", "3.106855961 miles"],
  ])("%s stays exact as %s, with its decimal beside it", async (question, answer, approximation) => {
    const { computation, trust } = await compute(question, EMBEDDED);
    expect([computation?.answer, computation?.approximation]).toEqual([answer, approximation]);
    expect(trust).not.toBe("unverified");
  });

  test.each([
    ["1/0", "undefined", "divides by zero"],
    ["0^0", "no-answer", "people disagree"],
    ["5 kg in meters", "no-answer", "5 kg is in kg"],
    ["3 in cm", "no-answer", "dimensionless"],
    ["series of |x|", "no-answer", "failed its check"], // the expansion on the right is x
    ["2 + 2 = 4", "not-a-question", "this is a claim"],
    ["solve a + b = 3", "which-variable", "a, b"],
    ["solve x = 1 for y", "nothing-to-solve", "y is not in the equation"],
    ["integrate x dx dy", "stray-differential", "differential"],
    ["1+".repeat(3000), "too-large", "5000 characters"],
  ])("%.30s has no answer, and says why", async (question, code, cause) => {
    const { computation, trust, diagnostic } = await compute(question, EMBEDDED);
    expect([trust, computation?.answer, diagnostic?.code]).toEqual(["unverified", undefined, code]);
    expect(diagnostic?.message).toContain(cause);
  });

  test("a diagnostic points into the question", async () => {
    const { problem, diagnostic } = await compute("Please factor x^2 +* 3.", EMBEDDED);
    expect(problem.slice(diagnostic?.span?.start, diagnostic?.span?.end)).toBe("*");
  });

  test("an answer that no engine confirms is unverified", async () => {
    expect(await compute("factor x^2 - 1", { engines: ["units"] })).toMatchObject({
      trust: "unverified",
      computation: { answer: "(x - 1)*(x + 1)" },
    });
  });

  test("a missing SymPy is named when it was wanted", async () => {
    vi.stubEnv("TRUTH_HARNESS_PYTHON", "no-such-python");
    expect((await compute("sum(2^k, k = 0..n)", { timeout: 120 })).diagnostic?.hint).toContain("pip install sympy");
  });
});

describe.runIf(needs("SymPy", hasSympy))("with SymPy", () => {
  test.each([
    ["simplify (n + 1)!/n!", "n + 1"],
    ["simplify 2 sin x cos x", "sin(2*x)"],
    ["sum(1/(k*(k + 1)), k = 1..n)", "n/(n + 1)"],
    ["zeta(4)", "pi^4/90"],
    ["solve x^3 + y^3 = 9, x^2 y + x y^2 = 6", "x = 1, y = 2; or x = 2, y = 1"],
  ])("%s is %s", (question, answer) => expectConfirmed(question, answer, { timeout: 120 }));

  test("an answer of SymPy's cannot be replayed without it", async () => {
    const receipt = await compute("sum(1/(k*(k + 1)), k = 1..n)", { timeout: 120 });
    vi.stubEnv("TRUTH_HARNESS_PYTHON", "no-such-python");
    expect(await replay(receipt)).toMatchObject({ status: "incomplete", missing: ["sympy"] });
  });
});

describe("replay", () => {
  test.each(["factor x^4 - 1", "solve x^3 - x = 1", "log(100)", "1/0", "factor +*"])(
    "confirms %s",
    async (question) => {
      expect((await replay(await compute(question, EMBEDDED))).status).toBe("confirmed");
    },
  );

  test.each([{ answer: "5" }, { question: "2 + 3" }, { approximation: "5.0" }])("finds a forged %o", async (change) => {
    const receipt = await compute("2 + 2", EMBEDDED);
    const computation = { ...receipt.computation, ...change };
    const forged = seal(decisionIn(receipt), receipt.options, { ...receipt, computation });
    expect((await replay(forged)).status).toBe("failed");
  });
});

describe("ask", () => {
  test.each([
    ["x^2 = 4", "refuted"],
    ["is 91 prime?", "refuted"],
    ["Is 2^10 greater than 1000?", "exact-computed"],
    ["does 3 divide 12?", "exact-computed"],
    ["2 + = 4", "unverified"],
  ])("takes %s as a claim, which is %s", async (problem, trust) => {
    const receipt = await ask(problem, EMBEDDED);
    expect([receipt.trust, receipt.computation]).toEqual([trust, undefined]);
  });

  test.each([
    ["2 + 2", "4"],
    ["what is 2^10?", "1024"],
    ["solve x + 1 = 3", "x = 2"],
    ["5 km in m", "5000 m"],
  ])("takes %s as a question, whose answer is %s", async (problem, answer) => {
    expect((await ask(problem, EMBEDDED)).computation?.answer).toBe(answer);
  });
});

describe("the command line", () => {
  test("leads with the answer", async () => {
    const { stdout, status } = await cli(["compute", "factor x^4 - 1", "--engines", "embedded"]);
    expect([stdout.split("\n")[0], status]).toEqual(["exact-computed: (x - 1)*(x + 1)*(x^2 + 1)", 0]);
  });

  test("answers each row of a batch", async () => {
    const input = '{"id": "a", "question": "1/4 + 1/4"}\n{"id": "b", "question": "1/0"}\n';
    const { stdout } = await cli(["compute", "--batch", "-", "--json"], { input });
    expect(
      stdout
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line)),
    ).toMatchObject([
      { id: "a", trust: "exact-computed", computation: { answer: "1/2" } },
      { id: "b", trust: "unverified", diagnostic: { code: "undefined" } },
    ]);
  });
});
