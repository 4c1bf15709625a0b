"""The fixed part of every generated test file. `suite` fills in CONTEXT, DECORATORS, MODULE."""

HARNESS = '''\
import functools
import importlib
import math
import os
import runpy
from pathlib import Path
from typing import Any

import mpmath
import pytest
from hypothesis import HealthCheck, DECORATORSsettings
from hypothesis import strategies as st

SLACK = 10  # times the bar, max(1e-13, 10 * epsilon * condition number)
EPSILON = 2.0**-52
NEGLIGIBLE, HUGE = 1e-280, 1e280  # beyond these, results may underflow or overflow


CONTEXT

mp = tame_context()
mp.dps = 400
_settings = settings(
    max_examples=40,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)
_own = os.environ.get("IMPLEMENTATION")
_target = _own or str(Path(__file__).with_name("MODULE.py"))
_module = (
    runpy.run_path(_target)
    if _target.endswith(".py")
    else vars(importlib.import_module(_target))
)


def _reals(low=-math.inf, high=math.inf):
    """Moderate and extreme distances from each end of the range, and from 0."""
    exponents = st.floats(-1, 1.5) | st.floats(-9, 9)
    steps = st.just(0.0) | exponents.map(lambda exponent: 10.0**exponent)
    starts = st.sampled_from([x for x in (low, high, 0.0) if math.isfinite(x)])
    signs = st.sampled_from([1, -1])
    moved = st.builds(lambda x, step, sign: x + sign * step, starts, steps, signs)
    inside = moved.filter(lambda x: low <= x <= high)
    shares = st.floats(0.01, 0.99).map(lambda share: low + share * (high - low))
    return inside | shares if math.isfinite(high - low) else inside


def _integers(low=-math.inf, high=math.inf):
    return _reals(low, high).map(round)


def _tuple(values):
    return tuple(values) if isinstance(values, (tuple, list)) else (values,)


def _actual(name, *point):
    if _own and name not in _module:
        pytest.skip(f"{_own} has no function {name}")
    return _tuple(_module[name](*point))


@functools.cache
def _exact(name, *point):
    """The reference values, or None where there are none."""
    try:
        if not globals()[f"domain_{name}"](*map(mp.convert, point)):
            return None
        values = _tuple(globals()[f"reference_{name}"](*point, mp=mp))
    except (ArithmeticError, ValueError):
        return None
    return values if all(not x.imag and mp.isfinite(x) for x in values) else None


def _moved(point, share):
    """The point, with each argument in turn moved either way by a share of itself."""
    for k, x in enumerate(point):
        for sign in (1, -1):
            yield (*point[:k], x * (1 + sign * mp.mpf(share)), *point[k + 1 :])


@functools.cache
def _tolerance(name, index, exact, point):
    """What rounding the arguments would do to the result, from the formula's slopes."""
    formula, nudge = globals()[f"reference_{name}"], mp.mpf(10) ** -40
    slopes = [
        abs(_tuple(formula(*moved, mp=mp))[index] - exact) / nudge
        for moved in _moved(point, nudge)
    ]
    sensitivity = sum(map(min, slopes[::2], slopes[1::2]))
    return SLACK * max(1e-13 * max(abs(exact), NEGLIGIBLE), 10 * EPSILON * sensitivity)


def _compare(name, point, actual):
    exact = _exact(name, *point)
    if exact is None:
        assert not any(map(math.isfinite, actual)), f"{name}{point} has no value"
        if not _own and not globals()[f"domain_{name}"](*map(mp.convert, point)):
            assert all(map(math.isnan, actual)), f"{name}{point} is outside the domain"
        return
    assert len(actual) == len(exact)
    for index, (value, right) in enumerate(zip(map(float, actual), exact, strict=True)):
        error = abs(value - right)
        overflows = abs(right) > HUGE and not math.isfinite(value)
        close = overflows or error <= 1e-13 * abs(right)
        assert close or error <= _tolerance(name, index, right, point), (
            f"{name}{point} is {value!r}, not {mp.nstr(right, 17)}"
        )


def _check(name, *point, strict=False):
    try:
        actual = _actual(name, *point)
    except (ArithmeticError, ValueError):
        actual = (math.nan,)
    if strict or not _is_near_an_edge(name, point, actual):
        _compare(name, point, actual)


def _is_near_an_edge(name, point, actual):
    """Whether rounding may have put the point on the wrong side of the domain's edge."""
    is_inside = globals()[f"domain_{name}"]
    if is_inside(*map(mp.convert, point)) != any(map(math.isnan, actual)):
        return False
    return any(
        is_inside(*moved) != any(map(math.isnan, actual))
        for moved in _moved([*map(mp.convert, point)], 1e-14)
        if all(x == y for x, y in zip(point, moved, strict=True) if isinstance(x, int))
    )


def _check_examples(name, points):
    for point in points:
        _check(name, *point, strict=True)
    inside = next(point for point in points if _exact(name, *point))
    for k in range(len(inside)):
        for x in (math.inf, -math.inf, math.nan):
            _check(name, *inside[:k], x, *inside[k + 1 :], strict=True)
    if inside and not _own:
        _check_arrays(name, points)
        _check_broadcasting(name, inside)


def _check_arrays(name, points):
    """Short arrays, and those that are long enough to be taken in blocks."""
    for repeats in (1, 30_000 // len(points)):
        columns = [list(column) * repeats for column in zip(*points, strict=True)]
        outputs = _actual(name, *columns)
        assert all(output.shape == (len(points) * repeats,) for output in outputs)
        for k, point in enumerate(points):
            copies = [output[k :: len(points)] for output in outputs]
            _compare(name, point, [each.min() for each in copies])
            _compare(name, point, [each.max() for each in copies])


def _check_broadcasting(name, point):
    for length in (3, 20_000):
        arguments = [[[point[0]]] * length, *point[1:]]
        arguments[-1] = [point[-1]] * 2 if point[1:] else arguments[-1]
        outputs = _actual(name, *arguments)
        assert all(output.shape == (length, min(len(point), 2)) for output in outputs)
        _compare(name, point, [output[-1, -1] for output in outputs])


def _call(name, index, *point):
    """One output of the implementation and the error that it may have, where it has a value."""
    rounded = tuple(float(x) for x in point)
    exact = _exact(name, *rounded)
    if exact is None or abs(exact[index]) > HUGE:
        return None
    value = mp.convert(float(_actual(name, *rounded)[index]))
    return value, _tolerance(name, index, exact[index], rounded)


def _check_claim(gap, relation, *calls):
    """The claim must hold to within what the errors of the calls can do to it."""
    if None in calls:
        return
    values = [value for value, _ in calls]
    assert all(map(mp.isfinite, values))
    try:
        found, allowed = gap(*values), NEGLIGIBLE
        for k, (value, error) in enumerate(calls):
            ends = (value - error, value + error)
            allowed += max(abs(gap(*values[:k], x, *values[k + 1 :]) - found) for x in ends)
    except ZeroDivisionError:  # by a value that underflowed
        return
    if relation in ("==", "<", "<="):
        assert found.real <= allowed
    if relation in ("==", ">", ">="):
        assert found.real >= -allowed
'''
