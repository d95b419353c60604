import { expect, test } from "vitest";
import { drawable, pointAt, underline } from "../../src/verify/views/underline.js";

const at = (text: string, part: string) => ({
  start: text.lastIndexOf(part),
  end: text.lastIndexOf(part) + part.length,
});

function draw(text: string, labels: Record<string, string>): string {
  const marks = Object.entries(labels).map(([part, label]) => ({ span: at(text, part), label }));
  return ["", text, ...underline(text, drawable(text, marks))].join("\n");
}

test("each value hangs from its term", () => {
  expect(draw("for all real x, x^2 >= x", { "x^2": "1/4", x: "1/2" })).toBe(`
for all real x, x^2 >= x
                ─┬─    ┬
                 1/4   1/2`);
});

test("a value with no room drops a line, and an overlapping term is not drawn", () => {
  expect(draw("2^40 = 3^9", { "2^40": "1099511627776", "40": "forty", "3^9": "19683" })).toBe(`
2^40 = 3^9
─┬──   ─┬─
 │      19683
 1099511627776`);
});

test.each([
  ["１ + ?", "     ^"],
  ["𝑥 + ?", "    ^"],
  ["0.3\u0304 + ?", "      ^"],
  ["\u0007 + ?", "         ^"],
])("the caret under %j counts columns, not code units", (text, carets) => {
  expect(pointAt(text, at(text, "?"))[1]).toBe(carets);
});

test("a long line is shown around the trouble", () => {
  const text = `${"1 + ".repeat(500)}?${" + 1".repeat(500)}`;
  const [excerpt, carets] = pointAt(text, at(text, "?"));
  expect(excerpt.length).toBeLessThan(100);
  expect(excerpt[carets.indexOf("^")]).toBe("?");
});
