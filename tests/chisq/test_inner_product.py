import json
import math
from fractions import Fraction
from pathlib import Path

import mpmath
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kolmosym.chisq.inner_product import negative_probability

CASES = json.loads(Path(__file__).with_name("lda_cases.json").read_text())

mp = mpmath.mp.clone()
mp.dps = 60

both_routes = pytest.mark.parametrize(("digits", "tolerance"), [(None, 1e-12), (25, 1e-25)])


def lda_moments(estimator, n0, n1, p, delta, b=0):
    """The moments of U = x - (x̄0 + x̄1)/2 + bZ and V = x̄0 - x̄1, for x from class 0."""
    r0, r1, square = Fraction(1, n0), Fraction(1, n1), Fraction(delta) ** 2
    var_u, cov = {
        "true": (1 + (r0 + r1) / 4, (r1 - r0) / 2),
        "plug-in": (1 + (r0 + r1) / 4, (r0 + r1) / 2),
    }.get(estimator, (1 + Fraction(b) ** 2 + (r1 - 3 * r0) / 4, (r0 + r1) / 2))
    return p, var_u, r0 + r1, cov, square / 4, square, square / 2


def decades(low, high):
    return st.floats(low, high).map(lambda power: 10**power)


@both_routes
def test_reference_error_rates(digits, tolerance):
    for case in CASES:
        for key, sizes in (("class0", ("n0", "n1")), ("class1", ("n1", "n0"))):
            n0, n1 = (case[size] for size in sizes)
            moments = lda_moments(
                case["estimator"], n0, n1, case["p"], case["delta"], case.get("b", 0)
            )
            value = negative_probability(*(moments if digits else map(float, moments)), digits)
            assert abs(mp.mpf(value) / mp.mpf(case[key]) - 1) < tolerance, case


@settings(max_examples=150)
@given(
    estimator=st.sampled_from(["true", "plug-in", "smoothed"]),
    n0=st.sampled_from([1, 2, 10**9]) | decades(0, 9).map(round),
    n1=st.sampled_from([1, 2, 10**9]) | decades(0, 9).map(round),
    p=decades(0, 9).map(round),
    delta=st.just(0) | st.floats(1e-3, 60),
    b=st.just(0) | decades(-9, 2),
)
def test_float64_keeps_its_accuracy_at_any_sample_size(estimator, n0, n1, p, delta, b):
    moments = lda_moments(estimator, n0, n1, p, delta, b)
    rounded = [float(moment) for moment in moments]
    # With a class of one and b near 0, the answer hangs on digits that rounding takes from ρ.
    reference = rounded if n0 == 1 and estimator == "smoothed" else moments
    expected = float(negative_probability(*reference, digits=14))
    assert negative_probability(*rounded) == pytest.approx(expected, rel=1e-11, abs=1e-300)


@both_routes
@pytest.mark.parametrize(
    ("mean_u", "mean_v", "var_v"), [(1, 2, 1), (-3, 1, 4), (1, 1, 1), (20, 40, 2e-9), (0, 5, 1)]
)
def test_independent_scalars_have_opposite_signs(mean_u, mean_v, var_v, digits, tolerance):
    a, b = mp.mpf(mean_u), mean_v / mp.sqrt(var_v)
    expected = mp.ncdf(a) * mp.ncdf(-b) + mp.ncdf(-a) * mp.ncdf(b)
    value = negative_probability(1, 1, var_v, 0, mean_u**2, mean_v**2, mean_u * mean_v, digits)
    assert abs(mp.mpf(value) / expected - 1) < tolerance


@both_routes
@pytest.mark.parametrize("cov", [-1, -1 + 2**-40, -0.3, 0, 0.9, 1 - 2**-52])
def test_centred_scalars_follow_the_arccosine_law(cov, digits, tolerance):
    value = negative_probability(1, 1, 1, cov, 0, 0, 0, digits)
    assert abs(mp.mpf(value) / (mp.acos(cov) / mp.pi) - 1) < tolerance


@both_routes
def test_perfect_correlation(digits, tolerance):
    # (Z + 1)(Z + 3) < 0 for Z between -3 and -1, and (Z + 1)(-Z - 3) < 0 elsewhere.
    between = mp.ncdf(-1) - mp.ncdf(-3)
    assert abs(between - negative_probability(1, 1, 1, 1, 1, 9, 3, digits)) < tolerance
    assert abs(1 - between - negative_probability(1, 1, 1, -1, 1, 9, -3, digits)) < tolerance
    assert negative_probability(5, 1, 4, 2, 1, 4, 2, digits) == 0


def test_means_that_are_not_parallel_against_simulation():
    rng = np.random.default_rng(0)
    shared, own = rng.standard_normal((2, 200_000, 3))
    u, v = shared + np.array([1, 0, 0]), 0.5 * shared + own + np.array([-1, 2, 0])
    simulated = np.mean(np.sum(u * v, axis=1) < 0)
    assert negative_probability(3, 1, 1.25, 0.5, 1, 5, -1) == pytest.approx(simulated, abs=0.005)


def test_scale_does_not_matter():
    scale = np.array([1e-300, 1e-100, 1e-50, 1e50, 1e300])
    values = negative_probability(3, *np.outer([1, 2, 0.5, 1, 4, 1], scale))
    np.testing.assert_allclose(values, negative_probability(3, 1, 2, 0.5, 1, 4, 1), rtol=1e-13)


@pytest.mark.parametrize("digits", [None, 15])
def test_broadcasting_and_nan(digits):
    values = negative_probability([[1], [math.nan]], 1, 1, [0, 0.5, math.nan], 0, 0, 0, digits)
    expected = [[1 / 2, 1 / 3, math.nan], [math.nan] * 3]
    np.testing.assert_allclose([[*map(float, row)] for row in values], expected, rtol=1e-13)
    assert negative_probability([], 1, 1, 0, 0, 0, 0, digits).shape == (0,)


@pytest.mark.parametrize("digits", [None, 15])
@pytest.mark.parametrize(
    ("name", "value"),
    [("dimension", 0), ("var_u", 0), ("var_v", -1), ("cov", [0, 1.001]), ("uu", -1), ("uv", -2)],
)
def test_errors_name_the_argument(name, value, digits):
    arguments = {"dimension": 2, "var_u": 1, "var_v": 1, "cov": 0, "uu": 1, "vv": 1, "uv": 0}
    with pytest.raises(ValueError, match=f"^{name} must"):
        negative_probability(**{**arguments, name: value}, digits=digits)
