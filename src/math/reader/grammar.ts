import type { Grammar } from "./parser.js";
import { readDisjunction, readNegation } from "./statements/logic.js";
import { readSequence } from "./statements/sequence.js";
import { readStatement } from "./statements/trailers.js";
import { readAtom } from "./terms/atom.js";
import { readFactor } from "./terms/factor.js";
import { readSum, readSummand } from "./terms/sum.js";

const TERMS = { sum: readSum, product: readSummand, factor: readFactor, atom: readAtom };
const STATEMENTS = {
  sequence: readSequence,
  statement: readStatement,
  disjunction: readDisjunction,
  clause: readNegation,
};

export const GRAMMAR: Grammar = {
  term: (parser, level) => TERMS[level](parser),
  statement: (parser, level, first) => STATEMENTS[level](parser, first),
};
