import { findUnit, type Meanings } from "../../units/table.js";
import { combineUnits, DIMENSIONLESS, type Unit } from "../../units/unit.js";
import type { Choices } from "../choices.js";
import { LIMITS } from "../limits.js";
import { refuse } from "../refusal.js";
import { Gap, isDigits, type Token } from "./token.js";

export interface UnitMatch {
  readonly unit: Unit;
  /** The same unit in words that cannot be taken for variables. */
  readonly spelled: string;
  /** The symbols and names in it, as written. */
  readonly words: readonly string[];
  /** The index of the token after it. */
  readonly next: number;
}

const POWER_BEFORE: ReadonlyMap<string, number> = new Map(Object.entries({ square: 2, sq: 2, cubic: 3, cu: 3 }));
const POWER_AFTER: ReadonlyMap<string, number> = new Map(Object.entries({ squared: 2, cubed: 3 }));

/** The longest unit that starts at a token, such as `kg m/s^2`, `J/(kg*K)` or `miles per hour`. */
export function unitAt(tokens: readonly Token[], index: number, choices: Choices, depth = 0): UnitMatch | undefined {
  const isReciprocal = tokens[index]?.text === "1" && tokens[index + 1]?.text === "/";
  let match: UnitMatch | undefined = isReciprocal
    ? { unit: DIMENSIONLESS, spelled: "1", words: [], next: index + 1 }
    : powerAt(tokens, index, choices, depth);
  let hasDivided = false;
  while (match && match.words.length < LIMITS.unitFactors) {
    const joint = tokens[match.next];
    const divides = joint?.text === "/" || joint?.text === "per";
    const isWritten = divides || joint?.text === "*";
    // `J/kg K` could be read in two ways, and in `5 km in m` the inch is a preposition.
    if (!isWritten && (hasDivided || joint?.kind !== "word" || joint.gap > Gap.space || joint.text === "in")) break;
    const factor = powerAt(tokens, match.next + (isWritten ? 1 : 0), choices, depth);
    if (!factor) break;
    const sign = divides ? "/" : "*";
    hasDivided ||= divides;
    match = {
      unit: combineUnits(match.unit.text + sign + factor.unit.text, match.unit, factor.unit, divides ? -1 : 1),
      spelled: match.spelled + sign + factor.spelled,
      words: [...match.words, ...factor.words],
      next: factor.next,
    };
  }
  return match?.words.length ? match : undefined;
}

function powerAt(tokens: readonly Token[], index: number, choices: Choices, depth: number): UnitMatch | undefined {
  if (tokens[index]?.text === "(") {
    const inner = depth < 2 ? unitAt(tokens, index + 1, choices, depth + 1) : undefined;
    if (!inner || tokens[inner.next]?.text !== ")" || tokens[inner.next + 1]?.text === "^") return undefined;
    const unit = { ...inner.unit, text: `(${inner.unit.text})` };
    return { ...inner, unit, spelled: `(${inner.spelled})`, next: inner.next + 1 };
  }
  const leading = POWER_BEFORE.get(tokens[index]?.text ?? "");
  const base = nameAt(tokens, index + (leading ? 1 : 0), choices);
  if (!base) return undefined;
  const [exponent, next] = leading ? [leading, base.next] : exponentAt(tokens, base.next);
  if (exponent === 1) return { ...base, next };
  const unit = combineUnits(`${base.unit.text}^${exponent}`, DIMENSIONLESS, base.unit, exponent);
  return { ...base, unit, spelled: `${base.spelled}^${exponent}`, next };
}

function exponentAt(tokens: readonly Token[], index: number): [exponent: number, next: number] {
  const inWords = POWER_AFTER.get(tokens[index]?.text ?? "");
  if (inWords) return [inWords, index + 1];
  if (tokens[index]?.text !== "^") return [1, index];
  const isBracketed = /^[({]$/.test(tokens[index + 1]?.text ?? "");
  let at = index + (isBracketed ? 2 : 1);
  const sign = tokens[at]?.text === "-" ? -1 : 1;
  if (sign < 0) at++;
  const size = isDigits(tokens[at]) ? Number(tokens[at]?.text) : Infinity;
  if (size > LIMITS.unitExponent || (isBracketed && !/^[)}]$/.test(tokens[at + 1]?.text ?? ""))) return [1, index];
  return [sign * size, at + (isBracketed ? 2 : 1)];
}

/** A name of up to three words, the longest first. */
function nameAt(tokens: readonly Token[], index: number, choices: Choices): UnitMatch | undefined {
  const first = tokens[index];
  if (!first || (first.kind !== "word" && first.text !== "°")) return undefined;
  if (first.mode === "command" && !/^(mu|Omega|degC|degF|angstroms)$/.test(first.text)) return undefined;
  for (let length = 3; length > 0; length--) {
    const run = tokens.slice(index, index + length);
    if (run.length < length || run.slice(1).some(({ kind }) => kind !== "word")) continue;
    const name = run
      .map(({ text }) => text)
      .join(" ")
      .replace(/^° /, "deg")
      .replace(/^mu /, "u")
      .replace(/^([kM]) Omega$/, "$1ohm");
    const chosen = choose(findUnit(inCompany(name, tokens)), first, choices);
    if (chosen) return { unit: chosen.unit, spelled: chosen.spelled, words: [name], next: index + length };
  }
  return undefined;
}

/** Names that mean something else beside certain others. */
const BY_COMPANY: readonly (readonly [name: RegExp, company: RegExp, meaning: string])[] = [
  [/^(oz|ounces?)$/, /^(cups?|pints?|quarts?|gal(lons?)?|m?[lL]|(milli)?lit(er|re)s?)$/, "fluid ounces"],
  [/^(lbs?|pounds?)$/, /^(k?N|newtons?)$/, "lbf"],
  [/^cups?$/, /^(m?[lL]|(milli)?lit(er|re)s?)$/, "kitchen cups"],
  [/^(k|M|G)?Hz$|hertz$/, /^rad(ians?)?$/, ""],
];

function inCompany(name: string, tokens: readonly Token[]): string {
  const row = BY_COMPANY.find(
    ([names, company]) =>
      names.test(name) && tokens.some(({ text }, at) => company.test(text) && tokens[at - 1]?.text !== "_"),
  );
  if (row?.[2] === "")
    refuse(
      "cycles",
      "a hertz may be one radian per second, or 2 pi",
      undefined,
      "write the factor 2*pi out, with 1/s for both",
    );
  return row?.[2] ?? name;
}

function choose(meanings: Meanings | undefined, where: Token, choices: Choices) {
  if (!meanings?.family) return meanings?.options[0];
  return meanings.options[choices.pick("unit", where, meanings.options.length, meanings.family)];
}
