import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy.special import ndtr

from kolmosym import lda

ESTIMATORS = ["resubstitution", "plug-in", "leave-one-out", "smoothed"]


def problem(seed, n0=9, n1=14, p=6):
    rng = np.random.default_rng(seed)
    root = rng.normal(size=(p, p)) + 2 * np.eye(p)
    x0, x1 = rng.normal(size=(n0, p)) @ root.T, (rng.normal(size=(n1, p)) + 0.4) @ root.T
    return x0, x1, root @ root.T


def anderson(x0, x1, covariance, x):
    m0, m1 = x0.mean(axis=0), x1.mean(axis=0)
    return (x - (m0 + m1) / 2) @ np.linalg.inv(covariance) @ (m0 - m1)


@pytest.mark.parametrize("seed", range(8))
def test_each_estimator_is_its_definition(seed):
    x0, x1, covariance = problem(seed, n0=2 + seed)
    w0, w1 = anderson(x0, x1, covariance, x0), anderson(x0, x1, covariance, x1)
    distance = np.sqrt(2 * w0.mean())
    left_out = [anderson(np.delete(x0, i, 0), x1, covariance, x) <= 0 for i, x in enumerate(x0)]
    left_out += [anderson(x0, np.delete(x1, i, 0), covariance, x) > 0 for i, x in enumerate(x1)]
    expected = {
        ("resubstitution", None): np.mean([*(w0 <= 0), *(w1 > 0)]),
        ("smoothed", 0): np.mean([*(w0 <= 0), *(w1 > 0)]),
        ("plug-in", None): ndtr(-distance / 2),
        ("smoothed", 0.7): np.mean(ndtr(np.r_[-w0, w1] / (0.7 * distance))),
        ("leave-one-out", None): np.mean(left_out),
    }
    for (estimator, b), value in expected.items():
        assert lda.estimate_error(x0, x1, covariance, estimator, b) == pytest.approx(value)


def test_a_tie_goes_to_class_1():
    assert lda.estimate_error([0, 2], [2, 4, 3], 1, "resubstitution") == 1 / 5
    assert lda.estimate_error([0, 2], [0, 1, 2], 1, "resubstitution") == 2 / 5


def test_the_default_smoothing_is_the_papers_at_the_unbiased_distance():
    square, ratios = 9 - 2, 2  # δ̂ = 3, and J0 = J1 = 1
    printed = np.sqrt(ratios * (ratios + 2 * square)) / square
    assert lda.estimated_smoothing(3, n0=20, n1=20, p=20) == pytest.approx(printed)


@pytest.mark.parametrize(("n0", "n1", "p"), [(20, 20, 40), (10, 30, 120)])
def test_the_default_is_nearly_unbiased_and_beats_leave_one_out(n0, n1, p):
    rng = np.random.default_rng(1)
    shift, rows = np.eye(p)[0] * 2, []
    for _ in range(300):
        x0, x1 = rng.normal(size=(n0, p)), rng.normal(size=(n1, p)) + shift
        centre, normal = (x0.mean(0) + x1.mean(0)) / 2, x0.mean(0) - x1.mean(0)
        scores = np.array([centre @ normal, (shift - centre) @ normal]) / np.linalg.norm(normal)
        true = np.average(ndtr(scores), weights=[n0, n1])
        rows.append([lda.estimate_error(x0, x1, 1, name) - true for name in ESTIMATORS])
    bias, rms = np.mean(rows, axis=0), np.sqrt(np.mean(np.square(rows), axis=0))
    assert abs(bias[-1]) < 0.015 < 0.1 < -bias[0]
    assert rms.argmin() == len(ESTIMATORS) - 1


@pytest.mark.parametrize("n1", [3, 30])
def test_the_default_falls_from_chance_to_zero_as_the_means_part(n1):
    rng = np.random.default_rng(2)
    x0, x1 = (x - x.mean(axis=0) for x in (rng.normal(size=(n, 50)) for n in (3, n1)))
    gaps = [1e-12, 1e-6, 0.01, 0.5, 1, 2, 30, 1e6, 1e30]
    errors = [lda.estimate_error(x0, x1 + gap, 1) for gap in gaps]
    assert 0.2 < errors[0] <= 0.5
    assert all(0 <= error <= 0.5 for error in errors)
    assert errors[3:] == sorted(errors[3:], reverse=True)
    assert errors[-1] == 0


def test_equal_means_are_chance():
    assert lda.estimate_error([0, 2], [1, 1], 1) == 0.5


@pytest.mark.parametrize("estimator", ESTIMATORS)
def test_units_frames_and_diagonals_change_nothing(estimator):
    x0, x1, covariance = problem(3)
    units = 10.0 ** np.arange(-12, 18, 5)
    frames = [pd.DataFrame(x, columns=list("abcdef")) for x in (x0, x1, covariance)]
    expected = pytest.approx(lda.estimate_error(x0, x1, covariance, estimator))
    assert lda.estimate_error(*frames, estimator) == expected
    assert lda.estimate_error(x0.tolist(), frames[1], covariance, estimator) == expected
    rescaled = x0 * units, x1 * units, covariance * np.outer(units, units)
    assert lda.estimate_error(*rescaled, estimator) == expected
    for short in (np.diag(covariance), 3):
        assert lda.estimate_error(x0, x1, short, estimator) == pytest.approx(
            lda.estimate_error(x0, x1, np.eye(6) * short, estimator)
        )


X = np.array([[0.0, 1], [1, 3], [2, 2]])
FRAME = pd.DataFrame(X, columns=["height", "weight"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((X[:1], X, 1), "x0 has too few rows: 1"),
        ((X, X[:0], 1), "x1 has too few rows: 0"),
        ((X, X[:, :1], 1), "x0 has 2 and x1 has 1"),
        ((FRAME, FRAME[["weight", "height"]], 1), "'height' where x1 has 'weight'"),
        ((X, FRAME, FRAME.iloc[:, ::-1].cov()), "'height' where covariance has 'weight'"),
        ((FRAME, X, FRAME.iloc[:, ::-1].var()), "'height' where covariance has 'weight'"),
        ((FRAME, FRAME.replace(3, np.nan), 1), "x1 has NaN in row 1, column 'weight'"),
        ((FRAME.astype("Int64").replace(3, pd.NA), X, 1), "NaN"),
        ((np.ma.masked_equal(X, 3), X, 1), "x0 has NaN in row 1, column 1"),
        ((X + np.inf, X, 1), "x0 has inf"),
        ((FRAME.assign(height="tall"), X, 1), "'tall' in row 0, column 'height'"),
        ((X * 1j, X, 1), "real numbers"),
        ((X[None], X, 1), "a row for each observation"),
        ((X, X, np.eye(3)), "x0 has 2 and covariance has 3"),
        ((X, X, X), "must be square"),
        ((X, X, [[1, np.nan], [0, 1]]), "covariance has NaN"),
        ((X, X, [[1, 0.5], [0, 1]]), "not symmetric"),
        ((X, X, [[1, 2], [2, 1]]), "not positive definite"),
        ((X, X, np.outer([0.1, 0.7], [0.1, 0.7])), "singular"),
        ((FRAME, X, [1, 0]), "singular.*'weight' has the variance 0"),
        ((X, X, 1, "true"), "estimator must be one of"),
        ((X, X, 1, "plug-in", 1), "b applies only"),
        ((X, X, 1, "smoothed", -1), "b must be"),
        ((X, X, 1, "smoothed", np.nan), "b must be"),
    ],
)
def test_bad_input_names_its_cause(arguments, message):
    with pytest.raises(ValueError, match=message):
        lda.estimate_error(*arguments)


def test_the_estimators_need_no_sympy():
    script = (
        "import sys; from kolmosym import lda, simulation;"
        "lda.estimate_error([0, 1], [2, 4], 1); sys.exit('sympy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("estimator", ["resubstitution", "leave-one-out"])
@pytest.mark.parametrize(("scale", "variance"), [(1e-170, 1), (1e140, 1e-200)])
def test_counts_do_not_depend_on_the_scale_of_the_covariance(estimator, scale, variance):
    x0, x1, _ = problem(0)
    usual = lda.estimate_error(x0, x1, 1, estimator)
    assert lda.estimate_error(scale * x0, scale * x1, variance, estimator) == usual
