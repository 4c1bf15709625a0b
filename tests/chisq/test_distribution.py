"""Arguments, shapes and special values, which both routes treat alike."""

import math
from fractions import Fraction

import mpmath
import numpy as np
import pytest

from kolmosym import chisq

both_routes = pytest.mark.parametrize("digits", [None, 15])


@both_routes
def test_terms_lie_along_the_last_axis_and_the_rest_broadcasts(digits):
    x = np.array([0.5, 1, 4]).reshape(3, 1)
    values = chisq.sf(x, [[1, -1], [2, -6]], df=2, digits=digits)
    assert values.dtype == (object if digits else np.float64)
    expected = [0.5, 0.25] * np.exp(-x / [2, 4])
    np.testing.assert_allclose(values.astype(float), expected, rtol=1e-13)


@both_routes
def test_scalars_give_scalars(digits):
    value = chisq.sf(2, 1, 2, digits=digits)
    assert isinstance(value, mpmath.mpf if digits else float)
    assert float(value) == pytest.approx(math.exp(-1), rel=1e-13)


@both_routes
def test_empty_arrays(digits):
    assert chisq.cdf([], [1, 2], 1, digits=digits).shape == (0,)
    assert chisq.cdf(1, np.ones((3, 0, 2)), 1, digits=digits).shape == (3, 0)


@both_routes
@pytest.mark.parametrize(
    ("x", "weights", "lower"),
    [
        (math.inf, [1, -1], 1),
        (-math.inf, [1, -1], 0),
        (0, [1, 2], 0),
        (-1e-300, [1, 0], 0),
        (0, [-1, -2], 1),
        (1e-300, [-1, 0], 1),
        (0, [0, 0], 1),
        (-1, [0, 0], 0),
        (0, [], 1),
        (-1, [], 0),
    ],
)
def test_at_and_outside_the_support(x, weights, lower, digits):
    arguments = (x, weights, 3, 1, digits)
    assert (chisq.cdf(*arguments), chisq.sf(*arguments)) == (lower, 1 - lower)
    logs = (0, -math.inf) if lower else (-math.inf, 0)
    assert (chisq.logcdf(*arguments), chisq.logsf(*arguments)) == logs


@both_routes
def test_zero_weights_drop_out(digits):
    value = chisq.sf(2, [0, 1, 0], [1e20, 2, 1], [1e30, 0, 5], digits)
    assert float(value) == pytest.approx(math.exp(-1), rel=1e-13)


@both_routes
@pytest.mark.parametrize("name", ["x", "weights", "df", "nc"])
def test_nan_passes_through(name, digits):
    arguments = {"x": np.ones(20), **{key: np.ones((20, 2)) for key in ("weights", "df", "nc")}}
    arguments[name].flat[0] = np.nan
    values = np.array([float(value) for value in chisq.cdf(**arguments, digits=digits)])
    assert np.isnan(values).tolist() == [True] + [False] * 19


@both_routes
@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("x", 1j),
        ("x", "one"),
        ("x", None),
        ("weights", [1, -math.inf]),
        ("weights", [[1], [1, 2]]),
        ("df", 0),
        ("df", 0.5),
        ("df", math.inf),
        ("df", [math.nan] + [1] * 30 + [-1]),
        ("nc", -1e-300),
        ("nc", "1/0"),
        ("digits", 0),
        ("digits", 2.5),
        ("digits", True),
    ],
)
def test_errors_name_the_argument(name, value, digits):
    arguments = {"x": 1, "weights": 1, "df": 1, "nc": 0, "digits": digits, name: value}
    with pytest.raises(ValueError, match=f"^{name} must"):
        chisq.cdf(**arguments)


def test_shapes_that_do_not_broadcast_are_listed():
    with pytest.raises(ValueError, match=r"weights \(2,\), df \(3,\)"):
        chisq.cdf(0, [1, 2], [1, 2, 3])
    with pytest.raises(ValueError, match=r"x \(3,\)"):
        chisq.cdf([1, 2, 3], [[1], [2]], 1)


@pytest.mark.parametrize(
    "x",
    [
        10**18 + 63,
        [10**18 + 63, 1.0],
        np.array([10**18 + 63]),
        f"{10**18 + 63}",
        Fraction(10**18 + 63),
    ],
)
def test_arguments_that_float64_cannot_hold_are_not_rounded(x):
    # Near its median, df - 2/3, a chi-square this large has the normal density.
    expected = 0.5 + (63 + 2 / 3) / math.sqrt(4e18 * math.pi)
    values = np.ravel(chisq.cdf(x, 1, 10**18))
    assert values.dtype == np.float64
    assert values[0] == pytest.approx(expected, rel=1e-13)


@pytest.mark.parametrize(
    "dtype", [np.int8, np.uint64, np.float16, np.float32, np.longdouble, ">f8"]
)
def test_every_numeric_dtype_is_computed_in_float64(dtype):
    x = np.arange(100, 120).astype(dtype)[::-2]
    np.testing.assert_allclose(chisq.sf(x, 1, 2), np.exp(-x.astype(float) / 2), rtol=1e-13)
