import { NormalForm } from "../../../math/algebra/normal-form.js";
import type { Setting } from "../../../math/evaluate/evaluator.js";
import { unlessHalted } from "../../../math/halt.js";
import { toText } from "../../../math/print/text.js";
import { call, multiply, number, ONE, power, subtract, TWO, ZERO } from "../../../math/syntax/build.js";
import type { Term } from "../../../math/syntax/tree.js";
import { contains, rewrite } from "../../../math/syntax/walk.js";
import { definitionOf } from "../../../math/transform/definitions.js";
import { rationalValue } from "../../../math/transform/fold.js";
import { expanded, tidied } from "./collect.js";
import { Factorer } from "./factorer.js";

const FUEL_PER_FORM = 400_000;
const OTHER_WAVE = { sin: "cos", cos: "sin" } as const;

export const lengthOf = (term: Term): number => toText(term).replace(/[ *]/g, "").length;

/** The first of the shortest. */
export const shortest = (first: Term, ...others: readonly (Term | undefined)[]): Term =>
  others.reduce<Term>((best, term) => (term && lengthOf(term) < lengthOf(best) ? term : best), first);

/** The shortest of a few forms of the term. */
export function simplified(term: Term, setting: Setting): Term {
  const formOf = (from: Term | undefined, change: (from: Term, setting: Setting) => Term | undefined) => {
    const tools = { ...setting.tools, fuel: setting.tools.fuel.portion(FUEL_PER_FORM) };
    return from && unlessHalted(() => change(from, { ...setting, tools }));
  };
  const tidy = tidied(term, setting);
  if (rationalValue(tidy)) return tidy;
  const open = formOf(tidy, expanded);
  const spelled = formOf(tidy, (from, within) => cancelled(rewrite(from, inWaves), within));
  const starts = [
    tidy,
    ...(hasWave(tidy) ? [without("cos"), without("sin")].map((rule) => spelled && rewrite(spelled, rule)) : []),
  ];
  const reduced = starts.map((start) => formOf(start, cancelled));
  const forms = [...reduced.map((form) => formOf(form, expanded)), open, ...reduced];
  return shortest(tidy, formOf(tidy, constantValue), ...forms, ...forms.map((form) => formOf(form, withTangents)));
}

function cancelled(term: Term, setting: Setting): Term {
  const factorer = new Factorer(setting);
  return factorer.written(factorer.of(term));
}

function constantValue(term: Term, setting: Setting): Term | undefined {
  const form = new NormalForm(setting);
  const fraction = form.of(term);
  const value = form.fractions.valueOf(fraction);
  return form.isZero(fraction) ? ZERO : value && number(value);
}

const hasWave = (term: Term) =>
  contains(term, (node) => node.kind === "call" && /^(sin|cos|tan|cot|sec|csc)$/.test(node.name));

const inWaves = (term: Term): Term => (term.kind === "call" && term.name !== "log" && definitionOf(term)) || term;

/** Writes away the squares of one wave, by sin² + cos² = 1. */
const without =
  (name: keyof typeof OTHER_WAVE) =>
  (term: Term): Term => {
    const [base, exponent] = term.kind === "power" ? term.args : [];
    const times = exponent && rationalValue(exponent);
    if (base?.kind !== "call" || base.name !== name || !times?.isInteger || times.numerator < 2n) return term;
    const square = subtract(ONE, power(call(OTHER_WAVE[name], ...base.args), TWO));
    return multiply([power(square, number(times.numerator / 2n)), power(base, number(times.numerator % 2n))]);
  };

function withTangents(term: Term, setting: Setting): Term {
  const byTangent = (inner: Term) =>
    inner.kind === "call" && inner.name === "sin"
      ? multiply([call("tan", ...inner.args), call("cos", ...inner.args)])
      : inner;
  return tidied(rewrite(term, byTangent), setting);
}
