"""Quotients of polynomials in generators, some of which are roots of the earlier ones.

Every step keeps one promise: wherever the expression behind a quotient is defined, the
denominator is not zero and the quotient is its value. A numerator that reduces to zero is
therefore a proof, whether or not the generators are independent.
"""

from dataclasses import dataclass, field
from functools import lru_cache
from math import comb, prod

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx
from sympy import Expr

from kolmosym.algebra.budget import check_time
from kolmosym.algebra.errors import Undecided, Undefined

Poly = fmpq_mpoly

GENERATORS = 64
CROWDED = f"it has more than {GENERATORS} distinct names, roots and functions"
OVERWORKED = "it expands to too many terms"
# Work is counted, not timed, so that a verdict is the same on every run and machine.
TERM_PRODUCTS = 20_000_000
LARGEST_PRODUCT = 2_000_000
LARGEST_POWER = 1000
LARGEST_BITS = 14_000  # Python prints no longer number, and SymPy may test one for primality
LARGEST_FACTORED = 4000
LARGEST_FACTORED_DEGREE = 120

_CONTEXT = fmpq_mpoly_ctx.get(("x", GENERATORS), "lex")
_ONE = _CONTEXT.constant(1)


@dataclass(eq=False)
class Generator:
    """A name, or a function of the generators before it."""

    kind: str
    expr: Expr
    poly: Poly
    slot: int
    argument: "Quotient | None" = None
    order: int = 0  # of a root: poly**order == argument


class Ring:
    def __init__(self) -> None:
        self.generators: list[Generator] = []
        self._relations: list[tuple[Generator, Poly]] = []
        self._work = 0

    def adjoin(
        self, kind: str, expr: Expr, argument: "Quotient | None" = None, order: int = 0
    ) -> "Quotient":
        # Later generators rank higher, so that a root leads the relation that defines it.
        slot = GENERATORS - 1 - len(self.generators)
        if slot < 0:
            raise Undecided(CROWDED)
        generator = Generator(kind, expr, _CONTEXT.gen(slot), slot, argument, order)
        self.generators.append(generator)
        if argument is not None and order:
            self._relations.insert(0, (generator, generator.poly**order - argument.top))
        return self.lift(generator.poly)

    @property
    def has_roots(self) -> bool:
        return bool(self._relations)

    def lift(self, value: Poly | fmpq | int) -> "Quotient":
        return Quotient(self, value if isinstance(value, Poly) else _CONTEXT.constant(value), _ONE)

    def of_kind(self, kind: str) -> list[tuple[Generator, "Quotient"]]:
        """The generators of one kind of function, each with its argument."""
        return [(g, g.argument) for g in self.generators if g.kind == kind and g.argument]

    def used_by(self, poly: Poly) -> list[Generator]:
        """The generators in `poly`, latest first."""
        degrees = poly.degrees()
        return [g for g in reversed(self.generators) if degrees[g.slot] > 0]

    def multiply(self, first: Poly, second: Poly) -> Poly:
        if (cost := len(first) * len(second)) > 100:
            check_time()
        self._work += cost
        if cost > LARGEST_PRODUCT or self._work > TERM_PRODUCTS:
            raise Undecided(OVERWORKED)
        product = first * second
        if not (first.is_constant() or second.is_constant()):
            for _, relation in self._relations:
                product %= relation
        return product

    def quotient(self, top: Poly, bottom: Poly) -> "Quotient":
        if bottom.is_zero():
            raise Undefined("it divides by zero")
        if (
            not (bottom.is_constant() or top.is_constant())
            and not (common := top.gcd(bottom)).is_one()
        ):
            top, bottom = top / common, bottom / common
        if top.is_zero():
            return Quotient(self, top, _ONE)
        lead = bottom.leading_coefficient()
        return (
            Quotient(self, top, bottom) if lead == 1 else Quotient(self, top / lead, bottom / lead)
        )


@dataclass(frozen=True, eq=False, slots=True)
class Quotient:
    ring: Ring
    top: Poly
    bottom: Poly

    @property
    def is_zero(self) -> bool:
        return self.top.is_zero()

    @property
    def constant(self) -> fmpq | None:
        if not (self.top.is_constant() and self.bottom.is_one()):
            return None
        return fmpq(0) if self.is_zero else self.top.leading_coefficient()

    @property
    def generators(self) -> list[Generator]:
        return list(dict.fromkeys(self.ring.used_by(self.top) + self.ring.used_by(self.bottom)))

    def _lifted(self, other: "Operand") -> "Quotient":
        return other if isinstance(other, Quotient) else self.ring.lift(other)

    def __add__(self, other: "Operand") -> "Quotient":
        other, multiply = self._lifted(other), self.ring.multiply
        if self.bottom == other.bottom:
            return self.ring.quotient(self.top + other.top, self.bottom)
        common = self.bottom.gcd(other.bottom)
        mine, theirs = self.bottom / common, other.bottom / common
        top = multiply(self.top, theirs) + multiply(other.top, mine)
        return self.ring.quotient(top, multiply(self.bottom, theirs))

    def __neg__(self) -> "Quotient":
        return Quotient(self.ring, -self.top, self.bottom)

    def __sub__(self, other: "Operand") -> "Quotient":
        return self + -other

    def __rsub__(self, other: "Operand") -> "Quotient":
        return -self + other

    def __mul__(self, other: "Operand") -> "Quotient":
        other, ring = self._lifted(other), self.ring
        if not ring.has_roots:
            return ring.quotient(
                ring.multiply(self.top, other.top), ring.multiply(self.bottom, other.bottom)
            )
        # Cancel across first: reducing by a relation can hide a common factor.
        left, right = ring.quotient(self.top, other.bottom), ring.quotient(other.top, self.bottom)
        top, bottom = ring.multiply(left.top, right.top), ring.multiply(left.bottom, right.bottom)
        return ring.quotient(top, bottom)

    def __truediv__(self, other: "Operand") -> "Quotient":
        return self * self._lifted(other) ** -1

    def __pow__(self, exponent: int) -> "Quotient":
        if exponent < 0:
            return self.ring.quotient(self.bottom, self.top) ** -exponent
        if exponent < 2:
            return self if exponent else self.ring.lift(1)
        bits = max((c.height_bits() for c in self.top.coeffs()), default=0)
        if (
            exponent * bits > LARGEST_BITS
            or (exponent > LARGEST_POWER and self.constant is None)
            or (exponent > 8 and _terms_of_power(self.top, exponent // 2) ** 2 > TERM_PRODUCTS)
        ):
            raise Undecided(f"the power {exponent} is too large to expand")
        half = self ** (exponent // 2)
        return half * half * self if exponent % 2 else half * half

    __radd__ = __add__
    __rmul__ = __mul__


Operand = Quotient | Poly | fmpq | int


def _terms_of_power(poly: Poly, exponent: int) -> int:
    """At most."""
    by_degrees = prod(max(int(degree), 0) * exponent + 1 for degree in poly.degrees())
    return min(comb(len(poly) + exponent - 1, exponent), by_degrees)


def coefficients(poly: Poly, generator: Generator) -> list[Poly]:
    """The coefficients of the powers of `generator`, lowest first."""
    found = []
    while not poly.is_zero():
        poly, lowest = divmod(poly, generator.poly)
        found.append(lowest)
    return found


def factors(poly: Poly) -> tuple[fmpq, list[tuple[Poly, int]]]:
    """A constant and powers whose product is `poly`; irreducible, unless that costs too much."""
    if len(poly) > LARGEST_FACTORED or poly.total_degree() > LARGEST_FACTORED_DEGREE:
        return fmpq(1), [(poly, 1)]
    constant, powers = _factored(_Spelled(str(poly), poly)) if len(poly) < 100 else poly.factor()
    return constant, [(factor, int(power)) for factor, power in powers]


@dataclass(frozen=True)
class _Spelled:
    """A polynomial as a key: FLINT's are not hashable."""

    text: str
    poly: Poly = field(compare=False)


@lru_cache(maxsize=4096)
def _factored(spelled: _Spelled) -> tuple[fmpq, list[tuple[Poly, int]]]:
    return spelled.poly.factor()


def factors_of(value: Quotient) -> tuple[fmpq, list[tuple[Poly, int]]]:
    """The same for a quotient: the factors of its denominator have negative powers."""
    (above, top), (below, bottom) = factors(value.top), factors(value.bottom)
    return above / below, top + [(factor, -power) for factor, power in bottom]


def product(ring: Ring, values: list[Quotient]) -> Quotient:
    return prod(values, start=ring.lift(1))
