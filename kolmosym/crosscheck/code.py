"""Each function in float64, against the certified value of the expression that it was made from."""

from itertools import islice

import numpy as np
from flint import arb, fmpq
from sympy import Symbol

from kolmosym.algebra.conditions import to_be_defined
from kolmosym.algebra.enclosure import enclose
from kolmosym.algebra.points import contains, points
from kolmosym.codegen.python import compiled
from kolmosym.codegen.routine import Routine, routine, stable_routine
from kolmosym.crosscheck.check import Check
from kolmosym.paper.derived import Result

POINTS = 24
SPAN = 1000  # arguments lie within this factor of 1, or are 0
TOLERANCE = 1e-9
BITS = 400


def check_code(result: Result) -> Check:
    domain = result.domain.given(*to_be_defined(result.expr))
    # Round first, so that both routes get the same arguments.
    rounded = (
        {name: fmpq(*float(x).as_integer_ratio()) for name, x in point.items()}
        for point in points(domain, result.arguments, 300)
    )
    usable = (
        p
        for p in rounded
        if all(x == 0 or fmpq(1, SPAN) <= abs(x) <= SPAN for x in p.values())
        and contains(domain, p)
    )
    sample = list(islice(usable, POINTS))
    if not sample:
        return Check("code", result.label, False, np.nan, "no point of its range was found")
    worst = _worst_error(result, routine(result), sample)
    if not worst <= TOLERANCE:  # the search for a stable form costs time, so it comes second
        worst = _worst_error(result, stable_routine(result), sample)
    return Check("code", result.label, worst <= TOLERANCE, worst, f"{len(sample)} points")


def _worst_error(result: Result, code: Routine, sample: list[dict[Symbol, fmpq]]) -> float:
    columns = (np.array([float(p[name]) for p in sample]) for name in result.arguments)
    computed = np.reshape(compiled(code, "numpy")(*columns), (len(result.values), -1))
    errors = [
        _relative_error(float(value), arb(enclose(output.expr, point, BITS)))
        for output, values in zip(result.values, computed, strict=True)
        for point, value in zip(sample, values, strict=True)
    ]
    return float(np.max(errors))


def _relative_error(value: float, exact: arb) -> float:
    nearest = float(exact.mid())
    if value == nearest:
        return 0.0
    return abs(value) if exact.contains(0) else abs(value - nearest) / max(abs(nearest), 1e-290)
