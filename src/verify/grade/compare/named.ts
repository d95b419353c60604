import { type Comparison, different, doubtIfSame, undecided } from "../comparison.js";
import { type Form, type FormOf, plainTerm } from "../form.js";
import { lettersOf, renamed } from "./letters.js";
import type { Pair } from "./pair.js";

const areOtherAxes = (first: string, second: string) => first !== second && /^[xyz]{2}$/.test(first + second);

export async function asNamed({ gold, answer, compare }: Pair): Promise<Comparison | undefined> {
  if (gold.kind !== "named") return answer.kind === "named" ? compare(gold, answer.value) : undefined;
  if (answer.kind !== "named") return compare(gold.value, answer);
  const isRenamed =
    gold.parameters.length === answer.parameters.length && gold.parameters.join() !== answer.parameters.join();
  const isCaptured = gold.parameters.some((name) => !answer.parameters.includes(name) && lettersOf(answer).has(name));
  const value = isRenamed && !isCaptured ? renamed(answer.value, answer.parameters, gold.parameters) : answer.value;
  const order = gold.name.split(",").map((name) => answer.name.split(",").indexOf(name));
  if (value.kind === "tuple" && value.items.length === order.length && !order.includes(-1)) {
    return compare(gold.value, { ...value, items: order.flatMap((at) => value.items[at] ?? []) });
  }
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

/** `x = y = 1` beside a point, or beside `x = 1, y = 1`. */
export async function asCommonValue({ gold, answer, compare }: Pair): Promise<Comparison | undefined> {
  const spread = (form: Form, other: Form): Form => {
    const links: FormOf<"named">[] = [];
    for (let link = form; link.kind === "named"; link = link.value) links.push(link);
    const value = links.at(-1)?.value;
    const size =
      other.kind === "named" && other.value.kind === "tuple"
        ? other.value.items.length
        : "items" in other && other.items.length;
    if (!value || !plainTerm(value) || links.length < 2 || links.length !== size) return form;
    return { kind: "list", text: form.text, joiner: "and", items: links.map((link) => ({ ...link, value })) };
  };
  const [first, second] = [spread(gold, answer), spread(answer, gold)];
  return first === gold && second === answer ? undefined : compare(first, second);
}
