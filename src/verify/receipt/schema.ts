import * as z from "zod";
import { LABELS } from "../../kernel/labels.js";

const label = z.enum(LABELS);
const sentences = z.array(z.string());
const span = z.strictObject({ start: z.number(), end: z.number() });
const outcome = z.enum(["supported", "refuted", "gave-up", "timed-out", "missing", "failed"]);

/** A node's `id` is the hash of the rest of it, and `parent` is such an id, so it stands for its whole ancestry. */
function node<Kind extends z.ZodType, Payload extends z.ZodType>(kind: Kind, payload: Payload) {
  return z.strictObject({ id: z.string(), kind, parent: z.string().optional(), payload });
}

const graphNode = z.discriminatedUnion("kind", [
  node(z.literal("problem"), z.strictObject({ text: z.string() })),
  node(
    z.literal("normalized_problem"),
    z.strictObject({
      index: z.number(),
      role: z.enum(["reading", "charitable"]),
      text: z.string(),
      latex: z.string(),
      canonical: z.string(),
      trust: label,
    }),
  ),
  node(z.literal("claim"), z.strictObject({ index: z.number(), text: z.string() })),
  node(
    z.literal("tool_run"),
    z.strictObject({
      index: z.number(),
      engine: z.string(),
      version: z.string(),
      outcome,
      detail: z.string(),
      input: z.string(),
      output: z.string(),
    }),
  ),
  // Only the kernel knows what evidence looks like, and it trusts none of it.
  node(z.enum(["computation", "counterexample"]), z.looseObject({ kind: z.string() })),
]);

const graphEdge = z.strictObject({
  id: z.string(),
  from: z.string(),
  to: z.string(),
  relation: z.enum(["derives", "uses", "supports", "refutes"]),
});

/** What `compute` adds. The receipt's `problem` is then the claim that this answer is right. */
const computation = z.strictObject({
  question: z.string(),
  /** Absent when no answer was found. */
  answer: z.string().optional(),
  latex: z.string().optional(),
  /** A decimal to read beside an exact answer. */
  approximation: z.string().optional(),
});

export const receiptSchema = z.strictObject({
  schemaVersion: z.literal("truth-harness.receipt.v0"),
  runId: z.string(),
  trust: label,
  summary: z.string(),
  computation: computation.optional(),
  problem: z.string(),
  /** Present when the claim was too long to read, and `problem` holds only its beginning. */
  truncated: z.strictObject({ length: z.number(), sha256: z.string() }).optional(),
  reading: z.strictObject({ text: z.string(), latex: z.string() }).optional(),
  explanation: sentences,
  witness: z.record(z.string(), z.string()).optional(),
  values: z.array(z.strictObject({ term: z.string(), value: z.string(), span: span.optional() })),
  assumptions: sentences,
  definedWhere: sentences,
  warnings: sentences,
  restsOn: sentences,
  diagnostic: z
    .strictObject({ code: z.string(), message: z.string(), span: span.optional(), hint: z.string().optional() })
    .optional(),
  options: z.strictObject({ timeout: z.number().positive(), engines: sentences.optional(), trust: label.optional() }),
  route: z.strictObject({
    tried: z.array(z.strictObject({ engine: z.string(), outcome, detail: z.string() })),
    missing: sentences,
    nextSteps: sentences,
  }),
  graph: z.strictObject({ nodes: z.array(graphNode), edges: z.array(graphEdge) }),
  privacy: z.strictObject({
    mode: z.literal("local-only"),
    localFirst: z.literal(true),
    networkAccess: z.literal("none"),
    dataResidency: z.literal("local-workspace"),
    externalDisclosures: z.array(z.unknown()),
  }),
  producer: z.strictObject({ name: z.literal("truth-harness"), version: z.string() }),
});

/** A verdict with everything needed to check it again. It holds no clock reading, so equal work gives equal ids. */
export type Receipt = z.infer<typeof receiptSchema>;
export type Computation = z.infer<typeof computation>;
export type GraphNode = z.infer<typeof graphNode>;
export type Graph = Receipt["graph"];
