"""Inner products, inverses, smooth functions and expectations of jets."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from math import inf

import sympy as sp
from sympy import Expr, Symbol

from kolmosym.algebra.building import substituted
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.field import Field
from kolmosym.algebra.functions import OddRoot, is_smooth
from kolmosym.algebra.ring import Quotient
from kolmosym.algebra.tensors import IDENTITY, Dot, Matrix, Trace, Vector
from kolmosym.moments.perturbation import sizes, words
from kolmosym.moments.perturbation.expectation import COVARIANCE, contractions, with_covariance
from kolmosym.moments.perturbation.jet import ONE, ORDER, Jet, Monomial, Term
from kolmosym.moments.perturbation.model import EllipticalModel
from kolmosym.moments.perturbation.nodes import Marginal
from kolmosym.moments.perturbation.words import Closed, Letter, Word

GROWS = "a factor that grows with the sample size would bring back terms beyond the expansion"
OUTPUT = Letter("(output)")  # a vector that closes a vector-valued term into a scalar


class Fixed(Symbol):  # type: ignore[misc]
    """An inner product or trace without noise, as a name."""


class JetAlgebra:
    def __init__(self, model: EllipticalModel, known: dict[Symbol, Expr]) -> None:
        self.model, self.field = model, Field(model.domain, known)
        self.closed: dict[Symbol, Closed] = {}
        self._noise = model.noise

    def constant(self, value: Quotient) -> Jet:
        return Jet("scalar", {} if value.is_zero else {ONE: value})

    def letter(self, symbol: Vector | Matrix) -> Jet:
        word = () if symbol == IDENTITY else (Letter(symbol.name),)
        monomial = Monomial(int(symbol.name in self._noise), (), word)
        return Jet(
            "vector" if isinstance(symbol, Vector) else "matrix",
            {monomial: self.field.ring.lift(1)},
        )

    def small(self, name: str, order: int) -> Jet:
        monomial = Monomial(order, (Closed("small", (Letter(name),)),), ())
        return Jet("scalar", {monomial: self.field.ring.lift(1)})

    def times(self, first: Jet, second: Jet) -> Jet:
        return self._sized(first * second, first, second)

    def dot(self, first: Jet, second: Jet) -> Jet:
        def product(a: Monomial, b: Monomial, value: Quotient) -> Term:
            return self._term(
                a.order + b.order, [*a.scalars, *b.scalars, words.dot(a.word, b.word)], value
            )

        return self._sized(first.paired(second, "scalar", product), first, second)

    def trace(self, matrix: Jet) -> Jet:
        terms = (
            self._term(m.order, [*m.scalars, words.trace(m.word)], v)
            for m, v in matrix.terms.items()
        )
        return replace(matrix, shape="scalar").with_terms(terms)

    def inverse(self, matrix: Jet) -> Jet:
        """(M + N)⁻¹ = M⁻¹ - M⁻¹NM⁻¹ + …, where M is a multiple of one word."""
        if len(base := matrix.part(0).terms) != 1:
            raise Undecided(
                "only a product of declared matrices is inverted; choose such coordinates"
            )
        ((monomial, value),) = base.items()
        leading = Jet(
            "matrix", {Monomial(0, (), words.inverse(monomial.word)): self.pivot(value) ** -1}
        )
        if not (noise := matrix.where(lambda m: m.order > 0)).terms and matrix.precision == inf:
            return leading
        step = self.bounded(self.times(leading, noise).scaled(-1))
        total = leading + (step + step * step) * leading
        return total.cut(min(ORDER, matrix.precision), self.size(leading))

    def function(self, expr: Expr, variable: Symbol, argument: Jet) -> Jet:
        """Taylor's formula for `expr`, as a function of `variable`."""
        field = self.field
        base, noise = (
            argument.terms.get(ONE, field.ring.lift(0)),
            argument.where(lambda m: m.order > 0),
        )
        at = {variable: field.express(base)}
        value = self.constant(field.convert(substituted(expr, at)))
        if not noise.terms and argument.precision == inf:
            return value
        self.bounded(argument)
        if expr.has(sp.Pow, sp.log, sp.Abs, OddRoot):
            self.bounded(self.constant(self.pivot(base) ** -1))
        if expr.func is sp.Abs:
            return argument.scaled(value.terms[ONE] / base)
        if not is_smooth(expr, variable, OddRoot, Marginal):
            raise Undecided(f"the expansion has no rule for {expr.func}")
        first, second = (field.convert(substituted(expr.diff(variable, k), at)) for k in (1, 2))
        total = value + noise.scaled(first) + (noise * noise).scaled(second / 2)
        return total.cut(min(ORDER, argument.precision), 0)

    def size(self, jet: Jet) -> float:
        """The power of n with which its coefficients grow, those that were dropped among them."""
        return max(
            [jet.remainder, *(sizes.growth(v, self.model.sizes) for v in jet.terms.values())]
        )

    def pivot(self, value: Quotient) -> Quotient:
        if 0 in self.field.signs(value):
            raise Undecided(f"the expansion needs {self.express(value)} ≠ 0; narrow the ranges")
        return value

    def is_matched(self, monomial: Monomial) -> bool:
        """Whether the noise in a term, if it has any, is one letter twice."""
        noisy = self._noisy_letters(monomial)
        return len(noisy) == monomial.order and noisy[:1] == noisy[1:]

    def mean(self, jet: Jet, covariances: dict[Symbol, Jet]) -> Jet:
        if jet.shape == "matrix":
            raise Undecided("expectations are derived for scalars and vectors")
        terms = list(jet.part(0).terms.items())
        for monomial, value in jet.part(ORDER).terms.items():
            if self.is_matched(monomial):
                terms += ((m, value * weight) for m, weight in self._mean_of(monomial, covariances))
        return Jet(jet.shape, {}, ORDER, self.size(jet)).with_terms(terms)

    def truncated(self, jet: Jet) -> Jet:
        """Without what is smaller than 1/n, unless the jet is exact; noise is of the size 1/√n."""
        if jet.precision == inf:
            return jet
        if jet.precision < ORDER:
            raise Undecided(
                "it is known only to first order; take its terms with \\operatorname{order}"
            )
        if jet.remainder > 0:
            raise Undecided(GROWS)
        names = self.model.sizes
        terms = (
            (m, sizes.down_to(self.field, v, names, Fraction(ORDER - m.order, 2)))
            for m, v in jet.terms.items()
        )
        return jet.with_terms(terms)

    def express(self, value: Quotient) -> Expr:
        return self.field.express(value).xreplace(
            {name: self.spelled(c) for name, c in self.closed.items()}
        )

    def spelled(self, closed: Closed) -> Expr:
        if closed.kind == "small":
            return Symbol(closed.word[0].name)
        if closed.kind == "trace":
            return Trace(self.tensor(closed.word, "matrix"))
        word = closed.word
        # The fixed vector goes first, as in δ'ΣD.
        word = (
            word[::-1] if word[0].name in self._noise and word[-1].name not in self._noise else word
        )
        return Dot(Vector(word[0].name), self.tensor(word[1:], "vector"))

    def tensor(self, word: Word, shape: str) -> Expr:
        if shape == "scalar":
            return sp.S.One
        matrices = [
            Matrix(letter.name) ** letter.power
            for letter in (word[:-1] if shape == "vector" else word)
        ]
        return (
            sp.Mul(*matrices, Vector(word[-1].name))
            if shape == "vector"
            else sp.Mul(*matrices)
            if word
            else IDENTITY
        )

    def _term(self, order: int, scalars: list[Closed], value: Quotient) -> Term:
        """A scalar term in normal form; or a vector one, if OUTPUT closes it."""
        noisy: list[Closed] = []
        word: Word = ()
        for closed in scalars:
            if OUTPUT in closed.word:
                word = closed.word[1:] if closed.word[0] == OUTPUT else closed.word[-2::-1]
            elif closed.kind == "small" or any(
                letter.name in self._noise for letter in closed.word
            ):
                noisy.append(closed)
            else:
                value *= self._fixed(closed)
        return Monomial(order, tuple(sorted(noisy)), word), value

    def _fixed(self, closed: Closed) -> Quotient:
        if not closed.word:
            return self.field.convert(self.model.dimension)
        name = Fixed(
            f"{closed.kind} " + " ".join(f"{letter.name}^{letter.power}" for letter in closed.word)
        )
        self.closed[name] = closed
        return self.field.convert(name)

    def _noisy_letters(self, monomial: Monomial) -> list[str]:
        letters = (
            *monomial.word,
            *(letter for closed in monomial.scalars for letter in closed.word),
        )
        return [letter.name for letter in letters if letter.name in self._noise]

    def _mean_of(self, monomial: Monomial, covariances: dict[Symbol, Jet]) -> Iterator[Term]:
        name, field = self._noisy_letters(monomial)[0], self.field
        sample = self._noise[name]
        is_vector, kurtosis = name == sample.mean_error.name, field.convert(self.model.kurtosis)
        scalars = monomial.scalars + (
            (Closed("dot", (OUTPUT, *monomial.word)),) if monomial.word else ()
        )
        for is_kurtosis, joined in contractions(scalars, name, is_vector):
            weight = field.ring.lift(1) if is_vector else kurtosis if is_kurtosis else kurtosis + 1
            yield from self._filled(
                joined, weight / field.convert(sample.size), covariances[sample.size]
            )

    def _filled(self, scalars: list[Closed], value: Quotient, covariance: Jet) -> Iterator[Term]:
        index = next((i for i, closed in enumerate(scalars) if COVARIANCE in closed.word), None)
        if index is None:
            yield self._term(0, scalars, value)
            return
        for monomial, weight in covariance.terms.items():
            filled = [
                *scalars[:index],
                with_covariance(scalars[index], monomial.word),
                *scalars[index + 1 :],
            ]
            yield from self._filled(filled, value * weight, covariance)

    def _sized(self, product: Jet, *factors: Jet) -> Jet:
        exact = product.precision == inf
        return product if exact else product.cut(ORDER, sum(map(self.size, factors)))

    def bounded(self, jet: Jet) -> Jet:
        if self.size(jet) > 0:
            raise Undecided(GROWS)
        return jet
