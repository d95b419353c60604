import {
  asSymbol,
  CONNECTIVES,
  depthChange,
  endsValue,
  Gap,
  INTEGRAL_SIGNS,
  isDigits,
  isGlued,
  RELATION_SIGNS,
  setOf,
  type Token,
} from "./token.js";

/** Reads the `x` of `6 x 8` as a multiplication sign, unless some other `x` can only be a variable. */
export function markTimesSigns(tokens: readonly Token[]): readonly Token[] {
  const isCross = ({ text }: Token) => text === "x" || text === "X";
  const isInfix = (token: Token, index: number) => {
    const [before, after, afterNext] = [tokens[index - 1], tokens[index + 1], tokens[index + 2]];
    if (!after) return false;
    if (before?.kind === "word") return after.kind === "number" && !isGlued(after) && !isGlued(token);
    if (!endsValue(before)) return false;
    if (after.kind === "number") return true;
    const isSigned = after.text === "-" && isGlued(afterNext) && afterNext?.kind === "number";
    const isOperand = isSigned || /^(\(|\\frac|√|π|pi|sqrt)$/.test(after.text);
    return isOperand && (isGlued(token) ? after.text === "(" && isGlued(after) && isArithmetic : !isGlued(after));
  };
  const isArithmetic = tokens.every((token) => token.kind !== "word" || isCross(token));
  const isSize = (index: number) => /^(real|complex|integer|matri)/.test(tokens[index + 2]?.text ?? "");
  const allInfix = tokens.every((token, index) => !isCross(token) || isInfix(token, index));
  return tokens.map((token, index) => {
    if (isCross(token) && (allInfix || (isSize(index) && isInfix(token, index)))) return asSymbol(token, "×");
    const [before, after] = [tokens[index - 1], tokens[index + 1]];
    const isBetweenDigits = isDigits(before) && isDigits(after) && isGlued(token) && isGlued(after);
    if (isBetweenDigits && (token.text === "C" || token.text === "P")) {
      return { ...token, text: token.text === "C" ? "choose" : "permute", mode: "command" };
    }
    return token;
  });
}

const ENDS_CLAUSE = setOf(", ; : is for with where");

/** A bar with no partner in its clause says "divides". Other bars enclose an absolute value. */
export function markBars(tokens: readonly Token[]): Token[] {
  const marked = [...tokens];
  const clauses: number[][] = [[]];
  const settle = (bars: readonly number[] = []) => {
    const [only] = bars;
    const token = marked[only ?? -1];
    if (token && only !== undefined && bars.length === 1) marked[only] = asSymbol(token, "∣");
  };
  tokens.forEach((token, index) => {
    const { text } = token;
    const change = depthChange(token);
    const endsClause = RELATION_SIGNS.has(text) || CONNECTIVES.has(text) || ENDS_CLAUSE.has(text);
    if (text === "|" && tokens[index + 1]?.text === "_") marked[index] = asSymbol(token, "|at");
    else if (text === "|") clauses.at(-1)?.push(index);
    if (change < 0 || endsClause) settle(clauses.pop());
    if (change > 0 || endsClause || clauses.length === 0) clauses.push([]);
  });
  clauses.forEach(settle);
  return marked;
}

const INTRODUCES_COLON = setOf("∀ ∃ ∄ for forall exists exist there if let given suppose assume when every");

/** A colon between values is a ratio, unless a quantifier or a condition may be waiting for it. */
export function markRatios(tokens: readonly Token[]): readonly Token[] {
  if (tokens.some(({ text }) => INTRODUCES_COLON.has(text))) return tokens;
  const followsValue = (index: number) =>
    endsValue(tokens[index - 1]) || /^(name|unit)$/.test(tokens[index - 1]?.kind ?? "");
  return tokens.map((token, index) => (token.text === ":" && followsValue(index) ? asSymbol(token, "ratio:") : token));
}

const LOGIC = setOf("¬ ∧ ∨ ⊕ ⇒ ⇔ → & tautology contradiction satisfiable iff implies equivalent xor not then");
const IN_LOGIC: ReadonlyMap<string, string> = new Map(
  Object.entries({ "~": "¬", "!": "¬", "&": "∧", "^": "∧", "|": "∨", "≡": "⇔", T: "⊤", F: "⊥" }),
);
const PUNCTUATION = setOf("( ) [ ] { } , . : ? ⊤ ⊥ ⇐ ∀ ∃");
const LOGIC_WORDS = setOf(`and or if only is are to logically true false for all a always valid unsatisfiable
  booleans boolean propositions`);

/** A text with connectives and letters but no numbers, operations or relations is a formula of propositional logic. */
export function asPropositional(tokens: readonly Token[]): Token[] | undefined {
  const belongs = ({ kind, text }: Token) =>
    kind === "name" || LOGIC.has(text) || IN_LOGIC.has(text) || PUNCTUATION.has(text) || LOGIC_WORDS.has(text);
  if (!tokens.every(belongs) || !tokens.some(({ text }) => LOGIC.has(text))) return undefined;
  // In "if a | b and b | c then a | c" the bar says "divides".
  const showsBarIsOr = tokens.some(
    ({ text }, index) =>
      /^(~|!|tautology|contradiction|satisfiable)$/.test(text) || (text === "|" && tokens[index + 1]?.text === "|"),
  );
  if (!showsBarIsOr && tokens.some(({ text }) => text === "|")) return undefined;
  return tokens
    .filter((token, index) => token.text !== "|" || tokens[index + 1]?.text !== "|")
    .map((token) => (IN_LOGIC.has(token.text) ? asSymbol(token, IN_LOGIC.get(token.text) ?? "") : token));
}

/**
 * Finds the differential of each integral, so that `d` and `x` are not read as factors. It becomes `∫end` if it closes
 * the integrand, and `∫inline` if it stands in a numerator, as in `∫ dx/x`.
 */
export function markDifferentials(tokens: readonly Token[]): Token[] {
  const marked: Token[] = [];
  const open: { readonly at: number; readonly depth: number }[] = [];
  let depth = 0;
  for (let index = 0, token = tokens[0]; token; token = tokens[++index]) {
    depth += depthChange(token);
    const endsIntegrals = RELATION_SIGNS.has(token.text) || token.text === "is";
    while ((open.at(-1)?.depth ?? -Infinity) > depth - (endsIntegrals ? 1 : 0)) open.pop();
    if (INTEGRAL_SIGNS.has(token.text)) open.push({ at: marked.length, depth });
    const integral = open.at(-1);
    const sign = marked[integral?.at ?? -1];
    const role = integral && differentialRole(tokens, index, depth - integral.depth);
    const variable = tokens[index + 1];
    if (!role || !sign || !variable) marked.push(token);
    else {
      marked[integral.at] = { ...sign, over: variable.text, isClosed: role === "∫end" };
      marked.push({ ...asSymbol(token, role), end: variable.end });
      open.pop();
      index++;
    }
  }
  return marked;
}

function differentialRole(tokens: readonly Token[], index: number, depth: number): "∫end" | "∫inline" | undefined {
  if (tokens[index]?.text !== "d") return undefined;
  const [before, variable, after, afterNext, third] = [-1, 1, 2, 3, 4].map((offset) => tokens[index + offset]);
  if (variable?.kind !== "name" || before?.text === "/" || after?.text === "^") return undefined;
  if (depth === 1 && after?.text === "}" && afterNext?.text === "{" && third?.text !== "d") return "∫inline";
  if (depth !== 0) return undefined;
  if (after?.text === "/") return afterNext?.text === "d" ? undefined : "∫inline";
  // In `∫ c d x dx` the first `d x` is a product.
  const isProduct =
    variable.gap !== Gap.none && after?.kind === "name" && (after.text !== "d" || afterNext?.text === variable.text);
  return isProduct ? undefined : "∫end";
}
