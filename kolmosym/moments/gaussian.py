"""Jointly Gaussian vectors with one covariance, and the law of a quadratic statistic in them."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

import sympy as sp
from sympy import Expr, Symbol

from kolmosym.algebra.domain import NONNEGATIVE, ZERO, Condition, Domain, in_order
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.field import solved_for
from kolmosym.algebra.functions import RealFunction
from kolmosym.algebra.linear import Linear, NotLinear, linear_form
from kolmosym.algebra.tensors import IDENTITY, Dot, Matrix, Vector
from kolmosym.algebra.tidy import factored
from kolmosym.moments.forms import InnerProduct, Law, Weighted, cumulant_of_products


class ChiSquare(RealFunction):
    """A variable (name, df, noncentrality), independent of every other."""


class Coordinate(sp.Symbol):  # type: ignore[misc]
    """One whitened coordinate of the vector of this name; linear algebra in it commutes."""


class Gram(sp.Symbol):  # type: ignore[misc]
    """The whitened inner product of two vectors, named "a·b"."""

    @classmethod
    def of(cls, first: Symbol, second: Symbol) -> "Gram":
        return cls("·".join(sorted((first.name, second.name))))

    def product(self) -> Expr:
        return sp.Mul(*map(Coordinate, self.name.split("·")))


def gram_bounds(grams: Collection[Gram]) -> Iterator[Condition]:
    """No square is negative, and Cauchy's inequality holds."""
    for gram in in_order(grams):
        first, second = (Gram.of(Symbol(name), Symbol(name)) for name in gram.name.split("·"))
        if first == second:
            yield Condition(gram, NONNEGATIVE)
        elif first in grams and second in grams:
            yield Condition(first * second - gram**2, NONNEGATIVE)


@dataclass(frozen=True)
class Pair:
    """The statistic firstᵀsecond; both are linear in Coordinates."""

    first: Expr
    second: Expr


@dataclass(frozen=True)
class Quadratic:
    constant: Expr
    pairs: tuple[Pair, ...]
    chi_squares: tuple[Weighted, ...]


@dataclass(frozen=True)
class GaussianModel:
    dimension: Expr
    covariance: Expr  # a Matrix, or a scalar that stands for that multiple of the identity
    means: Mapping[Coordinate, Expr]  # of the random vectors
    covariances: Mapping[frozenset[Coordinate], Expr]  # in units of `covariance`
    given: tuple[Expr, ...]  # zero, and so fixing inner products of the fixed vectors
    domain: Domain
    distort: Callable[[Expr], Expr] = lambda expr: expr  # plants a fault, to trace its effects

    def is_random(self, expr: Expr) -> bool:
        names = {part for s in expr.free_symbols for part in _vector_names(s)}
        return bool(expr.has(ChiSquare)) or any(c.name in names for c in self.means)

    def with_noise(self) -> tuple["GaussianModel", Coordinate]:
        """The model with one more vector, standard normal and independent of the others."""
        noise = Coordinate("(noise)")
        means = {**self.means, noise: sp.S.Zero}
        covariances = {**self.covariances, frozenset({noise}): sp.S.One}
        return replace(self, means=means, covariances=covariances), noise

    def scalar(self, expr: Expr) -> Expr:
        """`expr` with inner products expanded into Grams, and vectors as Coordinates."""
        fixed = (dot for dot in expr.atoms(Dot) if not self.is_random(dot))
        lengths = {
            dot: factored(self._whitened(dot).xreplace(self._known_grams), self.domain)
            for dot in fixed
        }
        return self._expanded(expr.xreplace(lengths)).xreplace(self._known_grams)

    def givens(self) -> list[Condition]:
        return [Condition(self._expanded(equation), ZERO) for equation in self.given]

    def dot(self, first: Expr, second: Expr) -> Expr:
        """The whitened inner product of two linear forms in Coordinates."""
        return _bilinear(first, second, Gram.of).xreplace(self._known_grams)

    def mean(self, linear: Expr) -> Expr:
        return linear.xreplace(self.means)

    def covary(self, first: Expr, second: Expr) -> Expr:
        """The covariance of one whitened coordinate of each."""
        total = _bilinear(first, second, lambda a, b: self.covariances.get(frozenset((a, b)), 0))
        return self.distort(factored(total, self.domain))

    def quadratic(self, statistic: Expr) -> Quadratic:
        """The statistic as a constant, inner products of random vectors, and chi-squares."""

        def is_variable(node: Expr) -> bool:
            return isinstance(node, ChiSquare | Gram) and self.is_random(node)

        try:
            weights = linear_form(self._expanded(statistic), is_variable)
        except NotLinear:
            raise Undecided(
                "the statistic is not a quadratic form in the Gaussian vectors"
            ) from None
        constant = weights.pop(sp.S.One, sp.S.Zero)
        chi_squares = (Weighted(w, *v.args[1:]) for v, w in weights.items() if not v.is_Symbol)
        pairs, constant = self._pairs({v: w for v, w in weights.items() if v.is_Symbol}, constant)
        return Quadratic(constant.xreplace(self._known_grams), pairs, tuple(chi_squares))

    def cumulant(self, statistic: Expr, order: int) -> Expr:
        form = self.quadratic(statistic)
        total = Law(form.constant, form.chi_squares).cumulant(order)
        if not form.pairs:
            return total
        return total + cumulant_of_products(order, self.dimension, *self._moments(form.pairs))

    def law(self, form: Quadratic) -> Law:
        if len(form.pairs) > 1:
            raise Undecided(
                "the statistic is not one inner product; only its cumulants are derived"
            )
        if not form.pairs:
            return Law(form.constant, form.chi_squares)
        ((var_u, cov), (_, var_v)), ((uu, uv), (_, vv)) = (
            m.tolist() for m in self._moments(form.pairs)
        )
        if factored(var_u * var_v - cov**2, self.domain) != 0:
            part = InnerProduct(self.dimension, var_u, var_v, cov, uu, vv, uv)
            return Law(form.constant, (part, *form.chi_squares))
        if cov == 0:
            raise Undecided("the statistic is normal, not a sum of chi-squares")
        # The noise in U is a multiple of that in V: complete the square.
        slope = cov / var_v
        centre, offset = (uu + sign * 2 * slope * uv + slope**2 * vv for sign in (1, -1))
        square = Weighted(cov, self.dimension, factored(centre / (4 * var_u), self.domain))
        constant = factored(form.constant - offset / (4 * slope), self.domain)
        return Law(constant, (square, *form.chi_squares))

    def _pairs(self, weights: dict[Gram, Expr], constant: Expr) -> tuple[tuple[Pair, ...], Expr]:
        """One inner product if the form factors, taking in the fixed products that it needs."""
        if not weights:
            return (), constant
        random = sp.Add(*(weight * gram.product() for gram, weight in weights.items()))
        attempts = [(random, constant)]
        if constant.has(Gram) and not any(weight.has(Gram) for weight in weights.values()):
            with suppress(NotLinear):
                fixed = linear_form(constant, lambda node: isinstance(node, Gram))
                rest = fixed.pop(sp.S.One, sp.S.Zero)
                attempts.insert(
                    0, (random + sp.Add(*(w * g.product() for g, w in fixed.items())), rest)
                )
        for polynomial, rest in attempts:
            if (product := factored(polynomial, self.domain)) == 0:
                return (), rest
            if pair := as_pair(product):
                return (pair,), rest
        each = ((weight, *map(Coordinate, g.name.split("·"))) for g, weight in weights.items())
        return tuple(Pair(weight * a, b) for weight, a, b in each), constant

    def _moments(self, pairs: tuple[Pair, ...]) -> tuple[sp.Matrix, sp.Matrix]:
        vectors = [vector for pair in pairs for vector in (pair.first, pair.second)]
        means = [self.mean(vector) for vector in vectors]
        return (
            sp.Matrix([[self.covary(a, b) for b in vectors] for a in vectors]),
            sp.Matrix([[factored(self.dot(a, b), self.domain) for b in means] for a in means]),
        )

    def _expanded(self, expr: Expr) -> Expr:
        if isinstance(expr, Vector):
            return Coordinate(expr.name)
        if isinstance(expr, Dot):
            return self._whitened(expr)
        if isinstance(expr, Matrix):
            raise Undecided(
                "a matrix may only stand in an inner product, as the inverse covariance"
            )
        return expr.func(*map(self._expanded, expr.args)) if expr.has(Vector, Matrix) else expr

    def _whitened(self, dot: Dot) -> Expr:
        unit = sp.Dummy()
        matrices = {IDENTITY: sp.S.One}
        if isinstance(self.covariance, Matrix):
            matrices[self.covariance] = unit
        first, second = (self._with_matrices(vector, matrices) for vector in dot.args)
        product = _bilinear(first, second, Gram.of) * self.covariance.xreplace(matrices)
        scaled, product = (product.xreplace({unit: sp.Integer(size)}) for size in (2, 1))
        if factored(scaled - product, self.domain) != 0:
            raise Undecided(
                f"an inner product must hold {self.covariance}⁻¹ once, and no other matrix"
            )
        return product

    def _with_matrices(self, expr: Expr, matrices: Mapping[Matrix, Expr]) -> Expr:
        if expr.is_commutative or expr.is_Symbol:
            return matrices[expr] if expr in matrices else self._expanded(expr)
        return expr.func(*(self._with_matrices(argument, matrices) for argument in expr.args))

    @cached_property
    def _known_grams(self) -> dict[Symbol, Expr]:
        equations = [condition.expr for condition in self.givens()]
        return solved_for(equations, lambda name: isinstance(name, Gram), self.domain)


def as_pair(product: Expr) -> Pair | None:
    """The two linear factors of a factored quadratic polynomial in Coordinates."""
    scale, linear = sp.S.One, []
    for factor in sp.Mul.make_args(product):
        base, power = factor.as_base_exp()
        if not factor.has(Coordinate):
            scale *= factor
        elif power in (1, 2) and is_linear(base):
            linear += [base] * int(power)
        else:
            return None
    return Pair(scale * linear[0], linear[1]) if len(linear) == 2 else None


def weights_of(linear: Expr) -> Linear:
    """The weight of each Coordinate; raises NotLinear for anything but a linear form in them."""
    weights = linear_form(linear, lambda node: isinstance(node, Coordinate))
    if weights.pop(sp.S.One, 0) != 0:
        raise NotLinear
    return weights


def is_linear(expr: Expr) -> bool:
    try:
        weights_of(expr)
    except NotLinear:
        return False
    return True


def _vector_names(symbol: Symbol) -> list[str]:
    return symbol.name.split("·") if isinstance(symbol, Vector | Coordinate | Gram) else []


def _bilinear(first: Expr, second: Expr, entry: Callable[[Symbol, Symbol], Expr]) -> Expr:
    left, right = weights_of(first), weights_of(second)
    return sp.Add(*(x * y * entry(a, b) for a, x in left.items() for b, y in right.items()))
