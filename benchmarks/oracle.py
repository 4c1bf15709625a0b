"""Whether a problem fails at a point, by plain mpmath: no normal forms, series or ball arithmetic.

It shares with the engine the reading of the formula, the laws of the statistics and the choice of
points. Sums and integrals are taken numerically, and a limit is the value very far along a path.
"""

import mpmath as mp
import sympy as sp

from kolmosym import chisq
from kolmosym.algebra.binders import Binder
from kolmosym.algebra.regime import Limit
from kolmosym.moments.probability import Negative

FAR = 10**40
FUNCTIONS = {
    "Add": lambda *terms: mp.fsum(terms),
    "Mul": lambda *factors: mp.fprod(factors),
    "Pow": mp.power,
    "Abs": abs,
    "Max": max,
    "Min": min,
    "Phi": mp.ncdf,
    "phi": mp.npdf,
    "PhiInverse": lambda q: mp.sqrt(2) * mp.erfinv(2 * q - 1),
    "OddRoot": lambda x, order: mp.sign(x) * mp.root(abs(x), int(order)),
    "StrictLessThan": lambda a, b: a < b,
    "LessThan": lambda a, b: a <= b,
    "StrictGreaterThan": lambda a, b: a > b,
    "GreaterThan": lambda a, b: a >= b,
    "And": lambda *conditions: all(conditions),
}


def fails(problem, point, path=None):
    """True or False; None where mpmath cannot tell."""
    far = problem.regime is not None
    numerical = problem.left.has(Binder, Negative) or problem.right.has(Binder, Negative)
    with mp.workdps(400 if far else 25 if numerical else 120):
        at = {name: mp.mpf(int(x.p)) / int(x.q) for name, x in point.items()}
        try:
            left, right = (_value(side, at, path) for side in (problem.left, problem.right))
        except (ArithmeticError, AttributeError, KeyError, TypeError, ValueError):
            return None
        if any(isinstance(x, mp.mpc) or mp.isnan(x) for x in (left, right)):
            return None
        if problem.bounded:
            return bool(mp.isinf(left))
        if problem.tolerance is not None:
            return abs(left - right) > float(problem.tolerance)
        size = max(abs(left), abs(right), mp.mpf(1) if far else mp.mpf(10) ** (-mp.mp.dps // 2))
        tolerance = 1e-9 if far or numerical else 1e-50
        equal = left == right or abs(left - right) < tolerance * size
        if equal and 0 not in problem.signs:
            return None if left != right else True
        return (0 if equal else int(mp.sign(left - right))) not in problem.signs


def _value(expr, at, path):
    if expr.is_Symbol:
        return at[expr]
    if not expr.args:
        return True if expr is sp.true else mp.mpmathify(expr.evalf(mp.mp.dps))
    if isinstance(expr, Limit):
        return _limit(expr, at, path)
    if isinstance(expr, Binder):
        return _bound(expr, at, path)
    if isinstance(expr, Negative):
        return _probability(expr.law, at, path)
    if isinstance(expr, sp.Piecewise):
        return next(_value(e, at, path) for e, when in expr.args if _value(when, at, path))
    name = type(expr).__name__
    function = FUNCTIONS.get(name) or getattr(mp, name)
    return function(*(_value(argument, at, path) for argument in expr.args))


def _limit(limit, at, path):
    regime = limit.regime
    at = {**at, regime.grows: mp.mpf(FAR)}
    for drift, target in regime.drift.items():
        at[drift] = _value(target, at, path) or mp.mpf(10) ** -20
    for name, course in (path or regime.every_path).items():
        at[name] = _value(course, at, path)
    value = _value(limit.args[0], at, path)
    return mp.inf * mp.sign(value) if abs(value) > 1e15 else value


def _bound(binder, at, path):
    body, variable, low, high = binder.args
    low, high = _value(low, at, path), _value(high, at, path)

    def term(x):
        return _value(body, {**at, variable: mp.mpf(x)}, path)

    if not binder.is_discrete:
        ends = [low, *([0] if low < 0 < high else []), high]
        value, error = mp.quad(term, ends, error=True)
        return value if error < 1e-12 * min(1, abs(value)) else mp.nan
    terms = [term(k) for k in range(int(low), int(min(high, low + 1500)) + 1)]
    total = mp.fprod(terms) if "Product" in type(binder).__name__ else mp.fsum(terms)
    return total if high <= low + 1500 or abs(terms[-1]) < 1e-20 * abs(total) else mp.nan


def _probability(law, at, path):
    constant = _value(law.constant, at, path)
    terms = [[_value(argument, at, path) for argument in term.args] for term in law.terms()]
    if terms[0][1] < 1e20:
        weights, df, nc = zip(*terms, strict=True)
        return chisq.cdf(-constant, weights, df, [max(shift, 0) for shift in nc], digits=20)
    mean = constant + sum(w * (df + nc) for w, df, nc in terms)
    return mp.ncdf(-mean / mp.sqrt(sum(w**2 * (2 * df + 4 * nc) for w, df, nc in terms)))
