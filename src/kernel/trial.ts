import { settingOf } from "../math/evaluate/setting.js";
import type { Fuel, Tools } from "../math/fuel.js";
import { Inconclusive, Undefined, unsupported } from "../math/halt.js";
import { or } from "../math/syntax/build.js";
import type { Claim, Statement, Term } from "../math/syntax/tree.js";
import { isTotal } from "../math/transform/conditions.js";
import type { Evidence } from "./evidence.js";
import type { Goal } from "./goal.js";
import type { Label } from "./labels.js";
import { type Plan, planOf } from "./plan.js";
import { rule } from "./rules/index.js";
import type { Ruling } from "./ruling.js";

/** What the evidence so far shows of a claim or a part of one. */
export interface Outcome {
  readonly holds: boolean | undefined;
  /** The rulings that settle it. */
  readonly grounds: readonly { readonly goal: Goal; readonly ruling: Ruling }[];
  /** Goals on which more evidence would help, the most useful first. */
  readonly wanted: readonly Goal[];
  readonly flags: readonly ("vacuous" | "nowhere-defined" | "scope-unknown" | "conflict")[];
}

const OPEN: Outcome = { holds: undefined, grounds: [], wanted: [], flags: [] };

/** Hears evidence on one claim. It keeps only what its own rules accept. */
export class Trial {
  /** The claim's own goals, and then the questions of scope that they raise. */
  readonly goals: readonly Goal[];
  readonly #plan: Plan;
  readonly #own: ReadonlySet<Goal>;
  readonly #rulings = new Map<Goal, Ruling[]>();
  readonly #scopes = new Map<Goal, { readonly defined: Goal; readonly admitted: Goal }>();

  /** With `required`, only support that earns that label counts. */
  constructor(
    readonly claim: Claim,
    fuel: Fuel,
    readonly required?: Label,
  ) {
    this.#plan = planOf(claim, fuel);
    const own = new Set(goalsIn(this.#plan));
    this.#own = own;
    for (const goal of own) {
      if (goal.variables.length === 0) continue;
      // "No point counts" is a goal like any other: a witness against it is a point that does.
      const admitted: Goal = { ...goal, conclusion: or([]), context: [] };
      const partial = [...termsOf(goal.conclusion), ...goal.context].filter((term) => !isTotal(term));
      this.#scopes.set(goal, { admitted, defined: partial.length > 0 ? { ...admitted, context: partial } : admitted });
    }
    this.goals = [
      ...new Set([...own, ...[...this.#scopes.values()].flatMap(({ defined, admitted }) => [defined, admitted])]),
    ];
  }

  /** Whether a goal only asks if another has any points, and so can neither support nor refute the claim. */
  isAboutScope(goal: Goal): boolean {
    return !this.#own.has(goal);
  }

  hear(goal: Goal, evidence: Evidence, tools: Tools): Ruling | Inconclusive {
    try {
      const ruling = Object.freeze(rule(goal, evidence, settingOf(goal.conventions, tools)));
      this.#rulings.set(goal, [...(this.#rulings.get(goal) ?? []), ruling]);
      return ruling;
    } catch (thrown) {
      if (thrown instanceof Inconclusive) return thrown;
      if (thrown instanceof Undefined) return unsupported(`a term has no value, because ${thrown.reason}`);
      // Evidence is untrusted JSON, so one that breaks a rule is merely unconvincing.
      return unsupported(`the evidence could not be checked (${thrown instanceof Error ? thrown.message : thrown})`);
    }
  }

  get outcome(): Outcome {
    return this.#outcomeOf(this.#plan, false);
  }

  #outcomeOf(plan: Plan, isDenied: boolean): Outcome {
    if (plan.kind === "goal") return this.#outcomeOfGoal(plan.goal, isDenied);
    if (plan.kind === "not") {
      const inner = this.#outcomeOf(plan.part, !isDenied);
      return { ...inner, holds: inner.holds === undefined ? undefined : !inner.holds };
    }
    const parts = plan.parts.map((part) => this.#outcomeOf(part, isDenied));
    const failed = parts.find(({ holds }) => holds === false);
    if (failed) return failed;
    return {
      holds: parts.every(({ holds }) => holds) ? true : undefined,
      grounds: parts.flatMap(({ grounds }) => grounds),
      wanted: parts.flatMap(({ wanted }) => wanted),
      flags: parts.flatMap(({ flags }) => flags),
    };
  }

  #outcomeOfGoal(goal: Goal, isDenied: boolean): Outcome {
    const heard = this.#rulings.get(goal) ?? [];
    const holds = this.#agreedOn(goal);
    if (holds === undefined) return heard.length > 0 ? { ...OPEN, flags: ["conflict"] } : { ...OPEN, wanted: [goal] };
    // Neither units that agree nor a proof with a proviso makes a denial false.
    const isQualified = ({ label, provisos }: Ruling) => label === "dimension-checked" || Boolean(provisos?.length);
    const usable = holds && isDenied ? heard.filter((ruling) => !isQualified(ruling)) : heard;
    const rulings = holds === isDenied ? usable.slice(0, 1) : this.#earningRequiredLabel(usable);
    if (rulings.length === 0) return { ...OPEN, wanted: [goal] };

    const settled: Outcome = { ...OPEN, holds, grounds: rulings.map((ruling) => ({ goal, ruling })) };
    const scope = this.#scopes.get(goal);
    if (!holds || !scope || heard.some((ruling) => ruling.scope === "inhabited")) return settled;
    const { defined, admitted } = scope;
    if (heard.some((ruling) => ruling.scope === "vacuous") || this.#agreedOn(admitted))
      return { ...settled, flags: ["vacuous"] };
    if (defined === admitted) {
      return goal.hypotheses.length > 0 && this.#agreedOn(admitted) === undefined
        ? { ...settled, wanted: [admitted] }
        : settled;
    }
    const isEmpty = this.#agreedOn(defined);
    if (isEmpty === false) return settled;
    const wanted = [defined, ...(goal.hypotheses.length > 0 ? [admitted] : [])].filter(
      (each) => !this.#rulings.has(each),
    );
    return { ...OPEN, wanted, flags: [isEmpty ? "nowhere-defined" : "scope-unknown"] };
  }

  #agreedOn(goal: Goal): boolean | undefined {
    const answers = new Set(this.#rulings.get(goal)?.map(({ holds }) => holds));
    return answers.size === 1 ? answers.has(true) : undefined;
  }

  #earningRequiredLabel(heard: readonly Ruling[]): Ruling[] {
    if (this.required !== "cross-checked")
      return heard.filter(({ label }) => label === (this.required ?? label)).slice(0, 1);
    const independent = [...new Map(heard.map((ruling) => [ruling.attestedBy?.split(" ")[0], ruling])).values()];
    return independent.length > 1 ? independent : [];
  }
}

function goalsIn(plan: Plan): Goal[] {
  if (plan.kind === "goal") return [plan.goal];
  return plan.kind === "not" ? goalsIn(plan.part) : plan.parts.flatMap(goalsIn);
}

/** The terms of a statement that no inner quantifier reaches. */
function termsOf(statement: Statement): readonly Term[] {
  if ("variable" in statement || statement.kind === "formula") return [];
  return "parts" in statement ? statement.parts.flatMap(termsOf) : "args" in statement ? statement.args : [];
}
