import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

const WORKING = "We work through the problem step by step, and check each line against the one before it.\n\n".repeat(
  8,
);

/** Each gives a gold and an answer that are written differently, and that agree when `slip` is 0 but not when it is 1. */
const FORMS = [
  (a, b, slip) => [`${a * b}`, `${a * b + slip}.0 \\text{ apples}`],
  (a, b, slip) => [`\\frac{${a}}{${b}}`, `\\dfrac{${2 * a + slip}}{${2 * b}}`],
  (a, b, slip) => [`${b}\\%`, `\\frac{${a * b + slip}}{${100 * a}}`],
  (a, b, slip) => [`${b}\\sqrt{2}`, `\\sqrt{${2 * b * b + slip * a}}`],
  (a, b, slip) => [`(x + ${a})(x - ${b})`, `x^2 - ${b}x + ${a}x - ${a * b + slip}`],
  (a, b, slip) => [`${a}, -${b}`, `x = -${b} \\text{ or } x = ${a + slip}`],
  (a, b, slip) => [`[-${a}, ${b})`, `-${a} \\le x < ${b + slip}`],
  (a, b, slip) => [`(${a}, \\frac{${b}}{2})`, `\\left(${a}, ${b / 2 + slip}\\right)`],
  (a, _, slip) => [`${a} \\text{ km}`, `${1000 * a + slip} \\text{ m}`],
  (a, _, slip) => ["ABCD"[a % 4], `\\textbf{(${"ABCD"[(a + slip) % 4]})}`],
];

/** The arguments that grade `count` whole responses, a third of them wrong, and a check of every grade. */
export function gradingBatch(count, directory) {
  const rows = Array.from({ length: count }, (_, id) => {
    const slip = id % 3 === 0 ? 1 : 0;
    const [gold, answer] = FORMS[id % FORMS.length](2 + ((id * 7919) % 9973), 2 + ((id * 31) % 97), slip);
    return { id, gold, answer: `${WORKING}The final answer is $\\boxed{${answer}}$.`, expected: slip === 0 };
  });
  const file = join(directory, "answers.jsonl");
  writeFileSync(file, rows.map(({ id, gold, answer }) => `${JSON.stringify({ id, gold, answer })}\n`).join(""));
  function check(stdout) {
    const lines = stdout.trim().split("\n");
    assert.deepEqual(
      lines.map((line) => JSON.parse(line).equivalent),
      rows.map(({ expected }) => expected),
    );
  }
  return { args: ["grade", "--batch", file, "--json"], check };
}
