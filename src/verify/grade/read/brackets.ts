const OPENING = "([{⦃⟨";
const CLOSING = ")]}⦄⟩";

/** The text with everything inside brackets blanked out. Any bracket closes any other, as in `[0, 1)`. */
export function outline(text: string): string {
  let depth = 0;
  let outer = "";
  for (let at = 0; at < text.length; at++) {
    const character = text.charAt(at);
    if (CLOSING.includes(character)) depth = Math.max(0, depth - 1);
    const isOuter = depth === 0;
    if (text.startsWith("\\begin", at)) depth++;
    if (text.startsWith("\\end", at)) depth = Math.max(0, depth - 1);
    outer += isOuter ? character : "·";
    if (OPENING.includes(character)) depth++;
  }
  return outer;
}

/** Splits at the matches of a global pattern that lie outside all brackets. */
export function splitOutside(text: string, separator: RegExp): { parts: string[]; separators: string[] } {
  const parts: string[] = [];
  const separators: string[] = [];
  let from = 0;
  for (const { 0: found, index } of text.search(separator) < 0 ? [] : outline(text).matchAll(separator)) {
    parts.push(text.slice(from, index).trim());
    separators.push(found.trim());
    from = index + found.length;
  }
  parts.push(text.slice(from).trim());
  return { parts, separators };
}

/** The two brackets and what is between them, if one pair encloses the whole text. */
export function enclosure(text: string): { brackets: string; inside: string } | undefined {
  if (!OPENING.includes(text.charAt(0)) || !/^.·*[)\]}⦄⟩]$/.test(outline(text))) return undefined;
  return { brackets: text.charAt(0) + text.slice(-1), inside: text.slice(1, -1).trim() };
}
