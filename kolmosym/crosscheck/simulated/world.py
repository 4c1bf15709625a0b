"""A Gaussian model made of numbers: fixed vectors and matrices, and draws of the random ones."""

from collections.abc import Callable, Mapping
from functools import cached_property, reduce
from typing import Any

import numpy as np
import sympy as sp
from scipy.optimize import approx_fprime
from scipy.special import ndtr, ndtri
from sympy import Expr, Symbol

from kolmosym import chisq
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.functions import Phi, PhiInverse, phi
from kolmosym.algebra.tensors import IDENTITY, Dot, Matrix, Vector, shape
from kolmosym.crosscheck.simulated.reading import Moment
from kolmosym.moments.gaussian import ChiSquare, Coordinate, GaussianModel, Gram
from kolmosym.moments.operators import Indicator
from kolmosym.moments.probability import Negative
from kolmosym.simulation import Estimate

DRAWS = 100_000
LARGEST_DIMENSION = 30
NEWTON_STEPS = 40
# Where one draw holds more of the variance than this, the standard error cannot be trusted.
LARGEST_SHARE = 0.05

FUNCTIONS: dict[Any, Callable[..., Any]] = {
    sp.Add: lambda *terms: reduce(np.add, terms),
    sp.exp: np.exp,
    sp.log: np.log,
    sp.Abs: np.abs,
    Phi: ndtr,
    phi: lambda x: np.exp(-(x**2) / 2) / np.sqrt(2 * np.pi),
    PhiInverse: ndtri,
    Indicator: lambda x: (x < 0) * 1.0,
    Dot: lambda u, v: np.einsum("ar,ar->r", u, v),
}


class World:
    """A random number has the shape (draw,), and a vector the shape (coordinate, draw)."""

    def __init__(
        self, model: GaussianModel, point: Mapping[Symbol, float], rng: np.random.Generator
    ) -> None:
        self.model, self.rng = model, rng
        self.known: dict[Expr, Any] = {name: np.float64(value) for name, value in point.items()}
        if (dimension := self.number(model.dimension)) not in range(1, LARGEST_DIMENSION + 1):
            raise Undecided("the dimension is not a small whole number")
        self.dimension = int(dimension)
        self.known[IDENTITY] = np.eye(self.dimension)
        self._meet_givens()

    def estimate(self, formula: Expr) -> Estimate:
        """Of a function of Moments, with its standard error by the delta method."""
        draws = {moment: self._draws(moment) for moment in sp.ordered(formula.atoms(Moment))}
        means = {moment: values.mean() for moment, values in draws.items()}
        influence = np.zeros(DRAWS)
        for moment, values in draws.items():
            step = values.std() / np.sqrt(DRAWS)
            up, down = (
                self._at(formula, means | {moment: means[moment] + s}) for s in (step, -step)
            )
            influence += (up - down) / (2 * step) * (values - means[moment])
        squares, value = influence**2, self._at(formula, means)
        if not (
            squares.max() < LARGEST_SHARE * squares.sum() and squares.mean() > 1e-16 * value**2
        ):
            raise Undecided("too few draws carry the estimate")
        return Estimate(value, float(squares.mean()), DRAWS)

    def number(self, expr: Expr) -> float:
        value = np.asarray(self.value(expr))
        if not (expr.is_commutative and value.size == 1 and np.isfinite(value)):
            raise Undecided("it is not a fixed number here")
        return float(value.item())

    def value(self, expr: Expr) -> Any:
        if expr not in self.known:
            self.known[expr] = self._computed(expr)
        return self.known[expr]

    def _computed(self, expr: Expr) -> Any:
        match expr:
            case sp.Number() | sp.NumberSymbol():
                return np.float64(expr)
            case Matrix():
                root = self.rng.normal(size=(self.dimension, 2 * self.dimension))
                return root @ root.T / (2 * self.dimension)
            case Coordinate():
                return self.value(Vector(expr.name))
            case Vector() if self.model.is_random(expr):
                return self._random_vector(Coordinate(expr.name))
            case Vector():
                return self.rng.normal(size=(self.dimension, 1))
            case Gram():
                return self._whitened_dot(*(self.value(Vector(n)) for n in expr.name.split("·")))
            case ChiSquare():
                degrees, shift = map(self.number, expr.args[1:])
                return self.rng.noncentral_chisquare(degrees, shift, DRAWS)
            case Negative():
                terms = ([*map(self.number, term.args)] for term in expr.law.terms())
                weights, df, nc = zip(*terms, strict=True)
                return chisq.cdf(-self.number(expr.law.constant), weights, df, np.maximum(nc, 0))
            case sp.Mul():
                scalars, tensors = expr.args_cnc()
                scale = reduce(np.multiply, map(self.value, scalars), 1.0)
                if shape(expr) != "matrix" or np.size(scale) == 1:
                    return scale * reduce(np.matmul, map(self.value, tensors)) if tensors else scale
            case sp.Pow() if expr.is_commutative:
                return self.value(expr.base) ** self.value(expr.exp)
            case sp.Pow():
                return np.linalg.matrix_power(self.value(expr.base), int(expr.exp))
            case _ if expr.func in FUNCTIONS:
                return FUNCTIONS[expr.func](*map(self.value, expr.args))
        raise Undecided(f"{expr.func} is not simulated")

    def _at(self, formula: Expr, moments: dict[Expr, Any]) -> float:
        kept, self.known = self.known, self.known | moments
        try:
            return self.number(formula)
        finally:
            self.known = kept

    def _draws(self, moment: Moment) -> Any:
        """Values whose mean is the moment. Vectors covary by a multiple of I, or of a matrix Σ."""
        values = [self.value(statistic) for statistic in moment.args]
        if len(values) == 1:
            return values[0]
        first, second = (value - value.mean(axis=-1, keepdims=True) for value in values)
        if moment.args[0].is_commutative:
            return first * second
        dot = FUNCTIONS[Dot] if self.model.covariance.is_commutative else self._whitened_dot
        return dot(first, second) / self.dimension

    def _whitened_dot(self, first: Any, second: Any) -> Any:
        return FUNCTIONS[Dot](first, np.linalg.inv(self._covariance) @ second)

    @cached_property
    def _covariance(self) -> Any:
        covariance = self.value(self.model.covariance)
        matrix = covariance if np.ndim(covariance) == 2 else covariance * np.eye(self.dimension)
        if not np.linalg.eigvalsh(matrix)[0] > 0:
            raise Undecided("the covariance is singular here")
        return matrix

    def _random_vector(self, name: Coordinate) -> Any:
        """Drawn together with the vectors that it is correlated with."""
        covariances, names = self.model.covariances, {name}
        while more := [pair for pair in covariances if pair & names and pair - names]:
            names.update(*more)
        group = sorted(names, key=str)
        between = [
            [self.number(covariances.get(frozenset((a, b)), sp.S.Zero)) for b in group]
            for a in group
        ]
        variances, axes = np.linalg.eigh(between)
        if variances[0] < -1e-12:
            raise Undecided("the model has no such vectors here")
        noise = self.rng.standard_normal((len(group), self.dimension, DRAWS))
        noise = np.tensordot(axes * np.sqrt(np.maximum(variances, 0)), noise, 1)
        for member, drawn in zip(group, np.linalg.cholesky(self._covariance) @ noise, strict=True):
            self.known[Vector(member.name)] = drawn + self.value(self.model.means[member])
        return self.known[Vector(name.name)]

    def _meet_givens(self) -> None:
        """Move the fixed vectors until they have the inner products that the model gives."""
        equations = sp.Tuple(*self.model.given)
        if not (vectors := sorted(equations.atoms(Vector), key=str)):
            return
        for matrix in sorted(equations.atoms(Matrix), key=str):
            self.value(matrix)
        start = dict(self.known)

        def gaps(flat: Any) -> Any:
            self.known = start | dict(zip(vectors, flat.reshape(len(vectors), -1, 1), strict=True))
            return np.array([self.number(equation) for equation in equations])

        # Newton's shortest steps: with more unknowns than equations, SciPy's solvers stall.
        flat = self.rng.normal(size=len(vectors) * self.dimension)
        for _ in range(NEWTON_STEPS):
            if np.max(np.abs(missed := gaps(flat))) < 1e-10:
                return
            flat = flat - np.linalg.lstsq(np.atleast_2d(approx_fprime(flat, gaps)), missed)[0]
        raise Undecided("no vectors were found with the given inner products")
