"""The signs that a polynomial can take over a domain.

Each rule gives a set that surely holds the true sign, so the sets may be intersected, and
giving up is always safe. The main rule writes a generator as its bound plus a slack, and asks
for the signs of the coefficients, which have one generator fewer.
"""

from collections.abc import Iterable, Iterator
from itertools import product
from math import comb
from typing import TYPE_CHECKING

from flint import fmpq, fmpq_poly

from kolmosym.algebra.bounds import Bound, own_bounds
from kolmosym.algebra.budget import check_time
from kolmosym.algebra.domain import (
    ANY,
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    POSITIVE,
    ZERO,
    Signs,
    is_strict,
    plus,
    times,
)
from kolmosym.algebra.enclosure import enclose, sign_of
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.ring import Generator, Poly, Quotient, coefficients, factors
from kolmosym.algebra.univariate import signs_between

if TYPE_CHECKING:
    from kolmosym.algebra.field import Field

STEPS = 600  # for one question
DEEPEST = 30
LARGEST_SHIFTED_DEGREE = 40

Gone = frozenset[Generator]  # already replaced by a bound; no later bound may bring them back


class SignProver:
    def __init__(self, field: "Field") -> None:
        self._field, self._ring = field, field.ring
        self._facts: list[tuple[Poly, Signs]] = []
        self._known: dict[tuple[str, Gone], Signs] = {}
        self._bounds: dict[tuple[Generator, int], list[Bound]] = {}
        self._depth = self._steps = 0

    def assume(self, value: Quotient, signs: Signs) -> None:
        below = self._poly(value.bottom) - ZERO
        if is_strict(below):
            poly, signs = value.top, times(signs, below)
        else:
            poly = self._ring.multiply(value.top, value.bottom)
        if poly.is_constant() or (poly.total_degree() > 1 and self._poly(poly) <= signs):
            return
        self._facts.append(self._tightened(poly, signs))
        if poly.total_degree() > 1:
            parts = [(factor, count, self._poly(factor)) for factor, count in factors(poly)[1]]
            unknown = [(factor, count) for factor, count, known in parts if not is_strict(known)]
            if 0 not in signs:
                self._facts += [(factor, NONZERO) for factor, _ in unknown]
            if len(parts) > 1 and len(unknown) == 1 and unknown[0][1] == 1:
                factor = unknown[0][0]
                self._facts.append((factor, times(signs, self._poly(poly / factor))))
        self._known.clear()
        self._bounds.clear()

    def signs(self, value: Quotient, gone: Gone = frozenset()) -> Signs:
        above = self._poly(value.top, gone)
        return above if above == ZERO else times(above, self._poly(value.bottom, gone) - ZERO)

    def _poly(self, poly: Poly, gone: Gone = frozenset()) -> Signs:
        if poly.is_constant():
            return ZERO if poly.is_zero() else _sign(poly.leading_coefficient())
        lead = poly.leading_coefficient()
        monic = poly / lead
        key = (str(monic), gone)
        if key not in self._known:
            check_time()
            self._steps = self._steps + 1 if self._depth else 0
            if self._steps > STEPS or self._depth > DEEPEST:
                return ANY
            self._known[key] = ANY  # a question that leads back to itself learns nothing
            self._depth += 1
            try:
                self._known[key] = self._common(self._rules(monic, gone))
            finally:
                self._depth -= 1
        return times(self._known[key], _sign(lead))

    def _common(self, candidates: Iterable[Signs]) -> Signs:
        common = ANY
        for signs in candidates:
            if len(common := common & signs) < 2 or self._steps > STEPS:
                break
        return common

    def _rules(self, poly: Poly, gone: Gone) -> Iterator[Signs]:
        generators = self._ring.used_by(poly)
        if self._field.drifts(self._ring.lift(poly)):
            yield self._eventually(poly)
            return
        if len(generators) > 1 or len(poly) > 1:
            yield self._termwise(poly, generators)
        if not any(generator.expr.free_symbols for generator in generators):
            yield self._numerically(poly)
        yield from self._from_facts(poly, generators, gone)
        if len(generators) == 1 and generators[0].kind == "name":
            yield self._univariate(poly, generators[0])
        constant, powers = factors(poly)
        if len(powers) > 1 or powers[0][1] > 1:
            signs = _sign(constant)
            for factor, count in powers:
                signs = times(signs, _raised(self._poly(factor, gone), count))
            yield signs
            if signs != ANY:
                return
        for generator in generators:
            if generator.kind == "root" and (generator.order, poly.degrees()[generator.slot]) == (
                2,
                1,
            ):
                yield from self._by_squaring(poly, generator, gone)
                break
        for generator in generators:
            yield from self._by_bounds(poly, generator, gone | {generator})

    def _eventually(self, poly: Poly) -> Signs:
        try:
            signs = self.signs(self._field.at_target(self._ring.lift(poly)))
        except Undecided:
            return ANY
        return ANY if 0 in signs else signs

    def _termwise(self, poly: Poly, generators: list[Generator]) -> Signs:
        own = [(g.slot, signs) for g in generators if (signs := self._poly(g.poly)) != POSITIVE]
        if not own:
            return _total({_sign(coefficient) for coefficient in poly.coeffs()})
        found = []
        for exponents, coefficient in poly.terms():
            term = _sign(coefficient)
            for slot, signs in own:
                term = times(term, _raised(signs, int(exponents[slot])))
            found.append(term)
        return _total(found)

    def _numerically(self, poly: Poly) -> Signs:
        try:
            sign = sign_of(enclose(self._field.express(self._ring.lift(poly)), {}, 512))
        except Undecided:
            return ANY
        return ANY if sign is None else frozenset({sign})

    def _from_facts(self, poly: Poly, generators: list[Generator], gone: Gone) -> Iterator[Signs]:
        for fact, signs in self._facts:
            is_bound = fact.total_degree() == 1 and signs != NONZERO
            if not is_bound and set(self._ring.used_by(fact)) <= set(generators):
                multiple, rest = divmod(poly, fact)
                # With a remainder, division only helps for a fact with a side and no roots.
                plain = signs != NONZERO and not any(g.order for g in self._ring.used_by(fact))
                if rest.is_zero() or (not multiple.is_zero() and (plain or rest.is_constant())):
                    yield plus(times(self._poly(multiple, gone), signs), self._poly(rest, gone))

    def _univariate(self, poly: Poly, generator: Generator) -> Signs:
        ends = [(b.value.constant, b.signs) for b in self._bounds_of(generator)]
        numbers = [self._ring.lift(c).constant or fmpq(0) for c in coefficients(poly, generator)]
        return signs_between(
            fmpq_poly(numbers),
            [(end, signs) for end, signs in ends if end is not None],
            whole=generator.expr in self._field.domain.integers,
        )

    def _by_squaring(self, poly: Poly, root: Generator, gone: Gone) -> Iterator[Signs]:
        """a + b·root has the sign of whichever part has the larger square."""
        a, b = coefficients(poly, root)
        first, second = self._poly(a, gone), times(self._poly(b, gone), self._poly(root.poly))
        yield plus(first, second)
        if first >= NONZERO and second >= NONZERO:
            return
        excess = self._poly(self._ring.multiply(poly, a - b * root.poly), gone)
        outcomes = {1: first - ZERO, -1: second - ZERO, 0: ZERO | (first & second)}
        yield frozenset().union(*(outcomes[sign] for sign in excess))

    def _by_bounds(self, poly: Poly, generator: Generator, gone: Gone) -> Iterator[Signs]:
        powers = [self._ring.lift(c) for c in coefficients(poly, generator)]
        if len(powers) > LARGEST_SHIFTED_DEGREE:
            return
        bounds = [b for b in self._bounds_of(generator) if gone.isdisjoint(b.value.generators)]
        for bound in bounds:
            yield self._from_bound(powers, bound, gone)
        lower = [bound for bound in bounds if bound.signs <= NONNEGATIVE]
        upper = [bound for bound in bounds if bound.signs <= NONPOSITIVE]
        for low, high in product(lower, upper):
            yield self._between(powers, low, high, gone)
        if len(powers) == 3 and is_strict(lead := self.signs(powers[2], gone)):
            discriminant = self.signs(powers[1] ** 2 - powers[0] * powers[2] * 4, gone)
            if discriminant <= NONPOSITIVE:
                yield lead | (discriminant & ZERO)

    def _from_bound(self, powers: list[Quotient], bound: Bound, gone: Gone) -> Signs:
        shifted = enumerate(_shifted(powers, bound.value))
        return _total(times(self.signs(c, gone), _raised(bound.signs, k)) for k, c in shifted)

    def _between(self, powers: list[Quotient], low: Bound, high: Bound, gone: Gone) -> Signs:
        """Between two bounds a polynomial is a weighted mean of its Bernstein coefficients."""
        width, degree = high.value - low.value, len(powers) - 1
        scaled = [c * width**k / comb(degree, k) for k, c in enumerate(_shifted(powers, low.value))]
        corners = [
            sum((scaled[k] * comb(j, k) for k in range(j + 1)), self._ring.lift(0))
            for j in range(degree + 1)
        ]
        inside = _total(self.signs(corner, gone) for corner in corners)
        ends = [self.signs(corners[i], gone) for i, b in ((0, low), (-1, high)) if 0 in b.signs]
        return inside.union(*ends)

    def _bounds_of(self, generator: Generator) -> list[Bound]:
        key = (generator, len(self._ring.generators))
        if key not in self._bounds:
            found = self._bounds[key] = []
            for fact, signs in self._facts:
                if fact.degrees()[generator.slot] == 1 and signs != NONZERO:
                    rest, slope = coefficients(fact, generator)
                    if is_strict(direction := self._poly(slope, frozenset({generator}))):
                        value = self._ring.quotient(-rest, slope)
                        found.append(Bound(value, times(signs, direction)))
            found.extend(own_bounds(self._field, generator))
        return self._bounds[key]

    def _tightened(self, poly: Poly, signs: Signs) -> tuple[Poly, Signs]:
        """Among integers, n > d + 1 is n >= d + 2."""
        if is_strict(signs) and self._field.is_whole(self._ring.lift(poly)):
            return poly - max(signs), signs | ZERO
        return poly, signs


def _sign(number: fmpq) -> Signs:
    return POSITIVE if number > 0 else NEGATIVE


def _raised(signs: Signs, exponent: int) -> Signs:
    return frozenset(sign**exponent for sign in signs)


def _total(terms: Iterable[Signs]) -> Signs:
    total = ZERO
    for term in terms:
        if (total := plus(total, term)) == ANY:
            break
    return total


def _shifted(powers: list[Quotient], origin: Quotient) -> list[Quotient]:
    """The coefficients of p(origin + t), from those of p."""
    shifted = list(powers)
    if not origin.is_zero:
        for start in range(len(shifted) - 1):
            for k in reversed(range(start, len(shifted) - 1)):
                shifted[k] += shifted[k + 1] * origin
    return shifted
