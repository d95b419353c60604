import { call, number, ONE, variable } from "../../../math/syntax/build.js";
import type { Term } from "../../../math/syntax/tree.js";
import { contains, mentions, substitute } from "../../../math/syntax/walk.js";
import {
  conditionsIn,
  meaningOf,
  nameIn,
  type Phrase,
  type Pieces,
  phrase,
  plainTerm,
  Unreadable,
  variableOf,
} from "./wording.js";

const ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth"];
const MAX_ORDER = 20;
const NESTING_WORDS = /\b(diff|deriv|round|integra)/gi;
const MAX_NESTED_PHRASES = 6;
const PLACES = new Map(
  Object.entries({
    thousand: -3,
    hundred: -2,
    ten: -1,
    integer: 0,
    "whole number": 0,
    tenth: 1,
    hundredth: 2,
    cent: 2,
    thousandth: 3,
  }),
);

/** A formula without the `y =` or `f(x) =` before it. */
export function formulaIn(text = ""): { formula: string; argument: string | undefined } {
  const [, argument, formula = text] = /^(?:y|[fgh]\((\w)(?:, ?\w)*\)) ?= ?(.+)$/.exec(text) ?? [];
  return { formula, argument };
}

/** The function that a phrase is about, and its variable. */
export function curveIn({ f, x }: Pieces): { body: Term; name: string } {
  const { formula, argument } = formulaIn(f);
  const named = x ?? argument;
  const body = named ? plainTerm(formula, [nameIn(named)]) : termIn(formula);
  refuseStrayDifferential(body, formula);
  return { body, name: variableOf(body, named) };
}

function derivative(pieces: Pieces): Term {
  const { body, name } = curveIn(pieces);
  const { order = "first", twice, at } = pieces;
  const times = twice ? 2 : ORDINALS.indexOf(order.toLowerCase()) + 1 || Number.parseInt(order, 10);
  if (!(times <= MAX_ORDER)) {
    throw new Unreadable({
      code: "too-large",
      message: `the order of a derivative must be a number up to ${MAX_ORDER}`,
    });
  }
  const slope = (inner: Term): Term => ({ kind: "derivative", variable: name, body: inner, args: [variable(name)] });
  const term = Array.from({ length: times }).reduce<Term>(slope, body);
  return at ? substitute(term, new Map([[name, plainTerm(at)]])) : term;
}

export function integrandIn({ f = "", x, x2 }: Pieces): { body: Term; name: string } {
  const [, leading, rest] = /^d([a-z]) ?(\/.+)$/.exec(f) ?? [];
  return curveIn(leading && !x ? { f: `1${rest}`, x: leading } : { f, x: x ?? x2 });
}

/** A differential in an unexpected place is read as a product with a variable d, which gives a senseless answer. */
function refuseStrayDifferential(term: Term, text: string): void {
  if (!mentions(term, "d") || !/(?<![a-z])d[r-z]/.test(text)) return;
  const hint = "put one differential after the integrand, as in `integrate 1/x dx`, or write `d*x` for a product";
  throw new Unreadable({ code: "stray-differential", message: "a differential is out of place", hint });
}

function integral(pieces: Pieces): Term {
  const { body, name } = integrandIn({ ...pieces, x: pieces.x ?? pieces.x3 });
  return { kind: "integral", variable: name, body, args: [plainTerm(pieces.from), plainTerm(pieces.to)] };
}

function rounding({ f, f2, n, place = "" }: Pieces): Term | undefined {
  const places = n ? Number(n) : PLACES.get(place.toLowerCase());
  return places === undefined ? undefined : call("round", termIn(f ?? f2), number(places));
}

function atValues({ f = "", values = "" }: Pieces): Term {
  const term = termIn(formulaIn(f).formula);
  return conditionsIn(values).reduceRight((inner, condition) => {
    const [left, right = ONE] = condition.kind === "compare" && condition.relations[0] === "=" ? condition.args : [];
    if (left?.kind === "variable" && mentions(inner, left.name))
      return substitute(inner, new Map([[left.name, right]]));
    const message =
      left?.kind === "variable" ? `${left.name} is given a value, but is not used` : "only values can be put in";
    throw new Unreadable({ code: "bad-substitution", message, hint: "write it like: x^2 + y where x = 3, y = 1/2" });
  }, term);
}

/** Verbs and short forms that name a term. The reader knows the rest. */
const TERMS: readonly Phrase<Term>[] = [
  [phrase`<f>,? (at|when|where|if|for|given|with) (?=[^ ]+ ?=)<values>`, atValues],
  [
    phrase`(differentiate|diff|derive) <f>(?<twice> twice)?( (with respect to|wrt|w\.r\.t\.?|by) <x>)?( at <at>)?`,
    derivative,
  ],
  [
    phrase`(the )?(<order> (?<=[dht] ))??(partial )?derivative (of )?<f>( (with respect to|wrt|w\.r\.t\.?) <x>)?( at <at>)?`,
    derivative,
  ],
  [
    phrase`(round <f>|<f2>,? rounded) to (<n> (decimal places?|decimals|places|d\.?p\.?)|the nearest <place>)`,
    rounding,
  ],
  [phrase`diff\(<f>, ?<x>\)`, derivative],
  [
    phrase`(integrate|(the )?(definite )?integral( of)?|∫) ?<f>( ?d<x>| (with respect to|wrt) <x2>)?,? (from|between) <from> (to|and) <to>( d<x3>)?`,
    integral,
  ],
  [
    phrase`(integrate|(the )?(definite )?integral( of)?|∫) ?<f>( ?d<x>)?,? (from|for) <x2> ?(=|from) ?<from> ?(to|\.\.) ?<to>`,
    integral,
  ],
  [phrase`(integrate|(the )?(definite )?integral( of)?) <f>( ?d<x>)? (over|on) \[<from>, ?<to>\]`, integral],
  [phrase`integrate\(<f>, ?\(?<x>, ?<from>, ?<to>\)?\)`, integral],
  [phrase`(the )?(inverse of|invert) (?=\[|\\begin)<f>`, ({ f }) => plainTerm(`(${f})^(-1)`)],
];

export function termIn(text = ""): Term {
  const term = phrased(text);
  if (contains(term, ({ kind }) => kind === "integral")) refuseStrayDifferential(term, text);
  return term;
}

function phrased(text: string): Term {
  // Each phrase may try several ways to take the text apart, so their number must be small.
  if ((text.match(NESTING_WORDS)?.length ?? 0) > MAX_NESTED_PHRASES) return plainTerm(text);
  try {
    return (/^integrate\b/i.test(text) && meaningOf(text, TERMS)) || plainTerm(text);
  } catch (thrown) {
    const term = thrown instanceof Unreadable ? meaningOf(text, TERMS) : undefined;
    if (!term) throw thrown;
    return term;
  }
}
