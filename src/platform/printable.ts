/** Control characters, line separators, and the marks that reorder text on screen. */
const UNPRINTABLE = /[^\u0020-\u007e\u00a0-\u061b\u061d-\u200d\u2010-\u2027\u202f-\u2065\u206a-\uffff]/g;

/** The text on one line, with nothing in it that a terminal would obey instead of showing. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) =>
    "\t\r\n".includes(character) ? " " : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Printable, and with its middle left out if it is longer than `limit`. */
export function abridged(text: string, limit: number): string {
  if (text.length <= limit) return printable(text);
  const tail = Math.floor(limit / 4);
  return printable(`${text.slice(0, limit - tail - 1)}…${text.slice(-tail)}`);
}

/** Printable, but with its line breaks kept. */
export function printableLines(text: string): string {
  return text.split(/\r?\n/).map(printable).join("\n");
}
