import { combine, type Monomial, monomialOf, Polynomial } from "../../math/algebra/polynomial.js";
import { Rational } from "../../math/numbers/rational.js";
import { type Atoms, UNIT } from "../../math/positivity/atoms.js";
import type { Formula } from "../../math/positivity/problem.js";
import type { Step } from "../../math/positivity/steps.js";
import { degreeOf, degreeOfMonomial } from "./degree.js";
import { Guess } from "./guess.js";
import { orderOf, type Radical, radicalsIn, sumOf } from "./radicals.js";
import { addMultiple, fractionNear, NOISE, type Samples } from "./samples.js";
import { formulaOf } from "./search.js";

const MAX_RADICALS = 12;
/** How many degrees a guess may have above and below the line, beyond those that it needs. */
const EXTRA_DEGREES = [0, 1, 2];

/** Factors after which the radicals may be close to rational functions: of whole degree, and rational at (1, …, 1). */
export function normalisersOf(target: Polynomial, samples: Samples): Formula[] {
  const { atoms } = samples;
  const radicals = radicalsIn(target, atoms);
  if (radicals.length > MAX_RADICALS) return [];
  const weightOf = (radical: Radical) => Math.abs(samples.of(sumOf([radical])).values[0] ?? 0);
  const [heaviest] = radicals.toSorted((a, b) => weightOf(b) - weightOf(a));
  if (!heaviest) return [];
  const core = coreOf(heaviest);
  const undoing = formulaOf(Polynomial.term(combine([], core, -1)), atoms);

  // The mean of the variables makes up the degree, and a root of a number the value.
  const names = atoms.variablesOf(target);
  const mean: Formula = ["*", `1/${names.length}`, ["+", ...names]];
  const order = orderOf(core);
  const powerAtOnes = fractionNear((samples.ofMonomial(core)[0] ?? 1) ** order, 1e-12, 1000) ?? Rational.ONE;
  const rationalising: Formula = ["^", `${powerAtOnes}`, `-1/${order}`];
  if (core.length === 0) return ["1"];
  const grain = grainOf(target, names, atoms);
  const spare = (degreeOf(target, atoms) || 0) % grain;
  const levelling: Formula = spare === 0 ? "1" : ["^", mean, `${Rational.of(-spare, UNIT)}`];
  const isNumber = atoms.variablesOf(Polynomial.term(core)).length === 0;
  return isNumber && spare === 0 ? [undoing] : [undoing, ["*", rationalising, levelling]];
}

/** The least exponent in a guess. Where √a stands alone, a guess may use it too, but finer roots make it too long. */
function grainOf({ terms }: Polynomial, names: readonly string[], atoms: Atoms): number {
  const variables = names.map((name) => atoms.ofVariable(name));
  const exponents = new Set(terms.flatMap(({ monomial }) => variables.map((index) => monomial[index] ?? 0)));
  return orderOf([...exponents]) === 2 ? UNIT / 2 : UNIT;
}

/** The radical, with the roots of variables that all of its terms share. */
function coreOf(radical: Radical): Monomial {
  const { terms } = sumOf([radical]);
  const fractionIn = (monomial: Monomial, index: number) => (((monomial[index] ?? 0) % UNIT) + UNIT) % UNIT;
  const first = terms[0]?.monomial ?? [];
  const isShared = (index: number) =>
    terms.every(({ monomial }) => fractionIn(monomial, index) === fractionIn(first, index));
  return combine(
    [],
    first.map((_, index) => (isShared(index) ? fractionIn(first, index) : 0)),
  );
}

/** Estimates of all the radicals by rational functions that seem to lose less than the inequality can spare. */
export function* estimatesFor(target: Polynomial, samples: Samples): Generator<Step> {
  const { atoms } = samples;
  const { values, sizes } = samples.of(target);
  const slack = values.map((value, at) => Math.max(value, 0) + 100 * NOISE * (sizes[at] ?? 0));
  const isTight = (values[0] ?? 0) < NOISE * (sizes[0] ?? 0);
  const isHomogeneous = !Number.isNaN(degreeOf(target, atoms));
  const names = atoms.variablesOf(target);
  const grain = grainOf(target, names, atoms);
  const variables = names.map((name) => monomialOf(atoms.ofVariable(name), grain));
  const generators = isHomogeneous ? variables : [...variables, []];
  const radicals = radicalsIn(target, atoms).filter(({ monomial }) => monomial.length > 0);

  for (const extra of EXTRA_DEGREES) {
    const guesses = radicals.map((radical) => {
      const core = coreOf(radical);
      const degree = degreeOfMonomial(core, atoms) / grain;
      const shareOf = (sign: number) => {
        const part =
          radical.parts.find(({ part }) => part.terms[0]?.coefficient.sign === sign)?.part ?? Polynomial.ZERO;
        return samples.of(part).sizes.map((size, at) => size / (slack[at] ?? 1));
      };
      const degrees = [(isHomogeneous ? degree : 1) + extra, extra] as const;
      const stakes = { gains: shareOf(1), losses: shareOf(-1) };
      return {
        radical,
        guess: new Guess({ core, order: orderOf(radical.monomial), generators, degrees, isTight, ...stakes }, samples),
      };
    });
    const lostBy = (some: typeof guesses) => {
      const total = new Float64Array(slack.length);
      for (const { guess } of some) addMultiple(total, guess.lost, 1);
      return total;
    };
    const fits = () => lostBy(guesses).every((share) => !(share > 1));
    for (const { guess } of guesses) guess.improve(lostBy([]));
    for (const each of guesses) if (!fits()) each.guess.improve(lostBy(guesses.filter((other) => other !== each)));
    if (!fits()) continue;
    const estimates = guesses.flatMap(({ radical, guess }) =>
      radical.parts.map(({ index, part }) => ({ part: index, ...guess.estimate(atoms.isEvidentlyPositive(part)) })),
    );
    yield { rule: "estimate", estimates };
  }
}
