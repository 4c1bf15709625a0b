import numpy as np
import pytest
from scipy.special import ndtr

from kolmosym import lda, simulation
from kolmosym.simulation.gaussian import rotated_vectors

ESTIMATORS = ["true", "resubstitution", "plug-in", "smoothed", "leave-one-out"]
DESIGNS = [
    {"n0": 5, "n1": 8, "p": 10, "delta": 2},
    {"n0": 2, "n1": 3, "p": 1, "delta": 0.5},
    {"n0": 7, "n1": 3, "p": 2, "delta": 0},
    {"n0": 4, "n1": 6, "p": 30, "delta": 3},
]


def exact(estimator, **design):
    return lda.expected_error(estimator, **design, b=0.5 if estimator == "smoothed" else None)


@pytest.mark.parametrize("every_point", [False, True])
@pytest.mark.parametrize("population", [None, 0, 1])
@pytest.mark.parametrize("design", DESIGNS)
def test_every_estimator_agrees_with_its_exact_mean(design, population, every_point):
    found = simulation.lda(
        **design, b=0.5, population=population, every_point=every_point, replicates=40_000, rng=0
    )
    for estimator in ESTIMATORS:
        assert abs(found[estimator].score(exact(estimator, **design, population=population))) < 4


def test_a_hundred_thousand_dimensions_and_a_prior():
    design = {"n0": 20_000, "n1": 50_000, "p": 100_000, "delta": 2}
    found = simulation.lda(**design, b=0.5, prior=0.9, rng=0)
    assert abs(found["true"].score(exact("true", **design, prior=0.9))) < 4
    for estimator in ESTIMATORS[1:]:
        assert abs(found[estimator].score(exact(estimator, **design))) < 4


def raw(rng, size, n0=4, n1=6, p=15):
    """The definitions, on every coordinate of every point, with the classes apart on no axis."""
    shift = np.full(p, 2 / np.sqrt(p))
    x0, x1 = rng.normal(size=(n0, size, p)), rng.normal(size=(n1, size, p)) + shift
    m0, m1 = x0.mean(axis=0), x1.mean(axis=0)

    def anderson(x, m0=m0, m1=m1):
        return np.sum((x - (m0 + m1) / 2) * (m0 - m1), axis=-1)

    distance = np.linalg.norm(m0 - m1, axis=-1)
    margins = np.r_[anderson(x0), -anderson(x1)]
    without = anderson(x0, m0=(n0 * m0 - x0) / (n0 - 1)), anderson(x1, m1=(n1 * m1 - x1) / (n1 - 1))
    true = (n0 * ndtr(-anderson(0) / distance) + n1 * ndtr(anderson(shift) / distance)) / (n0 + n1)
    estimates = {
        "resubstitution": np.mean(margins < 0, axis=0),
        "plug-in": ndtr(-distance / 2),
        "smoothed": np.mean(ndtr(-margins / distance**2), axis=0),
        "leave-one-out": np.mean(np.r_[without[0] <= 0, without[1] > 0], axis=0),
    }
    return {"true": true, **estimates} | {
        f"{name} - true": e - true for name, e in estimates.items()
    }


@pytest.mark.parametrize("every_point", [False, True])
def test_sufficient_statistics_agree_with_raw_samples(every_point):
    expected = simulation.run(raw, replicates=30_000, batch=2000, rng=1)
    found = simulation.lda(n0=4, n1=6, p=15, delta=2, b=lambda d: d, every_point=every_point, rng=2)
    assert len(found) == (9 if every_point else 5)
    for name, estimate in found.items():
        spread = np.hypot(estimate.standard_error, expected[name].standard_error)
        assert abs(estimate.mean - expected[name].mean) < 4 * spread
        if every_point:
            assert estimate.rms == pytest.approx(expected[name].rms, rel=0.03)


def test_the_draws_do_not_grow_with_the_dimension():
    shapes = {rotated_vectors(np.random.default_rng(0), 9, 2, p, 1).shape for p in (10, 100_000)}
    assert shapes == {(2, 3, 9)}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"n0": 1}, "n0 must be"),
        ({"p": 2.5}, "p must be"),
        ({"delta": np.nan}, "delta must be"),
        ({"delta": [1, 2]}, "delta must be one number"),
        ({"b": -1}, "b must be"),
        ({"prior": 2}, "prior must be"),
        ({"prior": 0.5, "population": 0}, "prior applies only"),
        ({"population": 2}, "population must be"),
    ],
)
def test_bad_input_names_its_cause(change, message):
    with pytest.raises(ValueError, match=message):
        simulation.lda(**DESIGNS[0] | change)


def test_counts_may_be_whole_numbers_of_any_type():
    small = simulation.lda(n0=np.int8(100), n1=np.int8(100), p=3.0, delta=2, replicates=1e3, rng=0)
    assert small == simulation.lda(n0=100, n1=100, p=3, delta=2, replicates=1000, rng=0)
