import { combine, monomialOf, Polynomial, type PolynomialTerm } from "../algebra/polynomial.js";
import { allows } from "../evaluate/relations.js";
import type { Fuel } from "../fuel.js";
import { attempt, Undefined, unsupported } from "../halt.js";
import { Rational } from "../numbers/rational.js";
import { add, divide, multiply, negate, number, ONE, power, subtract, TWO, variable } from "../syntax/build.js";
import type { Term } from "../syntax/tree.js";
import { descendants, freeVariables, substitute } from "../syntax/walk.js";
import { type Atoms, UNIT } from "./atoms.js";
import { Expansion } from "./expansion.js";
import { type Cuts, Form } from "./form.js";
import { type Fact, type Formula, isPositiveVariable, type Problem, termOfFormula } from "./problem.js";

/** One move of a proof. "Known" means evident from the coefficients, or among the facts. */
export type Step =
  /** The facts cannot all hold, or the target is undefined when they do. */
  | { readonly rule: "absurd" }
  /** With denominators cleared, no coefficient is negative on any piece of the cuts. */
  | { readonly rule: "subdivide"; readonly cuts: Cuts }
  /** The term is positive, zero or negative. */
  | { readonly rule: "cases"; readonly term: Formula }
  /** Show that the term is positive, and then use it. */
  | { readonly rule: "lemma"; readonly term: Formula }
  /** The term is known to be zero, or to be positive and so a new variable. Solve that for an old variable. */
  | { readonly rule: "solve"; readonly term: Formula; readonly variable: string }
  /** It is known that larger ≥ smaller > 0. Multiply every variable by a power of a ratio that equals 1. */
  | { readonly rule: "homogenise"; readonly larger: Formula; readonly smaller: Formula; readonly exponent: string }
  /** Clear the target's denominators. */
  | { readonly rule: "clear" }
  /** Multiply the target by something known to be positive. */
  | { readonly rule: "multiply"; readonly by: Formula }
  /** Take a known positive multiple of a square from the target. */
  | { readonly rule: "square"; readonly weight: Formula; readonly base: Formula }
  /** The target is A - B, where A is made of these parts. Show that A ≥ 0 and Aⁿ ≥ Bⁿ. */
  | { readonly rule: "raise"; readonly parts: readonly number[]; readonly degree: number }
  /** Lower each of these parts by the inequality of the means. */
  | { readonly rule: "estimate"; readonly estimates: readonly Estimate[] };

/** The nearer `ratio` is to 1, the less is lost. */
export interface Estimate {
  readonly part: number;
  readonly ratio: Formula;
  readonly degree: number;
}

/** A step, and a certificate for each problem that it leaves. An empty certificate leaves its problem open. */
export type Certificate = readonly [] | readonly [Step, ...Certificate[]];

const MAX_DEGREE = 12;

function insist(condition: unknown, complaint: string): asserts condition {
  if (!condition) throw unsupported(`the certificate is wrong: ${complaint}`);
}

/** The certificate proves the problem from these. It throws if a step is wrong. */
export function problemsLeftOpen(problem: Problem, [step, ...rest]: Certificate, fuel: Fuel): Problem[] {
  if (!step) return [problem];
  return problemsAfter(step, problem, fuel).flatMap((next, at) => problemsLeftOpen(next, rest[at] ?? [], fuel));
}

/** Problems such that, if this one has a counterexample, so has one of them. */
export function problemsAfter(step: Step, problem: Problem, fuel: Fuel): Problem[] {
  const { target, facts, isStrict } = problem;
  const expansion = new Expansion(facts, fuel);
  const { atoms } = expansion;
  /** Expanding it shows that it is defined. */
  const defined = (formula: Formula): Term => {
    const term = termOfFormula(formula, problem);
    expansion.expand(term);
    return term;
  };
  const positive = (formula: Formula): Term => {
    const term = defined(formula);
    insist(expansion.signOf(term) > 0, "a term is not positive");
    return term;
  };
  const given = (term: Term, relation: Fact["relation"]): Problem => ({
    ...problem,
    facts: [...facts, { term, relation }],
  });
  const toShow = (term: Term): Problem => ({ ...problem, target: term });

  switch (step.rule) {
    case "absurd":
      insist(isAbsurd(problem, expansion), "the facts do not conflict");
      return [];
    case "subdivide": {
      const whole = expansion.expand(target);
      const isSettled =
        atoms.isEvidentlyPositive(whole) || Form.of(whole, atoms).isSettledBy(step.cuts, isStrict, fuel);
      insist(isSettled, "a piece is not settled");
      return [];
    }
    case "cases": {
      const term = defined(step.term);
      return [given(term, ">"), given(term, "="), given(negate(term), ">")];
    }
    case "lemma": {
      const term = defined(step.term);
      return [{ ...toShow(term), isStrict: true }, given(term, ">")];
    }
    case "solve":
      return [solved(problem, defined(step.term), step.variable, expansion)];
    case "homogenise":
      return [homogenised(problem, positive(step.larger), positive(step.smaller), step.exponent, expansion)];
    case "clear": {
      const { content, primitive } = atoms.factor(expansion.expand(target));
      return [toShow(atoms.termOf(primitive.scale(Rational.of(content.sign))))];
    }
    case "multiply":
      return [toShow(multiply([target, positive(step.by)]))];
    case "square":
      return [toShow(subtract(target, multiply([positive(step.weight), power(defined(step.base), TWO)])))];
    case "raise": {
      const whole = expansion.expand(target);
      const chosen = partsOf(whole, atoms).filter((_, at) => step.parts.includes(at));
      const larger = Polynomial.of(chosen.flatMap(({ terms }) => terms));
      const raised = (side: Polynomial) => power(atoms.termOf(side), degreeOf(step.degree));
      return [
        { ...toShow(atoms.termOf(larger)), isStrict: false },
        toShow(subtract(raised(larger), raised(larger.subtract(whole)))),
      ];
    }
    case "estimate": {
      const lowered = partsOf(expansion.expand(target), atoms).map((part, at) => {
        const estimate = step.estimates.find((each) => each.part === at);
        return estimate ? below(part, positive(estimate.ratio), degreeOf(estimate.degree), atoms) : atoms.termOf(part);
      });
      return [toShow(add(lowered))];
    }
    default:
      throw unsupported("the certificate has a step that the kernel does not know");
  }
}

function degreeOf(degree: number): Term {
  insist(Number.isInteger(degree) && degree >= 1 && degree <= MAX_DEGREE, "a degree is out of range");
  return number(degree);
}

export function isAbsurd({ target, facts }: Problem, expansion: Expansion): boolean {
  const isBroken = ({ term, relation }: Fact) => {
    const sign = attempt(() => expansion.signOf(term));
    return sign instanceof Undefined || (typeof sign === "number" && !allows(relation, sign));
  };
  return facts.some(isBroken) || attempt(() => expansion.expand(target)) instanceof Undefined;
}

/** The radicals of a term: what is left of its brackets' exponents when whole powers are set aside. */
export const radicalOf = ({ monomial }: PolynomialTerm, atoms: Atoms): readonly number[] =>
  combine(
    [],
    monomial.map((units, index) => (typeof atoms.at(index) === "string" ? 0 : ((units % UNIT) + UNIT) % UNIT)),
  );

/** Polynomials that add up to this one. In each, the terms have the same radicals and coefficients of one sign. */
export function partsOf({ terms }: Polynomial, atoms: Atoms): Polynomial[] {
  const groups = new Map<string, PolynomialTerm[]>();
  for (const term of terms) {
    const key = `${term.coefficient.sign} ${radicalOf(term, atoms)}`;
    const group = groups.get(key) ?? [];
    group.push(term);
    groups.set(key, group);
  }
  return [...groups.values()].map(Polynomial.of);
}

/** For r > 0, the mean of rⁿ and n - 1 ones is at least r. So their quotient shrinks a gain and swells a loss. */
function below(part: Polynomial, ratio: Term, degree: Term, atoms: Atoms): Term {
  const isGain = atoms.isEvidentlyPositive(part);
  insist(isGain || atoms.isEvidentlyPositive(part.negate()), "a part has no evident sign");
  const [mean, least] = [add([power(ratio, degree), degree, negate(ONE)]), multiply([degree, ratio])];
  return multiply([atoms.termOf(part), isGain ? divide(least, mean) : divide(mean, least)]);
}

/** Writes, for some variables, terms that have the same values. */
function rewritten(problem: Problem, values: ReadonlyMap<string, Term>, fuel: Fuel): Problem {
  const sizes = new Map([...values].map(([name, value]) => [name, descendants(value).length]));
  const write = (term: Term) => {
    for (const node of descendants(term)) fuel.spend((node.kind === "variable" && sizes.get(node.name)) || 1);
    return substitute(term, values);
  };
  const facts = problem.facts.map(({ term, relation }) => ({ term: write(term), relation }));
  return { ...problem, target: write(problem.target), facts, named: problem.named + 1 };
}

function solved(problem: Problem, term: Term, name: string, expansion: Expansion): Problem {
  const { atoms, fuel } = expansion;
  const sign = expansion.signOf(term);
  insist(sign >= 0, "a new variable would be negative");
  const vanishing = sign === 0 ? term : subtract(term, variable(`p${problem.named}`));
  const { primitive } = atoms.factor(expansion.expand(vanishing));
  // However it is divided up as slope · x + rest = 0, it gives x once the slope is known not to be zero.
  const index = atoms.ofVariable(name);
  const linear = Polynomial.of(primitive.terms.filter(({ monomial }) => monomial[index] === UNIT));
  const slope = atoms.termOf(linear.scale(Rational.ONE, monomialOf(index, -UNIT)));
  insist(expansion.signOf(slope) !== 0, "the equation does not give the variable");
  const value = atoms.termOf(expansion.expand(divide(atoms.termOf(linear.subtract(primitive)), slope)));
  const range: Fact[] = isPositiveVariable(name) ? [{ term: variable(name), relation: ">" }] : [];
  return rewritten({ ...problem, facts: [...problem.facts, ...range] }, new Map([[name, value]]), fuel);
}

function homogenised(problem: Problem, larger: Term, smaller: Term, exponent: string, expansion: Expansion): Problem {
  const sign = expansion.signOf(subtract(larger, smaller));
  const fixed = Rational.parse(exponent);
  insist(sign >= 0 && fixed, "the ratio is not 1");
  // If they differ, then larger = smaller · (1 + p) for a new positive p.
  const matched = sign === 0 ? smaller : multiply([smaller, add([ONE, variable(`p${problem.named}`)])]);
  const one = power(divide(larger, matched), number(fixed));
  const names = freeVariables(add([problem.target, ...problem.facts.map(({ term }) => term)]));
  return rewritten(problem, new Map([...names].map((name) => [name, multiply([variable(name), one])])), expansion.fuel);
}
