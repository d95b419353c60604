"""Converts between SymPy's expressions and trees of the form [head, operand, ...]. No text is ever parsed."""

import sympy as sp


class NoClosedForm(Exception):
    """An expression has no counterpart on the other side."""


CONSTANTS = {"pi": sp.pi, "e": sp.E, "i": sp.I, "infinity": sp.oo}
SIDES = {"both": "+-", "left": "-", "right": "+"}
SPELLED_ALIKE = """exp sin cos tan cot sec csc asin acos atan sinh cosh tanh coth sech csch asinh acosh atanh
    erf gamma zeta sign floor re im arg factorial binomial fibonacci totient""".split()

FUNCTIONS = {name: getattr(sp, name) for name in SPELLED_ALIKE}
FUNCTIONS.update(add=sp.Add, multiply=sp.Mul, power=sp.Pow, ln=sp.log, abs=sp.Abs, ceil=sp.ceiling)
FUNCTIONS.update(min=sp.Min, max=sp.Max, conj=sp.conjugate, mod=sp.Mod, doubleFactorial=sp.factorial2)
NAMES = {function: name for name, function in FUNCTIONS.items()}


def root(x, degree):
    """Odd roots of negative numbers are real, where SymPy's own are principal."""
    if degree.is_odd and not x.is_nonnegative and x.is_real is not False:
        return sp.sign(x) * sp.Abs(x) ** (1 / degree)
    return x ** (1 / degree)


SHORTHANDS = {"negate": lambda x: -x, "divide": lambda a, b: a / b, "sqrt": sp.sqrt, "root": root, "log": sp.log}


def symbol(name, assumptions):
    return sp.Symbol(name, **{fact: True for fact in assumptions.get(name, ["real"])})


def decode(tree, assumptions):
    head, *rest = tree
    if head == "number":
        return sp.Rational(int(rest[0]), int(rest[1]))
    if head == "constant":
        return CONSTANTS[rest[0]]
    if head == "variable":
        return symbol(rest[0], assumptions)
    if head == "matrix":
        entries = [decode(entry, assumptions) for entry in rest[1:]]
        return sp.Matrix(len(entries) // rest[0], rest[0], entries)
    if head in ("sum", "product", "integral", "derivative", "limit"):
        return decode_binder(head, rest, assumptions)
    function = SHORTHANDS.get(head) or FUNCTIONS.get(head)
    if function is None:
        raise NoClosedForm("it has no counterpart of " + head)
    return function(*[decode(operand, assumptions) for operand in rest])


def decode_binder(head, rest, assumptions):
    name, side, body, *ends = rest
    ends = [decode(end, assumptions) for end in ends]
    is_index = head in ("sum", "product") or side == "sequence"
    facts = ["integer" if is_index else "real"]
    if side == "sequence" or (head != "derivative" and len(ends) == 2 and all(end.is_extended_positive for end in ends)):
        facts.append("positive")
    inner = {**assumptions, name: facts}
    x, body = symbol(name, inner), decode(body, inner)
    if head == "derivative":
        return sp.diff(body, x).subs(x, ends[0])
    if side == "sequence":
        return limit_of_sequence(body, x)
    if head == "limit":
        return sp.Limit(body, x, ends[0]) if ends[0].is_infinite else sp.Limit(body, x, ends[0], SIDES[side])
    return {"sum": sp.Sum, "product": sp.Product, "integral": sp.Integral}[head](body, (x, *ends))


def limit_of_sequence(body, index):
    limit = sp.limit_seq(body.doit(), index)
    return sp.Limit(body, index, sp.oo) if limit is None else limit


def encode(expression):
    if isinstance(expression, sp.MatrixBase):
        return ["matrix", expression.cols] + [encode(entry) for entry in expression]
    if expression.is_Rational:
        return ["number", str(expression.p), str(expression.q)]
    if expression.is_Symbol and not expression.is_Dummy:
        return ["variable", expression.name]
    for name, value in CONSTANTS.items():
        if expression is value:
            return ["constant", name]
    if expression is sp.GoldenRatio:
        return encode(expression.rewrite(sp.sqrt))
    if expression.is_Add:
        return ["add"] + [encode(term) for term in expression.as_ordered_terms()]
    if expression is -sp.oo or (expression.is_Mul and expression.as_coeff_Mul()[0].is_negative):
        return ["negate", encode(-expression)]
    if expression.is_Mul or expression.is_Pow:
        return encode_product(expression)
    if expression.func is sp.zeta and len(expression.args) > 1 or expression.func not in NAMES:
        raise NoClosedForm("its answer needs " + type(expression).__name__)
    return [NAMES[expression.func]] + [encode(operand) for operand in expression.args]


def encode_product(expression):
    """Writes a product as people do: as one fraction, with roots as roots."""
    top, bottom = [], []
    for factor in expression.as_ordered_factors():
        if factor.is_Rational:
            top += [encode(sp.Integer(factor.p))] if factor.p != 1 else []
            bottom += [encode(sp.Integer(factor.q))] if factor.q != 1 else []
        elif factor.is_Pow and factor.exp.is_Rational and factor.exp.is_negative:
            bottom.append(encode_power(factor.base, -factor.exp))
        else:
            top.append(encode_power(*factor.args) if factor.is_Pow else encode(factor))
    return ["divide", product_of(top), product_of(bottom)] if bottom else product_of(top)


def encode_power(base, exponent):
    if exponent == 1:
        return encode(base)
    return ["sqrt", encode(base)] if exponent == sp.S.Half else ["power", encode(base), encode(exponent)]


def product_of(trees):
    return ["multiply"] + trees if len(trees) > 1 else (trees or [["number", "1", "1"]])[0]
