"""Exact points of a domain, the same on every run: small ones first, then corners and extremes."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from random import Random

from flint import fmpq
from sympy import Expr, Symbol

from kolmosym.algebra.domain import (
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    ZERO,
    Condition,
    Domain,
    Signs,
    in_order,
    times,
)
from kolmosym.algebra.enclosure import Point, enclose, midpoint, rational, sign_of
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.field import Field
from kolmosym.algebra.functions import Special
from kolmosym.algebra.linear import linear_parts

SIMPLE = [fmpq(n) for n in (1, 2, 3, 0, -1, 4, 5, -2)] + [fmpq(1, 2), fmpq(1, 3), fmpq(3, 4)]
SMALL_ATTEMPTS = 12
AXIS_STEPS = [
    fmpq(0),
    *(fmpq(k, 4) for k in range(1, 20)),
    *(fmpq(3, 2) ** k for k in range(-12, 18)),
    *(fmpq(10) ** (s * k) for k in (3, 4, 5, 7, 9, 12, 16, 25, 50, 100, 300) for s in (1, -1)),
]


def sign_at(expr: Expr, point: Point, exact_zero: bool = True) -> int | None:
    """The certain sign of `expr`; None where it is undefined or cannot be told from zero."""
    try:
        for bits in (128,) if expr.has(Special) else (128, 1024):
            if (sign := sign_of(enclose(expr, point, bits))) is not None:
                return sign
        values = {name: rational(value) for name, value in point.items()}
        return 0 if exact_zero and Field(Domain(), values).is_zero(expr) else None
    except Undecided:
        return None


def contains(domain: Domain, point: Point) -> bool:
    whole = all(value.q == 1 for name, value in point.items() if name in domain.integers)
    return whole and all(sign_at(c.expr, point) in c.signs for c in domain.conditions)


def points(domain: Domain, symbols: Iterable[Symbol], attempts: int) -> Iterator[Point]:
    """Distinct points of the domain that also give a value to each of `symbols`."""
    names = in_order({*symbols, *domain.symbols})
    random, seen = Random(0), set()
    for attempt in range(attempts if names else 1):
        point: dict[Symbol, fmpq] = {}
        for name in random.sample(names, len(names)) if attempt else names:
            allowed = _allowed(domain, name, point)
            styles = (allowed.small, allowed.corner, allowed.anywhere, allowed.moderate)
            style = attempt % 5 if attempt >= SMALL_ATTEMPTS else 0
            point[name] = (styles[style] if style < 4 else random.choice(styles))(random)
        key = tuple(point[name] for name in names)
        if key not in seen and contains(domain, point):
            seen.add(key)
            yield dict(zip(names, key, strict=True))


def simplest(point: Point, domain: Domain, keeps: Callable[[Point], bool]) -> Point:
    """A point like `point`, with values as simple as `keeps` and the domain allow."""
    for name in [*point, *point]:
        others = {other: value for other, value in point.items() if other != name}
        rounded = [fmpq(round(point[name] * 10**k), 10**k) for k in range(4)]
        for value in [*_allowed(domain, name, others).simple(), *_shorter(point[name]), *rounded]:
            if value == point[name]:
                break
            if contains(domain, moved := {**point, name: value}) and keeps(moved):
                point = moved
                break
    return point


def _shorter(value: fmpq) -> list[fmpq]:
    """Round numbers of its sign that are smaller than a large value."""
    small = (lead * 10**zeros for zeros in range(1, 4) for lead in (1, 2, 5))
    sizes = chain(small, (10**zeros for zeros in (4, 5, 6, 9, 12, 20, 50, 100)))
    return [fmpq(size if value > 0 else -size) for size in sizes if size < abs(value)]


def axis(domain: Domain, name: Symbol, point: Point) -> list[fmpq]:
    """Values in order all across the range of one name, as far as linear conditions tell it."""
    allowed = _allowed(domain, name, {other: x for other, x in point.items() if other != name})
    values = {allowed.inward(step, from_low) for step in AXIS_STEPS for from_low in (1, 0)}
    return sorted(filter(allowed.holds, values))


def ends_of(domain: Domain, name: Symbol, point: Point) -> tuple[fmpq | None, fmpq | None]:
    allowed = _allowed(domain, name, {other: x for other, x in point.items() if other != name})
    return allowed.low, allowed.high


@dataclass
class _Range:
    """What the conditions that are linear in one name leave for it."""

    ends: list[tuple[fmpq, Signs]]
    whole: bool

    def __post_init__(self) -> None:
        self.low = max((end for end, signs in self.ends if signs <= NONNEGATIVE), default=None)
        self.high = min((end for end, signs in self.ends if signs <= NONPOSITIVE), default=None)

    def holds(self, value: fmpq) -> bool:
        inside = all(sign_of(value - end) in signs for end, signs in self.ends)
        return inside and (value.q == 1 or not self.whole)

    def simple(self) -> list[fmpq]:
        near = [self.inward(fmpq(step), from_low) for step in range(4) for from_low in (1, 0)]
        return [value for value in dict.fromkeys(SIMPLE + near) if self.holds(value)]

    def small(self, random: Random) -> fmpq:
        return random.choice(self.simple()[:7] or [self.moderate(random)])

    def corner(self, random: Random) -> fmpq:
        steps = [fmpq(0), fmpq(1, 10**9), fmpq(1), fmpq(10**6 if self.whole else 10**9)]
        values = [self.inward(step, from_low) for step in steps for from_low in (1, 0)]
        return random.choice([v for v in [fmpq(0), *values] if self.holds(v)] or values)

    def anywhere(self, random: Random) -> fmpq:
        step = fmpq(random.randint(100, 999), 100) * fmpq(10) ** random.randint(-5, 5)
        return self.inward(step, random.getrandbits(1))

    def moderate(self, random: Random) -> fmpq:
        step = fmpq(random.randint(1, 400), 20 if self.whole else 70)
        return self.inward(step, random.getrandbits(1))

    def inward(self, step: fmpq, from_low: int) -> fmpq:
        """A value `step` inside one end; between two ends, a share that grows with it."""
        low, high = self.low, self.high
        if low is not None and high is not None:
            inside = (high - low) * step / (1 + step)
            value = low + inside if from_low else high - inside
        elif low is not None or high is not None:
            value = low + step if low is not None else (high or 0) - step
        else:
            value = step if from_low else -step
        return fmpq(round(value)) if self.whole else value


def _allowed(domain: Domain, name: Symbol, chosen: Point) -> _Range:
    ends = []
    for condition in domain.conditions:
        parts = _linear(condition, name)
        if parts is None or not parts[2] <= chosen.keys():
            continue
        try:
            slope, rest = (enclose(part, chosen) for part in parts[:2])
            if direction := sign_of(slope):
                ends.append(
                    (midpoint(-rest / slope), times(condition.signs, frozenset({direction})))
                )
        except (Undecided, ValueError):  # no finite end; `contains` has the last word anyway
            continue
    return _Range(ends, name in domain.integers)


@lru_cache(maxsize=8192)
def _linear(condition: Condition, name: Symbol) -> tuple[Expr, Expr, set[Symbol]] | None:
    expr = condition.expr
    if condition.signs == NONZERO or not expr.has(name):
        return None
    parts = linear_parts(expr.as_numer_denom()[0] if condition.signs == ZERO else expr, name)
    return parts and (*parts, expr.free_symbols - {name})
