"""Functions that SymPy lacks, or would rewrite into a form that loses digits."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import sympy as sp
from flint import arb, fmpq
from sympy import Expr

from kolmosym.algebra.errors import Undecided

if TYPE_CHECKING:
    from kolmosym.algebra.domain import Domain
    from kolmosym.algebra.expansion import Expander
    from kolmosym.algebra.field import Field
    from kolmosym.algebra.series import Series


class RealFunction(sp.Function):  # type: ignore[misc]
    """A function of ours that is a real scalar whatever its arguments are."""

    is_commutative = True


class Phi(RealFunction):
    """The standard normal distribution function."""

    def fdiff(self, argindex: int = 1) -> Expr:
        return phi(self.args[0])

    def _eval_evalf(self, prec: int) -> Expr:
        return (sp.erfc(-self.args[0] / sp.sqrt(2), evaluate=False) / 2)._eval_evalf(prec)


class phi(RealFunction):
    """The standard normal density."""

    def fdiff(self, argindex: int = 1) -> Expr:
        return -self.args[0] * self

    def elementary(self) -> Expr:
        return sp.exp(-(self.args[0] ** 2) / 2) / sp.sqrt(2 * sp.pi)

    def _eval_evalf(self, prec: int) -> Expr:
        return self.elementary()._eval_evalf(prec)


class PhiInverse(RealFunction):
    """The standard normal quantile function."""

    def fdiff(self, argindex: int = 1) -> Expr:
        return 1 / phi(self)

    def _eval_evalf(self, prec: int) -> Expr:
        return (sp.sqrt(2) * sp.erfinv(2 * self.args[0] - 1))._eval_evalf(prec)


class OddRoot(RealFunction):
    """The real root of odd order; SymPy's principal root of a negative number is complex."""

    def fdiff(self, argindex: int = 1) -> Expr:
        return self / (self.args[0] * self.args[1])


class Finite(RealFunction):
    """Zero, where its argument is known to be finite. A sum or an integral may not be."""


class Special(RealFunction):
    """A quantity that a higher layer defines, with what algebra needs to know about it."""

    def in_terms_of(self, other: "Special", field: "Field") -> Expr | None:
        """This quantity as an expression in `other`, where the two are known to be related."""
        same = type(other) is type(self) and len(other.args) == len(self.args)
        if same and all(field.is_zero(a - b) for a, b in zip(self.args, other.args, strict=True)):
            return other
        return None

    def closed_form(self, domain: "Domain") -> Expr | None:
        return None

    def is_finite_in(self, domain: "Domain") -> bool:
        return True

    def open_range(self) -> tuple[int | None, int | None]:
        return None, None

    def enclose(self, value: Callable[..., fmpq | arb]) -> fmpq | arb:
        raise Undecided(f"{self.func} has no certified value")

    def estimate(self, value: Callable[..., fmpq | arb]) -> fmpq | arb:
        """A value that may support a claim, but is not certain enough to refute one."""
        return self.enclose(value)

    def expand_in(self, expander: "Expander") -> "Series":
        raise Undecided(f"{self.func} has no expansion")


KINKS = (sp.Abs, sp.Max, sp.Min)
JUMPS = (sp.Piecewise, sp.floor)


def is_smooth(expr: Expr, variable: sp.Symbol, *also: type) -> bool:
    """Whether `diff` gives its derivative wherever both are defined."""
    return all(
        isinstance(call, _SMOOTH + also)
        for call in expr.atoms(sp.Function, sp.Max, sp.Min)
        if call.has(variable)
    )


_SMOOTH: tuple[type, ...] = (sp.exp, sp.log, sp.sin, sp.cos, sp.tan, sp.atan, sp.erf, sp.gamma)
_SMOOTH += (sp.polygamma, Phi, phi, PhiInverse)
