import type { Span } from "../../platform/diagnostic.js";
import type { Rational } from "../numbers/rational.js";
import type { Unit } from "../units/unit.js";
import type { FunctionName, PredicateName } from "./vocabulary.js";

export type ConstantName = "pi" | "e" | "i" | "infinity";

/**
 * Something with a value. Every compound term keeps its operands in `args`, so that one traversal serves all.
 * A term with a `variable` binds it in `body` alone, never in `args`.
 */
export type Term = { readonly span?: Span } & (
  | {
      readonly kind: "number";
      readonly value: Rational;
      /** The power of ten of the last written digit of a decimal: -2 for `3.10`, 21 for `6.02e23`. `≈` needs it. */
      readonly place?: number;
    }
  | { readonly kind: "constant"; readonly name: ConstantName }
  | { readonly kind: "variable"; readonly name: string }
  | { readonly kind: "negate"; readonly args: readonly [Term] }
  | { readonly kind: "add"; readonly args: readonly Term[] }
  /** Between two tuples, or two columns, this is the dot product. */
  | { readonly kind: "multiply"; readonly args: readonly Term[] }
  | { readonly kind: "divide"; readonly args: readonly [Term, Term] }
  | { readonly kind: "power"; readonly args: readonly [Term, Term] }
  | { readonly kind: "call"; readonly name: FunctionName; readonly args: readonly Term[] }
  /** Entries in row order. A tuple or vector is a matrix of one column. */
  | { readonly kind: "matrix"; readonly columns: number; readonly args: readonly Term[] }
  | { readonly kind: "quantity"; readonly unit: Unit; readonly args: readonly [Term] }
  | ({ readonly kind: "sum"; readonly args: readonly [from: Term, to: Term] } & Binder)
  | ({ readonly kind: "product"; readonly args: readonly [from: Term, to: Term] } & Binder)
  | ({ readonly kind: "integral"; readonly args: readonly [from: Term, to: Term] } & Binder)
  /** Plain `d/dx f` is the derivative at the point `x`. */
  | ({ readonly kind: "derivative"; readonly args: readonly [at: Term] } & Binder)
  | ({ readonly kind: "limit"; readonly side: Side; readonly args: readonly [to: Term] } & Binder)
);

interface Binder {
  readonly variable: string;
  readonly body: Term;
}

export type Side = "both" | "left" | "right";
export type Relation = "=" | "!=" | "<" | "<=" | ">" | ">=" | "≈";
export type Domain = "integer" | "rational" | "real" | "complex" | "boolean";

/** Something that is true or false. Hypotheses are spelled out: "for all x > 0: P" is `forall x (x > 0 implies P)`. */
export type Statement = { readonly span?: Span } & (
  | {
      /** A chain: `relations[k]` stands between `args[k]` and `args[k + 1]`. */
      readonly kind: "compare";
      readonly relations: readonly Relation[];
      readonly args: readonly Term[];
    }
  | { readonly kind: "predicate"; readonly name: PredicateName; readonly args: readonly Term[] }
  /** A variable of the boolean domain. */
  | { readonly kind: "proposition"; readonly name: string }
  | { readonly kind: "not"; readonly parts: readonly [Statement] }
  /** With no parts, this is "true". */
  | { readonly kind: "and"; readonly parts: readonly Statement[] }
  /** With no parts, this is "false". */
  | { readonly kind: "or"; readonly parts: readonly Statement[] }
  | { readonly kind: "implies"; readonly parts: readonly [Statement, Statement] }
  | { readonly kind: "iff"; readonly parts: readonly [Statement, Statement] }
  | ({ readonly kind: "forall" } & Quantifier)
  | ({ readonly kind: "exists" } & Quantifier)
  /** A physical formula with the unit of each of its symbols. It claims only that the dimensions agree. */
  | {
      readonly kind: "formula";
      readonly relations: readonly Relation[];
      readonly args: readonly Term[];
      readonly units: readonly (readonly [symbol: string, unit: Unit])[];
    }
);

interface Quantifier {
  readonly variable: string;
  readonly domain: Domain;
  readonly parts: readonly [Statement];
}

export type TermOf<Kind extends Term["kind"]> = Extract<Term, { kind: Kind }>;
export type StatementOf<Kind extends Statement["kind"]> = Extract<Statement, { kind: Kind }>;

/** The choices that give a statement one meaning. An absent choice is disputed: evaluation stops where it matters. */
export interface Conventions {
  /** Over the reals `sqrt(-1)` and `ln(-1)` are undefined; over the complex numbers they take principal values. */
  readonly field: "real" | "complex";
  readonly zeroToTheZero?: "one" | "undefined";
  /** What `(-8)^(1/3)` is, in the complex field. In the real field a fractional power needs a base ≥ 0. */
  readonly oddPowersOfNegatives?: "real" | "principal";
}

/** A statement in which every variable is bound, with one meaning. */
export interface Claim {
  readonly statement: Statement;
  readonly conventions: Conventions;
}
