import { canonicalJson } from "../../platform/hash.js";
import { abridged } from "../../platform/printable.js";

/** One way in which a receipt is not what it should be. */
export interface Difference {
  /** A path such as `witness.n` or `graph.nodes[3]`. */
  readonly field: string;
  readonly message: string;
}

const isRecord = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

export const isSame = (a: unknown, b: unknown): boolean => canonicalJson(a) === canonicalJson(b);

const show = (value: unknown) => (value === undefined ? "nothing" : abridged(canonicalJson(value), 160));

/** The first place in `field` where two JSON values part, if they do. `source` says where the second came from. */
export function differenceIn(field: string, recorded: unknown, expected: unknown, source: string): Difference[] {
  if (isSame(recorded, expected)) return [];
  if (isRecord(recorded) && isRecord(expected)) {
    const key = Object.keys({ ...recorded, ...expected }).find((each) => !isSame(recorded[each], expected[each]));
    if (key !== undefined) {
      const path = Array.isArray(recorded) ? `${field}[${key}]` : `${field}.${key}`;
      return differenceIn(path, recorded[key], expected[key], source);
    }
  }
  return [{ field, message: `the receipt has ${show(recorded)}, but ${source} gives ${show(expected)}` }];
}
