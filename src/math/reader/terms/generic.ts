import { variable } from "../../syntax/build.js";
import type { Term } from "../../syntax/tree.js";
import type { Parser } from "../parser.js";
import { readKind, startsKind } from "../statements/number-sets.js";

/**
 * "an odd number" or "two even numbers" in a subject, which stand for any such. After a verb they would mean
 * "some", and are not read.
 */
export function readGenerics(parser: Parser): Term[] | undefined {
  const { generics, afterVerb, inPremise } = parser.around;
  const count = ["a|an|any", "any? two", "any? three"].findLastIndex((words) => parser.sees(words)) + 1;
  const length = parser.sees("any two|three") ? 2 : 1;
  if (!generics || afterVerb || inPremise || count === 0 || !startsKind(parser, length)) return undefined;
  parser.index += length;
  const { domain, conditions } = readKind(parser);
  return Array.from({ length: count }, () => {
    const name = parser.fresh(domain === "integer" ? "n" : "x");
    generics.push({ name, domain, conditions: conditions(variable(name)) });
    return variable(name);
  });
}
