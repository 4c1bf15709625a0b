import json
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from kolmosym import minimax
from kolmosym.crosscheck import minimax as crosscheck

CASES = json.loads((Path(__file__).parent / "cases.json").read_text(encoding="utf-8"))["cases"]
EXAMPLE = {
    "mu1": [0, 1],
    "mu2": [1, 3],
    "sigma1": [[2, 0.5], [0.5, 1]],
    "sigma2": [[1, -0.3], [-0.3, 2]],
}

numbers = np.vectorize(lambda text: float(Fraction(text)))


def close(value):
    return pytest.approx(np.asarray(value), rel=1e-10, abs=1e-10)


@st.composite
def populations(draw):
    p, rng = draw(st.integers(1, 3)), np.random.default_rng(draw(st.integers(0, 2**32)))
    roots = rng.normal(size=(2, p, p + 2))
    means = rng.normal(size=(2, p)) + draw(st.floats(-5, 5))
    return *means, *(roots @ roots.mT), draw(st.floats(-2 / (p + 2), 3))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_reference_values(case):
    e = minimax.expansion(
        *(numbers(case["inputs"][k]) for k in ("mu1", "mu2", "Sigma1", "Sigma2", "kappa"))
    )
    for name in "kybc":
        assert getattr(e, name) == close(numbers(case["outputs"][name]))
    for j in (0, 1):
        wanted = case["outputs"][f"coefficient_of_1_over_n{j + 1}"]
        for name, pair in e.mean.items():
            assert pair[j] == close(numbers(wanted[f"E_{name}"]))
        for name, pair in e.variance.items():
            assert pair[j] == close(numbers(wanted[f"Var_{name}"]))
            weights = wanted[f"E_Psi_{name}"]
            normal = stats.norm.pdf(e.y) * (
                numbers(weights["psi"]) - e.y * numbers(weights["psi_prime"])
            )
            assert e.error_terms(name, stats.norm())[j + 1] == pytest.approx(-normal, abs=1e-8)


@settings(max_examples=15)
@given(populations())
def test_numerical_derivatives_of_the_definitions_agree(problem):
    assert crosscheck.worst_disagreement(*problem) < 1e-10


@pytest.mark.parametrize("ratio", [1e-8, 1e8])
@pytest.mark.parametrize("p", [1, 2])
def test_very_unequal_covariances_lose_no_digits(ratio, p):
    mu1, mu2, sigma1, sigma2 = (np.array(x)[(slice(p),) * np.ndim(x)] for x in EXAMPLE.values())
    assert crosscheck.worst_disagreement(mu1, mu2, ratio * sigma1, sigma2, 0.3) < 1e-10


def test_the_cross_check_notices_a_wrong_term(monkeypatch):
    monkeypatch.setattr(
        crosscheck, "expansion", lambda *problem: minimax.expansion(*problem[:4], 0.51)
    )
    assert not crosscheck.check_minimax().passed


@given(populations(), st.integers(0, 2**32))
def test_affine_invariance(problem, seed):
    mu1, mu2, sigma1, sigma2, kappa = problem
    rng = np.random.default_rng(seed)
    a = np.linalg.qr(rng.normal(size=sigma1.shape))[0] * rng.uniform(0.3, 3, len(mu1))
    shift = rng.normal(size=len(mu1))
    e = minimax.expansion(*problem)
    moved = minimax.expansion(
        a @ mu1 + shift, a @ mu2 + shift, a @ sigma1 @ a.T, a @ sigma2 @ a.T, kappa
    )
    for name in ("K", "Y", "Z1", "Z2"):
        assert moved.mean[name] == pytest.approx(e.mean[name], rel=1e-7, abs=1e-9)
    b = np.array([moved.b, *moved.mean["B"]])
    assert b @ a == pytest.approx(np.array([e.b, *e.mean["B"]]), rel=1e-7, abs=1e-9)
    assert [moved.c, *moved.mean["C"]] - b @ shift == pytest.approx(
        [e.c, *e.mean["C"]], rel=1e-7, abs=1e-8
    )


@given(populations())
def test_exchanging_the_classes(problem):
    mu1, mu2, sigma1, sigma2, kappa = problem
    e, swapped = minimax.expansion(*problem), minimax.expansion(mu2, mu1, sigma2, sigma1, kappa)
    assert (swapped.k, swapped.y, swapped.c) == pytest.approx((1 - e.k, e.y, -e.c), abs=1e-9)
    for name, other, sign in (
        ("K", "K", -1),
        ("Y", "Y", 1),
        ("Z1", "Z2", 1),
        ("B", "B", -1),
        ("C", "C", -1),
    ):
        assert sign * np.array(swapped.mean[name][::-1]) == pytest.approx(
            np.array(e.mean[other]), rel=1e-7, abs=1e-8
        )


def test_the_default_law_is_normal_or_t_by_kappa():
    for kappa, law in ((0, stats.norm()), (1 / 3, stats.t(10, scale=np.sqrt(0.8)))):
        e = minimax.expansion(**EXAMPLE, kappa=kappa)
        assert e.expected_error(30, 50) == pytest.approx(e.expected_error(30, 50, law), rel=1e-9)
        assert e.expected_plug_in_error(1e12, 1e12) == pytest.approx(law.sf(e.y))
    with pytest.raises(ValueError, match="variance"):
        e.expected_error(30, 50, stats.t(10))


def test_leading_axes_broadcast():
    scales = np.array([1, 1e-6, 4])[:, None, None]
    many = minimax.expansion(**EXAMPLE | {"sigma1": scales * EXAMPLE["sigma1"]}, kappa=[0, 1, 2])
    one = minimax.expansion(**EXAMPLE | {"sigma1": scales[1] * EXAMPLE["sigma1"]}, kappa=1)
    assert many.mean["B"][0][1] == close(one.mean["B"][0])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"mu2": [0, 1]}, "equal"),
        ({"mu2": [0, 1, 2]}, "shapes"),
        ({"sigma1": [1, 2]}, "shapes"),
        ({"mu1": [0, np.nan]}, "mu1 holds NaN"),
        ({"sigma2": [[1, 0.5], [0.4, 1]]}, "sigma2 is not symmetric"),
        ({"sigma1": [[1, 2], [2, 1]]}, "sigma1 is not positive definite"),
        ({"sigma1": [[1, 1], [1, 1]]}, "sigma1 is not positive definite"),
        ({"mu1": np.ma.array([0, 1], mask=[0, 1])}, "mu1 holds NaN"),
        ({"mu2": [0, 1e200]}, "distance between the means"),
        ({"sigma2": 1e-200 * np.eye(2)}, "ratio of the two covariances"),
        ({"sigma2": np.diag([1, 1e-16])}, "one covariance is singular"),
        ({"mu2": [[1, 3], [2, 3]], "kappa": [0, 1, 2]}, "do not broadcast: kappa"),
        ({"kappa": 1j}, "kappa"),
        ({"kappa": -0.6}, "kappa"),
        ({"kappa": np.nan}, "kappa"),
    ],
)
def test_a_wrong_argument_is_named(change, cause):
    with pytest.raises(ValueError, match=cause):
        minimax.expansion(**EXAMPLE | change)


@pytest.mark.parametrize("swap", [False, True])
def test_a_variable_that_is_nearly_constant_in_one_class_costs_no_digits(swap):
    spreads = np.random.default_rng(0).normal(size=(2, 3, 6))
    spreads[0, 0] *= 1e-6
    sigmas = [np.cov(x) for x in (spreads[::-1] if swap else spreads)]
    assert crosscheck.worst_disagreement([0, 0, 0], [1, 2, -1], *sigmas, 0.3) < 1e-9


@pytest.mark.parametrize("gap", [1e-40, 1e-8, 1e40])
def test_in_one_dimension_the_bias_of_y_is_proportional_to_the_gap(gap):
    # Y = gap/(S₁ + S₂) with S₁ ≈ 1 and S₂ ≈ 2, where E S = σ(1 - 1/4n) and Var S = σ²/2n.
    e = minimax.expansion(0, gap, 1, 4)
    expected = [gap * (sigma / 4 / 9 + sigma**2 / 2 / 27) for sigma in (1, 2)]
    assert e.mean["Y"] == pytest.approx(expected, rel=1e-12, abs=0)
    assert all(np.isfinite(term).all() for terms in e.mean.values() for term in terms)


def test_labelled_arguments_must_agree_in_their_order():
    frame = pd.DataFrame(EXAMPLE["sigma1"], ["u", "v"], ["u", "v"])
    labelled = EXAMPLE | {"sigma1": frame, "mu2": pd.Series(EXAMPLE["mu2"], ["u", "v"])}
    assert minimax.expansion(**labelled).y == close(minimax.expansion(**EXAMPLE).y)
    with pytest.raises(ValueError, match="mu2 has 'v' where sigma1 has 'u'"):
        minimax.expansion(**labelled | {"mu2": labelled["mu2"][::-1]})


def test_classes_that_barely_differ_are_expected_to_do_as_well_as_guessing():
    e = minimax.expansion(**EXAMPLE | {"mu2": [0, 1.001]})
    assert e.expected_error(30, 50) == pytest.approx((0.5, 0.5), abs=0.001)


def test_light_tails_are_those_of_a_beta_law():
    law = stats.beta(6, 6, loc=-(13**0.5), scale=2 * 13**0.5)
    e = minimax.expansion(**EXAMPLE, kappa=law.stats("k") / 3)
    assert e.expected_error(30, 50) == pytest.approx(e.expected_error(30, 50, law), rel=1e-9)
    with pytest.raises(ValueError, match="n2 must be above p = 2"):
        e.expected_error(30, 2)
