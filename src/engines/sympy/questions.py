"""The questions that SymPy is asked. Each gives rows of expressions, and most give one row of one."""

import sympy as sp
from sympy.core.random import seed

from trees import NoClosedForm, decode, encode, symbol


class Divergent(Exception):
    """There is no finite value. The direction is 1 or -1 for an infinite one, and otherwise 0."""

    def __init__(self, direction):
        self.direction = direction


def finite(value):
    if value is sp.oo or value is -sp.oo:
        raise Divergent(1 if value is sp.oo else -1)
    is_unfinished = value.has(sp.Integral, sp.Sum, sp.Product, sp.Limit, sp.Piecewise)
    if not is_unfinished and value.has(sp.oo, -sp.oo, sp.zoo, sp.nan, sp.AccumBounds):
        raise Divergent(0)
    return value


def generic(value):
    """The first case of each definition by cases. Whoever checks the answer finds out where it applies."""
    return value.replace(lambda part: isinstance(part, sp.Piecewise), lambda part: part.args[0].expr)


def evaluate(term):
    try:
        value = term.doit()
    except ValueError as error:
        if "does not exist" in str(error):
            raise Divergent(0)
        raise
    value = finite(value)
    if value.has(sp.Sum, sp.Product):
        value = finite(sp.simplify(value).doit())
    if isinstance(value, sp.Product) and isinstance(term, sp.Product):
        value = by_partial_products(term)
    if value.has(sp.polylog, sp.lerchphi, sp.hyper, sp.exp_polar):
        value = sp.simplify(sp.expand_func(sp.hyperexpand(value)))
    return value


def by_partial_products(term):
    """SymPy often knows the product of the first factors where it does not know the whole."""
    index, first, _ = term.limits[0]
    last = sp.Dummy(integer=True, positive=True)
    partial = sp.Product(sp.factor(term.function), (index, first, last)).doit()
    if partial.has(sp.Product):
        return term
    return finite(sp.limit(sp.gammasimp(partial.rewrite(sp.gamma)), last, sp.oo))


def vanish(term):
    """Tries harder than `simplify` to reach 0, the cheapest way first."""
    term = term.doit()
    ways = (
        sp.expand,
        lambda t: sp.cancel(sp.together(sp.expand(t, trig=True))),
        sp.simplify,
        lambda t: sp.simplify(sp.gammasimp(sp.expand_func(t.rewrite(sp.gamma)))),
        lambda t: sp.cancel(sp.expand(t.rewrite(sp.exp))),
        lambda t: sp.simplify(sp.expand(t.rewrite(sp.log))),
    )
    return sp.S.Zero if any(way(term) == 0 for way in ways) else term


def solve(equations, unknowns):
    if len(equations) == 1 and len(unknowns) == 1:
        domain = sp.S.Integers if unknowns[0].is_integer else sp.S.Reals if unknowns[0].is_real else sp.S.Complexes
        roots = sp.solveset(equations[0], unknowns[0], domain)
        if roots is sp.S.EmptySet or isinstance(roots, sp.FiniteSet):
            return [[root] for root in sorted(roots, key=position)]
        if equations[0].free_symbols <= set(unknowns):
            raise NoClosedForm("the solutions are not a finite list")
    solutions = sp.solve(equations, unknowns, dict=True)
    return [[solution.get(unknown, unknown) for unknown in unknowns] for solution in solutions]


def eigenvalues(matrix):
    counts = matrix.eigenvals()
    return [value for value in sorted(counts, key=position) for _ in range(counts[value])]


def position(value):
    """Real numbers in rising order, then the rest in an order that never varies."""
    return (0, float(value)) if value.is_number and value.is_real else (1, sp.default_sort_key(value))


def rows_for(request):
    assumptions = request.get("assume", {})
    terms = [decode(tree, assumptions) for tree in request["terms"]]
    variables = [symbol(name, assumptions) for name in request.get("variables", [])]
    operation = request["operation"]
    if operation == "solve":
        return solve(terms, variables)
    if operation == "eigenvalues":
        return [eigenvalues(terms[0])]
    single = {
        "evaluate": evaluate,
        "vanish": vanish,
        "simplify": lambda term: sp.simplify(term.doit()),
        "expand": lambda term: sp.expand(term.doit(), trig=True),
        "factor": lambda term: sp.factor(term.doit()),
        "antiderivative": lambda term: generic(sp.integrate(term.doit(), variables[0], conds="none")),
        "series": lambda term, point: sp.series(term.doit(), variables[0], point, request["order"]).removeO(),
    }
    return [[single[operation](*terms)]]


def enclose(trees):
    try:
        import balls
    except ImportError:
        return {"status": "missing", "reason": "this Python has no python-flint"}
    return balls.enclose(trees)


def answer(request):
    seed(0)
    try:
        if request["operation"] == "enclose":
            return enclose(request["terms"])
        return {"status": "ok", "rows": [[encode(value) for value in row] for row in rows_for(request)]}
    except Divergent as divergent:
        return {"status": "divergent", "direction": divergent.direction}
    except NoClosedForm as error:
        return {"status": "no-closed-form", "reason": str(error)}
    except NotImplementedError:
        return {"status": "no-closed-form", "reason": "it has no method for this"}
    except Exception as error:  # SymPy's own faults come in every type, and their messages can hold addresses.
        return {"status": "failed", "reason": "it raised " + type(error).__name__}
