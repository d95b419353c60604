import { compare as related, divide, ZERO } from "../../../math/syntax/build.js";
import type { Statement, Term } from "../../../math/syntax/tree.js";
import { contains, freeVariables } from "../../../math/syntax/walk.js";
import { abridged } from "../../../platform/printable.js";
import { assuming, type Comparison, different, doubtIfDifferent, doubtIfSame, pairwise, settled, undecided } from "../comparison.js";
import { type Amount, type Form, type FormOf, plainTerm } from "../form.js";
import { isClosed } from "../read/mathematics.js";
import { infinitySign } from "../read/region.js";
import { spellingOf } from "../read/tidy.js";
import { compareAmounts } from "./amounts.js";
import { lettersOf, renamed } from "./letters.js";
import { compareUnordered, distinct } from "./lists.js";
import type { Referee } from "./referee.js";
import { compareRegions } from "./regions.js";
import { compareRelations } from "./relations.js";
import { compareFamilies, compareTerms, counterOf } from "./terms.js";
import { compareClocks, compareWords } from "./words.js";

/** Two forms, and the means to compare their parts. */
interface Pair {
  readonly gold: Form;
  readonly answer: Form;
  readonly referee: Referee;
  /** Entries of a tuple share their parameters, so none may be shifted on its own. */
  readonly isEntry: boolean;
  readonly compare: (gold: Form, answer: Form) => Promise<Comparison>;
}

type Rule = (pair: Pair) => Comparison | undefined | Promise<Comparison | undefined>;

/** The first that applies decides. Those that unwrap a form come before those that look inside one. */
const RULES: readonly Rule[] = [asChoices, asRegions, asLists, asUnread, asRelations, asNamed, asChains, asArrays, asRatios, asWords, asAmounts];

export async function compareForms(gold: Form, answer: Form, referee: Referee, isEntry = false): Promise<Comparison> {
  if (referee.isOutOfTime) return undecided("time ran out");
  const compare = (first: Form, second: Form) => compareForms(first, second, referee, isEntry);
  for (const rule of RULES) {
    const comparison = await rule({ gold, answer, referee, isEntry, compare });
    if (comparison) return comparison;
  }
  return different(`${quoted(answer)} is not the same kind of thing as ${quoted(gold)}`);
}

const quoted = ({ text }: Form) => `"${abridged(text, 60)}"`;

function letterOf(form: Form): string | undefined {
  return form.kind === "choice" ? form.letter : /^[A-Ja-e]$/.test(form.text) ? form.text.toUpperCase() : undefined;
}

async function asChoices({ gold, answer, compare }: Pair): Promise<Comparison | undefined> {
  if (gold.kind !== "choice" && answer.kind !== "choice" && !/^[A-D] [A-D]$/.test(`${gold.text} ${answer.text}`)) return;
  const [first, second] = [gold, answer].map(letterOf);
  const [goldContent, answerContent] = [gold, answer].map((form) => (form.kind === "choice" ? form.content : letterOf(form) ? undefined : form));
  if (first && second && first !== second) return different(`option ${second} is not option ${first}`);
  const contents = goldContent && answerContent && (await compare(goldContent, answerContent));
  if (first && second) {
    return contents?.equivalent === false ? undecided("the option is the same, but not what it is said to be") : settled(true, "text", `both are option ${first}`);
  }
  if (contents || gold.kind === "list" || answer.kind === "list") return contents;
  return undecided("an option cannot be compared with a value without the question");
}

function isRegion(form: Form): boolean {
  if (form.kind === "list") return form.items.some(isRegion);
  if (form.kind === "named") return isRegion(form.value);
  if (form.kind !== "tuple") return form.kind === "region";
  return form.items.some((item) => item.kind === "amount" && infinitySign(item.term) !== 0);
}

const areOtherAxes = (first: string, second: string) => first !== second && /^[xyz]{2}$/.test(first + second);

async function asRegions({ gold, answer, referee }: Pair): Promise<Comparison | undefined> {
  if (!isRegion(gold) && !isRegion(answer)) return undefined;
  if (gold.kind === "named" && answer.kind === "named") return undefined;
  const sets = await compareRegions(gold, answer, referee);
  if (!sets || gold.kind !== "region" || answer.kind !== "region") return sets;
  const isRenamed = gold.variable !== answer.variable && /^[a-z]{2}$/.test(gold.variable + answer.variable);
  return isRenamed ? doubtIfSame(sets, `one is about ${gold.variable} and the other about ${answer.variable}`) : sets;
}

const entriesOf = (form: Form) => (form.kind === "list" ? form.items : [form]);
const nameOf = (form: Form) => (form.kind === "named" ? form.name : undefined);

async function asLists(pair: Pair): Promise<Comparison | undefined> {
  const { gold, answer, referee, compare } = pair;
  if (gold.kind !== "list" && answer.kind !== "list") return undefined;
  const other = gold.kind === "list" ? answer : gold;
  if (other.kind === "named" && other.value.kind === "list") return asNamed(pair);
  const asPoint = await asCoordinates(pair);
  if (asPoint) return asPoint;

  let [golds, answers] = [entriesOf(gold), entriesOf(answer)];
  if (other.kind === "words" && golds.length + answers.length > 2 && /^[A-J]+$/.test(other.text)) {
    const letters = entriesOf(other === gold ? answer : gold).map(letterOf);
    if (letters.toSorted().join("") === other.text) return settled(true, "text", "they name the same options");
  }
  const mayRepeat = (form: Form) => form.kind === "list" && (form.joiner === "set" || form.joiner === "or");
  if (golds.length !== answers.length && (mayRepeat(gold) || mayRepeat(answer) || golds.length === 1)) {
    [golds, answers] = [await distinct(golds, compare), await distinct(answers, compare)];
  }
  const entries = await compareUnordered(golds, answers, compare);
  if (golds.length === answers.length) return entries;
  const hasProse = (items: readonly Form[]) => items.some((item) => item.kind === "unread" || item.kind === "relation");
  const hasFamily = (items: readonly Form[]) =>
    items.some((item) => {
      const term = plainTerm(item.kind === "named" ? item.value : item);
      return term && counterOf(term, referee);
    });
  const isUncountable = hasProse(golds) || hasProse(answers) || (hasFamily(golds) && hasFamily(answers));
  const isHedge = golds.length === 1 && answer.kind === "list" && answer.joiner === "or" && !hasProse(golds) && !hasFamily(golds);
  if (isHedge) return settled(false, "wording", "the answer offers several values where the gold has one");
  return isUncountable ? doubtIfDifferent(entries, "an entry may stand for several values, or for none") : entries;
}

/** `(6, 5)` beside `x = 6, y = 5`, or beside `6, 5`. */
async function asCoordinates({ gold, answer, referee }: Pair): Promise<Comparison | undefined> {
  const [list, other] = gold.kind === "list" ? [gold, answer] : [answer, gold];
  const tuple = other.kind === "named" ? other.value : other;
  if (list.kind !== "list" || tuple.kind !== "tuple" || list.joiner === "set" || list.joiner === "or") return undefined;
  if (list.items.length !== tuple.items.length || list.items.some(({ kind }) => kind === "tuple")) return undefined;
  const names = list.items.flatMap((item) => nameOf(item) ?? []);
  const isNamed = new Set(names).size === list.items.length;
  const order = nameOf(other)?.split(",") ?? (names.every((name) => /^[xyz]$/.test(name)) ? names.toSorted() : names);
  const items = isNamed ? list.items.toSorted((a, b) => order.indexOf(nameOf(a) ?? "") - order.indexOf(nameOf(b) ?? "")) : list.items;
  const [golds, answers] = list === gold ? [items, tuple.items] : [tuple.items, items];
  const compare = (first: Form, second: Form) => compareForms(first, second, referee, true);
  const inOrder = await pairwise(golds, answers, compare);
  if (isNamed) return inOrder;
  if (!inOrder.equivalent) return doubtIfSame(await compareUnordered(golds, answers, compare), "the entries agree only in another order");
  const [from, to, third] = tuple.items.map(plainTerm);
  const mayBeInterval = from && to && !third && (await referee.rule(related(from, "<", to))).equivalent !== false;
  if (mayBeInterval && (list === answer || tuple.brackets !== "()")) return undecided("the brackets may mark an interval");
  return assuming(inOrder, "the list is in the order of the tuple");
}

function asUnread({ gold, answer }: Pair): Comparison | undefined {
  const unread = [answer, gold].find((form) => form.kind === "unread");
  if (!unread || gold.kind === "named" || answer.kind === "named") return undefined;
  if (spellingOf(gold.text) === spellingOf(answer.text)) return settled(true, "text", "they are written alike");
  return undecided(`${quoted(unread)} in the ${unread === gold ? "gold" : "answer"} could not be read: ${unread.why}`);
}

function statementOf(form: Form): Statement | undefined {
  if (form.kind === "named") return form.equation;
  return form.kind === "relation" ? form.statement : form.kind === "region" ? form.condition : undefined;
}

async function asRelations({ gold, answer, referee, compare }: Pair): Promise<Comparison | undefined> {
  const [first, second] = [gold, answer].map(statementOf);
  const relation = [gold, answer].find((form) => form.kind === "relation");
  const isRearranged = (named: Form, other: Form) => lettersOf(other).has(nameOf(named) ?? "");
  if (first && second && (relation || isRearranged(gold, answer) || isRearranged(answer, gold))) {
    return compareRelations(first, second, referee);
  }
  if (!relation) return undefined;

  const { statement, text } = relation;
  const isEquation = statement.kind === "compare" && statement.relations.every((sign) => sign === "=");
  const [left, right] = isEquation ? [statement.args[0], statement.args.at(-1)] : [];
  if (!left || !right) return undecided("a condition cannot be compared with this without the question");
  const side: Form = { kind: "amount", text, term: right };
  const values = await (relation === gold ? compare(side, answer) : compare(gold, side));
  // `a + b = 7` gives the value that was asked for, but `2x = 14` is only a step towards x.
  if (relation === answer && freeVariables(left).size > 1 && isClosed(right) && values.equivalent) {
    return assuming(values, "the left side is what was asked for");
  }
  const other = plainTerm(relation === gold ? answer : gold);
  const reason = "an equation cannot be compared with a value without the question";
  return other && isClosed(other) && freeVariables(left).size > 1 ? doubtIfSame(values, reason) : undecided(reason);
}

async function asNamed({ gold, answer, compare }: Pair): Promise<Comparison | undefined> {
  if (gold.kind !== "named") return answer.kind === "named" ? compare(gold, answer.value) : undefined;
  if (answer.kind !== "named") return compare(gold.value, answer);
  const isRenamed = gold.parameters.length === answer.parameters.length && gold.parameters.join() !== answer.parameters.join();
  const isCaptured = gold.parameters.some((name) => !answer.parameters.includes(name) && lettersOf(answer).has(name));
  const value = isRenamed && !isCaptured ? renamed(answer.value, answer.parameters, gold.parameters) : answer.value;
  const [first, second] = [gold.name, answer.name];
  if (areOtherAxes(first, second)) return different(`the answer gives ${second} where the gold gives ${first}`);
  const values = await compare(gold.value, value);
  if (nameAlike(gold, answer)) return values;
  const doubt = `the answer gives ${second} where the gold gives ${first}`;
  return first.includes(",") && second.includes(",") ? undecided(doubt) : doubtIfSame(values, doubt);
}

/** `y` and `f(x)` are alike, as are `x` and `x_1`, or `a_n` and `a(n)`. */
function nameAlike(first: FormOf<"named">, second: FormOf<"named">): boolean {
  const isAlike = (plain: FormOf<"named">, other: FormOf<"named">) =>
    plain.name === other.name.replace(/_.*/, "") || (plain.name === "y" && other.parameters.length === 1);
  const isSameWord = first.name.length > 2 && first.name.toLowerCase() === second.name.toLowerCase();
  return first.name === second.name || isSameWord || isAlike(first, second) || isAlike(second, first);
}

async function asChains({ gold, answer, referee, compare }: Pair): Promise<Comparison | undefined> {
  if (gold.kind !== "chain" && answer.kind !== "chain") return undefined;
  const [golds = [], answers = []] = [gold, answer].map((form) => (form.kind === "chain" ? form.items : [form]));
  // Two different values may round alike, so of two chains only the exact ends count.
  const ends = gold.kind === answer.kind ? 1 : undefined;
  const results: Comparison[] = [];
  for (const first of golds.slice(0, ends)) for (const second of answers.slice(0, ends)) results.push(await compare(first, second));
  const best = results.find(({ equivalent }) => equivalent) ?? results.find(({ equivalent }) => equivalent === null);
  if (!best?.equivalent || answer.kind !== "chain") return best ?? results[0];
  for (const [at, link] of answer.links.entries()) {
    const [left, right] = answers.slice(at, at + 2) as [Form, Form];
    const [exact, rounded] = [left, right].map(plainTerm);
    const holds = exact && rounded ? await referee.rule(related(exact, link === "≈" ? "≈" : "=", rounded)) : await compare(left, right);
    if (!holds.equivalent) return undecided(`the answer also says that ${quoted(left)} is ${quoted(right)}`);
  }
  return best;
}

/** `[[1, 2], [3, 4]]` is a matrix. */
function asMatrix(form: Form): Form {
  if (form.kind !== "tuple") return form;
  const rows = form.items.map((row) => (row.kind === "tuple" ? row.items : []));
  const columns = rows[0]?.length ?? 0;
  const isMatrix = columns > 0 && rows.every((row) => row.length === columns);
  return isMatrix ? { kind: "matrix", text: form.text, columns, items: rows.flat() } : form;
}

async function asArrays({ gold, answer, referee }: Pair): Promise<Comparison | undefined> {
  const [first, second] = gold.kind === answer.kind ? [gold, answer] : [asMatrix(gold), asMatrix(answer)];
  const isArray = (form: Form) => form.kind === "tuple" || form.kind === "matrix";
  if (!isArray(first) || !isArray(second)) return undefined;
  if (first.kind === "tuple" && second.kind === "tuple" && first.items.length === 2 && second.items.length === 2) {
    const [goldEnds, answerEnds] = [first, second].map(({ brackets }) => brackets.replace("⟨⟩", "()"));
    if (goldEnds !== answerEnds) return different(`the brackets are ${answerEnds} where the gold has ${goldEnds}`);
  }
  const widths = [first, second].flatMap((form) => (form.kind === "matrix" ? form.columns : []));
  const fits = widths.length === 2 ? widths[0] === widths[1] : widths.every((width) => width === 1 || width === first.items.length);
  if (!fits) return different("the matrices differ in shape");
  return pairwise(first.items, second.items, (a, b) => compareForms(a, b, referee, true));
}

async function asRatios({ gold, answer, referee }: Pair): Promise<Comparison | undefined> {
  if (gold.kind !== "ratio" || answer.kind !== "ratio") return undefined;
  const pivot = gold.terms.findIndex((term) => term.kind !== "number" || !term.value.isZero);
  const [goldPivot = ZERO, answerPivot = ZERO] = [gold.terms[pivot], answer.terms[pivot]];
  const scaled = (terms: readonly Term[], by: Term) => terms.map((term) => divide(term, by));
  const parts = await pairwise(scaled(gold.terms, goldPivot), scaled(answer.terms, answerPivot), (a, b) => compareTerms(a, b, referee));
  const areTimes = gold.text !== answer.text && [gold, answer].every(({ text }) => /^\d\d?:[0-5]\d$/.test(text));
  if (areTimes) return doubtIfSame(parts, "they are equal as ratios, but not as times");
  return parts.equivalent ? { ...parts, reason: "the parts are in the same proportion" } : parts;
}

function asWords({ gold, answer, referee }: Pair): Comparison | undefined | Promise<Comparison | undefined> {
  return gold.kind === "clock" || answer.kind === "clock" ? compareClocks(gold, answer) : compareWords(gold, answer, referee);
}

function amountOf(form: Form): Amount | undefined {
  if (form.kind === "amount") return form;
  const [top, bottom, third] = form.kind === "ratio" ? form.terms : [];
  const term = top && bottom && !third ? divide(top, bottom) : plainTerm(form);
  return term && { term };
}

async function asAmounts({ gold, answer, referee, isEntry }: Pair): Promise<Comparison | undefined> {
  const [first, second] = [gold, answer].map(amountOf);
  if (first && second) return compareAmounts(first, second, (a, b) => (isEntry ? compareTerms : compareFamilies)(a, b, referee));
  const [formula, array] = first ? [first, answer] : [second, gold];
  if (!formula || !("items" in array)) return undefined;
  const entries = array.items.map(plainTerm);
  const hasMatrix = contains(formula.term, ({ kind }) => kind === "matrix");
  if (!hasMatrix || !entries.every((entry) => entry !== undefined)) {
    return /[ijk]$/.test((first ? gold : answer).text) ? undecided("unit vectors are not read") : undefined;
  }
  const matrix: Term = { kind: "matrix", columns: array.kind === "matrix" ? array.columns : 1, args: entries };
  return first ? compareTerms(formula.term, matrix, referee) : compareTerms(matrix, formula.term, referee);
}
