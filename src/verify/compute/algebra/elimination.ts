import type { Setting } from "../../../math/evaluate/evaluator.js";
import { unsupported } from "../../../math/halt.js";
import { toText } from "../../../math/print/text.js";
import type { Term } from "../../../math/syntax/tree.js";
import { mentions, replace, substitute } from "../../../math/syntax/walk.js";
import { RootFinder } from "./roots.js";
import { simplified } from "./simplify.js";

/** The values of unknowns. One that is left out may be anything. */
export type Values = ReadonlyMap<string, Term>;

interface Found {
  readonly solutions: readonly Values[];
  /** Terms whose zeros are solutions too. */
  readonly unsolved: readonly Term[];
  readonly hasComplex: boolean;
}

/** Solves the easiest equation for one unknown, and puts each result into the others. */
export function eliminated(gaps: readonly Term[], unknowns: readonly string[], turns: string, setting: Setting): Found {
  const steps = gaps.flatMap((gap) =>
    unknowns.map((name) => {
      const finder = new RootFinder(name, setting, turns);
      const roots = finder.of(gap);
      const isFixed = unknowns.every((other) => !mentions(gap, other));
      const cost =
        !roots || isFixed
          ? 0
          : mentions(gap, name) && roots.unsolved.length === 0
            ? costOf(roots.found, unknowns)
            : Infinity;
      return { gap, name, roots, cost, hasComplex: finder.hasDroppedComplex };
    }),
  );
  const [step] = steps.sort((a, b) => (a.cost === b.cost ? 0 : a.cost - b.cost));
  if (!step) {
    const isSolved = gaps.every((gap) => toText(simplified(gap, setting)) === "0");
    return { solutions: isSolved ? [new Map()] : [], unsolved: [], hasComplex: false };
  }
  const { gap, name, roots, hasComplex } = step;
  const [otherGaps, otherNames] = [gaps.filter((each) => each !== gap), unknowns.filter((each) => each !== name)];
  if (!roots) return eliminated(otherGaps, unknowns, turns, setting);
  if (roots.unsolved.length > 0 && unknowns.length > 1) throw unsupported("our own rules cannot solve this system");
  const branches = roots.found.map((root) => {
    const remaining =
      otherNames.length > 0 ? otherGaps.map((each) => simplified(replace(each, name, root), setting)) : [];
    const rest = eliminated(remaining, otherNames, turns, setting);
    if (rest.unsolved.length > 0) throw unsupported("our own rules cannot solve this system");
    const completed = (values: Values) => {
      const all = new Map(values).set(name, simplified(substitute(root, values), setting));
      return new Map([...all].sort(([a], [b]) => unknowns.indexOf(a) - unknowns.indexOf(b)));
    };
    return { ...rest, solutions: rest.solutions.map(completed) };
  });
  return {
    solutions: branches.flatMap(({ solutions }) => solutions),
    unsolved: roots.unsolved,
    hasComplex: hasComplex || branches.some((branch) => branch.hasComplex),
  };
}

/** Dividing by an unknown may lose solutions, and a root of one makes the other equations harder. */
function costOf(roots: readonly Term[], unknowns: readonly string[]): number {
  const open = roots.filter((root) => unknowns.some((name) => mentions(root, name)));
  return 1 + open.length ** 2 + open.filter((root) => /sqrt|\/\(?[a-z]/i.test(toText(root))).length;
}
