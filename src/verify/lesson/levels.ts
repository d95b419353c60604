/** The courses that a student may be taking, earliest first. */
export const LEVELS = ["pre-algebra", "algebra-1", "algebra-2", "calculus", "university"] as const;

export type Level = (typeof LEVELS)[number];

/** How fast a lesson goes: a topic is new to the student, or from the last course, or long known. */
export type Pace = "new" | "familiar" | "known";

export const coursesBetween = (earlier: Level, later: Level): number => LEVELS.indexOf(later) - LEVELS.indexOf(earlier);

export function paceOf(taughtIn: Level, student: Level): Pace {
  const since = coursesBetween(taughtIn, student);
  return since <= 0 ? "new" : since === 1 ? "familiar" : "known";
}
