import { isDigits, isGlued, type Token } from "./token.js";

export interface Identifier {
  readonly name: string;
  /** The index of the token after it. */
  readonly next: number;
}

const isPart = (token: Token | undefined) => token?.kind === "word" || isDigits(token);

/** The subscript that starts here: `_1`, `_{12}` or `_{max}`, but not `_{n+1}`. */
export function subscriptAt(tokens: readonly Token[], index: number): Identifier | undefined {
  if (tokens[index]?.text !== "_") return undefined;
  const first = tokens[index + 1];
  if (first && isPart(first) && isGlued(first)) return { name: first.text, next: index + 2 };
  if (first?.text !== "{") return undefined;
  let name = "";
  let next = index + 2;
  for (; isPart(tokens[next]) || tokens[next]?.text === "_"; next++) name += tokens[next]?.text;
  return name && tokens[next]?.text === "}" ? { name, next: next + 1 } : undefined;
}

/** The longest name that starts with this word, as a programmer would read it: `T2`, `omega_0`, `rho_c_0`. */
export function identifierAt(tokens: readonly Token[], index: number): Identifier {
  let name = tokens[index]?.text ?? "";
  let next = index + 1;
  for (let parts = 0; parts < 8; parts++) {
    const token = tokens[next];
    const subscript = subscriptAt(tokens, next);
    if (subscript) name += `_${subscript.name}`;
    else if (isGlued(token) && (isDigits(token) || token?.text === "_")) name += token?.text;
    else break;
    next = subscript?.next ?? next + 1;
  }
  return { name, next };
}
