import { readStatement, readUnit } from "../../../math/reader/read.js";
import { divide, number, ONE, PI, ZERO } from "../../../math/syntax/build.js";
import type { Term } from "../../../math/syntax/tree.js";
import { freeVariables, hasQuantity } from "../../../math/syntax/walk.js";
import type { Desk } from "../desk.js";
import { inText, type Task } from "../proposal.js";
import { antiderivatives } from "../propose/antiderivative.js";
import { type BoundRequest, boundsOf } from "../propose/bounds.js";
import { eigenvaluesOf } from "../propose/eigenvalues.js";
import { solutionsOf } from "../propose/equations.js";
import { expansionOf, factorsOf, partialFractions } from "../propose/forms.js";
import { solutionSetOf } from "../propose/inequalities.js";
import { quantityOf } from "../propose/quantity.js";
import { seriesOf } from "../propose/series.js";
import { isEquation, type Problem } from "../propose/solutions.js";
import { valuesOf } from "../propose/value.js";
import { problemIn } from "./problems.js";
import { curveIn, formulaIn, integrandIn, termIn } from "./terms.js";
import { conditionsIn, type Phrase, type Pieces, phrase, plainTerm, Unreadable, unitIn } from "./wording.js";

const USUAL_DEGREE = 5;
const MAX_DEGREE = 30;
const PERCENT = divide(ONE, number(100));

/** The requests that are understood, most particular first. To add a wording, add a row. */
export const REQUESTS: readonly Phrase<Task>[] = [
  [phrase`solve\(<f>, ?<names>\)`, ({ f = "", names }) => solving(problemIn(f, { names }))],
  [phrase`solve:? <f>`, ({ f = "" }) => solving(problemIn(f))],
  [
    phrase`(all )?(the )?((?<domain>real|complex|integer) )?(roots|zeros|zeroes|solutions?( set)?) (of|to) <f>`,
    ({ f = "", domain }) => solving(problemIn(f, { domain })),
  ],
  [
    phrase`(all )?((?<domain>real|complex|integer)s? )?<names>,? (such that|so that|if|when|given|in|with|where) (?=.*[=<>≤≥])<f>`,
    ({ f = "", ...given }) => solving(problemIn(f, given)),
  ],
  [
    phrase`(factor|factori[sz]e|(prime )?factori[sz]ation of|prime factors of)( completely| fully)?(:? |(?=\())<f>( (completely|fully|into primes))?`,
    about(factorsOf),
  ],
  [
    phrase`((taylor|maclaurin|laurent|power) )?(series|expansion|polynomial)( expansion)? (of order <n> |of degree <n2> )?(of|for) (?<f>.+)`,
    series,
  ],
  [phrase`(taylor|maclaurin|series)( series| expand)? (?<f>.+)`, series],
  [phrase`expand (?<f>.+ (at|around|about|near) .+)`, series],
  [phrase`(expand( and simplify)?|multiply out)(:? |(?=\())<f>`, about(expansionOf)],
  [phrase`(partial fractions?( decomposition| expansion)?( of| for)?|apart) <f>`, apart],
  [phrase`eigenvalues( of)? ?<f>`, about(eigenvaluesOf)],
  [
    phrase`(?<wanted>bounds?|range|min(imum|imi[sz]e)?|max(imum|imi[sz]e)?)( value)?( of| on| for)? (?!\(.*,)<f>(,? (for|on|over|where|with|when|if|given|subject to) (the interval )?<range>)?`,
    bounds,
  ],
  [phrase`(convert )?<f> (in|to|into) radians`, value],
  [
    phrase`(convert )?<f> (radians |rad )?(in|to|into) degrees`,
    ({ f }) => measured(termIn(f), divide(PI, number(180)), "°"),
  ],
  [
    phrase`(convert |write |express )?<f> (as|to|into) (a )?percent(age)?`,
    ({ f }) => measured(termIn(f), PERCENT, "%"),
  ],
  [
    phrase`(what )?percent(age)? of <whole> is <f>|<f2> is what percent(age)? of <whole2>`,
    ({ f, f2, whole, whole2 }) => measured(divide(termIn(f ?? f2), termIn(whole ?? whole2)), PERCENT, "%"),
  ],
  [
    phrase`(convert )?(?<f>-?[\d.]+) ?(?<from>[CF]) (in|to|into) (?<to>[CF]|K)`,
    ({ f, from = "", to = "" }) => conversion({ f: `${f} ${temperature(from)}`, unit: temperature(to) }),
  ],
  [
    phrase`how many <unit> (are |is )?(there )?(in|is|are|make) (an? )?<f>`,
    ({ f = "", unit }) => conversion({ f: /^[a-z]/i.test(f) ? `1 ${f}` : f, unit }),
  ],
  [
    phrase`(convert |express )?(?<f>.+) (in|to|into|as) <unit>`,
    (pieces) =>
      /\d/.test(pieces.f ?? "") && !/\b(from|rounded)\b/i.test(pieces.f ?? "") ? conversion(pieces) : undefined,
  ],
  [
    phrase`(integrate|(an? )?(indefinite )?(integral|antiderivative)( of)?) (?!.*( from | between | (over|on) \[))<f>( ?d<x>| (with respect to|wrt|w\.r\.t\.?) <x2>)?`,
    indefinite,
  ],
  [
    phrase`(∫|\\int(?![a-z])) ?(?![_^₀-₉]|\\limits|.* from )<f>(\\[,;!] ?| )?(d|\\mathrm\{d\}|\\text\{d\}) ?<x>`,
    indefinite,
  ],
  [phrase`(∫|\\int) ?\\frac\{d<x>\}\{<bottom>\}`, ({ x, bottom }) => indefinite({ x, f: `\\frac{1}{${bottom}}` })],
  [phrase`integrate\((?![^,]*,.*,)<f>(, ?<x>)?\)`, indefinite],
  [
    phrase`((simplify|reduce) )?(?<f>.+),? (for|where|when|if|assuming|given) (?<given>[^=]*([<>]=?|[≤≥]|\\[lg]e).*)`,
    assuming,
  ],
  [phrase`(simplify|reduce|rationali[sz]e)(:? |(?=\())<f>`, value],
  [phrase`(?!(\S+ )?derivative)<f>`, ({ f = "" }) => (isAboutUnknowns(f) ? solving(problemIn(f)) : undefined)],
  [phrase`<f>`, value],
];

function conversion({ f, unit = "" }: Pieces): Task | undefined {
  const term = termIn(f);
  // Otherwise "3 in cm" would go on to be read as inches times centimetres.
  if (!hasQuantity(term) && !readUnit(unit).ok) return undefined;
  const wanted = unitIn(unit);
  return (desk) => quantityOf(term, wanted, desk);
}

function value({ f }: Pieces): Task {
  const term = termIn(f);
  return (desk) => (hasQuantity(term) ? quantityOf(term, undefined, desk) : valuesOf(term, desk));
}

/** Beside one another, C and F are no coulombs and farads. */
const temperature = (letter: string) => `${/k/i.test(letter) ? "" : "deg"}${letter.toUpperCase()}`;

/** How many times `unit` goes into a number, with the sign for that unit. */
function measured(term: Term, unit: Term, sign: string): Task {
  return async function* (desk) {
    for await (const { answer, approximation, ...rest } of valuesOf(divide(term, unit), desk)) {
      const isBare = /^-?[\d.]+$/.test(inText(answer));
      yield {
        ...rest,
        answer: isBare ? [...answer, sign] : ["(", ...answer, `)${sign}`],
        approximation: approximation && approximation + sign,
      };
    }
  };
}

function assuming({ f, given = "" }: Pieces): Task {
  const [term, hypotheses] = [termIn(f), conditionsIn(given)];
  return (desk) => valuesOf(term, desk, hypotheses);
}

function about(propose: (term: Term, desk: Desk) => ReturnType<Task>) {
  return ({ f }: Pieces): Task => {
    const term = termIn(f);
    return (desk) => propose(term, desk);
  };
}

function indefinite(pieces: Pieces): Task {
  const { body, name } = integrandIn(pieces);
  return (desk) => antiderivatives(body, name, desk);
}

function apart(pieces: Pieces): Task {
  const { body, name } = curveIn(pieces);
  return (desk) => partialFractions(body, name, desk);
}

function solving(problem: Problem): Task {
  return (desk) => (problem.conditions.some(isEquation) ? solutionsOf : solutionSetOf)(problem, desk);
}

/** An equation or an inequality that is given alone is one to solve. */
function isAboutUnknowns(text: string): boolean {
  const read = readStatement(text, {});
  return read.ok && read.value.kind !== "proposition" && freeVariables(read.value).size > 0;
}

const SERIES_CLAUSES = [
  phrase`<f>,? (up to|to|through|of|with) (order |degree |(the )?<x>\^)\{?<n>\}?( term)?`,
  phrase`<f>,? (up )?to (the )?<n>(st|nd|rd|th) (order|degree)`,
  phrase`<f>,? (at|around|about|near|cent(e?red) at|as) (<x> ?(=|->|→|\\to) ?)?<point>`,
  phrase`<f>,? in <x>`,
];

function series(pieces: Pieces): Task {
  const clause = SERIES_CLAUSES.map((pattern) => pattern.exec(pieces.f ?? "")?.groups).find(Boolean);
  if (clause) {
    const [, point = clause.point, order = ""] = /^(.+?)( (?:up to|to|through|of) .+)$/.exec(clause.point ?? "") ?? [];
    const said = Object.entries({ ...clause, point, f: clause.f + order }).filter(([, value]) => value !== undefined);
    return series({ ...pieces, ...Object.fromEntries(said) });
  }
  const { body, name } = curveIn(pieces);
  const degree = Number(pieces.n ?? pieces.n2 ?? USUAL_DEGREE);
  if (degree > MAX_DEGREE)
    throw new Unreadable({ code: "too-large", message: `the order of a series may be at most ${MAX_DEGREE}` });
  const request = { term: body, name, degree, point: pieces.point ? plainTerm(pieces.point) : ZERO };
  return (desk) => seriesOf(request, desk);
}

function bounds({ f = "", range, wanted = "" }: Pieces): Task | undefined {
  const isInterval = range !== undefined && /^[[(].*[\])]$/.test(range);
  const { body: term, name } = isInterval ? curveIn({ f }) : { body: termIn(formulaIn(f).formula), name: "" };
  if (freeVariables(term).size === 0) return undefined;
  const conditions = range ? conditionsIn(isInterval ? `${name} in ${range}` : range) : [];
  const request: BoundRequest = {
    term,
    conditions,
    wanted: /^min/i.test(wanted) ? "minimum" : /^max/i.test(wanted) ? "maximum" : "bounds",
  };
  return (desk) => boundsOf(request, desk);
}
