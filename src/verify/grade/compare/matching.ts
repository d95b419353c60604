import { type Comparison, different, together, undecided } from "../comparison.js";
import type { Form } from "../form.js";
import { spellingOf } from "../read/tidy.js";
import type { Compare } from "./pair.js";

/** Whether two lists have the same entries in some order. An entry counts as often as it is written. */
export async function compareUnordered(
  golds: readonly Form[],
  answers: readonly Form[],
  compare: Compare,
): Promise<Comparison> {
  if (golds.length !== answers.length) {
    return different(`the answer gives ${count(answers)} where the gold has ${count(golds)}`);
  }
  const compareOnce = remembered(compare);
  const sure = await pairOff(golds, answers, async (...pair) => (await compareOnce(...pair)).equivalent === true);
  if (sure instanceof Map) {
    const parts = await Promise.all([...sure].map(([answer, gold]) => compareOnce(gold, answer)));
    return together(parts, "the entries agree, in some order");
  }
  const possible = await pairOff(golds, answers, async (...pair) => (await compareOnce(...pair)).equivalent !== false);
  if (possible instanceof Map) return undecided(`no entry of the answer could be shown to be ${sure.text}`);
  const refusals = await Promise.all(answers.map((answer) => compareOnce(possible, answer)));
  const rejection = together(
    refusals.filter(({ equivalent }) => equivalent === false),
    `the answer lacks ${possible.text}`,
  );
  return { ...rejection, equivalent: false };
}

const count = ({ length }: readonly Form[]) => (length === 1 ? "1 value" : `${length} values`);

/** The entries with repetitions left out. */
export async function distinct(items: readonly Form[], compare: Compare): Promise<Form[]> {
  const kept: Form[] = [];
  for (const item of items) {
    let isNew = true;
    for (const other of kept) isNew &&= !(await compare(other, item)).equivalent;
    if (isNew) kept.push(item);
  }
  return kept;
}

function remembered(compare: Compare): Compare {
  const known = new Map<Form, Map<Form, Promise<Comparison>>>();
  return (gold, answer) => {
    const row = known.get(gold) ?? new Map<Form, Promise<Comparison>>();
    const comparison = row.get(answer) ?? compare(gold, answer);
    known.set(gold, row.set(answer, comparison));
    return comparison;
  };
}

/**
 * The gold entry for each entry of the answer, or one that can have no partner. Fitting is not transitive, under a
 * tolerance or with names, so an entry may have to give up its partner for another.
 */
async function pairOff(
  golds: readonly Form[],
  answers: readonly Form[],
  fits: (gold: Form, answer: Form) => Promise<boolean>,
): Promise<Map<Form, Form> | Form> {
  const partners = new Map<Form, Form>();
  const spellings = new Map([...golds, ...answers].map((form) => [form, spellingOf(form.text)]));
  const place = async (gold: Form, tried: Set<Form>): Promise<boolean> => {
    const cost = (answer: Form) =>
      2 * Number(partners.has(answer)) + Number(spellings.get(answer) !== spellings.get(gold));
    for (const answer of answers.toSorted((a, b) => cost(a) - cost(b))) {
      if (tried.has(answer) || !(await fits(gold, answer))) continue;
      const holder = partners.get(answer);
      if (holder && !(await place(holder, tried.add(answer)))) continue;
      partners.set(answer, gold);
      return true;
    }
    return false;
  };
  for (const gold of golds) if (!(await place(gold, new Set()))) return gold;
  return partners;
}
