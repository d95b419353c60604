import type { Term } from "../../syntax/tree.js";
import type { Parser } from "../parser.js";
import { atBracketedModulus } from "../terms/lookahead.js";

/** `\pmod{m}` or `(mod m)`, and in a congruence also a bare `mod m`. */
export function readModulus(parser: Parser, inCongruence: boolean): Term | undefined {
  if (parser.accept("\\pmod")) return parser.term(parser.at("{") ? "atom" : "factor");
  if (atBracketedModulus(parser)) {
    parser.index += 2;
    const modulus = parser.term();
    parser.expect(")");
    return modulus;
  }
  return inCongruence && parser.acceptWords(",? mod|bmod|modulo") ? parser.term("product") : undefined;
}
