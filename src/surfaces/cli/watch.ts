import { stat } from "node:fs/promises";
import { setTimeout } from "node:timers/promises";
import type { Found } from "./find-documents.js";

const POLL_MS = 400;

/**
 * The files as they are at first, and again after each change. Polling sees what events miss: an editor that saves by
 * renaming, a folder that is made again, and a mounted volume.
 */
export async function* changesOf(find: () => Promise<Found[]>): AsyncGenerator<Found[]> {
  let last: string | undefined;
  for (;;) {
    const files = await find();
    const state = JSON.stringify(await Promise.all(files.map(stampOf)));
    if (state !== last) yield files;
    last = state;
    await setTimeout(POLL_MS);
  }
}

async function stampOf({ path }: Found): Promise<unknown[]> {
  const stats = await stat(path).catch(() => undefined);
  return [path, stats?.isFile() && [stats.size, stats.mtimeMs, stats.ctimeMs]];
}
