import { unsupported } from "../../../math/halt.js";
import { call, compare, predicate, subtract, variable, ZERO } from "../../../math/syntax/build.js";
import type { Term } from "../../../math/syntax/tree.js";
import { freeVariables, freshName } from "../../../math/syntax/walk.js";
import { withEntries } from "../../../math/transform/matrices.js";
import { RootFinder } from "../algebra/roots.js";
import type { Desk } from "../desk.js";
import { type Proposal, separated } from "../proposal.js";
import { solutionsOf } from "./equations.js";
import { inRisingOrder } from "./solutions.js";

/** All the eigenvalues, by multiplicity. Failing that, the real zeros of the characteristic polynomial. */
export async function* eigenvaluesOf(term: Term, desk: Desk): AsyncGenerator<Proposal> {
  const name = freshName("lambda", freeVariables(term));
  const own = desk.own("complex", (setting) => {
    const matrix = withEntries(term, setting.tools.fuel);
    if (matrix.kind !== "matrix" || matrix.columns ** 2 !== matrix.args.length)
      throw unsupported("only a square matrix has eigenvalues");
    const args = matrix.args.map((entry, at) =>
      at % (matrix.columns + 1) === 0 ? subtract(entry, variable(name)) : entry,
    );
    const determinant = call("det", { ...matrix, args });
    const roots = new RootFinder(name, setting, name).of(withEntries(determinant, setting.tools.fuel));
    return { determinant, values: roots?.unsolved.length === 0 && inRisingOrder(roots.found, (root) => root, setting) };
  });
  if (!own) return;
  if (own.values) {
    const answer = separated(
      own.values.map((value) => [value]),
      ", ",
    );
    return yield { claim: predicate("eigenvalues", term, ...own.values), answer };
  }
  const conditions = [compare(own.determinant, "=", ZERO)];
  for await (const real of solutionsOf({ conditions, unknowns: [name], domain: "real" }, desk)) {
    yield {
      ...real,
      warnings: [...(real.warnings ?? []), "Eigenvalues that are not real were not looked for."],
      nextSteps: [],
    };
  }
}
