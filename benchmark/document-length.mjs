import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { median, timeNode } from "./measure.mjs";

/** Enough that checking, and not start-up, is most of the shorter run. */
const SECTIONS = 100;
const ROUNDS = 3;

/** A worked exercise. Its numbers are its own, so that no claim is answered from memory. */
function section(n) {
  const [a, b] = [n + 2, (n % 89) + 3];
  return String.raw`## Part ${n + 1}

- She earns ${a} x $${b} = $${a * b}, and **then** has ${a * b} + 7 = ${a * b + 7}.
- The shares are $\frac{1}{${a}} + \frac{1}{${b}} = \frac{${a + b}}{${a * b}}$.

Expanding gives
\[
(y + ${a})^2 = y^2 + ${2 * a}y + ${a * a}.
\]

Suppose $2x + ${a} = ${a + 2 * b}$. Then $2x = ${2 * b}$.

`;
}

/** How many times as long `check` takes on a document that is ten times as long, and the words for its report. */
export async function growthWithLength(cli, scratch) {
  const documents = [SECTIONS, 10 * SECTIONS].map((sections) => {
    const file = join(scratch, `document-${sections}.md`);
    writeFileSync(file, Array.from({ length: sections }, (_, n) => section(n)).join(""));
    return { file, sections, times: [] };
  });
  for (let round = 0; round < ROUNDS; round += 1) {
    for (const { file, sections, times } of documents) {
      const { milliseconds, stdout } = await timeNode([cli, "check", file, "--json"]);
      assert.ok(JSON.parse(stdout).summary.labels["exact-computed"] >= 4 * sections, "too little was checked");
      times.push(milliseconds);
    }
  }
  const [short, long] = documents.map(({ times }) => median(times));
  return [long / short, `times as long (${long.toFixed(0)} ms over ${short.toFixed(0)} ms)`];
}
