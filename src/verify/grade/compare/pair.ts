import type { Comparison } from "../comparison.js";
import type { Form } from "../form.js";
import type { Referee } from "./referee.js";

export type Compare = (gold: Form, answer: Form) => Promise<Comparison>;

/** Two forms, and the means to compare their parts. A rule takes a pair, and gives nothing if it does not apply. */
export interface Pair {
  readonly gold: Form;
  readonly answer: Form;
  readonly referee: Referee;
  /** Entries of a tuple share their parameters, so none may be shifted on its own. */
  readonly isEntry: boolean;
  readonly compare: Compare;
  readonly compareEntries: Compare;
}
