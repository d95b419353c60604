import type { Polynomial } from "../../math/algebra/polynomial.js";
import type { Fuel } from "../../math/fuel.js";
import { unlessHalted, unsupported } from "../../math/halt.js";
import type { Atoms } from "../../math/positivity/atoms.js";
import type { Form } from "../../math/positivity/form.js";
import type { Formula, Problem } from "../../math/positivity/problem.js";
import { type Certificate, problemsAfter, type Step } from "../../math/positivity/steps.js";
import type { Term } from "../../math/syntax/tree.js";

export interface Budget {
  readonly fuel: Fuel;
  /** The most fuel that one subdivision may take. */
  readonly effort: number;
  /** Whether a form that seems to have no negative value may be left for a solver, if subdivision fails on it. */
  readonly mayLeaveOpen?: (form: Form) => boolean;
}

type Prover = (problem: Problem, index: number) => Certificate | undefined;

/** Takes a step with the checker's own code, and proves each problem that it leaves. */
export function after(step: Step, problem: Problem, { fuel }: Budget, prove: Prover): Certificate | undefined {
  return unlessHalted((): Certificate | undefined => {
    const proofs: Certificate[] = [];
    for (const [index, next] of problemsAfter(step, problem, fuel).entries()) {
      const proof = prove(next, index);
      if (!proof) return undefined;
      proofs.push(proof);
    }
    return [step, ...proofs];
  });
}

/** Takes steps that each leave one problem, and proves the last. */
export function afterAll(
  steps: readonly Step[],
  problem: Problem,
  budget: Budget,
  prove: Prover,
): Certificate | undefined {
  const [first, ...rest] = steps;
  return first ? after(first, problem, budget, (next) => afterAll(rest, next, budget, prove)) : prove(problem, 0);
}

export function firstOf<Option>(
  options: Iterable<Option>,
  prove: (option: Option) => Certificate | undefined,
): Certificate | undefined {
  for (const option of options) {
    const proof = unlessHalted(() => prove(option));
    if (proof) return proof;
  }
  return undefined;
}

export function formulaOf(polynomial: Polynomial, atoms: Atoms): Formula {
  const written = (term: Term): Formula => {
    if (term.kind === "number") return `${term.value}`;
    if (term.kind === "variable") return term.name;
    if (term.kind !== "add" && term.kind !== "multiply" && term.kind !== "power")
      throw unsupported("it is not a polynomial");
    return [({ add: "+", multiply: "*", power: "^" } as const)[term.kind], ...term.args.map(written)];
  };
  return written(atoms.termOf(polynomial));
}
