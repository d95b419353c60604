import { NormalForm } from "../../../math/algebra/normal-form.js";
import type { Setting } from "../../../math/evaluate/evaluator.js";
import { unlessHalted } from "../../../math/halt.js";
import { toText } from "../../../math/print/text.js";
import { call, divide, multiply, number, ONE, power, subtract, TWO, ZERO } from "../../../math/syntax/build.js";
import type { Term } from "../../../math/syntax/tree.js";
import { contains, descendants, freeVariables, rewrite } from "../../../math/syntax/walk.js";
import { definitionOf } from "../../../math/transform/definitions.js";
import { rationalValue } from "../../../math/transform/fold.js";
import { withSimpleAngles } from "./angles.js";
import { expanded, tidied } from "./collect.js";
import { Factorer } from "./factorer.js";

const FUEL_PER_FORM = 300_000;

type Change = (term: Term, setting: Setting) => Term | undefined;

/** About how many characters it takes. Brackets count extra, and so does each fraction with a variable below. */
export function bulkOf(term: Term): number {
  const inner = descendants(term);
  const brackets = inner.filter((node) => node !== term && node.kind === "add").length;
  const fractions = inner.filter((node) => node.kind === "divide" && freeVariables(node.args[1]).size > 0).length;
  return toText(term).replace(/[ *]/g, "").length + 3 * brackets + 8 * fractions;
}

/** The first of the least bulky. */
export const plainest = (first: Term, ...others: readonly Term[]): Term =>
  others.reduce((best, term) => (bulkOf(term) < bulkOf(best) ? term : best), first);

/** The plainest of a few forms of the term. */
export function simplified(term: Term, setting: Setting): Term {
  const formsOf = (starts: readonly Term[], ...changes: Change[]): Term[] => {
    const forms = starts.flatMap((start) =>
      changes.flatMap((change) => {
        const tools = { ...setting.tools, fuel: setting.tools.fuel.portion(FUEL_PER_FORM) };
        return unlessHalted(() => change(start, { ...setting, tools })) ?? [];
      }),
    );
    return [...new Map(forms.map((form) => [toText(form), form])).values()];
  };
  const tidy = tidied(term, setting);
  if (rationalValue(tidy)) return tidy;
  const hasWave = contains(tidy, (node) => node.kind === "call" && /^(sin|cos|tan|cot|sec|csc)$/.test(node.name));
  const waves = rewrite(tidy, inWaves);
  const spelled = hasWave ? formsOf([waves, withSimpleAngles(waves)], expanded) : [];
  const reduced = formsOf([tidy, ...formsOf(spelled, withoutSquares("cos"), withoutSquares("sin"))], cancelled);
  const forms = [...formsOf([tidy], constantValue, expanded), ...formsOf(reduced, expanded, withOpenTop), ...reduced];
  const respelled = formsOf(hasWave ? forms : [], ...RESPELLINGS);
  return plainest(tidy, ...forms, ...respelled, ...formsOf(respelled, ...RESPELLINGS));
}

/** One fraction in lowest terms, in factors. */
export function cancelled(term: Term, setting: Setting): Term {
  const factorer = new Factorer(setting);
  return factorer.written(factorer.of(term));
}

function withOpenTop(term: Term, setting: Setting): Term | undefined {
  const [size, sign] = term.kind === "negate" ? [term.args[0], number(-1)] : [term, ONE];
  return size.kind === "divide" ? divide(expanded(multiply([sign, size.args[0]]), setting), size.args[1]) : undefined;
}

function constantValue(term: Term, setting: Setting): Term | undefined {
  const form = new NormalForm(setting);
  const fraction = form.of(term);
  const value = form.fractions.valueOf(fraction);
  return form.isZero(fraction) ? ZERO : value && number(value);
}

const inWaves = (term: Term): Term => (term.kind === "call" && term.name !== "log" && definitionOf(term)) || term;

/** Writes away the squares of one wave, by sin² + cos² = 1. */
function withoutSquares(name: "sin" | "cos"): Change {
  return (whole) =>
    rewrite(whole, (term) => {
      const [base, exponent] = term.kind === "power" ? term.args : [];
      const times = exponent && rationalValue(exponent);
      if (base?.kind !== "call" || base.name !== name || !times?.isInteger || times.numerator < 2n) return term;
      const square = subtract(ONE, power(call(name === "sin" ? "cos" : "sin", ...base.args), TWO));
      return multiply([power(square, number(times.numerator / 2n)), power(base, number(times.numerator % 2n))]);
    });
}

function respelling(name: "sin" | "cos", spell: (x: Term) => Term): Change {
  const change = (term: Term) => (term.kind === "call" && term.name === name ? spell(term.args[0] ?? ZERO) : term);
  return (whole, setting) => tidied(rewrite(whole, change), setting);
}

const RESPELLINGS: readonly Change[] = [
  respelling("sin", (x) => multiply([call("tan", x), call("cos", x)])),
  respelling("cos", (x) => multiply([call("cot", x), call("sin", x)])),
  respelling("cos", (x) => divide(ONE, call("sec", x))),
  respelling("sin", (x) => divide(ONE, call("csc", x))),
];
