import { unsupported } from "../../../math/halt.js";
import { call, predicate, subtract, variable } from "../../../math/syntax/build.js";
import type { Term } from "../../../math/syntax/tree.js";
import { freeVariables, freshName } from "../../../math/syntax/walk.js";
import { withEntries } from "../../../math/transform/matrices.js";
import { RootFinder } from "../algebra/roots.js";
import type { Desk } from "../desk.js";
import { type Proposal, separated } from "../proposal.js";
import { inRisingOrder } from "./solutions.js";

export async function* eigenvaluesOf(term: Term, desk: Desk): AsyncGenerator<Proposal> {
  const own = desk.own("complex", (setting) => {
    const matrix = withEntries(term, setting.tools.fuel);
    if (matrix.kind !== "matrix" || matrix.columns ** 2 !== matrix.args.length)
      throw unsupported("only a square matrix has eigenvalues");
    const name = freshName("t", freeVariables(matrix));
    const args = matrix.args.map((entry, at) =>
      at % (matrix.columns + 1) === 0 ? subtract(entry, variable(name)) : entry,
    );
    const roots = new RootFinder(name, setting, name).of(
      withEntries(call("det", { ...matrix, args }), setting.tools.fuel),
    );
    return {
      matrix,
      values: roots?.unsolved.length === 0 ? inRisingOrder(roots.found, (root) => root, setting) : undefined,
    };
  });
  if (!own) return;
  const reply = own.values ? undefined : await desk.ask({ operation: "eigenvalues", term: own.matrix });
  const values = reply?.status === "ok" ? reply.values : own.values;
  if (!values) return desk.giveUp("its characteristic polynomial has a factor of degree over 2");
  yield {
    claim: predicate("eigenvalues", term, ...values),
    answer: separated(
      values.map((value) => [value]),
      ", ",
    ),
  };
}
