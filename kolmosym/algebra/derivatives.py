"""Derivatives of real functions, with the conditions under which they exist."""

import sympy as sp
from sympy import Expr, Symbol

from kolmosym.algebra.budget import watched
from kolmosym.algebra.domain import NONZERO, Condition
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.functions import OddRoot, RealFunction, is_smooth


class _Size(RealFunction):
    """|x|, which SymPy would differentiate as a function of a complex number."""

    def fdiff(self, argindex: int = 1) -> Expr:
        return self / self.args[0]


def derivative(expr: Expr, variable: Symbol) -> tuple[Expr, list[Condition]]:
    """Away from the corners of |x| and of odd roots."""
    corners = [node for node in sp.ordered(expr.atoms(sp.Abs, OddRoot)) if node.has(variable)]
    if not is_smooth(expr, variable, sp.Abs, OddRoot):
        raise Undecided("derivatives are taken only of smooth formulas, without sums or integrals")
    with watched():
        slope = expr.replace(sp.Abs, _Size).diff(variable)
    slope = slope.replace(_Size, lambda x: sp.Abs(x, evaluate=False))
    return slope, [Condition(node.args[0], NONZERO) for node in corners]
