import { whyNotAsserted } from "./assertion.js";
import { ALGEBRA, type Document, isSupported } from "./document.js";
import { type Equation, isNear } from "./estimate.js";
import { nameOf } from "./values.js";

const LEADS_ON =
  /\b(?:solv|simplif|subtract|add|divid|multipl|combin|expand|distribut|rearrang|isolat|factor|squar|cross-mult|mov(?:e|ing)|collect|giv(?:es|ing)|get|yields?|becomes|so|thus|therefore|hence|then)/i;
const STARTS_AFRESH =
  /\b(?:if|when|case|let|suppose|assume|try|test|check|verify|other|second|third|another|similarly|also|or|either|first|now,? (?:for|consider)|for (?!\W*[a-z]\W)|(?:round|approximat|nearest|whole|integer|least|most|smallest|largest|minim|maxim|deriv|differen[t]|mod|example|next problem|question|exercise)\w*)\b|^#/im;
const ONLY_ARROWS = /^(?:[\s$&,.;:⇒→⇔]|=>|\\(?:[()[\]\\]|q?quad|[a-zA-Z]*arrow|implies|iff|(?:begin|end)\{\w+\*?\}))*$/;
const RESTRICTS =
  /\b(?:positive|negative|nonzero|non-zero|length|side|radius|width|height|distance|area|speed|time|age|number of|integer|since|because|must|discard|reject|only|acute|domain|valid|ratio|probability)\b|[><]\s*0|\\neq?\b|\\geq?\b|≠/i;
const ASKS_FOR_ALL = /\bsolve\b|\ball (?:real )?(?:values|solutions)|\broots\b/i;
const LONGEST_LEAD = 260;

/** With no words between them, two equations may be two exercises. A step keeps some part, or is the solution. */
function looksDerived(from: Equation, to: Equation): boolean {
  const parts = ({ left, right }: Equation) =>
    [left, right].flatMap(({ text }) => text.replace(/\s/g, "").split(/[-+]/)).filter(Boolean);
  const kept = new Set(parts(from));
  return nameOf(to.left) !== undefined || from.isProportionalTo(to) || parts(to).some((part) => kept.has(part));
}

/** Whether the words between two equations present the second as following from the first. */
export function isStep(document: Document, from: Equation, to: Equation): boolean {
  const between = document.text.slice(from.span.end, to.span.start);
  if (between.length > LONGEST_LEAD || /[=<>≈]/.test(between.replace("=>", ""))) return false;
  if (ONLY_ARROWS.test(between))
    return /arrow|implies|iff|=>|[⇒→⇔]/.test(between) || (!/^[\s$]*[,;]/.test(between) && looksDerived(from, to));
  return LEADS_ON.test(between) && !STARTS_AFRESH.test(between) && !/^[\s$\\)\]]*and\b/.test(between);
}

/**
 * Checks the step from one equation to the next. `later` are the few after it, which may be other cases. Says
 * whether it did.
 */
export async function checkStep(
  document: Document,
  from: Equation,
  to: Equation,
  later: readonly Equation[],
): Promise<boolean> {
  if (from.names.some((name) => /^[fgh]$/.test(name) && /[fgh]\s*(\^|\(|\\left)/.test(from.text))) return false;
  const alternatives = alternativesTo(document, to, later);
  if (
    from.names.join() !== to.names.join() ||
    (nameOf(from.left) && from.right.variables.length === 0) ||
    !isStep(document, from, to)
  )
    return false;
  const cases = [to, ...alternatives];
  const conclusion = cases.map(({ text }) => text).join(" or ");
  const span = { start: to.span.start, end: (cases.at(-1) ?? to).span.end };
  const forward = () =>
    document.decide(`for all real ${from.names.join(", ")}: if ${from.text} then ${conclusion}`, ALGEBRA);
  if (from.isProportionalTo(to)) {
    document.report("step", span, span, await forward());
    return true;
  }
  if (from.names.length > 1) return checkRearrangement(document, from, to, forward);
  const [x] = from.names;
  const { roots } = from;
  if (
    roots.length === 0 ||
    roots.length > 4 ||
    /sin|cos|tan|floor|ceil|!|binom|(?<![a-z\\])i(?![a-z])/.test(from.text + conclusion)
  )
    return false;
  const isRounded = (root: number) =>
    cases.some((each) => /\.\d/.test(each.text) && each.roots.some((other) => isNear(other / root, 1, 0.01)));
  const lost = roots.filter((root) => !cases.some((each) => each.holdsAt([root])));
  if (lost.length > 0 && (lost.some(isRounded) || whyNotAsserted(document, span))) return false;

  const decision = await forward();
  if (isSupported(decision)) {
    const invented = cases.flatMap((each) => each.roots).find((root) => !from.holdsAt([root]));
    const message = `it follows, but ${x} = ${Number(invented?.toPrecision(6))} does not solve the equation before it`;
    document.report("step", span, span, decision, invented === undefined ? {} : { severity: "note", message });
    return true;
  }
  if (decision.trust !== "refuted" || lost.length === 0) return false;
  const isTakenUp = (root: number) =>
    later.some((each) => each.names.join() === x && each.holdsAt([root]) && !each.isProportionalTo(from));
  if (lost.length < roots.length && lost.every(isTakenUp)) return false;
  const isUnwanted = lost.every((root) => root < 0) && !document.mentions(ASKS_FOR_ALL);
  if (lost.length < roots.length && (document.mentions(RESTRICTS) || isUnwanted)) {
    document.skip(span, `it sets aside ${x} = ${Number(lost[0]?.toPrecision(6))}, which the problem may rule out`);
    return true;
  }
  const solution = `${x} = ${decision.witness?.[x ?? ""] ?? Number(lost[0]?.toPrecision(6))}`;
  const message =
    lost.length < roots.length
      ? `it loses the solution ${solution}`
      : `it does not follow: the equation before it gives ${solution}`;
  document.report("step", span, span, decision, { message });
  return true;
}

const USES_ANOTHER =
  /equations|substitut|\(\d\)|equation \d|from|\b(?:add|subtract)\w* (?:the|this|these|it)\b|\bsince\b|\busing\b/i;
const REARRANGES = /simplif|rearrang|both sides|expand|combin\w+ like|distribut/i;

/** With several unknowns, only a rearrangement is sure to use no other equation. */
async function checkRearrangement(
  document: Document,
  from: Equation,
  to: Equation,
  forward: () => ReturnType<Document["decide"]>,
): Promise<boolean> {
  const between = document.text.slice(from.span.end, to.span.start);
  if (
    !to.isLinear ||
    !from.isLinear ||
    !REARRANGES.test(between) ||
    USES_ANOTHER.test(between) ||
    /\.\d{2}/.test(to.text)
  )
    return false;
  const decision = await forward();
  if (decision.trust !== "refuted" || whyNotAsserted(document, to.span)) return false;
  document.report("step", to.span, to.span, decision, {
    message: `it does not follow from the equation before it: ${decision.summary}`,
  });
  return true;
}

const JOINS_CASES = /^(?:[\s$,&]|\\[()[\]]|\\q?quad|\\text\s*\{\s*(?:or|and)\s*\}|\bor\b|\band\b)*$/;

/** The `x = 3` of "x = 2 or x = 3". */
function alternativesTo(document: Document, first: Equation, [second, ...rest]: readonly Equation[]): Equation[] {
  if (!second || first.names.join() !== second.names.join()) return [];
  const between = document.text.slice(first.span.end, second.span.start);
  const isAlternative = /,|or|and/.test(between) && JOINS_CASES.test(between);
  return isAlternative ? [second, ...alternativesTo(document, second, rest)] : [];
}
