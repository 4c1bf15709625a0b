import json
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import ndtr

from kolmosym.lda import expected_error

CASES = json.loads((Path(__file__).parent / "cases.json").read_text(encoding="utf-8"))
ESTIMATORS = ["true", "resubstitution", "plug-in", "smoothed", "leave-one-out"]
METHODS = [{}, {"method": "limit"}, {"method": "redundant"}, {"method": "expansion", "order": 2}]
P = {"n0": 5, "n1": 8, "p": 10, "delta": 2}

sizes, distances = st.integers(2, 3000), st.floats(0, 10)


def error(estimator, **arguments):
    return expected_error(estimator, b=0.5 if estimator == "smoothed" else None, **arguments)


@pytest.mark.parametrize("case", CASES, ids=lambda c: f"{c['estimator']}-{c['n0']}-{c['p']}")
def test_reference_values(case):
    design = {key: case[key] for key in ("n0", "n1", "p", "delta", "b") if key in case}
    for key, population in (("class0", 0), ("class1", 1), ("value", None)):
        value = expected_error(case["estimator"], **design, population=population)
        assert value == pytest.approx(float(case[key]), rel=1e-11)
    precise = expected_error(case["estimator"], **design, digits=27)
    with mpmath.workdps(40):
        assert abs(precise / mpmath.mpf(case["value"]) - 1) < 1e-26


@pytest.mark.parametrize("method", METHODS)
@given(estimator=st.sampled_from(ESTIMATORS), n0=sizes, n1=sizes, p=sizes, delta=distances)
def test_exchanging_the_classes_changes_nothing(method, estimator, n0, n1, p, delta):
    first = error(estimator, n0=n0, n1=n1, p=p, delta=delta, population=0, **method)
    second = error(estimator, n0=n1, n1=n0, p=p, delta=delta, population=1, **method)
    assert first == pytest.approx(second, rel=1e-11)


@pytest.mark.parametrize("method", METHODS)
@given(n0=sizes, n1=sizes, p=sizes, delta=distances)
def test_no_smoothing_is_resubstitution(method, n0, n1, p, delta):
    design = {"n0": n0, "n1": n1, "p": p, "delta": delta, **method}
    smoothed = expected_error("smoothed", b=0, **design)
    assert smoothed == pytest.approx(expected_error("resubstitution", **design), rel=1e-9)


@given(n0=st.integers(3, 3000), n1=sizes, p=sizes, delta=distances)
def test_leave_one_out_is_the_true_error_with_one_point_fewer(n0, n1, p, delta):
    design = {"n1": n1, "p": p, "delta": delta, "population": 0}
    left_out = expected_error("leave-one-out", n0=n0, **design)
    assert left_out == pytest.approx(expected_error("true", n0=n0 - 1, **design), rel=1e-10)


@pytest.mark.parametrize("estimator", ESTIMATORS)
@pytest.mark.parametrize(
    "design",
    [
        (2, 2, 1, 0),
        (2, 10**9, 1, 3),
        (10**9, 10**9, 3, 2),
        (10**9, 10**9 + 1, 10**9, 40),
        (7, 2, 900, 0),
    ],
)
def test_the_edges_agree_with_many_digits(estimator, design):
    design = dict(zip(("n0", "n1", "p", "delta"), design, strict=True))
    precise = float(error(estimator, **design, digits=20))
    assert error(estimator, **design) == pytest.approx(precise, rel=1e-11)


def test_known_values_at_the_edges():
    assert expected_error("true", n0=6, n1=6, p=1, delta=0) == pytest.approx(0.5, rel=1e-12)
    assert expected_error("true", n0=10**9, n1=10**9, p=1, delta=2) == pytest.approx(
        ndtr(-1), rel=1e-8
    )
    # With δ = 0 and p = 1 it is the chance that two correlated normals differ in sign.
    orthant = np.arccos(np.sqrt(4 / 12)) / np.pi
    assert expected_error("resubstitution", n0=2, n1=2, p=1, delta=0) == pytest.approx(
        orthant, rel=1e-12
    )


@pytest.mark.parametrize("estimator", ESTIMATORS)
def test_each_order_of_the_expansion_meets_its_bound(estimator):
    n = np.array([10, 20, 50, 100])[:, None]
    design = {"n0": n, "n1": n, "p": [3, 10, 50, 200], "delta": 2}
    exact = error(estimator, **design)
    for order, bound in ((1, 6e-4), (2, 3e-5)):
        assert (
            np.abs(error(estimator, **design, method="expansion", order=order) - exact).max()
            < bound
        )


@pytest.mark.parametrize("order", range(6))
def test_the_remainder_falls_like_the_next_power_of_p(order):
    def remainder(p):
        design = {"n0": p, "n1": 3 * p, "p": 2 * p, "delta": "1.5", "digits": 30}
        series = expected_error("true", **design, method="expansion", order=order)
        return abs(mpmath.fsub(series, expected_error("true", **design), exact=True))

    assert float(remainder(1000) / remainder(2000)) == pytest.approx(2 ** (order + 1), rel=0.01)


def test_the_approximations_are_the_papers_once_corrected():
    design = {"n0": 10, "n1": 40, "p": 50, "delta": 2, "prior": 0.5}
    assert expected_error("true", **design) == pytest.approx(0.300123, abs=5e-7)
    assert expected_error("true", **design, method="redundant") == pytest.approx(0.3026, abs=5e-5)
    limit = (ndtr(-0.25 / 2 / np.sqrt(10.25)) + ndtr(-7.75 / 2 / np.sqrt(10.25))) / 2
    assert expected_error("true", **design, method="limit") == pytest.approx(limit, rel=1e-14)


def test_digits_read_strings_exactly_and_leave_the_precision_alone():
    value = expected_error("plug-in", n0=10, n1=10, p=1, delta="0.1", method="limit", digits=50)
    assert mpmath.mp.dps == 15
    assert value == expected_error(
        "plug-in", n0=10, n1=10, p=1, delta=Fraction(1, 10), method="limit", digits=50
    )
    with mpmath.workdps(60):
        assert abs(value - mpmath.ncdf(-mpmath.sqrt("0.21") / 2)) < 1e-50


@pytest.mark.parametrize("method", METHODS)
def test_arguments_broadcast_and_nan_passes_through(method):
    values = expected_error(
        "true", n0=[[5], [3_000_000]], n1=8, p=10, delta=[2, np.nan], prior=0.3, **method
    )
    assert np.isnan(values).tolist() == [[False, True]] * 2
    assert values[0, 0] == expected_error("true", **P, prior=0.3, **method)
    assert expected_error("true", **{**P, "delta": []}, **method).shape == (0,)


@pytest.mark.parametrize(
    ("estimator", "change", "named"),
    [
        ("apparent", {}, "estimator"),
        ("true", {"n0": 1}, "n0"),
        ("true", {"n1": 7.5}, "n1"),
        ("true", {"p": [3, 0]}, "p"),
        ("true", {"delta": -1}, "delta"),
        ("true", {"delta": np.inf}, "delta"),
        ("true", {"delta": "far"}, "delta"),
        ("true", {"prior": 1.5}, "prior"),
        ("true", {"b": 1}, "b"),
        ("smoothed", {}, "b"),
        ("smoothed", {"b": -1}, "b"),
        ("plug-in", {"prior": 0.5}, "prior"),
        ("true", {"prior": 0.5, "population": 0}, "prior"),
        ("true", {"population": 2}, "population"),
        ("true", {"method": "best"}, "method"),
        ("true", {"order": 1}, "order"),
        ("true", {"method": "expansion"}, "order"),
        ("true", {"digits": 0}, "digits"),
    ],
)
def test_a_wrong_argument_is_named(estimator, change, named):
    with pytest.raises(ValueError, match=f"^{named} "):
        expected_error(estimator, **P | change)


def test_the_numeric_modules_need_no_sympy():
    code = (
        "import sys; from kolmosym import lda, minimax;"
        "lda.expected_error('true', n0=5, n1=8, p=3, delta=2, method='expansion', order=2);"
        "minimax.expansion([0], [1], [[1]], [[2]]); assert 'sympy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_distance_whose_square_underflows_is_as_good_as_none():
    deltas = np.geomspace(1e-164, 1e-154, 50)
    values = expected_error("plug-in", **P | {"delta": deltas})
    assert values == pytest.approx(expected_error("plug-in", **P | {"delta": 0}), rel=1e-13)


def test_an_expansion_survives_the_overflow_of_its_powers():
    values = expected_error("true", **P | {"delta": [1e19, np.nan]}, method="expansion", order=2)
    assert values[0] == 0 and np.isnan(values[1])


def test_a_masked_entry_is_missing():
    values = expected_error("true", **P | {"delta": np.ma.array([2, 3], mask=[False, True])})
    assert values[0] == expected_error("true", **P) and np.isnan(values[1])
