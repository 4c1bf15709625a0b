"""The many-digit route, against methods that use no contour integral."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from fractions import Fraction
from itertools import count
from pathlib import Path

import flint
import mpmath
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kolmosym import chisq
from kolmosym.chisq import precise

CASES = json.loads(Path(__file__).with_name("cases.json").read_text())

mp = mpmath.mp.clone()
mp.dps = 130


def error(value, reference):
    return abs(mp.mpf(value) / reference - 1)


def poisson(nc):
    """The weights of a noncentral chi-square as a mixture of central ones."""
    rate = mp.mpf(nc) / 2
    weight = mp.exp(-rate)
    for k in count():
        yield k, weight
        weight *= rate / (k + 1)
        if k >= rate and weight < 1e-60:
            return


def beta_series(a, b, df, nc):
    """P(a χ²(df₀, nc₀) < b χ²(df₁, nc₁)), as a double mixture of incomplete beta functions."""
    t = mp.mpf(b) / (mp.mpf(a) + b)
    total, first = 0, list(poisson(nc[0]))
    for j, outer in poisson(nc[1]):
        p, q = mp.mpf(df[0]) / 2, mp.mpf(df[1]) / 2 + j
        beta = mp.betainc(p, q, 0, t, regularized=True)
        drop = t**p * (1 - t) ** q / (p * mp.beta(p, q))
        for i, inner in first:
            total += outer * inner * beta
            beta, drop = beta - drop, drop * t * (p + i + q) / (p + i + 1)
    return total


def test_reference_cases():
    for case in CASES:
        read = str if case["set"] == "reported" else float
        function = chisq.cdf if case["tail"] == "lower" else chisq.sf
        weights, nc = ([read(v) for v in case[key]] for key in ("weights", "nc"))
        value = function(read(case["x"]), weights, case["df"], nc, digits=25)
        assert error(value, mp.mpf(case["value"])) < (1e-19 if read is str else 1e-25), case


@settings(max_examples=12)
@given(
    weights=st.tuples(*[st.floats(0.05, 20)] * 2),
    df=st.tuples(*[st.integers(1, 12)] * 2),
    nc=st.tuples(*[st.floats(0, 8)] * 2),
)
def test_opposite_signs_against_the_beta_series(weights, df, nc):
    value = chisq.cdf(0, [weights[0], -weights[1]], df, nc, digits=30)
    assert error(value, beta_series(*weights, df, nc)) < 1e-30


@given(log_x=st.floats(-20, 4), nc=st.floats(0, 1e4))
def test_one_degree_of_freedom_against_the_normal(log_x, nc):
    x = 10**log_x
    root, mean = mp.sqrt(x), mp.sqrt(nc)
    lower = mp.ncdf(root - mean) - mp.ncdf(-root - mean)
    upper = mp.ncdf(mean - root) + mp.ncdf(-root - mean)
    assert error(chisq.cdf(x, 1, 1, nc, digits=30), lower) < 1e-30
    assert error(chisq.cdf(-x, -1, 1, nc, digits=30), upper) < 1e-30


@given(
    powers=st.lists(st.integers(-40, 40), min_size=1, max_size=5, unique=True),
    signs=st.lists(st.sampled_from([1, -1]), min_size=4, max_size=4),
    log_x=st.floats(-15, 15),
)
def test_two_degrees_of_freedom_against_partial_fractions(powers, signs, log_x):
    x = 10**log_x
    weights = [sign * mp.mpf(2) ** power for sign, power in zip([1, *signs], powers, strict=False)]
    upper = sum(
        mp.exp(-x / (2 * w)) * mp.fprod(w / (w - v) for v in weights if v != w)
        for w in weights
        if w > 0
    )
    assert error(chisq.sf(x, weights, 2, digits=30), upper) < 1e-30


@pytest.mark.parametrize("x", [-3, 0, 3, 8])
@pytest.mark.parametrize("weight", ["5e-10", "-5e-10", "1e-20", "-1e-20"])
def test_a_nearly_constant_term_that_reverses_the_bend(x, weight):
    # The second term is ±5 give or take 1e-4, and the first is exponential on either side of that.
    w = mp.mpf(weight)
    df = int(mp.nint(5 / abs(w)))
    sign = 1 if x > w * df else -1
    expected = mp.exp(-sign * x / mp.mpf(2)) * (1 - sign * w) ** (-mp.mpf(df) / 2)
    function = chisq.sf if sign > 0 else chisq.cdf
    assert error(function(x, [sign, weight], [2, df], digits=30), expected) < 1e-30
    rounded = function(float(x), [sign, float(weight)], [2, float(df)])
    assert error(rounded, expected) < 1e-11


@pytest.mark.parametrize("digits", [1, 5, 15, 50, 100])
def test_any_number_of_digits(digits):
    expected = mp.gammainc(mp.mpf(7) / 2, 0, mp.mpf(1) / 6, regularized=True)
    assert error(chisq.cdf("1/3", 1, 7, digits=digits), expected) < mp.mpf(10) ** -digits


def test_logarithms_where_the_probability_rounds_to_zero_or_one():
    assert error(chisq.logsf("1e400", 1, 2, digits=30), -mp.mpf("5e399")) < 1e-30
    assert error(chisq.sf("1e40", 1, 2, digits=30), mp.exp(-mp.mpf("5e39"))) < 1e-30
    assert error(chisq.logcdf(2000, 1, 2, digits=30), -mp.exp(-1000)) < 1e-30
    assert error(chisq.logsf("1e-500", 1, 2, digits=30), -mp.mpf("5e-501")) < 1e-30


@pytest.mark.parametrize(
    "x", ["0.1", "1/10", Fraction(1, 10), Decimal("0.1"), mp.mpf("0.1"), 0.1, np.float32(0.1)]
)
def test_arguments_are_read_exactly(x):
    meant = mp.mpf(float(x)) if isinstance(x, float | np.floating) else mp.mpf("0.1")
    assert error(chisq.sf(x, 1, 2, digits=40), mp.exp(-meant / 2)) < 1e-40


def test_global_precision_is_left_alone_even_by_threads():
    before = mpmath.mp.prec, flint.ctx.prec
    digits = [10, 60] * 4
    with ThreadPoolExecutor(4) as pool:
        values = list(pool.map(lambda n: chisq.sf(1, 1, 2, digits=n), digits))
    assert (mpmath.mp.prec, flint.ctx.prec) == before
    for n, value in zip(digits, values, strict=True):
        assert isinstance(value, mpmath.mpf)
        assert error(value, mp.exp(-0.5)) < mp.mpf(10) ** -n


def test_no_convergence_raises(monkeypatch):
    monkeypatch.setattr(precise, "bend_of_attempt", lambda attempt, direction: -0.4 * direction)
    with pytest.raises(chisq.ConvergenceError):
        chisq.sf(3, 1, 1, digits=20)


def test_needs_no_heavy_import():
    program = (
        "import sys; from kolmosym import chisq; from kolmosym.chisq import inner_product as i;"
        "chisq.cdf(1, 1, 3, digits=9); i.negative_probability(9, 1, 1, 0, 1, 1, 1, digits=9);"
        "assert not {'numba', 'scipy', 'sympy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
