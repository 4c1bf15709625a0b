"""Float64 points in and around a domain, the same on every run."""

from collections.abc import Iterator
from functools import lru_cache, reduce
from typing import Any

import numpy as np
from sympy import Expr, Symbol

from kolmosym.algebra.domain import NONZERO, Domain
from kolmosym.algebra.linear import linear_parts
from kolmosym.codegen.nodes import Choose, lowered, spelled_out
from kolmosym.codegen.rounding import Columns, Floats, estimate, values_of

DECADES = 9  # an argument lies between 10**-DECADES and 10**DECADES from an end, or from 0
FAR_DECADES, FAR = 40, 400  # for points beyond the range that is verified
BATCHES, BATCH = 6, 800
WEAK_SPOTS, CLIMBS, PER_BRANCH = 30, 5, 6

Row = tuple[float, ...]


@lru_cache(maxsize=64)
def scattered(names: tuple[Symbol, ...], domain: Domain, decades: int = DECADES) -> Columns:
    """Moderate, extreme and corner values, and near ties. Some points lie outside the domain."""
    random = np.random.RandomState(0)  # its stream is frozen across NumPy's versions
    batches = []
    for _ in range(BATCHES):
        chosen: dict[Symbol, Floats] = {}
        for name in (names[index] for index in random.permutation(len(names))):
            chosen[name] = _drawn(name, domain, chosen, decades, random)
        batches.append(chosen)
    return {name: np.stack([batch[name] for batch in batches], 1).ravel() for name in names}


def inside(names: tuple[Symbol, ...], domain: Domain) -> Columns:
    """Those of the scattered points that float64 takes to be in the domain."""
    return _within(scattered(names, domain), domain)


def far(names: tuple[Symbol, ...], domain: Domain) -> Columns:
    return part(_within(scattered(names, domain, FAR_DECADES), domain), slice(FAR))


@lru_cache(maxsize=256)
def weak_spots(expr: Expr, names: tuple[Symbol, ...], domain: Domain) -> tuple[Columns, Floats]:
    """Where rounding should do most harm, and how much: a climb from the worst scattered points.

    Near a double root the harm is confined to a sliver, which scattering alone would miss.
    """
    random, columns = np.random.RandomState(0), inside(names, domain)
    excess = estimate(expr, columns, domain.integers).excess
    lowest, highest = ({n: f(c, initial=1) for n, c in columns.items()} for f in (np.min, np.max))
    for climbs_left in range(CLIMBS, -1, -1):
        worst = np.argsort(-np.round(excess, 1), kind="stable")[:WEAK_SPOTS]
        columns, excess = part(columns, worst), excess[worst]
        if not climbs_left or not len(excess) or not -2 < excess[0] < 10:
            break
        moved = {}
        for name, column in columns.items():
            start = np.repeat(column, 20)
            nudge = 10 ** random.uniform(-3, 0.5, len(start)) * random.randint(-1, 2, len(start))
            value = np.clip(_short(start * np.exp(nudge)), lowest[name], highest[name])
            moved[name] = np.round(value) if name in domain.integers else value
        tried = _within(moved, domain)
        excess = np.concatenate([excess, estimate(expr, tried, domain.integers).excess])
        columns = joined(columns, tried)
    return columns, excess


def in_each_branch(expr: Expr, names: tuple[Symbol, ...], domain: Domain) -> list[Row]:
    """The most moderate points on either side of each choice: there every term has its say."""
    columns, primitive = inside(names, domain), spelled_out(expr)
    values = values_of(primitive, columns)
    spread = sum(np.log10(abs(column) + 1e-3) ** 2 for column in columns.values())
    order = np.argsort(np.round(spread, 3), kind="stable")
    tests = [values[node.args[0]] for node in values if isinstance(node, Choose)]
    sides = [np.broadcast_to(test >= 0, order.shape)[order] for test in tests or [0]]
    chosen = [
        order[side == taken][: 10 * PER_BRANCH : 10] for side in sides for taken in (True, False)
    ]
    return rows(part(columns, np.concatenate(chosen)))


def part(columns: Columns, which: Any) -> Columns:
    return {name: column[which] for name, column in columns.items()}


def joined(first: Columns, second: Columns) -> Columns:
    return {name: np.concatenate([first[name], second[name]]) for name in first}


def _within(columns: Columns, domain: Domain) -> Columns:
    tests = [np.isfinite(column) for column in columns.values()]
    for condition in domain.conditions:
        tests.append(np.isin(np.sign(_at(condition.expr, columns)), list(condition.signs)))
    return part(columns, reduce(np.logical_and, tests))


def rows(columns: Columns) -> list[Row]:
    return list(zip(*(column.tolist() for column in columns.values()), strict=True))


def edges(names: tuple[Symbol, ...], domain: Domain, centre: Row) -> list[Row]:
    """`centre`, with one argument moved onto each of its ends and to either side."""
    point = {name: np.array([value]) for name, value in zip(names, centre, strict=True)}
    found = [centre]
    for index, name in enumerate(names):
        others = {other: value for other, value in point.items() if other != name}
        whole = name in domain.integers
        moved = [centre[index] + 0.5] * whole
        for end, _, _ in _ends(name, domain, others):
            if np.isfinite(at := float(np.ravel(end)[0])):
                near = (round(at), 1) if whole else (at, max(abs(at), 1) / 1024)
                moved += [near[0] + side * near[1] for side in (-1, 0, 1)]
        found += [(*centre[:index], float(x) + 0.0, *centre[index + 1 :]) for x in moved]
    return list(dict.fromkeys(found))


def _at(expr: Expr, columns: Columns) -> Any:
    primitive = spelled_out(lowered(expr))
    return values_of(primitive, columns)[primitive]


@np.errstate(all="ignore")
def _drawn(name: Symbol, domain: Domain, chosen: Columns, decades: int, random: Any) -> Floats:
    count, corners = BATCH, [0, 10.0**-decades, 1, 2, 10.0**decades]
    low, high = np.full(count, -np.inf), np.full(count, np.inf)
    for end, is_low, is_high in _ends(name, domain, chosen):
        low = np.where(is_low, np.fmax(low, end), low)
        high = np.where(is_high, np.fmin(high, end), high)
    whole = name in domain.integers
    style, coin, place = random.rand(3, count)
    wide = 10 ** random.uniform(0 if whole else -decades, decades, count)
    moderate = 10 ** random.uniform(-0.5 if whole else -1.5, 2, count)
    step = np.where(
        style < 0.4, moderate, np.where(style < 0.8, wide, random.choice(corners, count))
    )
    step = np.round(step) if whole else _short(step)
    width = high - low
    inward = np.where(np.isfinite(width), width * step / (1 + step), step)
    from_low = np.isfinite(low) & (np.isinf(high) | (coin < 0.5))
    value = np.where(from_low, low + inward, high - inward)
    options = [(place < 0.3) | np.isinf(value)], [np.where(coin < 0.5, step, -step)]
    if chosen:  # differences cancel where two arguments nearly agree
        other = np.array(list(chosen.values()))[
            random.randint(len(chosen), size=count), range(count)
        ]
        nearly = 1 + _short(10 ** random.uniform(-DECADES, 0, count)) * random.randint(-1, 2, count)
        options[0].insert(0, place > 0.85)
        options[1].insert(0, other * nearly)
    allowed = [wanted & (low <= x) & (x <= high) for wanted, x in zip(*options, strict=True)]
    value = np.select(allowed, options[1], value)
    return np.asarray(np.round(value) if whole else value, np.float64) + 0.0  # never -0.0


def _short(values: Floats) -> Floats:
    """Six digits: readable in a message, and free of the platform's last bit."""
    return np.array([float(f"{value:.6g}") for value in values.tolist()])


def _ends(name: Symbol, domain: Domain, chosen: Columns) -> Iterator[tuple[Any, Any, Any]]:
    """Where each condition that is linear in `name` changes, and whether it bounds below, above."""
    for condition in domain.conditions:
        parts = linear_parts(condition.expr, name)
        if parts is not None and condition.expr.free_symbols - {name} <= chosen.keys():
            slope, rest = (_at(part, chosen) for part in parts)
            rises, falls = (
                condition.signs != NONZERO and sign not in condition.signs for sign in (-1, 1)
            )
            with np.errstate(all="ignore"):
                end = -rest / slope
            yield end, np.where(slope > 0, rises, falls), np.where(slope > 0, falls, rises)
