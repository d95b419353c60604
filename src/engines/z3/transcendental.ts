import type { Script } from "./script.js";
import { all, apply, equal, type Smt, when } from "./smt.js";

/** Each function here becomes an unknown with some true facts. The solver learns nothing else about it. */

interface Application {
  readonly argument: Smt;
  readonly value: Smt;
}

/** Facts about pairs grow quadratically, so only the first few applications get them. */
const MAX_RELATED = 6;

function abstract(name: string, argument: Smt, script: Script, facts: (value: Smt) => Smt[]): Smt {
  return script.abstracted(apply(name, argument), "Real", (value) => {
    const stated = facts(value);
    script.applications.set(name, [...(script.applications.get(name) ?? []), { argument, value }]);
    return stated;
  });
}

const earlier = (name: string, script: Script): Application[] =>
  script.applications.get(name)?.slice(0, MAX_RELATED) ?? [];

/** `a` is to `b` as `c` is to `d`: less, equal or greater. */
const inStep = (a: Smt, b: Smt, c: Smt, d: Smt): Smt =>
  all(equal(`(< ${a} ${b})`, `(< ${c} ${d})`), equal(equal(a, b), equal(c, d)));

const sizeOf = (x: Smt): Smt => `(ite (< ${x} 0.0) (- ${x}) ${x})`;

/** `a` and `b` are no further apart than `c` and `d`. */
const noFurtherApart = (a: Smt, b: Smt, c: Smt, d: Smt): Smt =>
  `(<= ${sizeOf(`(- ${a} ${b})`)} ${sizeOf(`(- ${c} ${d})`)})`;

export const pi = (script: Script): Smt =>
  script.abstracted("pi", "Real", (value) => [`(< 3.14159265358979 ${value} 3.1415926535898)`]);

/** Facts about the point (u, v) of the curve v = exp u, which serve `exp` and `ln` alike. They need v > 0. */
function onExponential(u: Smt, v: Smt, script: Script): Smt[] {
  const others = [
    ...earlier("exp", script).map(({ argument, value }) => [argument, value] as const),
    ...earlier("ln", script).map(({ argument, value }) => [value, argument] as const),
  ];
  return [
    inStep(u, "0.0", v, "1.0"),
    when(`(distinct ${u} 0.0)`, `(> ${v} (+ 1.0 ${u}))`, `(< (* ${v} (- 1.0 ${u})) 1.0)`),
    `(>= ${v} (+ 1.0 ${u} (* 0.5 ${u} ${u}) (/ (* ${u} ${u} ${u}) 6.0)))`,
    // This is ln v > 2(v - 1)/(v + 1) beyond 1, and the reverse before it.
    inStep(u, "0.0", `(* ${u} (+ ${v} 1.0))`, `(* 2.0 (- ${v} 1.0))`),
    when(`(>= ${u} 1.0)`, `(> ${v} 2.718281828459045)`),
    when(`(<= ${u} 1.0)`, `(< ${v} 2.718281828459046)`),
    ...others.map(([s, t]) =>
      when(
        `(> ${t} 0.0)`,
        inStep(u, s, v, t),
        inStep(`(+ ${u} ${s})`, "0.0", `(* ${v} ${t})`, "1.0"),
        // A convex curve lies above its tangents.
        `(>= ${v} (* ${t} (+ 1.0 (- ${u} ${s}))))`,
        `(>= ${t} (* ${v} (+ 1.0 (- ${s} ${u}))))`,
      ),
    ),
  ];
}

export const exp = (x: Smt, script: Script): Smt =>
  abstract("exp", x, script, (value) => [`(> ${value} 0.0)`, ...onExponential(x, value, script)]);

export const ln = (x: Smt, script: Script): Smt =>
  abstract("ln", x, script, (value) => [when(`(> ${x} 0.0)`, ...onExponential(value, x, script))]);

export function sin(x: Smt, script: Script): Smt {
  const half = pi(script);
  return abstract("sin", x, script, (value) => [
    `(<= (- 1.0) ${value} 1.0)`,
    when(`(> ${x} 0.0)`, `(< (- ${x} (/ (* ${x} ${x} ${x}) 6.0)) ${value} ${x})`, `(< (- ${x}) ${value})`),
    when(`(< ${x} 0.0)`, `(> (- ${x} (/ (* ${x} ${x} ${x}) 6.0)) ${value} ${x})`, `(> (- ${x}) ${value})`),
    when(`(< (- ${half}) ${x} ${half})`, inStep(x, "0.0", value, "0.0")),
    // Jordan's inequality.
    when(`(<= 0.0 (* 2.0 ${x}) ${half})`, `(>= (* ${half} ${value}) (* 2.0 ${x}))`),
    when(`(or (= ${x} ${half}) (= ${x} (- ${half})))`, equal(value, "0.0")),
    ...earlier("sin", script).map(({ argument, value: other }) =>
      all(noFurtherApart(value, other, x, argument), when(equal(x, `(- ${argument})`), equal(value, `(- ${other})`))),
    ),
  ]);
}

export function cos(x: Smt, script: Script): Smt {
  const [sine, half] = [sin(x, script), pi(script)];
  const size = sizeOf(x);
  return abstract("cos", x, script, (value) => [
    equal(`(+ (* ${sine} ${sine}) (* ${value} ${value}))`, "1.0"),
    `(>= ${value} (- 1.0 (* 0.5 ${x} ${x})))`,
    when(`(<= ${size} ${half})`, inStep(`(* 2.0 ${size})`, half, "0.0", value)),
    // This is tan x > x, where the cosine is positive.
    when(`(< 0.0 ${x} ${half})`, `(> ${sine} (* ${x} ${value}))`),
    ...earlier("cos", script).map(({ argument, value: other }) =>
      all(noFurtherApart(value, other, x, argument), when(equal(x, `(- ${argument})`), equal(value, other))),
    ),
  ]);
}

/** `asin` is meant only on [-1, 1]. */
export function increasing(name: "atan" | "asin" | "erf", x: Smt, script: Script): Smt {
  const quarter = `(/ ${pi(script)} 2.0)`;
  const inDomain = (argument: Smt) => (name === "asin" ? `(<= (- 1.0) ${argument} 1.0)` : "true");
  return abstract(name, x, script, (value) => {
    const own = {
      atan: [
        `(< (- ${quarter}) ${value} ${quarter})`,
        inStep(x, "0.0", x, value),
        inStep(x, "0.0", value, `(- ${x} (/ (* ${x} ${x} ${x}) 3.0))`),
      ],
      asin: [`(<= (- ${quarter}) ${value} ${quarter})`, inStep(x, "0.0", value, x)],
      erf: [`(< (- 1.0) ${value} 1.0)`],
    }[name];
    const ordered = earlier(name, script).map(({ argument, value: other }) =>
      when(inDomain(argument), inStep(x, argument, value, other)),
    );
    return [when(inDomain(x), inStep(x, "0.0", value, "0.0"), ...own, ...ordered)];
  });
}
