"""The laws of Gaussian quadratic forms: weighted chi-squares, and inner products UᵀV."""

from dataclasses import dataclass
from functools import cache
from math import factorial

import sympy as sp
from sympy import Expr

from kolmosym.algebra.functions import RealFunction


class Weighted(RealFunction):
    """weight × χ²(df, noncentrality), from the arguments in that order."""

    def cumulant(self, order: int) -> Expr:
        weight, df, noncentrality = self.args
        return _unit_cumulant(order) * weight**order * (df + order * noncentrality)

    def terms(self) -> list["Weighted"]:
        return [self]

    def squared_weights(self) -> Expr:
        return self.args[0] ** 2

    def central_mean(self) -> Expr:
        return self.args[0] * self.args[1]


class InnerProduct(RealFunction):
    """UᵀV for isotropic Gaussian vectors that are not parallel.

    The arguments are the dimension; Var U, Var V and Cov(U, V) in each coordinate; and |EU|²,
    |EV|² and EUᵀEV. The cumulants are polynomials in these, free of the radicals in λ and ν.
    """

    def cumulant(self, order: int) -> Expr:
        names, polynomial = _inner_product_cumulant(order)
        return polynomial.xreplace(dict(zip(names, self.args, strict=True)))

    def terms(self) -> list[Weighted]:
        """λ₁χ²(ν₁) + λ₂χ²(ν₂), along the sum and the difference of U/σᵤ and V/σᵥ."""
        dimension, var_u, var_v, cov, uu, vv, uv = self.args
        spread, lengths = sp.sqrt(var_u * var_v), uu * var_v + vv * var_u
        return [
            Weighted(
                (cov + sign * spread) / 2,
                dimension,
                (lengths + 2 * sign * uv * spread) / (2 * spread * (spread + sign * cov)),
            )
            for sign in (1, -1)
        ]

    def squared_weights(self) -> Expr:
        _, var_u, var_v, cov = self.args[:4]
        return (cov**2 + var_u * var_v) / 2

    def central_mean(self) -> Expr:
        return self.args[0] * self.args[3]


@dataclass(frozen=True)
class Law:
    """A constant plus independent parts."""

    constant: Expr
    parts: tuple[Weighted | InnerProduct, ...]

    def cumulant(self, order: int) -> Expr:
        shift = self.constant if order == 1 else 0
        return sp.Add(shift, *(part.cumulant(order) for part in self.parts))

    def terms(self) -> list[Weighted]:
        return [term for part in self.parts for term in part.terms()]

    def squared_weights(self) -> Expr:
        return sp.Add(*(part.squared_weights() for part in self.parts))


def cumulant_of_products(
    order: int, dimension: Expr, covariance: sp.Matrix, gram: sp.Matrix
) -> Expr:
    """Of G₁ᵀG₂ + G₃ᵀG₄ + …, given the covariances of the Gᵢ and the products of their means."""
    pairing = sp.diag(*[sp.Matrix([[0, 1], [1, 0]]) / 2] * (covariance.rows // 2))
    walk = pairing
    for _ in range(order - 1):
        walk = walk * covariance * pairing
    central, shifted = (walk * covariance).trace(), (walk * gram).trace()
    return _unit_cumulant(order) * (dimension * central + order * shifted)


def _unit_cumulant(order: int) -> int:
    """Of χ² with one degree of freedom."""
    return int(2 ** (order - 1) * factorial(order - 1))


@cache
def _inner_product_cumulant(order: int) -> tuple[tuple[sp.Symbol, ...], Expr]:
    names = sp.symbols("k a b c uu vv uv", cls=sp.Dummy)
    dimension, a, b, c, uu, vv, uv = names
    covariance, gram = sp.Matrix([[a, c], [c, b]]), sp.Matrix([[uu, uv], [uv, vv]])
    polynomial = sp.ring(names, sp.QQ)[0](cumulant_of_products(order, dimension, covariance, gram))
    return names, polynomial.as_expr()
