"""P(statistic < 0) as an exact quantity: when two are equal, and a certified value."""

from collections.abc import Callable
from itertools import permutations

from flint import arb, fmpq
from sympy import Expr

from kolmosym.algebra.budget import check_time
from kolmosym.algebra.domain import NEGATIVE, POSITIVE
from kolmosym.algebra.enclosure import Number
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.expansion import Expander
from kolmosym.algebra.field import Field
from kolmosym.algebra.functions import Special
from kolmosym.algebra.series import Series
from kolmosym.moments.edgeworth import edgeworth
from kolmosym.moments.forms import Law

MOST_TERMS_MATCHED = 4
LARGEST_NONCENTRALITY = 150
LARGEST_DF = 1000


class Negative(Special):
    """The probability that a statistic is negative; the arguments are those of its Law."""

    @classmethod
    def of(cls, law: Law) -> "Negative":
        return cls(law.constant, *law.parts)

    @property
    def law(self) -> Law:
        return Law(self.args[0], self.args[1:])

    def in_terms_of(self, other: Special, field: Field) -> Expr | None:
        """The statistics have the same law but for a factor, whose sign picks the tail."""
        if not isinstance(other, Negative):
            return None
        mine, theirs = self.law.terms(), other.law.terms()
        if not len(mine) == len(theirs) <= MOST_TERMS_MATCHED:
            return None
        for order in permutations(theirs):
            factor = mine[0].args[0] / order[0].args[0]
            gaps = [self.args[0] - factor * other.args[0]]
            for a, b in zip(mine, order, strict=True):
                gaps += [
                    a.args[0] - factor * b.args[0],
                    a.args[1] - b.args[1],
                    a.args[2] - b.args[2],
                ]
            if all(map(field.is_zero, gaps)) and (signs := field.signs(factor)) in (
                POSITIVE,
                NEGATIVE,
            ):
                return other if signs == POSITIVE else 1 - other
        return None

    def open_range(self) -> tuple[int | None, int | None]:
        # Weights of both signs leave mass on both sides of any constant.
        two_sided = any(len(part.terms()) == 2 for part in self.law.parts)
        return (0, 1) if two_sided else (None, None)

    def expand_in(self, expander: Expander) -> Series:
        return edgeworth(self.law, expander)

    def enclose(self, value: Callable[..., Number]) -> Number:
        """A Poisson mixture of central laws, with the neglected mass as its error."""
        terms = [[arb(value(argument)) for argument in term.args] for term in self.law.terms()]
        constant = value(self.args[0])
        for sign in (1, -1):
            if sign * constant >= 0 and all(sign * weight > 0 for weight, _, _ in terms):
                return fmpq(int(sign < 0))
        if not all(df < LARGEST_DF and nc < LARGEST_NONCENTRALITY for _, df, nc in terms):
            return arb.nan()
        if len(terms) == 1:
            return _one_term(constant, *terms[0])
        if len(terms) == 2 and constant == 0 and terms[0][0] * terms[1][0] < 0:
            return _two_terms(*(terms if terms[0][0] > 0 else terms[::-1]))
        raise Undecided("this probability has no certified value")


def _poisson(noncentrality: arb) -> list[arb]:
    mean = noncentrality / 2
    masses = [(-mean).exp()]
    for count in range(1, 0 if mean == 0 else int(float(mean) + 15 * abs(float(mean)) ** 0.5) + 35):
        masses.append(masses[-1] * mean / count)
    return masses


def _with_rest(total: arb, mass: arb) -> arb:
    return total.union(total + 1 - mass)


def _one_term(constant: Number, weight: arb, df: arb, noncentrality: arb) -> Number:
    threshold = -constant / weight
    if not (threshold > 0 or threshold <= 0):
        return arb.nan()
    if threshold <= 0:
        return fmpq(int(weight < 0))
    masses = _poisson(noncentrality)
    central = ((threshold / 2).gamma_lower(df / 2 + i, regularized=1) for i in range(len(masses)))
    below = _with_rest(sum(map(arb.__mul__, masses, central), arb(0)), sum(masses, arb(0)))
    return below if weight > 0 else 1 - below


def _two_terms(positive: list[arb], negative: list[arb]) -> arb:
    share = negative[0] / (negative[0] - positive[0])
    first, second = _poisson(positive[2]), _poisson(negative[2])
    total, rest = arb(0), 1 - share
    for i, mass in enumerate(first):
        check_time()
        a, b = positive[1] / 2 + i, negative[1] / 2
        central = share.beta_lower(a, b, regularized=1)
        step = share**a * rest**b * ((a + b).lgamma() - a.lgamma() - (b + 1).lgamma()).exp()
        row = arb(0)
        for other in second:  # I(a, b + 1) = I(a, b) + step
            row += other * central
            central += step
            step *= rest * (a + b) / (b + 1)
            b += 1
        total += mass * row
    return _with_rest(total, sum(first, arb(0)) * sum(second, arb(0)))
