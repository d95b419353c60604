import { stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import { EXIT, type Failure } from "../../platform/errors.js";

/** A file to read, or a folder that held none. */
export interface Found {
  readonly path: string;
  readonly failure?: Failure;
}

/** The named files, whatever they are called, and the documents in the named folders. Each comes once. */
export async function findDocuments(
  paths: readonly string[],
  extensions: readonly string[],
  ownReport: string | undefined,
): Promise<Found[]> {
  const found = new Map<string, Found>();
  for (const each of (await Promise.all(paths.map((path) => expand(path, extensions)))).flat()) {
    if (!found.has(resolve(each.path))) found.set(resolve(each.path), each);
  }
  if (ownReport !== undefined && ownReport !== "-") found.delete(resolve(ownReport));
  return [...found.values()];
}

async function expand(path: string, extensions: readonly string[]): Promise<Found[]> {
  // What cannot be looked at gets its error when it is read.
  const stats = path === "-" ? undefined : await stat(path).catch(() => undefined);
  if (!stats?.isDirectory()) return [{ path }];

  const { glob } = await import("tinyglobby");
  const names = await glob(`**/*.{${extensions.join(",")}}`, {
    cwd: path,
    ignore: ["**/node_modules/**"],
    caseSensitiveMatch: false,
    followSymbolicLinks: false,
  });
  if (names.length > 0) return names.sort().map((name) => ({ path: join(path, name) }));
  const hint = `a folder is searched for ${extensions.map((extension) => `.${extension}`).join(", ")}`;
  const diagnostic = { code: "no-documents", message: `${path} holds no documents`, hint };
  return [{ path, failure: { diagnostic, exitCode: EXIT.usage } }];
}
