import { and, not, or } from "../../../math/syntax/build.js";
import type { Statement } from "../../../math/syntax/tree.js";
import { freeVariables } from "../../../math/syntax/walk.js";
import { type Form, type ReadPart, unread } from "../form.js";
import { enclosure, outline, splitOutside } from "./brackets.js";
import { variableNamed } from "./equations.js";
import { statementIn } from "./mathematics.js";
import { difference, joined, MEMBER, membership, subjectOf } from "./region.js";

export function regionOf(text: string, condition: Statement | undefined, variable = MEMBER): Form | undefined {
  return condition && { kind: "region", text, variable, condition };
}

export function readMembership(text: string, readPart: ReadPart): Form | undefined {
  const { parts, separators } = splitOutside(text, /[∈∉]/g);
  const [name = "", written, extra] = parts;
  if (written === undefined || extra !== undefined) return undefined;
  const [set, variable] = [readPart(written), variableNamed(name)];
  const condition = membership(set);
  if (separators[0] === "∉") return variable ? regionOf(text, condition && not(condition), variable) : undefined;
  if (set.kind === "list") return variable || enclosure(name) ? set : undefined;
  return variable && condition ? regionOf(text, condition, variable) : undefined;
}

export function readInequality(text: string, readPart: ReadPart): Form | undefined {
  if (!/[<>≤≥≠]/.test(outline(text))) return undefined;
  const angled = /^<([^<>]+,[^<>]+)>$/.exec(text)?.[1];
  if (angled) return readPart(`⟨${angled}⟩`);
  const read = statementIn(text.replace(/^- ?∞ ?< ?| ?< ?\+? ?∞$/g, ""));
  if (!read.ok) return unread(text, read.diagnostic.message);
  const subject = subjectOf(read.value);
  return subject ? regionOf(text, read.value, subject) : { kind: "relation", text, statement: read.value };
}

export function readSetOperation(text: string, readPart: ReadPart): Form | undefined {
  const operations = [
    [/∪|(?<=[)\]⦄] ?)[Uu](?= ?[([⦃])/g, or],
    [/∖|(?<=[)\]⦄ℝ] ?)[-\\](?= ?⦃)|(?<=ℝ ?)-/g, difference],
    [/∩/g, and],
  ] as const;
  for (const [sign, join] of operations) {
    const { parts } = splitOutside(text, sign);
    if (parts.length === 1) continue;
    return regionOf(text, joined(parts.map(readPart), join)) ?? unread(text, "a part is no set of real numbers");
  }
  return undefined;
}

export function readSetBuilder(text: string, inside: string, readPart: ReadPart): Form | undefined {
  const [, name = "", written] = /^([^|:∈]+?) ?(?:∈ ?[ℝR] ?)?[|:] ?(.+)$/.exec(inside) ?? [];
  const variable = variableNamed(name);
  if (!variable || !written) return undefined;
  const condition = readPart(written.replace(/ ?(?:,|and) ?\w ?∈ ?ℝ$|^\w ?∈ ?ℝ ?(?:,|and) ?/, ""));
  if (condition.kind !== "relation") return condition;
  return freeVariables(condition.statement).has(variable) ? regionOf(text, condition.statement, variable) : undefined;
}
