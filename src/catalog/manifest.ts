import { describeOperation, type Entry } from "./describe.js";
import { OPERATIONS } from "./operations.js";

/**
 * The build evaluates this module and puts its value in its place (scripts/precompute-manifest.mjs),
 * so that a command starts without loading zod or the definition of any operation.
 */
export const MANIFEST: readonly Entry[] = OPERATIONS.map(describeOperation);
