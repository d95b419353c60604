import { readForm } from "../read/form.js";
import { compareForms } from "./forms.js";
import type { Referee } from "./referee.js";

/** A value of a function that the question defined, or a term of its sequence: `f(a + 1)` or `a_{n+1}`. */
const UNKNOWN = /(?<![a-zA-Z\\])(?:([fgh]'*) ?\(((?:[^()]|\([^()]*\))+)\)|([a-zA-Z])_\{([^{}]*[-+][^{}]*|\d+[a-z])\})/g;
const MOST_UNKNOWNS = 8;

interface Lettered {
  readonly texts: [string, string];
  readonly legend: string;
  /** Whether the letters may take any values. A sequence has a recurrence that we have not seen. */
  readonly areIndependent: boolean;
}

/** Writes a new letter for each value of an undefined function, and the same letter where the arguments are equal. */
export async function withUnknownsAsLetters(
  texts: readonly [string, string],
  referee: Referee,
): Promise<Lettered | undefined> {
  const matches = new Map(texts.flatMap((text) => [...text.matchAll(UNKNOWN)]).map((match) => [match[0], match]));
  if (matches.size === 0 || matches.size > MOST_UNKNOWNS) return undefined;
  const seen: { name: string; argument: string; letter: string }[] = [];
  const letters = new Map<string, string>();
  let areIndependent = true;
  for (const [written, [, applied, inside, indexed = "", index = ""]] of matches) {
    const [name, argument] = [applied ?? `${indexed}_`, `(${inside ?? index})`];
    let letter = `u_{${900 + letters.size}}`;
    for (const other of seen.filter((each) => each.name === name)) {
      const { equivalent } = await compareForms(readForm(other.argument), readForm(argument), referee, true);
      if (equivalent) letter = other.letter;
      areIndependent &&= equivalent !== null;
    }
    // `f(x) = …` defines the function, and so says more than that two numbers are equal.
    areIndependent &&= applied !== undefined && !texts.some((text) => text.includes("="));
    seen.push({ name, argument, letter });
    letters.set(written, letter);
  }
  const rewritten = (text: string) => text.replace(UNKNOWN, (written) => ` ${letters.get(written)} `).trim();
  const legend = [...letters].map(([written, letter]) => `${letter} stands for ${written}`).join(", ");
  return { texts: [rewritten(texts[0]), rewritten(texts[1])], legend, areIndependent };
}
