import { DIMENSIONLESS, type Unit } from "../../units/unit.js";
import type { Choices } from "../choices.js";
import { refuse } from "../refusal.js";
import { identifierAt } from "./identifiers.js";
import type { Token } from "./token.js";
import { unitAt } from "./units.js";

export interface Declarations {
  readonly formula: readonly Token[];
  readonly units: ReadonlyMap<string, Unit>;
}

/** Splits `E = m*c^2 where E in J, m in kg, c in m/s` into the formula and the unit of each symbol. */
export function splitDeclarations(tokens: readonly Token[], choices: Choices): Declarations | undefined {
  const where = tokens.findIndex(({ text }) => text === "where" || text === "with");
  if (where < 1) return undefined;
  const units = new Map<string, Unit>();
  let index = where + 1;
  const skip = (pattern: RegExp) => {
    const from = index;
    while (pattern.test(tokens[index]?.text ?? "")) index++;
    return index > from;
  };
  while (index < tokens.length) {
    const names: string[] = [];
    do {
      if (tokens[index]?.kind !== "word") return undefined;
      const { name, next } = identifierAt(tokens, index);
      names.push(name);
      index = next;
    } while (skip(/^(,|and)$/));
    skip(/^(is|are|measured)$/);
    const match = skip(/^in$/) ? unitAt(tokens, index, choices) : undefined;
    if (match) index = match.next;
    else if (!skip(tokens[index - 1]?.text === "in" ? /^1$/ : /^(dimensionless|unitless)$/)) return undefined;
    for (const name of names) {
      if (units.has(name))
        refuse("declared-twice", `${name} has two units`, tokens[index - 1], "declare each symbol once");
      units.set(name, match?.unit ?? DIMENSIONLESS);
    }
    if (!skip(/^(,|;|\.|and)$/) && index < tokens.length) return undefined;
  }
  // `where n in N` speaks of the natural numbers, not of newtons.
  if ([...units.values()].every(({ text }) => text === "N" || text === "C")) return undefined;
  return { formula: tokens.slice(0, tokens[where - 1]?.text === "," ? where - 1 : where), units };
}
