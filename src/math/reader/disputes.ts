/** Notation on which people really disagree. Each gives several readings, and all must get the same verdict. */
export const DISPUTES = {
  division: ["a product after `/` may or may not be part of the divisor", "write `(1/2)*x` or `1/(2*x)`"],
  percent: ["an added percentage may be a share of the amount before it", "write `80 * 1.25` or `80 + 0.25`"],
  factorial: ["`!=` may be `≠`, or a factorial and then `=`", "write `4! = 5` or `4 != 5`"],
  remainder: ["languages differ on `%` with a negative operand", "write `mod(-7, 3)`, which has the sign of 3"],
  modulusScope: ["`mod` may apply to the whole sum or to its last term", "write `(a + b) mod m` or `a + (b mod m)`"],
  congruence: ["`mod` may be a remainder or mark a congruence", "write `a ≡ b (mod m)` or `a = mod(b, m)`"],
  argument: ["it is unclear where the function's argument ends", "put the argument in brackets"],
  exponentNotation: ["`2e-3` may be 0.002, or 2e minus 3", "write `0.002` or `2*e - 3`"],
  naturals: ["people differ on whether 0 is a natural number", "say `positive integer` or `nonnegative integer`"],
  existsDomain: ["the variable may be an integer or a real number", "say `an integer n` or `a real n`"],
  solutionDomain: ["the solutions may be real or complex", "say `real solutions` or `complex solutions`"],
  strictness: [
    "`increasing` and `decreasing` may or may not be strict",
    "say `strictly increasing` or `nondecreasing`",
  ],
  between: ["`between` may or may not include the ends", "write `a < x < b` or `a <= x <= b`"],
  negationScope: ["the denial may mean `never` or `not always`", "write `for all x, not …` or `for some x, not …`"],
  premise: ["a clause between commas may be assumed or asserted", "write `if … and … then …`"],
  inference: ["the arrow may only link two statements, or also assert the first", "write `if … then …`, or `… and …`"],
  definedness: ["one side of the equivalence is undefined in places", "state the range in which it is claimed"],
  pattern: ["more than one pattern fits the terms around `…`", "write more terms, or use `sum(f, k = 1..n)`"],
  unitOrVariable: ["the letter may be a unit or a variable", "spell out the unit, or write `2*m` for a product"],
  unit: ["this unit has more than one definition", "name the one that is meant, such as `US gallons` or `KiB`"],
  convention: ["this has more than one definition in common use", "write out the definition that is meant"],
} as const satisfies Record<string, readonly [message: string, hint: string]>;

/** What a writer may have meant instead. A claim is refuted only if it is also false when read in these ways. */
export const CHARITIES = {
  commonLog: "`log` is read as the natural logarithm: write `log10` for base 10",
  binaryLog: "`log` is read as the natural logarithm: write `log2` for base 2",
  bareUnits: "the numbers agree but the units do not: give every factor its unit, as in `60 min/h`",
  exclamation: "a final `!` is read as a factorial: leave it out if it is none",
  logOrder: "`log(x, b)` has its base last: write `log_b(x)` to be sure",
  logPower: "`log(x)^2` is read as the square of the logarithm: write `log((x)^2)` for the logarithm of a square",
  integers: "n, k and m are read as real numbers: say `for all integers n` if they are whole",
  positive: "the integers here include 0 and the negative ones: say `for all positive integers` if they do not",
  degrees: "angles are in radians unless marked: write `30°` for degrees",
  bareDegrees: "`90°` is the number pi/2: put the degree sign on every angle",
  barePercent: "`25%` is the number 0.25: write `* 100%`, or leave out the percent sign",
  exponent: "an exponent without brackets is one number or letter: write `e^(2x)` or `x^(1/2)` for more",
  texExponent: "`2^43^4` is read as a tower: write `2^4 * 3^4` for a product",
  radicand: "a root sign without brackets covers one number or letter: write `sqrt(2x)` for more",
  operatorScope: "a sum, limit or derivative covers the product after it: use brackets to show what it covers",
  looseEquals: "`=` is exact even beside `≡`: write `≡` for a step that holds only modulo m",
  mixedNumber: "`2 1/2` is read as two and a half: write `2 * 1/2` for a product",
  repeating: "`0.1(6)` is read as a product: write `0.1666...` for a repeating decimal",
  truncated: "digits before `...` are read as repeating: write `≈` if they are only cut off",
  perUnit: "`1/2 s` is read as half a second: write `1/(2 s)` for a rate",
  namedConstant: "phi, j, I and k are read as variables: write `(1 + sqrt(5))/2`, `i` or `1000` for the constants",
  notIdentical: "`≠` with variables says `never equal`: say `is not always` to deny an identity",
  evenFunction: "`even` and `odd` are said of integers: say `an even function` for a function",
  primeCount: "`pi(n)` is read as a product: write `primeCount(n)` to count primes",
} as const;

export type Dispute = keyof typeof DISPUTES;
export type Charity = keyof typeof CHARITIES;
