import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from kolmosym import minimax, simulation
from kolmosym.minimax.fitting import fit_stacks
from kolmosym.minimax.sample import Sample

POPULATIONS = ([1, -2], [3.5, 0], [[1, 0.3], [0.3, 0.5]], [[4, -1], [-1, 3]])


def samples(seed=0, n1=25, n2=40):
    rng = np.random.default_rng(seed)
    mu1, mu2, sigma1, sigma2 = POPULATIONS
    return rng.multivariate_normal(mu1, sigma1, n1), rng.multivariate_normal(mu2, sigma2, n2)


def unit_t(df):
    return stats.t(df, scale=np.sqrt(1 - 2 / df))


def test_the_rule_solves_its_defining_equations():
    x1, x2 = samples()
    fit, s1, s2 = minimax.fit(x1, x2, kappa=0), np.cov(x1.T), np.cov(x2.T)
    assert (fit.k * s1 + (1 - fit.k) * s2) @ fit.b == pytest.approx(x2.mean(0) - x1.mean(0))
    assert (fit.c - x1.mean(0) @ fit.b) / np.sqrt(fit.b @ s1 @ fit.b) == pytest.approx(fit.y)
    assert (x2.mean(0) @ fit.b - fit.c) / np.sqrt(fit.b @ s2 @ fit.b) == pytest.approx(fit.y)
    assert fit.plug_in_error == pytest.approx(stats.norm.sf(fit.y))


@pytest.mark.parametrize("df", [None, 12])
def test_the_correction_removes_the_bias_of_the_error_rates(df):
    kappa, marginal = (2 / (df - 4), unit_t(df)) if df else (0, stats.norm())

    def estimators(x1, x2):
        return {
            "known": fit_stacks(x1, x2, kappa).error,
            "estimated": fit_stacks(x1, x2, None, marginal).error,
        }

    n = 120
    found = simulation.minimax(
        *POPULATIONS,
        n1=n,
        n2=180,
        df=df,
        estimators=estimators,
        control=True,
        replicates=20_000,
        rng=0,
    )
    for name in ("known - true", "estimated - true"):
        assert np.all(n * found[name].standard_error < 0.01)
        assert np.all(abs(found[name].mean) < abs(found["plug-in - true"].mean) / 10)


def test_estimating_psi_from_heavy_tails_adds_little_bias():
    def estimators(x1, x2):
        return {"default": fit_stacks(x1, x2).error}

    found = simulation.minimax(
        *POPULATIONS,
        n1=50,
        n2=70,
        df=12,
        estimators=estimators,
        control=True,
        replicates=8000,
        rng=0,
    )
    assert np.all(abs(found["default - true"].mean) < abs(found["plug-in - true"].mean) / 5)


@pytest.mark.parametrize("p", [1, 4])
def test_leaving_a_row_out_agrees_with_starting_again(p):
    rows = np.random.default_rng(p).standard_t(9, (60, p))
    sample, direction = Sample(rows), np.arange(1.0, p + 1)
    without = [np.delete(rows, i, axis=0) for i in range(len(rows))]
    kurtoses = np.array([Sample(rest).kurtosis for rest in without])
    assert np.mean((sample.kurtosis_without_each() - kurtoses) ** 2) < kurtoses.var() / 50
    _, shifts, deviations = sample.along(direction)
    assert shifts == pytest.approx([(rest.mean(0) - rows.mean(0)) @ direction for rest in without])
    assert deviations == pytest.approx([np.std(rest @ direction, ddof=1) for rest in without])


def test_a_row_that_alone_spans_a_direction_cannot_be_left_out():
    x1, x2 = samples()
    x1[:, 0] = np.arange(len(x1)) == 0
    assert np.all(np.isfinite(minimax.fit(x1, x2).error))


def test_the_corrected_coefficients_and_cut_off_lose_their_bias():
    def estimators(x1, x2):
        fit = fit_stacks(x1, x2, 0)
        return {"b": fit.corrected_b, "c": np.column_stack([fit.corrected_c] * 2)}

    found = simulation.minimax(
        *POPULATIONS, n1=100, n2=150, estimators=estimators, control=True, replicates=20_000, rng=0
    )
    right = minimax.expansion(*POPULATIONS)
    for name, value in (("b", right.b), ("c", right.c)):
        assert np.all(abs(found[name].mean - value) < abs(found[name.upper()].mean - value) / 10)


def test_kappa_is_unbiased_for_small_normal_samples_and_consistent_for_t():
    rng = np.random.default_rng(0)
    kappas = fit_stacks(rng.normal(size=(5000, 9, 3)), rng.normal(1, 2, (5000, 14, 3))).kappa
    assert abs(kappas.mean()) < 4 * stats.sem(kappas)
    mu1, mu2, sigma1, sigma2 = POPULATIONS
    x1, x2 = (
        stats.multivariate_t(*law, df=14, seed=rng).rvs(100_000)
        for law in ((mu1, sigma1), (mu2, sigma2))
    )
    assert minimax.fit(x1, x2).kappa == pytest.approx(0.2, abs=0.015)


@pytest.mark.parametrize(
    "law", [unit_t(9), stats.norm(), stats.beta(6, 6, loc=-(13**0.5), scale=2 * 13**0.5)]
)
def test_by_default_psi_is_the_pearson_law_of_that_kurtosis(law):
    kappa = float(law.stats("k")) / 3
    default, given = minimax.fit(*samples(), kappa), minimax.fit(*samples(), kappa, law)
    assert default.plug_in_error == pytest.approx(law.sf(default.y))
    assert default.error == pytest.approx(given.error)


@pytest.mark.parametrize("gap", [1e-9, 0.05, 3, 1e4])
@pytest.mark.parametrize("kappa", [None, 0, -0.5])
def test_error_rates_stay_in_the_unit_interval(gap, kappa):
    for seed in range(8):
        x1, x2 = (x - x.mean(0) for x in samples(seed, n1=3, n2=5))
        fit = minimax.fit(x1, x2 + gap, kappa)
        assert all(0 <= error <= 1 for error in (fit.plug_in_error, *fit.error))


@pytest.mark.parametrize("kappa", [None, 0])
def test_samples_that_barely_differ_do_as_well_as_guessing(kappa):
    x1, x2 = (x - x.mean(0) for x in samples())
    assert minimax.fit(x1, x2 + 0.01, kappa).error == pytest.approx([0.5, 0.5], abs=0.01)


def test_the_jackknife_is_never_larger_than_the_rate_that_it_corrects():
    x1, x2 = np.random.default_rng(0).standard_t(5, (2, 2000, 6, 1))
    fit = fit_stacks(x1, x2 + 5)
    unjackknifed = fit_stacks(x1, x2 + 5, fit.kappa)
    assert np.all(fit.plug_in_error + 1e-15 >= abs(fit.error - unjackknifed.error).T)


def test_the_end_of_a_bounded_law_gives_no_wild_correction():
    x1 = np.linspace(-1, 1, 12)
    gap = (1 - 1e-9) * np.sqrt(2) * 3 * x1.std(ddof=1)  # Y is just short of the law's end, √2
    assert np.all(minimax.fit(x1, 2 * x1 + gap, kappa=-0.5).error < 0.2)


def test_units_origin_and_order_change_no_error_rate():
    x1, x2 = samples()
    fit = minimax.fit(x1, x2)
    moved = minimax.fit(*((x + 1e4) @ [[1e-9, 3e9], [-2e-9, 1e9]] for x in (x1, x2)))
    assert moved.error == pytest.approx(fit.error)
    assert minimax.fit(x2, x1[::-1]).error == pytest.approx(fit.error[::-1])


def test_prediction_from_frames_rows_and_arrays():
    x1, x2 = (pd.DataFrame(x, columns=["u", "v"]) for x in samples())
    fit = minimax.fit(x1, x2)
    assert fit.predict([x1.mean(), x2.mean()]).tolist() == [1, 2]
    assert fit.predict(x2.mean()).tolist() == [2]
    assert np.array_equal(fit.predict(x2) == 1, x2 @ fit.b < fit.c)
    scores = x1.to_numpy() @ fit.corrected_b - fit.corrected_c
    assert fit.decision_function(x1, corrected=True) == pytest.approx(scores)
    for wrong in (x1[["v", "u"]], x1.mean()[::-1], np.ones((4, 3))):
        with pytest.raises(ValueError, match="columns do not match"):
            fit.predict(wrong)
    with pytest.raises(ValueError, match="NaN"):
        fit.predict([[1, np.nan]])
    assert minimax.fit([0, 1, 2], [3, 5, 7]).predict([2.3, 2.4]).tolist() == [1, 2]


X1, X2 = samples()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((X1[:2], X2), "x1 has too few rows: 2, where 3"),
        ((X1, X2[:, :1]), "x1 has 2 and x2 has 1"),
        ((X1, X2 * [1, np.nan]), "x2 has NaN in row 0, column 1"),
        ((X1, X2 * [1, 0] + 0.1), "covariance of x2 is singular.*column 1 has the variance 0"),
        ((X1 @ [[1, 0.3], [2, 0.6]], X2), "covariance of x1 is singular.*column 1"),
        ((X1 * 1e-161, X2 * 1e-161), "covariance of x1 is singular.*column 0 has the variance"),
        ((X1, X2 * 1e160), r"x2 has .* below 1e\+150"),
        ((pd.DataFrame({"u": [1, 2], "v": [3, None]}, dtype="Int64"), X2), "row 1, column 'v'"),
        ((pd.DataFrame({"u": [1, 2], "v": ["a", "b"]}), X2), "'a' in row 0, column 'v'"),
        ((X1, X2, None, stats.expon(-np.log(2))), "symmetric"),
        ((X1, X1), "same mean"),
        ((X1, X2, -0.6), "kappa must be"),
        ((X1, X2, np.nan), "kappa must be"),
        ((X1, X2, [0, 1]), "kappa must be one number"),
        ((X1, X2, None, stats.t(5)), "variance 1"),
    ],
)
def test_bad_input_names_its_cause(arguments, message):
    with pytest.raises(ValueError, match=message):
        minimax.fit(*arguments)


def test_fit_needs_neither_sympy_nor_scikit_learn():
    script = """
import sys
sys.modules.update(sympy=None, sklearn=None)
from kolmosym import minimax
minimax.fit([0, 1, 3], [2, 4, 7])
minimax.MinimaxClassifier
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "pip install 'kolmosym[sklearn]'" in ended.stderr.splitlines()[-1]
