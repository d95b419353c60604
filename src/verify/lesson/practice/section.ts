import type { Checker } from "../checker.js";
import type { Pace } from "../levels.js";
import type { TopicName } from "../topics.js";
import { Dice } from "./dice.js";
import { type Difficulty, SETTERS } from "./exercises.js";

const DIFFICULTIES: Readonly<Record<Pace, readonly Difficulty[]>> = {
  new: [0, 0, 1, 1],
  familiar: [1, 2, 2],
  known: [2, 3],
};

const MOST_THROWS = 8;

/** Exercises, and then their answers. One whose answer is not confirmed is not set. */
export async function practiceIn(topic: TopicName, pace: Pace, seed: number, checker: Checker): Promise<string[]> {
  const setter = SETTERS[topic];
  if (!setter) return [];
  const dice = new Dice(seed);
  const tasks: string[] = [];
  const answers: string[] = [];
  for (const difficulty of DIFFICULTIES[pace]) {
    const throws = Array.from({ length: MOST_THROWS }, () => setter(dice, difficulty));
    const exercise = throws.find(({ task }) => !tasks.includes(task));
    const shown = exercise && (await checker.display(exercise.answer.shows));
    if (!exercise || !shown) continue;
    tasks.push(exercise.task);
    answers.push(`**Exercise ${tasks.length}.** ${exercise.answer.says}`.trim(), ...shown);
  }
  if (tasks.length === 0) return [];
  return ["## Practice", ...tasks.map((task, at) => `**Exercise ${at + 1}.** ${task}`), "## Answers", ...answers];
}
