"""Operations on statistics, left unevaluated until a model expands them."""

import sympy as sp
from sympy import Expr

from kolmosym.algebra.functions import RealFunction, Special
from kolmosym.algebra.tensors import ShapedLikeFirst


class Operation:
    """Marks the nodes that only a perturbation model can evaluate."""


class Mean(Operation, ShapedLikeFirst):
    """The expectation, to order 1/n."""


class Order(Operation, ShapedLikeFirst):
    """(statistic, m): its terms of order m in the noise."""


class Matched(Operation, ShapedLikeFirst):
    """The statistic without the terms whose mean is zero because their noise does not pair up."""


class Part(Operation, ShapedLikeFirst):
    """(statistic, name, m): the coefficient of name**m."""


class Root(Operation, RealFunction):
    """(f, x, start): the x near `start` at which f is zero."""


class Slope(Operation, RealFunction):
    """(f, x, at): the derivative of f in x."""


class Component(Operation, RealFunction):
    """(vector, i, *basis): the weight of the ith vector of the basis."""


class Marginal(Operation, Special):
    """(x, m): the mth derivative of the distribution function of one standardised coordinate."""

    def fdiff(self, argindex: int = 1) -> Expr:
        return Marginal(self.args[0], self.args[1] + 1)


class Bound(sp.Symbol):  # type: ignore[misc]
    """The variable of a Root or a Slope; no substitution from outside can reach it."""
