"""Functions that are other functions in disguise, so that algebra needs rules for fewer."""

from collections.abc import Callable
from functools import lru_cache, reduce

import sympy as sp
from sympy import Expr

from kolmosym.algebra.functions import Phi, phi


def in_simpler_functions(expr: Expr) -> Expr | None:
    return _rewritten(expr) if expr.func in _REWRITES else None


@lru_cache(maxsize=1024)
def _rewritten(expr: Expr) -> Expr:
    return _REWRITES[expr.func](*expr.args)


def _extreme(sign: int) -> Callable[..., Expr]:
    def of_two(a: Expr, b: Expr) -> Expr:
        return (a + b + sign * sp.Abs(a - b, evaluate=False)) / 2

    return lambda *values: reduce(of_two, values)


_REWRITES: dict[type, Callable[..., Expr]] = {
    phi: lambda x: phi(x).elementary(),
    sp.erf: lambda x: 2 * Phi(sp.sqrt(2) * x) - 1,
    sp.factorial: lambda n: sp.gamma(n + 1, evaluate=False),
    sp.Max: _extreme(1),
    sp.Min: _extreme(-1),
    sp.tan: lambda x: sp.sin(x) / sp.cos(x),
    sp.cot: lambda x: sp.cos(x) / sp.sin(x),
}
