import {
  add,
  call,
  compare,
  divide,
  multiply,
  ONE,
  predicate,
  subtract,
  variable,
  ZERO,
} from "../../../math/syntax/build.js";
import type { Term } from "../../../math/syntax/tree.js";
import { contains, freeVariables, mentions, replace } from "../../../math/syntax/walk.js";
import { assuming, type Comparison, together, undecided } from "../comparison.js";
import { isClosed } from "../read/mathematics.js";
import type { Referee } from "./referee.js";
import { compareTerms } from "./terms.js";

/** Like `compareTerms`, for a whole answer, which may stand for a family: `F(x) + C`, or `π/2 + kπ`. */
export async function compareFamilies(gold: Term, answer: Term, referee: Referee): Promise<Comparison> {
  const plain = await compareTerms(gold, answer, referee);
  if (plain.equivalent || isClosed(gold) || isClosed(answer)) return plain;
  const family = (await asAntiderivatives(gold, answer, referee)) ?? (await asProgressions(gold, answer, referee));
  return family && (family.equivalent !== false || plain.equivalent === null) ? family : plain;
}

function withoutConstant(term: Term): Term | undefined {
  const last = term.kind === "add" ? term.args.at(-1) : undefined;
  if (term.kind !== "add" || last?.kind !== "variable" || last.name !== "C") return undefined;
  const rest = add(term.args.slice(0, -1));
  return mentions(rest, "C") ? undefined : rest;
}

async function asAntiderivatives(gold: Term, answer: Term, referee: Referee): Promise<Comparison | undefined> {
  const [first, second] = [gold, answer].map(withoutConstant);
  if (!first || !second) return undefined;
  const names = [...freeVariables(first)];
  const name = names.includes("x") ? "x" : names.length === 1 && /^[t-z]/.test(names.join()) ? names[0] : undefined;
  if (!name) return undefined;
  const slope = (body: Term): Term => ({ kind: "derivative", variable: name, body, args: [variable(name)] });
  const slopes = await compareTerms(slope(first), slope(second), referee);
  return slopes.equivalent ? assuming(slopes, "C is a constant of integration") : slopes;
}

/** The letter that runs through the integers in a family of solutions. */
export function counterOf(term: Term, referee: Referee): string | undefined {
  const [name, other] = freeVariables(term);
  if (!name || other) return undefined;
  const hasPi = contains(term, (node) => node.kind === "constant" && node.name === "pi");
  return hasPi && (referee.domains.get(name) === "integer" || /^[kn]$/.test(name)) ? name : undefined;
}

/** Two progressions have the same members if their steps are equal in size and they are whole steps apart. */
async function asProgressions(gold: Term, answer: Term, referee: Referee): Promise<Comparison | undefined> {
  const name = counterOf(gold, referee);
  if (!name || name !== counterOf(answer, referee)) return undefined;
  const start = (term: Term) => replace(term, name, ZERO);
  const step = (term: Term) => subtract(replace(term, name, ONE), start(term));
  const isLinear = (term: Term) => compare(term, "=", add([start(term), multiply([step(term), variable(name)])]));
  const rulings: Comparison[] = [];
  for (const statement of [
    compare(call("abs", step(gold)), "=", call("abs", step(answer))),
    predicate("integer", divide(subtract(start(gold), start(answer)), step(gold))),
    isLinear(gold),
    isLinear(answer),
  ]) {
    const ruling = await referee.rule(statement);
    if (!ruling.equivalent) return undefined;
    rulings.push(ruling);
  }
  const same = together(rulings, `they take the same values as ${name} runs through the integers`);
  // Undeclared, `nπ` and `(n + 1)π` may as well be formulas for the n-th of something.
  return referee.domains.get(name) === "integer" ? same : undecided(`${same.reason}, if it does`);
}
