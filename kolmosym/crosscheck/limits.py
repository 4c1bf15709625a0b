"""Each limit of a probability, against the exact probability as the growing name increases."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from math import lcm, log

import sympy as sp
from flint import arb, fmpq
from sympy import Expr

from kolmosym import chisq
from kolmosym.algebra.domain import Domain, in_order
from kolmosym.algebra.enclosure import Point, enclose, midpoint
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.limits import limit, with_consequences
from kolmosym.algebra.paths import Path, paths
from kolmosym.algebra.points import SMALL_ATTEMPTS, points
from kolmosym.algebra.regime import Limit, Regime
from kolmosym.crosscheck.check import Check
from kolmosym.moments.probability import Negative
from kolmosym.paper.derivation import Claim
from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.scope import Scope
from kolmosym.paper.statement import read_statement

SIZES = (100, 1000, 10_000)  # times whatever makes the other counts whole
DIGITS = 20


def check_limits(claims: list[Claim]) -> Iterator[Check]:
    seen = set()
    for claim in claims:
        with suppress(ReadError, Undecided):
            interpreter = claim.interpreter()
            link = next(read_statement(claim.entry.latex, interpreter.scope).links())
            reading = interpreter.read(link.left, link.bindings)
            if (
                isinstance(reading.expr, Limit)
                and reading.expr.has(Negative)
                and reading.expr not in seen
            ):
                seen.add(reading.expr)
                domain = interpreter.domain.given(*reading.conditions).about(
                    reading.expr.free_symbols
                )
                yield _check(claim.entry.label, reading.expr, domain, interpreter.scope)


def _check(label: str, taken: Limit, domain: Domain, scope: Scope) -> Check:
    expr, regime = taken.args[0], taken.regime
    value = limit(expr, regime, domain)
    point, path = _example(regime, domain, taken.free_symbols - regime.moving)
    unit = lcm(
        *(int(n.q) for name in domain.integers & path.keys() for n in path[name].atoms(sp.Rational))
    )
    gaps = []
    for size in SIZES:
        at = {**point, regime.grows: fmpq(size * unit)}
        at |= {name: midpoint(enclose(course, at)) for name, course in path.items()}
        probabilities = {node: _exactly(node, at) for node in expr.atoms(Negative)}
        gaps.append(abs(float(arb(enclose(expr.xreplace(probabilities) - value, at, 256)).mid())))
    negligible = gaps[-1] < 10.0 ** (5 - DIGITS)
    rate = 0.0 if negligible else log(gaps[-2] / gaps[-1]) / log(SIZES[-1] / SIZES[-2])
    grows = scope.text(regime.grows)
    where = ", ".join(f"{scope.text(name)} = {point[name]}" for name in in_order(point))
    falls = "" if negligible else f", falling like 1/{grows}^{rate:.2f}"
    detail = f"off by {gaps[-1]:.1e} at {grows} = {SIZES[-1] * unit}{falls}\nfor {where}"
    return Check("limit", label, negligible or rate > 0.2, gaps[-1], detail)


def _example(regime: Regime, domain: Domain, names: set[sp.Symbol]) -> tuple[Point, Path]:
    """A small point with no zero, one or repeated value if there is any: those hide mistakes."""
    fixed = with_consequences(regime, domain).without(regime.moving)
    candidates = points(fixed, names, SMALL_ATTEMPTS)
    for point in sorted(
        candidates, key=lambda p: (max(p.values(), default=0) > 3, -len(set(p.values()) - {0, 1}))
    ):
        for path in paths(regime, domain, point):
            return point, path
    raise Undecided("no path of the regime was found")


def _exactly(probability: Negative, point: Point) -> Expr:
    def number(expr: Expr) -> Fraction:
        value = midpoint(enclose(expr, point, 256))
        return Fraction(int(value.p), int(value.q))

    law = probability.law
    weights, df, nc = zip(
        *([number(argument) for argument in term.args] for term in law.terms()), strict=True
    )
    value = chisq.cdf(
        -number(law.constant), weights, df, [max(shift, 0) for shift in nc], digits=DIGITS
    )
    return sp.Integer(int(value.man)) * sp.Integer(2) ** int(value.exp)
