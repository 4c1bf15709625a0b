import numpy as np
import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st

from kolmosym.lda import expected_error, optimal_smoothing

sizes, distances = st.integers(2, 2000), st.floats(0.3, 12)


def bias(b, prior=None, **design):
    return expected_error("smoothed", b=b, **design) - expected_error("true", prior=prior, **design)


def test_reference_values():
    b = optimal_smoothing(n0=10, n1=[40, 10], p=[50, 20], delta=2)
    assert b == pytest.approx([1.5257507722993, 1.7881079284838], rel=1e-11)


@pytest.mark.parametrize("method", ["exact", "limit"])
@given(n0=sizes, n1=sizes, p=sizes, delta=distances)
def test_it_removes_the_bias(method, n0, n1, p, delta):
    design = {"n0": n0, "n1": n1, "p": p, "delta": delta, "method": method}
    assume(expected_error("resubstitution", **design) > 1e-290)
    assert abs(bias(optimal_smoothing(**design), **design)) < 1e-10


@pytest.mark.parametrize("method", ["exact", "limit"])
def test_it_removes_the_bias_under_a_prior(method):
    design = {"n0": 10, "n1": 40, "p": 50, "delta": 2, "prior": [0.1, 0.5, 0.9], "method": method}
    assert np.abs(bias(optimal_smoothing(**design), **design)).max() < 1e-10


@given(n=st.integers(2, 10**9), p=sizes, delta=st.floats(0.05, 90))
@example(n=2, p=2, delta=12.0)
@example(n=3, p=50, delta=40.0)
def test_with_equal_samples_the_limit_is_the_papers_formula(n, p, delta):
    ratios = 2 * p / n
    printed = np.sqrt(ratios * (ratios + 2 * delta**2)) / delta**2
    assert optimal_smoothing(n0=n, n1=n, p=p, delta=delta, method="limit") == pytest.approx(
        printed, rel=1e-9
    )


@pytest.mark.parametrize("method", ["exact", "limit"])
def test_where_no_b_serves_it_says_why(method):
    with pytest.raises(ValueError, match="towards 1/2"):
        optimal_smoothing(n0=10, n1=10, p=5, delta=0, method=method)
    with pytest.raises(ValueError, match=r"n0 = 3.*towards 1/2"):
        optimal_smoothing(n0=[300, 3], n1=300, p=200, delta=1, prior=0.99, method=method)


def test_nan_passes_through():
    assert np.isnan(optimal_smoothing(n0=10, n1=10, p=5, delta=[2, np.nan])).tolist() == [
        False,
        True,
    ]


@pytest.mark.parametrize(("n1", "p"), [(10, 30_000), (15, 10**6)])
def test_it_is_found_where_resubstitution_underflows(n1, p):
    design = {"n0": 10, "n1": n1, "p": p, "delta": 6}
    assert expected_error("resubstitution", **design) < 1e-300
    assert abs(bias(optimal_smoothing(**design), **design)) < 1e-12


def test_a_class_with_a_tiny_share_keeps_its_digits():
    design = {"p": 501, "delta": 3.5, "method": "limit"}
    b = optimal_smoothing(n0=10**9, n1=2, **design)
    true = expected_error("true", n0=10**9, n1=2, **design)
    assert abs(bias(b, n0=10**9, n1=2, **design)) < 1e-11 * true
