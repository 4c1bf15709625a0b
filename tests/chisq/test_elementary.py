import mpmath
import numba
import numpy as np

from kolmosym.chisq import elementary


def apply(function, values):
    call = numba.njit(lambda value: function(value))
    return np.array([call(value) for value in values])


def test_exp():
    x = np.linspace(-700, 700, 5001)
    error = apply(elementary.exp, x) / np.exp(x) - 1
    assert np.all(abs(error) < 3e-16 * (1 + abs(x)))


def test_cis():
    x = np.linspace(-50, 50, 5001)
    assert np.all(abs(apply(elementary.cis, x) - np.exp(1j * x)) < 1e-15 * (1 + abs(x)))


def test_log_in_every_octant():
    z = np.outer([1e-140, 0.7, 1, 1.19, 1.41, 1e140], np.exp(1j * np.linspace(-3.14, 3.14, 501)))
    np.testing.assert_allclose(
        apply(elementary.log, z.flat), np.log(z.ravel()), rtol=4e-16, atol=4e-16
    )


def test_log_remainder_keeps_its_relative_accuracy():
    y = np.outer([1e-12, 0.01, elementary.SERIES_RADIUS], np.exp(1j * np.linspace(0, 6, 25)))
    with mpmath.workdps(50):
        expected = [complex(-mpmath.log(1 - mpmath.mpc(v)) - v) for v in y.ravel().tolist()]
    np.testing.assert_allclose(apply(elementary.log_remainder, y.flat), expected, rtol=1e-15)
