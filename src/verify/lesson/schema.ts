import * as z from "zod";
import { LABELS } from "../../kernel/labels.js";
import { LEVELS } from "./levels.js";

export const lessonSchema = z.strictObject({
  schemaVersion: z.literal("truth-harness.lesson.v0"),
  /** The label that the claim earned just now. A solution is `refuted` or `unverified`: its reasoning is not checked. */
  trust: z.enum(LABELS),
  topic: z.string(),
  level: z.enum(LEVELS),
  seed: z.number(),
  /** How many parts were left out because they could not be confirmed. */
  omitted: z.number(),
  markdown: z.string(),
});

export type Lesson = z.infer<typeof lessonSchema>;

export const DEFAULT_SEED = 1;

export const levelField = z.enum(LEVELS).optional();
