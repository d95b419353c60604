import { UsageError } from "../../platform/errors.js";

interface Cell {
  /** Counted from 1, code cells included. */
  readonly cell: number;
  readonly text: string;
}

/** The Markdown cells of a Jupyter notebook in format 4. */
export function markdownCellsOf(json: string, path: string): Cell[] {
  const refusal = (why: string) =>
    new UsageError({ code: "bad-notebook", message: `${path} is not a notebook: ${why}` });
  let cells: unknown;
  try {
    cells = JSON.parse(json)?.cells;
  } catch {
    throw refusal("it is not valid JSON");
  }
  if (!Array.isArray(cells)) throw refusal('it has no list of "cells", as format 4 has');
  return cells.flatMap((cell, at) => {
    if (cell?.cell_type !== "markdown") return [];
    const lines: unknown[] = [cell.source].flat();
    if (lines.some((line) => typeof line !== "string")) throw refusal(`the source of cell ${at + 1} is not text`);
    return [{ cell: at + 1, text: lines.join("") }];
  });
}
