"""Limits and expansions that hold along every path of a regime."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

import sympy as sp
from sympy import Expr

from kolmosym.algebra.building import built, substituted
from kolmosym.algebra.combinatorial import chosen_case
from kolmosym.algebra.domain import NONZERO, POSITIVE, ZERO, Condition, Domain
from kolmosym.algebra.errors import Undecided, Undefined
from kolmosym.algebra.expansion import (
    LOG,
    LOG_IS_LARGE,
    ORIGIN,
    Expander,
    Explodes,
    TooShallow,
    deepening,
    has_log,
)
from kolmosym.algebra.field import Field, eliminated
from kolmosym.algebra.functions import Special
from kolmosym.algebra.regime import Limit, Regime
from kolmosym.algebra.ring import Quotient
from kolmosym.algebra.series import Series
from kolmosym.algebra.stirling import is_steep, log_series


@dataclass(frozen=True)
class Term:
    """coefficient × n**power, where n is the growing name."""

    coefficient: Expr
    power: Fraction


def limit(expr: Expr, regime: Regime, domain: Domain) -> Expr:
    """The limit at every point of the domain and along every path; it may be ±∞."""
    return _limit(expr, regime, domain.about(expr.free_symbols | regime.moving | regime.parameters))


def take_limits(expr: Expr, take: Callable[[Expr, Regime], Expr]) -> Expr:
    """`expr` with each Limit in it replaced by what `take` makes of it, innermost first."""
    if not expr.has(Limit):
        return expr
    arguments = [take_limits(argument, take) for argument in expr.args]
    if any(
        argument.is_infinite for argument in (arguments[:1] if expr.func is Limit else arguments)
    ):
        raise Undecided("it does arithmetic with an infinite limit")
    if isinstance(expr, Limit):
        return take(arguments[0], expr.regime)
    return built(expr.func, *arguments)


def settled(expr: Expr, domain: Domain) -> Expr:
    return take_limits(expr, lambda inner, regime: limit(inner, regime, domain))


def coefficient(expr: Expr, power: Fraction, regime: Regime, domain: Domain) -> Expr:
    """Of 1/n**power in the expansion, on the path on which each ratio equals its limit."""
    field = _field(regime, domain)
    expr = _on_every_path(expr, regime, domain).xreplace(regime.drift)

    def work(expander: Expander) -> Quotient:
        if (series := expander.series(expr)).order <= power:
            raise TooShallow
        return series.terms.get(power, field.ring.lift(0))

    value = deepening(field, regime.grows, work, first=power + Fraction(1, 2))
    if has_log(value):
        raise Undecided("the expansion has logarithms at this order")
    return field.express(value)


def leading_term(expr: Expr, regime: Regime, domain: Domain) -> Term:
    """The first term of the expansion, on the path on which each ratio equals its limit."""
    field = _field(regime, domain)
    expr = _on_every_path(expr, regime, domain).xreplace(regime.drift)

    def work(expander: Expander) -> Term:
        for exponent, coefficient in expander.series(expr).terms.items():
            return Term(field.express(coefficient).xreplace({LOG: sp.log(regime.grows)}), -exponent)
        raise TooShallow

    return deepening(field, regime.grows, work)


def with_consequences(regime: Regime, domain: Domain) -> Domain:
    """The domain, with what its conditions on moving names say of their limits.

    n > d and d/n → γ together give γ ≤ 1.
    """
    moving, fixed = regime.moving, domain.without(regime.moving)
    kept = (c for c in domain.conditions if c.expr.free_symbols & moving and c.signs != NONZERO)
    found = (
        _consequence(c, regime, fixed.about(c.expr.free_symbols | regime.parameters)) for c in kept
    )
    return domain.given(*filter(None, found))


@lru_cache(maxsize=1024)
def _consequence(condition: Condition, regime: Regime, fixed: Domain) -> Condition | None:
    field = Field(fixed.given(LOG_IS_LARGE), drift=regime.drift)
    with suppress(Undecided):
        expr = condition.expr.xreplace(regime.every_path)
        series = deepening(field, regime.grows, lambda expander: expander.series(expr))
        for lead in list(series.terms.values())[:1]:
            target, signs = field.at_target(lead), condition.signs | ZERO
            if not has_log(lead) and not field.signs(target) <= signs:
                return Condition(field.express(target), signs)
    return None


@lru_cache(maxsize=2048)
def _limit(expr: Expr, regime: Regime, domain: Domain) -> Expr:
    field = _field(regime, domain)
    expr = _on_every_path(expr, regime, domain)
    return deepening(field, regime.grows, lambda expander: _value(expander, expr))


def _value(expander: Expander, expr: Expr) -> Expr:
    try:
        field, series = expander.field, expander.series(expr)
    except Explodes:
        return _exploding(expander, expr)
    if series.valuation < 0:
        return expander.sign(series) * sp.oo
    if series.order <= 0:
        raise TooShallow
    constant = series.terms.get(ORIGIN, field.ring.lift(0))
    if has_log(constant):
        slower = expander.slower(constant)
        return deepening(field, expander.grows, lambda again: _value(again, slower))
    return field.express(field.at_target(constant))


def _exploding(expander: Expander, expr: Expr) -> Expr:
    """±∞, for a product that outgrows every power, or a sum in which only such terms matter."""
    if expr.is_Add:
        signs = {_exploding(expander, term) for term in expr.args if _explodes(expander, term)}
        if len(signs) == 1:
            return signs.pop()
    factors = sp.Mul.make_args(expr)
    steep = [factor for factor in factors if is_steep(factor, expander.grows)]
    with suppress(Undefined):
        logarithm = sum((log_series(factor, expander) for factor in steep), Series({}))
        if logarithm.valuation < 0 and expander.sign(logarithm) > 0:
            rest = sp.Mul(*(factor for factor in factors if factor not in steep))
            return expander.sign(expander.series(rest)) * sp.oo
    raise Explodes("it grows exponentially")


def _explodes(expander: Expander, expr: Expr) -> bool:
    try:
        expander.series(expr)
    except Explodes:
        return True
    return False


def _field(regime: Regime, domain: Domain) -> Field:
    fixed = with_consequences(regime, domain).without(regime.moving)
    return Field(fixed.given(LOG_IS_LARGE), drift=regime.drift)


def _on_every_path(expr: Expr, regime: Regime, domain: Domain) -> Expr:
    solved = eliminated(domain)
    if any(name not in regime.moving and e.has(*regime.moving) for name, e in solved.items()):
        raise Undecided("an assumed equation ties a fixed name to one that moves")
    tied = {name: e for name, e in solved.items() if name in regime.moving - {regime.grows}}
    closed = _in_closed_form(expr, domain.given(Condition(regime.grows - 10**9, POSITIVE)))
    return substituted(substituted(closed, tied), regime.every_path)


def _in_closed_form(expr: Expr, domain: Domain) -> Expr:
    """Sums, integrals and cases come first, while the ranges of the moving names are known."""
    if not expr.has(Special, sp.Piecewise):
        return expr
    if isinstance(expr, sp.Piecewise):
        return _in_closed_form(chosen_case(Field(domain), expr), domain)
    if isinstance(expr, Special):
        return expr if (closed := expr.closed_form(domain)) is None else closed
    return built(expr.func, *(_in_closed_form(argument, domain) for argument in expr.args))
