import mpmath
import numpy as np
import pytest

import kolmosym
from kolmosym.codegen import runtime

FUNCTIONS = {
    "cube": ("n", "1/(1 + n^3)"),
    "cdf": ("x", r"\Phi(x)"),
    "tail": ("x", r"1 - \Phi(x)"),
    "quantile": ("q", r"\Phi^{-1}(q)"),
    "pair": (r"n \lambda", r"n \lambda, 1/3"),
}


@pytest.fixture(scope="module")
def derivation(paper):
    return kolmosym.derive(paper(FUNCTIONS))


def test_integer_arrays_do_not_overflow(derivation):
    assert derivation.lambdify("cube")(n=np.array([3000000])) == pytest.approx([1 / 27e18], abs=0)


def test_both_tails_keep_their_digits(derivation):
    right = pytest.approx(1.1285884059538406e-19, rel=1e-13, abs=0)
    assert derivation.lambdify("cdf")(x=-9) == right
    assert derivation.lambdify("tail")(x=9) == right


@pytest.mark.parametrize("length", [0, 3, 20_000])
def test_every_output_broadcasts(derivation, length):
    n = np.arange(length)[:, None]
    product, third = derivation.lambdify("pair")(n=n, lambda_=[2, -1])
    expected = np.where((n > 0) & [True, False], n * 2.0, np.nan)
    np.testing.assert_array_equal(product, expected)
    np.testing.assert_array_equal(third, expected * 0 + 1 / 3)


def test_mpmath_backend(derivation):
    with mpmath.workdps(40):
        product, third = derivation.lambdify("pair", "mpmath")(3, "0.1")
        assert abs(product - mpmath.mpf("0.3")) + abs(3 * third - 1) < 1e-39
        assert mpmath.isnan(derivation.lambdify("cube", "mpmath")(n=1.5))


@pytest.mark.parametrize("x", [-1e6, -40, -5, 0.25, 6])
def test_mpmath_quantile_reaches_any_tail(derivation, x):
    with mpmath.workdps(60):
        assert abs(derivation.lambdify("quantile", "mpmath")(mpmath.ncdf(x)) / x - 1) < 1e-45


def test_unknown_backend(derivation):
    with pytest.raises(ValueError, match="backend must be"):
        derivation.lambdify("cube", "jax")


@pytest.mark.parametrize("x", ["-0.5", "-5", "-40", "-3.5e6", "-1e30"])
def test_the_precise_quantile_inverts_any_tail(x):
    namespace, mp = {"Any": object}, mpmath.mp.clone()
    exec(runtime.MPMATH_QUANTILE, namespace)
    with mp.workdps(200):
        tail = mp.ncdf(mp.mpf(x))
    assert mp.almosteq(namespace["_normal_quantile"](+tail, mp), mp.mpf(x), 1e-15)
