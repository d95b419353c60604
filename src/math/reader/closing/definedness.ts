import { Fuel } from "../../fuel.js";
import { and } from "../../syntax/build.js";
import type { Conventions, Statement } from "../../syntax/tree.js";
import { conditionsOf } from "../../transform/conditions.js";
import type { Parser } from "../parser.js";

/** A claim passes over the points where it is undefined. This spells out the places where that would mislead. */
export function withDefinedness(parser: Parser, claim: Statement, conventions: Conventions): Statement {
  const fuel = new Fuel(1_000_000);
  const conditions = (statement: Statement) => conditionsOf(statement, conventions, fuel);
  const strictly = (statement: Statement) => and([...conditions(statement), statement]);

  const visit = (statement: Statement, isWitnessed: boolean): Statement => {
    if (statement.kind === "predicate") return statement.name === "real" ? strictly(statement) : statement;
    if (!("parts" in statement)) return statement;
    const parts = statement.parts.map((part) => visit(part, isWitnessed || statement.kind === "exists"));
    const inner = { ...statement, parts } as Statement;
    if (inner.kind === "iff") {
      // An extraneous root makes one side true and the other undefined.
      const isStrict =
        conditions(inner).length > 0 && parser.choices.other("definedness", inner.span ?? parser.previous);
      return isStrict ? { ...inner, parts: [strictly(inner.parts[0]), strictly(inner.parts[1])] } : inner;
    }
    // In "there is an x such that for all y, y/x = 5", x = 0 is no example.
    const somewhere = inner.kind === "forall" && isWitnessed ? conditions(inner.parts[0]) : [];
    return inner.kind === "forall" && somewhere.length > 0
      ? and([{ ...inner, kind: "exists", parts: [and(somewhere)] }, inner])
      : inner;
  };
  return visit(claim, false);
}
