"""Truncated series in a small quantity t, with rational exponents and exact coefficients."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import inf

from kolmosym.algebra.budget import check_time
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.ring import Quotient

MOST_POWERS = 200

Exponent = Fraction | float  # the only float is infinity


@dataclass(frozen=True)
class Series:
    """Σ coefficient·t**exponent + O(t**order), up to powers of log t. Exact if order is inf."""

    terms: Mapping[Fraction, Quotient]
    order: Exponent = inf

    @classmethod
    def of(cls, terms: Mapping[Fraction, Quotient], order: Exponent = inf) -> "Series":
        return cls(
            {e: terms[e] for e in sorted(terms) if e < order and not terms[e].is_zero}, order
        )

    @classmethod
    def constant(cls, value: Quotient) -> "Series":
        return cls.of({Fraction(0): value})

    @property
    def valuation(self) -> Exponent:
        """The series is O(t**valuation)."""
        return next(iter(self.terms), self.order)

    @property
    def is_zero(self) -> bool:
        return self.valuation == inf

    def truncated(self, order: Exponent) -> "Series":
        return Series.of(self.terms, min(order, self.order))

    def scaled(self, factor: Quotient | int, shift: Fraction = Fraction(0)) -> "Series":
        """Times factor·t**shift."""
        return Series.of({e + shift: c * factor for e, c in self.terms.items()}, self.order + shift)

    def after(self, exponent: Fraction) -> "Series":
        return Series({e: c for e, c in self.terms.items() if e > exponent}, self.order)

    def __add__(self, other: "Series") -> "Series":
        terms = dict(self.terms)
        for exponent, coefficient in other.terms.items():
            terms[exponent] = terms[exponent] + coefficient if exponent in terms else coefficient
        return Series.of(terms, min(self.order, other.order))

    def __mul__(self, other: "Series") -> "Series":
        order = min(self.order + other.valuation, other.order + self.valuation)
        terms: dict[Fraction, Quotient] = {}
        for first, a in self.terms.items():
            check_time()
            for second, b in other.terms.items():
                if (exponent := first + second) < order:
                    terms[exponent] = terms[exponent] + a * b if exponent in terms else a * b
        return Series.of(terms, order)

    def substituted_into(self, taylor: Iterator[Quotient], depth: Fraction) -> "Series":
        """Σ taylor[k]·self**k to order `depth`, for a series that tends to zero."""
        total = Series.constant(next(taylor))
        if self.is_zero:
            return total
        small = power = self.truncated(depth)
        total = total.truncated(small.order)
        if small.terms and small.order > MOST_POWERS * small.valuation:
            raise Undecided(f"its expansion needs more than {MOST_POWERS} terms")
        while power.terms:
            total += power.scaled(next(taylor))
            power = (power * small).truncated(small.order)
        return total
