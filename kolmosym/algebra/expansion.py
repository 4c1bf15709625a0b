"""The series of an expression in t = 1/n, as one name n grows.

Coefficients may hold drifting names. Every division, root and logarithm checks that its leading
coefficient stays away from zero, so the remainder is uniform, and the result holds on every path.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import reduce
from itertools import chain, count
from math import factorial
from operator import add, mul
from typing import TypeVar

import sympy as sp
from flint import fmpq
from sympy import Expr, Symbol

from kolmosym.algebra import radicals, transcendentals
from kolmosym.algebra.budget import check_time
from kolmosym.algebra.domain import NEGATIVE, POSITIVE, Condition, Signs, in_order, is_strict
from kolmosym.algebra.errors import Undecided, Undefined
from kolmosym.algebra.field import Field
from kolmosym.algebra.functions import Phi, Special, phi
from kolmosym.algebra.rewriting import in_simpler_functions
from kolmosym.algebra.ring import Quotient, coefficients, factors_of
from kolmosym.algebra.series import Series
from kolmosym.algebra.stirling import is_steep, log_series

T = TypeVar("T")

LOG = sp.Dummy("log_n")  # log n, which lives in the coefficients
LOG_IS_LARGE = Condition(LOG - 10**9, POSITIVE)
DEEPER = (0, 1, 2, 3, 5, 8, 12)
ORIGIN = Fraction(0)
MULTIPLIED_OUT = 32  # a higher power is taken by the binomial series, if its base cannot vanish


class TooShallow(Exception):
    """The terms computed so far have all cancelled."""


class Explodes(Undecided):
    """A part of the expression outgrows every power of n."""


def deepening(
    field: Field, grows: Symbol, work: Callable[["Expander"], T], first: Fraction = Fraction(1, 2)
) -> T:
    """Run `work` with ever more terms until it has enough."""
    for extra in DEEPER:
        try:
            return work(Expander(field, grows, max(first, Fraction(1, 2)) + extra))
        except TooShallow:
            continue
    raise Undecided(f"it oscillates, or {DEEPER[-1]} more orders of its expansion all cancel")


class Expander:
    """Expands each function to `depth` orders beyond its leading term."""

    def __init__(self, field: Field, grows: Symbol, depth: Fraction) -> None:
        self.field, self.grows, self.depth = field, grows, depth
        self._known: dict[Expr, Series] = {grows: Series({Fraction(-1): field.ring.lift(1)})}

    def series(self, expr: Expr) -> Series:
        if expr not in self._known:
            self._known[expr] = self._series(expr)
        return self._known[expr]

    def _series(self, expr: Expr) -> Series:
        if expr.is_Symbol or not expr.has(self.grows, *self.field.drift):
            return Series.constant(self.field.convert(expr))
        check_time()
        if expr.is_Add:
            return reduce(add, map(self.series, expr.args))
        if expr.is_Mul or isinstance(expr, sp.gamma | sp.binomial):
            return self._product(sp.Mul.make_args(expr))
        if expr.is_Pow:
            exponent = None if expr.exp.has(self.grows) else self.field.convert(expr.exp).constant
            if exponent is not None:
                return self.power(self.series(expr.base), exponent)
            return self._varying_power(*map(self.series, expr.args))
        if (simpler := in_simpler_functions(expr)) is not None:
            return self.series(simpler)
        if isinstance(expr, sp.sin | sp.cos | sp.atan):
            return self._analytic(expr.func, self.series(expr.args[0]))
        if isinstance(expr, sp.log) and isinstance(expr.args[0], sp.gamma | sp.factorial):
            return log_series(expr.args[0], self)
        if isinstance(expr, sp.floor):
            return self.series(expr.args[0]).truncated(ORIGIN)
        if isinstance(expr, Special):
            return expr.expand_in(self)
        rules = {sp.exp: self.exp, sp.log: self.log, sp.Abs: self.absolute, Phi: self.normal_cdf}
        if expr.func not in rules:
            raise Undecided(f"the engine has no expansion for {expr.func}")
        return rules[expr.func](self.series(expr.args[0]))

    def _product(self, factors: tuple[Expr, ...]) -> Series:
        """Factors that may grow faster than any power are multiplied through their logarithms."""
        steep = [factor for factor in factors if is_steep(factor, self.grows)]
        if len(steep) == 1 and not steep[0].has(sp.gamma, sp.factorial, sp.binomial):
            steep = []
        if not steep and len(factors) == 1:
            raise Undecided("the engine has no expansion for Γ near a finite point")
        parts = [self.series(factor) for factor in factors if factor not in steep]
        if steep:
            sizes = [self._size_of_power(factor) for factor in steep]
            try:
                logarithm = reduce(add, (log_series(size, self) for size in sizes))
            except Undefined:  # the logarithm is, but the product need not be
                raise Undecided("a power or a Γ in it is not positive") from None
            size = self.exp(logarithm)
            parts.append(size if sizes == steep else Series({}, size.valuation))
        return reduce(mul, parts)

    def _size_of_power(self, factor: Expr) -> Expr:
        if not factor.is_Pow or factor.exp.is_Rational or is_steep(factor.base, self.grows):
            return factor
        base = self.series(factor.base)
        return factor if base.is_zero or self.sign(base) > 0 else (-factor.base) ** factor.exp

    def _varying_power(self, base: Series, exponent: Series) -> Series:
        if exponent.is_zero:
            return Series.constant(self.field.ring.lift(1))
        if base.is_zero:
            return self.power(base, fmpq(self.sign(exponent)))
        size = self.exp(exponent * self.log(self.absolute(base)))
        return size if self.sign(base) > 0 else Series({}, size.valuation)

    def _analytic(self, function: Callable[[Expr], Expr], series: Series) -> Series:
        field, variable = self.field, sp.Dummy()
        if self._diverges(series) and function is sp.atan:
            quarter = Series.constant(field.convert(sp.pi / 2) * self.sign(series))
            return quarter + self._analytic(function, self.power(series, fmpq(-1))).scaled(-1)
        centre = series.terms.get(ORIGIN, field.ring.lift(0))
        if self._diverges(series) or has_log(centre):
            return Series({}, ORIGIN)  # bounded, and no more is known
        at = {variable: field.express(centre)}
        taylor = (
            field.convert(function(variable).diff(variable, k).xreplace(at)) / factorial(k)
            for k in count()
        )
        return series.after(ORIGIN).substituted_into(taylor, self.depth)

    def leading(self, series: Series) -> tuple[Fraction, Quotient, Signs]:
        """The exponent, coefficient and signs of a leading term that stays away from zero."""
        if not series.terms:
            raise Undefined("it divides by zero") if series.is_zero else TooShallow
        exponent, coefficient = next(iter(series.terms.items()))
        signs = self.field.signs(coefficient)
        parts = [self.field.ring.lift(factor) for factor, _ in factors_of(coefficient)[1]]
        if not is_strict(signs) and has_log(coefficient) and not self.field.drifts(coefficient):
            slower = self.slower(coefficient)
            sign = deepening(self.field, self.grows, lambda again: again.sign(again.series(slower)))
            signs = frozenset({sign})
        if 0 in signs or any(has_log(part) and self.field.drifts(part) for part in parts):
            raise self._unsure(coefficient)
        return exponent, coefficient, signs

    def slower(self, coefficient: Quotient) -> Expr:
        """log n grows in its turn: the coefficient, with n in the place of log n."""
        return self.field.express(coefficient).xreplace({LOG: self.grows})

    def sign(self, series: Series) -> int:
        """The sign that the series has eventually."""
        _, coefficient, signs = self.leading(series)
        if not is_strict(signs):
            raise self._unsure(coefficient)
        return max(signs)

    def power(self, base: Series, exponent: fmpq) -> Series:
        if exponent.q == 1 and 0 <= exponent <= MULTIPLIED_OUT:
            kept = base if exponent <= 8 else base.truncated(base.valuation + self.depth)
            return reduce(mul, [kept] * int(exponent.p), Series.constant(self.field.ring.lift(1)))
        if exponent.q == 1 and exponent > 0 and not base.terms:
            return Series({}, base.order * int(exponent.p))
        if exponent > 0 and base.is_zero:
            return base
        if exponent.q != 1 and self.sign(base) < 0:
            raise Undefined("it takes a root of a negative number")
        valuation, lead, _ = self.leading(base)
        taylor = map(self.field.ring.lift, _binomials(exponent))
        unit = self._relative(base).substituted_into(taylor, self.depth)
        return unit.scaled(
            radicals.power(self.field, lead, exponent), valuation * _fraction(exponent)
        )

    def absolute(self, series: Series) -> Series:
        return series if series.is_zero else series.scaled(self.sign(series))

    def log(self, series: Series) -> Series:
        if self.sign(series) < 0:
            raise Undefined("it takes the logarithm of a negative number")
        valuation, lead, _ = self.leading(series)
        field = self.field
        first = transcendentals.log(field, lead) - field.convert(LOG * valuation)
        rest = (field.ring.lift(fmpq((-1) ** (k + 1), k)) for k in count(1))
        return self._relative(series).substituted_into(chain([first], rest), self.depth)

    def exp(self, series: Series) -> Series:
        if self._diverges(series):
            if self.sign(series) > 0:
                raise Explodes("it grows exponentially")
            return Series({}, self.depth)
        centre, rate = self._without_log(series.terms.get(ORIGIN, self.field.ring.lift(0)))
        value = transcendentals.exp(self.field, centre)
        taylor = (value / factorial(k) for k in count())
        return series.after(ORIGIN).substituted_into(taylor, self.depth).scaled(1, -rate)

    def normal_cdf(self, series: Series) -> Series:
        field = self.field
        if self._diverges(series):
            return Series.constant(field.ring.lift(int(self.sign(series) > 0))).truncated(
                self.depth
            )
        centre = series.terms.get(ORIGIN, field.ring.lift(0))
        if has_log(centre):
            raise Undecided("the engine has no expansion for Φ of a logarithm")

        def taylor() -> Iterator[Quotient]:
            yield transcendentals.normal_cdf(field, centre)
            previous, derivative = field.ring.lift(0), field.convert(phi(field.express(centre)))
            for k in count(1):
                yield derivative / factorial(k)
                previous, derivative = derivative, -centre * derivative - previous * (k - 1)

        return series.after(ORIGIN).substituted_into(taylor(), self.depth)

    def _diverges(self, series: Series) -> bool:
        if series.valuation >= 0 >= series.order:
            raise TooShallow
        return series.valuation < 0

    def _relative(self, series: Series) -> Series:
        """h in series = leading term × (1 + h)."""
        valuation, lead = next(iter(series.terms.items()))
        return series.after(valuation).scaled(lead**-1, -valuation)

    def _without_log(self, value: Quotient) -> tuple[Quotient, Fraction]:
        """(c, r) with value = c + r·log n, so that its exponential is of the order n**r."""
        if not has_log(value):
            return value, ORIGIN
        ring = self.field.ring
        (log,) = self.field.convert(LOG).generators
        parts = [ring.quotient(c, value.bottom) for c in coefficients(value.top, log)]
        if len(parts) != 2 or any(map(has_log, parts)):
            raise Undecided("it is not of the order of any power")
        if (rate := parts[1].constant) is None:
            exponent = self.field.express(self.field.at_target(parts[1]))
            names = ", ".join(map(str, in_order(exponent.free_symbols))) or str(exponent)
            raise Undecided(f"its order of growth depends on {names}")
        return parts[0], _fraction(rate)

    def _unsure(self, coefficient: Quotient) -> Undecided:
        target = self.field.express(self.field.at_target(coefficient))
        if target == 0 or target.has(LOG):
            return Undecided("it depends on how fast the regime's limits are approached")
        if self.field.signs(target) in (POSITIVE, NEGATIVE):
            return Undecided("a leading coefficient cannot be kept away from zero")
        return Undecided(f"it depends on the sign of {target}", target)


def has_log(value: Quotient) -> bool:
    return any(generator.expr.has(LOG) for generator in value.generators)


def _fraction(number: fmpq) -> Fraction:
    return Fraction(int(number.p), int(number.q))


def _binomials(exponent: fmpq) -> Iterator[fmpq]:
    coefficient = fmpq(1)
    for k in count():
        yield coefficient
        coefficient *= (exponent - k) / (k + 1)
