"""Encloses closed terms in Arb's ball arithmetic. Where conventions differ, as on a branch cut, it declines."""

import functools
import math
import operator

import flint
from flint import acb, ctx

from trees import NoClosedForm

BITS = 192
NAN = acb("nan")

MEROMORPHIC = "exp sin cos tan cot sec csc sinh cosh tanh coth sech csch erf gamma zeta".split()
INVERSES = "asin acos atan asinh acosh atanh".split()
PLAIN = {
    "add": lambda *terms: sum(terms),
    "multiply": lambda *factors: math.prod(factors),
    "negate": operator.neg,
    "divide": operator.truediv,
    "factorial": lambda z: (z + 1).gamma(),
    **{name: getattr(acb, name) for name in MEROMORPHIC},
}
NOT_ANALYTIC = {
    "abs": lambda z: acb(abs(z)),
    "re": lambda z: acb(z.real),
    "im": lambda z: acb(z.imag),
    "conj": acb.conjugate,
}


def off_the_cuts(name, z):
    """Every cut of an inverse function lies on an axis, and conventions differ on which side it joins."""
    value = getattr(z, name)()
    is_off_axes = not z.real.contains(0) and not z.imag.contains(0)
    return value if is_off_axes or (z.imag.is_zero() and value.imag.is_zero()) else NAN


def power(base, exponent):
    if exponent.is_exact() and exponent.imag.is_zero() and exponent.real.is_integer():
        return NAN if base.contains(0) and exponent.real <= 0 else base ** int(exponent.real.unique_fmpz())
    return (base.log(analytic=True) * exponent).exp()


def ball(tree, variable=None, at=None):
    """Inside an integral every step must be analytic on the ball, or else give NaN, which makes Arb subdivide."""
    head, *rest = tree
    if head == "number":
        return acb(int(rest[0])) / int(rest[1])
    if head == "constant" and rest[0] != "infinity":
        return {"pi": acb.pi(), "e": acb(1).exp(), "i": acb(0, 1)}[rest[0]]
    if head == "variable" and rest[0] == variable:
        return at
    if head == "integral" and variable is None:
        name, _, body, *ends = rest
        return integral(body, name, *map(ball, ends))
    in_integrand = variable is not None
    function = {
        **PLAIN,
        "power": power,
        "sqrt": lambda z: z.sqrt(analytic=in_integrand),
        "ln": lambda z: z.log(analytic=in_integrand),
        **({} if in_integrand else NOT_ANALYTIC),
        **({} if in_integrand else {name: functools.partial(off_the_cuts, name) for name in INVERSES}),
    }.get(head)
    if function is None:
        raise NoClosedForm("it has no ball for " + (rest[0] if head == "constant" else head))
    return function(*[ball(operand, variable, at) for operand in rest])


def integral(body, name, start, end):
    """python-flint swallows an exception in the integrand and goes on as if it were 0, so none may reach it."""
    errors = []

    def integrand(x, _):
        try:
            return NAN if errors else ball(body, name, x)
        except Exception as error:
            errors.append(error)
            return NAN

    ball(body, name, start)
    value = acb.integral(integrand, start, end)
    if errors:
        raise errors[0]
    return value


def fraction(end):
    mantissa, exponent = map(int, end.man_exp())
    if abs(exponent) > 100_000:
        raise NoClosedForm("a value is too large or too small to write out")
    return f"{mantissa << max(exponent, 0)}/{1 << max(-exponent, 0)}"


def enclose(trees):
    ctx.prec = BITS
    values = [ball(tree) for tree in trees]
    if not all(value.is_finite() for value in values):
        raise NoClosedForm("it found no finite enclosure")
    ends = lambda part: [fraction(part.lower()), fraction(part.upper())]
    boxes = [{"real": ends(value.real), "imaginary": ends(value.imag)} for value in values]
    return {"status": "ok", "version": flint.__FLINT_VERSION__, "boxes": boxes}
