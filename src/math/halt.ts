/**
 * The two ways in which a computation stops short of a value. Both are thrown in inner loops and always caught,
 * so neither is an `Error`, which would record a stack.
 */

/** The term has no value: it divides by zero, say. This is a fact about the term. */
export class Undefined {
  constructor(readonly reason: string) {}
}

export type Obstacle =
  /** Tighter enclosures might settle it. */
  "precision" | "needs-mpfr" | "unsupported" | "out-of-fuel" | "zeroToTheZero" | "oddPowersOfNegatives";

/** We could not tell. This says nothing about the term. */
export class Inconclusive {
  constructor(
    readonly obstacle: Obstacle,
    readonly reason: string,
  ) {}
}

export const unsupported = (reason: string): Inconclusive => new Inconclusive("unsupported", reason);
export const imprecise = (reason: string): Inconclusive => new Inconclusive("precision", reason);

/** Runs the work and returns a halt in place of throwing it. Anything else that is thrown is a bug. */
export function attempt<Value>(work: () => Value): Value | Undefined | Inconclusive {
  try {
    return work();
  } catch (thrown) {
    if (isHalt(thrown)) return thrown;
    throw thrown;
  }
}

/** The work's result, or nothing if it halts. */
export function unlessHalted<Value>(work: () => Value): Value | undefined {
  const result = attempt(work);
  return isHalt(result) ? undefined : result;
}

export const isHalt = (value: unknown): value is Undefined | Inconclusive =>
  value instanceof Undefined || value instanceof Inconclusive;
