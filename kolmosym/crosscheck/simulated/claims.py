"""A claim's moments and probabilities, drawn from their definitions at one small point."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

import numpy as np
import sympy as sp
from sympy import Expr, Symbol

from kolmosym.algebra.domain import Domain, in_order
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.points import points
from kolmosym.crosscheck.check import Check
from kolmosym.crosscheck.simulated.reading import Moment, Underived
from kolmosym.crosscheck.simulated.world import World
from kolmosym.paper.derivation import Claim
from kolmosym.paper.interpreter import Interpreter
from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.plain import plain
from kolmosym.paper.latex.syntax import Node
from kolmosym.paper.reading import Bindings, Reading
from kolmosym.paper.scope import Declared
from kolmosym.paper.statement import Link, read_statement
from kolmosym.simulation import Estimate

# In standard errors. An audit makes some hundred comparisons, and at 4 would fail once in 150 runs.
TOLERANCE = 5
LARGEST_VALUE = 100
POINTS_CONSIDERED = 16
POINTS_TRIED = 4  # with draws


@dataclass(frozen=True)
class Comparison:
    text: str
    where: str
    estimate: Estimate
    values: dict[str, float]  # of the side drawn, "derived"; and of the other, "printed"
    reversed: bool  # the printed formula is the side drawn, so the other is not called that

    def distance(self, name: str) -> float:
        return float(abs(self.estimate.score(self.values.get(name, self.estimate.mean))))

    def __str__(self) -> str:
        titles = {"derived": "derived", "printed": "left side" if self.reversed else "printed"}
        sides = (
            f"{titles[name]} {value:.6g} ({self.distance(name):.1f} s.e. away"
            + ", rejected" * (self.distance(name) > TOLERANCE)
            + ")"
            for name, value in self.values.items()
        )
        return f"{self.text}: simulated {self.estimate}; {'; '.join(sides)}\nfor {self.where}"


def check_claim(claim: Claim, refuted: bool, rng: np.random.Generator) -> Iterator[Check]:
    """It passes if the draws agree with all that is derived, and with all that is not refuted."""
    found: list[Comparison] = []
    with suppress(ReadError, Undecided), np.errstate(all="ignore"):
        interpreter = claim.interpreter()
        drawn: set[Expr] = set()
        for link in read_statement(claim.entry.latex, interpreter.scope).links():
            found += _comparisons(interpreter, link, refuted, drawn, rng)
    if not found:
        return

    def worst(comparison: Comparison) -> float:
        return max(comparison.distance("derived"), 0 if refuted else comparison.distance("printed"))

    error = max(map(worst, found))
    passed = error <= TOLERANCE
    shown = max(found, key=(lambda c: c.distance("printed")) if passed and refuted else worst)
    yield Check("simulation", claim.entry.label, passed, error, str(shown))


def _comparisons(
    interpreter: Interpreter, link: Link, refuted: bool, drawn: set[Expr], rng: np.random.Generator
) -> Iterator[Comparison]:
    """Of each side that can be drawn, unless it has been for the same values."""
    for side, other in ((link.left, link.right), (link.right, link.left)):
        formula = _read(Underived(interpreter), side, link.bindings)
        if formula is None or not formula.expr.has(Moment):
            continue
        nodes = {"derived": side} | ({"printed": other} if link.relation == "=" else {})
        readings = {
            name: reading
            for name, node in nodes.items()
            if (reading := _read(interpreter, node, link.bindings))
        }
        if (key := sp.Tuple(formula.expr, *(r.expr for r in readings.values()))) in drawn:
            continue
        drawn.add(key)
        for world, where, values in islice(
            _worlds(interpreter, formula, readings, refuted, rng), POINTS_TRIED
        ):
            with suppress(Undecided):
                text = plain(side) + f" ({link.case})" * bool(link.case)
                yield Comparison(
                    text, where, world.estimate(formula.expr), values, side is link.right
                )
                break


def _read(interpreter: Interpreter, node: Node, bindings: Bindings) -> Reading | None:
    with suppress(ReadError, Undecided):
        return interpreter.read(node, bindings)
    return None


def _worlds(
    interpreter: Interpreter,
    formula: Reading,
    readings: dict[str, Reading],
    refuted: bool,
    rng: np.random.Generator,
) -> Iterator[tuple[World, str, dict[str, float]]]:
    """Where a refuted formula is furthest out; otherwise where fewest values could hide a fault."""
    candidates = _points(interpreter, [formula, *readings.values()])[:POINTS_CONSIDERED]
    worlds = (_world(interpreter, point, readings, rng) for point in candidates)
    found = (world for world in worlds if world and world[2])
    yield from sorted(found, key=lambda w: -_gap(w[2])) if refuted else found


def _world(
    interpreter: Interpreter,
    point: dict[Symbol, sp.Rational],
    readings: dict[str, Reading],
    rng: np.random.Generator,
) -> tuple[World, str, dict[str, float]] | None:
    try:
        world = World(interpreter.setting.model, point, rng)
    except Undecided:
        return None
    values = {}
    for name, reading in readings.items():
        with suppress(Undecided):
            values[name] = world.number(reading.expr)
    where = ", ".join(f"{interpreter.scope.text(name)} = {point[name]}" for name in in_order(point))
    return world, where, values


def _points(interpreter: Interpreter, readings: list[Reading]) -> list[dict[Symbol, sp.Rational]]:
    model = interpreter.setting.model
    declared = (m.symbol for m in interpreter.scope.meanings.values() if isinstance(m, Declared))
    scalars = {symbol for symbol in declared if symbol.is_commutative}
    exprs = [model.dimension, model.covariance, *model.given, *model.covariances.values()]
    exprs += [*model.means.values(), *(reading.expr for reading in readings)]
    used = sp.Tuple(*exprs).free_symbols & scalars
    conditions = interpreter.domain.given(*(c for r in readings for c in r.conditions)).conditions
    usable = (
        c for c in conditions if c.expr.free_symbols <= scalars and not model.is_random(c.expr)
    )
    domain = Domain(tuple(usable), interpreter.domain.integers).about(used)
    found = (
        {name: sp.Rational(int(value.p), int(value.q)) for name, value in point.items()}
        for point in points(domain, used, 40)
    )
    moderate = (p for p in found if all(max(abs(x), x.q) <= LARGEST_VALUE for x in p.values()))
    return sorted(
        moderate,
        key=lambda p: (
            bool(max(map(abs, p.values()), default=0) > 6),
            0 in p.values(),
            -len(set(p.values()) - {1}),
        ),
    )


def _gap(values: dict[str, float]) -> float:
    low, high = min(values.values()), max(values.values())
    return (high - low) / (abs(low) + abs(high) + 0.1)
