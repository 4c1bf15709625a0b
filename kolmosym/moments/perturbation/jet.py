"""A scalar, vector or matrix as a polynomial in the noise, without its terms beyond order two."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from math import inf
from typing import NamedTuple

from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.ring import Quotient
from kolmosym.algebra.tensors import Shape
from kolmosym.moments.perturbation.words import Closed, Word, joined

ORDER = 2
MOST_TERMS = 20_000


class Monomial(NamedTuple):
    order: int  # in the noise
    scalars: tuple[Closed, ...]  # sorted; those without noise go into the coefficient
    word: Word


ONE = Monomial(0, (), ())
Term = tuple[Monomial, Quotient]


@dataclass(frozen=True)
class Jet:
    shape: Shape
    terms: dict[Monomial, Quotient]
    precision: float = inf  # the highest order whose terms are all there
    remainder: float = -inf  # the terms beyond it have coefficients of the size n**remainder

    def with_terms(self, terms: Iterable[Term]) -> "Jet":
        """These terms in place of its own, added up."""
        total: dict[Monomial, Quotient] = {}
        for monomial, value in terms:
            if monomial.order <= self.precision:
                total[monomial] = total[monomial] + value if monomial in total else value
        if len(total) > MOST_TERMS:
            raise Undecided(f"its expansion has more than {MOST_TERMS} terms")
        return replace(self, terms={m: value for m, value in total.items() if not value.is_zero})

    def cut(self, precision: float, remainder: float) -> "Jet":
        known = replace(self, precision=min(precision, self.precision), remainder=remainder)
        return known.where(lambda monomial: monomial.order <= known.precision)

    @property
    def lowest(self) -> float:
        return min((monomial.order for monomial in self.terms), default=self.precision + 1)

    def where(self, keep: Callable[[Monomial], bool]) -> "Jet":
        return replace(self, terms={m: value for m, value in self.terms.items() if keep(m)})

    def part(self, order: int) -> "Jet":
        """The terms of one order, as an exact polynomial."""
        if order > min(self.precision, ORDER):
            raise Undecided(f"the terms of order {order} are beyond the expansion")
        return replace(
            self.where(lambda monomial: monomial.order == order), precision=inf, remainder=-inf
        )

    def scaled(self, factor: Quotient | int) -> "Jet":
        return self.with_terms((m, value * factor) for m, value in self.terms.items())

    def __add__(self, other: "Jet") -> "Jet":
        shape = self.shape if self.terms else other.shape
        total = Jet(
            shape, {}, min(self.precision, other.precision), max(self.remainder, other.remainder)
        )
        return total.with_terms((*self.terms.items(), *other.terms.items()))

    def __sub__(self, other: "Jet") -> "Jet":
        return self + other.scaled(-1)

    def __mul__(self, other: "Jet") -> "Jet":
        def product(first: Monomial, second: Monomial, value: Quotient) -> Term:
            scalars = tuple(sorted(first.scalars + second.scalars))
            return Monomial(
                first.order + second.order, scalars, joined(first.word, second.word)
            ), value

        return self.paired(other, self.shape if other.shape == "scalar" else other.shape, product)

    def paired(
        self, other: "Jet", shape: Shape, product: Callable[[Monomial, Monomial, Quotient], Term]
    ) -> "Jet":
        """Any product that is linear in each of the two."""
        precision = min(self.precision + other.lowest, other.precision + self.lowest)
        highest = sum(max((m.order for m in jet.terms), default=0) for jet in (self, other))
        if precision < inf or highest > ORDER:
            precision = min(precision, ORDER)
        up_to = [
            [term for term in other.terms.items() if term[0].order <= order]
            for order in range(ORDER + 1)
        ]

        def terms() -> Iterator[Term]:
            for first, a in self.terms.items():
                for second, b in up_to[ORDER - first.order]:
                    yield product(first, second, a * b)

        return Jet(shape, {}, precision).with_terms(terms())
