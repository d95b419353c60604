import { and, compare, implies, not, variable, ZERO } from "../../syntax/build.js";
import { infiniteSign } from "../../syntax/infinity.js";
import type { Domain, Statement } from "../../syntax/tree.js";
import { children, descendants, freeVariables, type Node, replace } from "../../syntax/walk.js";
import { rationalValue } from "../../transform/fold.js";
import type { Parser } from "../parser.js";

const OF_INTEGERS = new Set(
  `prime composite even odd perfectPower divides congruent primeFactorization gcd lcm mod factorial doubleFactorial
  fibonacci totient divisorCount divisorSum digitSum digitCount largestPrimeFactor smallestPrimeFactor`.split(/\s+/),
);

const isCountingLetter = (name: string): boolean => /^[nkmN]$/.test(name);

/** The operands of a node that only make sense for integers. */
function integerOperands(node: Node, name: string): readonly Node[] {
  if (node.kind === "sum" || node.kind === "product") return node.args.filter((bound) => infiniteSign(bound) === 0);
  if (node.kind === "power")
    return isCountingLetter(name) && rationalValue(node.args[0])?.sign === -1 ? [node.args[1]] : [];
  if (node.kind !== "call" && node.kind !== "predicate") return [];
  if (node.name === "binomial") return isCountingLetter(name) ? node.args : node.args.slice(1);
  return OF_INTEGERS.has(node.name) || (node.name === "integer" && isCountingLetter(name)) ? node.args : [];
}

/** Whether the variable occurs here other than inside a floor or a ceiling, which make an integer of anything. */
function occursUnrounded(node: Node, name: string): boolean {
  if (node.kind === "variable") return node.name === name;
  if (node.kind === "call" && /^(floor|ceil|round)$/.test(node.name)) return false;
  return freeVariables(node).has(name) && children(node).some((child) => occursUnrounded(child, name));
}

const isUsedAsInteger = (name: string, body: Statement) =>
  descendants(body).some((node) => integerOperands(node, name).some((operand) => occursUnrounded(operand, name)));

const conjuncts = (statement: Statement): readonly Statement[] =>
  statement.kind === "and" ? statement.parts.flatMap(conjuncts) : [statement];

/** The domain that a premise such as "if n is an integer" gives. */
function assumedDomain(name: string, body: Statement): Domain | undefined {
  if (body.kind === "forall") return body.variable === name ? undefined : assumedDomain(name, body.parts[0]);
  if (body.kind !== "implies") return undefined;
  for (const premise of conjuncts(body.parts[0])) {
    const [subject] = premise.kind === "predicate" ? premise.args : [];
    if (premise.kind !== "predicate" || subject?.kind !== "variable" || subject.name !== name) continue;
    if (premise.name === "integer" || premise.name === "rational" || premise.name === "real") return premise.name;
  }
  return assumedDomain(name, body.parts[1]);
}

export interface Declared {
  readonly name: string;
  readonly domain?: Domain;
}

/** Quantifies a statement. A variable with no stated domain gets the one that its use suggests. */
export function bind(
  parser: Parser,
  kind: "forall" | "exists",
  variables: readonly Declared[],
  statement: Statement,
): Statement {
  const { choices } = parser;
  let body = statement;
  const resolved = variables.map(({ name, domain: stated }) => {
    let domain =
      stated ??
      (parser.isPropositional ? "boolean" : parser.complex.has(name) ? "complex" : assumedDomain(name, statement));
    if (domain) return { name, domain };
    if (isUsedAsInteger(name, statement)) {
      domain = "integer";
      if (kind === "forall" && choices.grants("positive")) body = implies(compare(variable(name), ">", ZERO), body);
    } else if (isCountingLetter(name)) {
      const isWhole = kind === "forall" ? choices.grants("integers") : choices.other("existsDomain", parser.previous);
      domain = isWhole ? "integer" : "real";
    }
    choices.assume(`${name} is ${domain === "integer" ? "an integer" : "real"}`);
    return { name, domain: domain ?? "real" };
  });
  return resolved.reduceRight<Statement>(
    (inner, { name, domain }) => ({ kind, variable: name, domain, parts: [inner] }),
    body,
  );
}

export const notAlways = (parser: Parser, statement: Statement): Statement =>
  not(
    bind(
      parser,
      "forall",
      parser.unknowns(statement).map((name) => ({ name })),
      statement,
    ),
  );

/** A premise that only defined a function says nothing more, and is left out. */
export function assuming(parser: Parser, premises: readonly Statement[], conclusion: Statement): Statement {
  const parts = premises.flatMap((premise) => (premise.kind === "and" && premise.parts.length === 0 ? [] : [premise]));
  return parts.length === 0 ? conclusion : parser.expanded(implies(and(parts), conclusion));
}

/** Applies the premises at the top of a claim that give a free variable a value, as in "if x = 3 then x^2 = 9". */
export function withValuesApplied(parser: Parser, claim: Statement): Statement {
  if (claim.kind !== "implies") return claim;
  const premises = conjuncts(claim.parts[0]);
  for (const [at, premise] of premises.entries()) {
    const [subject, value] = premise.kind === "compare" && premise.relations.join() === "=" ? premise.args : [];
    if (subject?.kind !== "variable" || !value || parser.unknowns(subject).length === 0) continue;
    if (parser.unknowns(value).length > 0) continue;
    parser.hadVariables = true;
    const rest = assuming(parser, premises.toSpliced(at, 1), claim.parts[1]);
    return withValuesApplied(parser, parser.expanded(replace(rest, subject.name, value)));
  }
  return claim;
}
