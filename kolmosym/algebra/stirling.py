"""The logarithms of factors that grow faster than any power: exponentials, powers and Γ."""

from functools import reduce
from math import ceil
from operator import add
from typing import TYPE_CHECKING

import sympy as sp
from flint import fmpq
from sympy import Expr, Symbol

from kolmosym.algebra.building import built
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.series import Series

if TYPE_CHECKING:
    from kolmosym.algebra.expansion import Expander


def is_steep(factor: Expr, grows: Symbol) -> bool:
    if not factor.has(grows):
        return False
    if factor.is_Pow:
        return not factor.exp.is_Rational or is_steep(factor.base, grows)
    return isinstance(factor, sp.exp | sp.gamma | sp.factorial | sp.binomial)


def log_series(expr: Expr, expander: "Expander") -> Series:
    if isinstance(expr, sp.exp):
        return expander.series(expr.args[0])
    if isinstance(expr, sp.binomial):
        n, k = expr.args
        parts = [log_series(built(sp.gamma, x + 1), expander) for x in (n, k, n - k)]
        return parts[0] + (parts[1] + parts[2]).scaled(-1)
    if isinstance(expr, sp.gamma | sp.factorial) and expr.has(expander.grows):
        return _stirling(
            expander.series(expr.args[0] + int(isinstance(expr, sp.factorial))), expander
        )
    if expr.is_Pow:
        return expander.series(expr.exp) * log_series(expr.base, expander)
    return expander.log(expander.series(expr))


def _stirling(z: Series, expander: "Expander") -> Series:
    field = expander.field
    if z.valuation >= 0 or expander.sign(z) < 0:
        raise Undecided("the engine expands Γ only where its argument tends to ∞")
    inverse, half = expander.power(z, fmpq(-1)), Series.constant(field.ring.lift(fmpq(-1, 2)))
    terms = [
        (z + half) * expander.log(z),
        z.scaled(-1),
        Series.constant(field.convert(sp.log(2 * sp.pi) / 2)),
    ]
    power = inverse
    for k in range(2, ceil(expander.depth / inverse.valuation) + 3, 2):
        terms.append(power.scaled(field.convert(sp.bernoulli(k) / (k * (k - 1)))))
        power = (power * inverse * inverse).truncated(expander.depth)
    return reduce(add, terms).truncated(expander.depth)
