"""The accuracy of the float64 route."""

import json
import math
from pathlib import Path

import mpmath
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kolmosym import chisq
from kolmosym.chisq import batch

CASES = json.loads(Path(__file__).with_name("cases.json").read_text())
LOG_OF_SMALLEST = math.log(1e-300)


def kernel_alone(x, weights, df, nc, upper):
    """The log probability, with no help from the many-digit route that it is compared with."""
    terms = (np.array([row], dtype=float) for row in np.broadcast_arrays(weights, df, nc))
    out, unresolved = batch.attempt(
        np.array([float(x)]), np.array([np.nan]), *terms, upper=upper, log=True
    )
    assert not unresolved
    return out[0]


def close_in_log(value, expected):
    """A relative error of 1e-11 down to 1e-300, and as good a logarithm beyond."""
    return value == pytest.approx(expected, abs=1e-11, rel=1e-11 / -LOG_OF_SMALLEST)


def decades(low, high):
    return st.floats(low, high).map(lambda power: 10**power)


@st.composite
def problems(draw, weight, df, nc):
    signed = st.builds(math.copysign, weight, st.sampled_from([1, -1]))
    terms = st.tuples(signed, df.map(round).map(float), st.just(0.0) | nc)
    weights, df, nc = np.array(draw(st.lists(terms, min_size=1, max_size=5))).T
    # Equal means make terms of many degrees of freedom act as shifts; equal variances, as normals.
    weights = weights / (df + nc) ** draw(st.sampled_from([0, 0.5, 1]))
    mean, sd = weights @ (df + nc), math.hypot(*(weights * np.sqrt(2 * df + 4 * nc)))
    x = draw(
        st.just(0.0)
        | st.floats(-40, 40).map(lambda z: mean + z * sd)
        | st.builds(math.copysign, decades(-30, 20), st.sampled_from([1, -1])).map(lambda z: z * sd)
    )
    return x, weights, df, nc, x > mean


def test_reference_cases():
    for case in CASES:
        upper = case["tail"] == "upper"
        arguments = [np.array(case[key], dtype=float) for key in ("x", "weights", "df", "nc")]
        expected = mpmath.mpf(case["value"])
        wanted, other = (chisq.sf, chisq.cdf) if upper else (chisq.cdf, chisq.sf)
        assert wanted(*arguments) == pytest.approx(float(expected), rel=1e-12, abs=0), case
        assert other(*arguments) == pytest.approx(float(1 - expected), rel=0, abs=1e-14), case
        assert close_in_log(kernel_alone(*arguments, upper), float(mpmath.log(expected))), case


@settings(max_examples=150)
@given(
    problems(decades(-1, 1), decades(0, 3), decades(-2, 3))
    | problems(decades(-16, 0), st.just(1), decades(-2, 3))
    | problems(decades(-2, 2), st.just(1) | decades(0, 20), decades(-3, 20))
    | problems(decades(-100, 100), st.just(1) | decades(0, 20), decades(-10, 25))
)
def test_against_many_digits(problem):
    *arguments, upper = problem
    expected = (chisq.logsf if upper else chisq.logcdf)(*arguments, digits=14)
    assert close_in_log(kernel_alone(*arguments, upper), float(expected))


@pytest.mark.parametrize("x", [1e-300, 1e-20, 1, 1381, 1e6, 1e15, 1e17, 1e19, 1e40, 1e300])
@pytest.mark.parametrize("scale", [1, 2.0**-20, -(2.0**20)])
def test_exponential_distribution_over_the_whole_range(x, scale):
    upper = scale > 0
    assert kernel_alone(x * scale, [scale], 2, 0, upper) == pytest.approx(-x / 2, rel=1e-12, abs=0)
    assert close_in_log(
        kernel_alone(x * scale, [scale], 2, 0, not upper), math.log(-math.expm1(-x / 2))
    )


@pytest.mark.parametrize("a", [1e-150, 1e-8, 1, 1e150])
@pytest.mark.parametrize("b", [1e-150, 3, 1e150])
def test_very_unequal_weights_against_the_cauchy_distribution(a, b):
    expected = 2 / math.pi * math.atan(math.sqrt(b) / math.sqrt(a))
    assert close_in_log(kernel_alone(0, [a, -b], 1, 0, False), math.log(expected))


@pytest.mark.parametrize("x", [1, 9000, 10000, 10400, 15000])
def test_ten_thousand_terms_add_up_to_one_term(x):
    nc = np.tile([0, 0.125], 5000)
    upper = x > 10000
    expected = (chisq.logsf if upper else chisq.logcdf)(x, 0.9, 10000, 625, digits=14)
    assert close_in_log(kernel_alone(x, [0.9], 1, nc, upper), float(expected))


def test_points_beyond_float64_are_done_in_higher_precision():
    # χ²(1, m²) is (m + Z)², which is below m² half of the time.
    assert chisq.cdf([1e80, 0], 1, 1, 1e80) == pytest.approx([0.5, 0], abs=1e-15)
    assert close_in_log(
        chisq.logcdf(5e-324, 1e308, 2), math.log(5e-324) - math.log(2) - math.log(1e308)
    )
    assert chisq.logsf(1e308, 1e-10, 2) == -math.inf


def test_logarithm_of_the_larger_tail():
    assert chisq.logcdf(1000, 1, 2) == pytest.approx(-math.exp(-500), rel=1e-11, abs=0)


@pytest.mark.parametrize(
    ("x", "weights", "df", "nc"),
    [
        (
            0.00014394339481752159,
            [0.00012601422508756448, 1.335007505560854, -0.44747076134893443, 22.07660211502368],
            [1, 1, 12, 1],
            [1230.1052067738842, 0, 0.03069713487719768, 0],
        ),
        (
            0,
            [
                0.406023785429844,
                0.5388689044506438,
                -0.13349586423284593,
                -0.00011016215788950443,
                0.3614311327418414,
                0.011247270112585677,
            ],
            [1, 1, 1, 1046, 1, 29],
            [8.014629672586933, 0, 0, 0, 1.2355931333195571, 0],
        ),
    ],
)
def test_sums_that_agree_by_an_accident_of_phase_are_not_trusted(x, weights, df, nc):
    expected = float(chisq.logcdf(x, weights, df, nc, digits=20))
    assert kernel_alone(x, weights, df, nc, False) == pytest.approx(expected, rel=0, abs=1e-13)
