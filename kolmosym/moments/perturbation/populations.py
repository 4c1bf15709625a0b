"""Explicit populations of a small dimension, on which an expansion can be seen to fail."""

from functools import cached_property

import sympy as sp
from sympy import Expr, Symbol

from kolmosym.algebra.domain import NONZERO, POSITIVE, ZERO, Condition, Domain, in_order
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.functions import Phi
from kolmosym.algebra.linear import linear_parts
from kolmosym.algebra.solve import solve
from kolmosym.algebra.tensors import Matrix, Vector
from kolmosym.moments.perturbation.algebra import Fixed
from kolmosym.moments.perturbation.calculus import Calculus
from kolmosym.moments.perturbation.jet import Jet
from kolmosym.moments.perturbation.nodes import Marginal
from kolmosym.moments.perturbation.words import Closed, Word

_X = sp.Dummy("x")
_S = _X / sp.sqrt(4 + _X**2)
# Marginal laws of unit variance, by their kurtosis parameter: the normal, and t with 6 degrees.
MARGINALS = {0: Phi(_X), 1: sp.S.Half + sp.Rational(15, 16) * (_S - 2 * _S**3 / 3 + _S**5 / 5)}


class Entry(Symbol):  # type: ignore[misc]
    """One entry of an explicit vector or matrix."""


class Populations:
    """The matrices in the covariances are diagonal here; `kurtosis` picks Ψ, if Ψ is needed."""

    def __init__(self, calculus: Calculus, dimension: int, kurtosis: int) -> None:
        self._calculus, self._model = calculus, calculus.model
        self._dimension, self._kurtosis = dimension, kurtosis
        self._diagonal = {m.name for s in self._model.samples for m in s.covariance.atoms(Matrix)}

    def value(self, jet: Jet) -> Expr:
        """A scalar jet, or the first entry of any other, in terms of the entries."""
        return self.explicit(jet)[0]

    def explicit(self, jet: Jet) -> sp.Matrix:
        size = self._dimension
        total = sp.zeros(*{"scalar": (1, 1), "vector": (size, 1)}.get(jet.shape, (size, size)))
        for monomial, value in jet.terms.items():
            scale = sp.Mul(
                self._calculus.field.express(value), *map(self._scalar, monomial.scalars)
            )
            total += scale * (
                sp.ones(1) if jet.shape == "scalar" else self._word(monomial.word, jet.shape)
            )
        return total.applyfunc(self._in_entries)

    @cached_property
    def parameters(self) -> list[list[sp.Matrix]]:
        """The mean and the covariance of each population."""
        pairs = ((sample.mean, sample.covariance) for sample in self._model.samples)
        return [[self.explicit(self._calculus.jet(expr)) for expr in pair] for pair in pairs]

    def domain(self, assumed: Domain, uses_marginal: bool) -> Domain:
        model = self._model
        conditions = [Condition(self._in_entries(c.expr), c.signs) for c in assumed.conditions]
        for _, covariance in self.parameters:
            conditions += (Condition(entry, POSITIVE) for entry in covariance.diagonal())
        if not model.dimension.is_Symbol:
            conditions.append(Condition(model.dimension - self._dimension, ZERO))
        if uses_marginal:
            conditions.append(Condition(self._in_entries(model.kurtosis) - self._kurtosis, ZERO))
        return Domain((*conditions, *self._solution[1]), assumed.integers)

    def _in_entries(self, expr: Expr) -> Expr:
        expr = self._without_fixed(expr, self._calculus).xreplace(self._solution[0])
        return expr.replace(
            Marginal, lambda x, order: MARGINALS[self._kurtosis].diff(_X, order).xreplace({_X: x})
        )

    def _without_fixed(self, expr: Expr, calculus: Calculus) -> Expr:
        return expr.xreplace(
            {name: self._scalar(calculus.algebra.closed[name]) for name in expr.atoms(Fixed)}
        )

    @cached_property
    def _solution(self) -> tuple[dict[Symbol, Expr], list[Condition]]:
        """Each given equation either defines a name, such as β₁₂, or fixes one entry."""
        model, plain = self._model, Calculus(self._model, {})
        solved = {model.dimension: sp.Integer(self._dimension)} if model.dimension.is_Symbol else {}
        conditions: list[Condition] = []
        for given in model.given:
            equation = plain.scalar(given)
            names = in_order(equation.free_symbols & model.invariants - solved.keys())
            if names:
                found = {
                    names[0]: self._without_fixed(
                        solve(equation, names[0], model.domain).value, plain
                    ).xreplace(solved)
                }
            else:
                equation = sp.expand(
                    self._without_fixed(equation, plain).xreplace(solved).as_numer_denom()[0]
                )
                choices = ((e, linear_parts(equation, e)) for e in in_order(equation.atoms(Entry)))
                entry, (slope, rest) = next(
                    ((e, parts) for e, parts in choices if parts), (None, (0, 0))
                )
                if entry is None:
                    raise Undecided("no explicit population was found that meets what is given")
                found = {entry: sp.factor(-rest / slope)}
                conditions.append(Condition(slope, NONZERO))
            solved = {name: value.xreplace(found) for name, value in solved.items()} | found
        return solved, [Condition(c.expr.xreplace(solved), c.signs) for c in conditions]

    def _scalar(self, closed: Closed) -> Expr:
        if closed.kind == "trace":
            return self._word(closed.word, "matrix").trace()
        return (self.array(Vector(closed.word[0].name)).T @ self._word(closed.word[1:], "vector"))[
            0
        ]

    def _word(self, word: Word, shape: str) -> sp.Matrix:
        matrices = word[:-1] if shape == "vector" else word
        last = self.array(Vector(word[-1].name)) if shape == "vector" else sp.eye(self._dimension)
        for letter in reversed(matrices):
            matrix = self.array(Matrix(letter.name))
            last = (matrix if letter.power > 0 else matrix.adjugate() / matrix.det()) @ last
        return last

    def array(self, symbol: Vector | Matrix) -> sp.Matrix:
        def entry(row: int, column: int) -> Expr:
            if symbol.name in self._diagonal and row != column:
                return sp.S.Zero
            return Entry(f"{symbol.name}[{min(row, column)},{max(row, column)}]")

        return sp.Matrix(
            self._dimension, 1 if isinstance(symbol, Vector) else self._dimension, entry
        )
