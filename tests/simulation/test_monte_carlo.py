import tracemalloc
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from multiprocessing import get_context

import numpy as np
import pytest

from kolmosym import simulation

STUDY = partial(simulation.lda, n0=5, n1=8, p=10, delta=2, b=0.5, replicates=70_001, rng=7)


def normal(rng, size):
    return {"x": rng.normal(3, 2, size)}


def test_merged_batches_give_the_moments_of_all_the_draws():
    kept = []

    def draw(rng, size):
        kept.append(1e9 + rng.exponential(size=(size, 2)))
        return {"x": kept[-1]}

    estimate = simulation.run(draw, replicates=1003, batch=10, rng=0)["x"]
    values = np.concatenate(kept)
    assert estimate.replicates == len(values) == len(np.unique(values[:, 0])) == 1003
    assert estimate.mean == pytest.approx(values.mean(axis=0), rel=1e-14)
    assert estimate.standard_error == pytest.approx(values.std(axis=0, ddof=1) / 1003**0.5)
    assert estimate.rms == pytest.approx(np.sqrt(np.mean(values**2, axis=0)))


def test_the_standard_error_is_the_spread_over_seeds():
    scores = [
        simulation.run(normal, replicates=200, batch=50, rng=seed)["x"].score(3)
        for seed in range(400)
    ]
    assert np.std(scores) == pytest.approx(1, abs=0.12)


@pytest.mark.parametrize(
    "pool",
    [
        partial(ThreadPoolExecutor, 3),
        partial(ProcessPoolExecutor, 1, get_context("spawn")),
    ],
)
def test_a_seed_gives_the_same_numbers_whatever_the_workers(pool):
    with pool() as executor:
        assert STUDY(executor=executor) == STUDY()


def test_a_dask_cluster_gives_them_too():
    from distributed import Client

    local = {"processes": False, "host": "127.0.0.1", "dashboard_address": None}
    with Client(n_workers=2, threads_per_worker=1, protocol="tcp", **local) as client:
        assert STUDY(executor=client.get_executor()) == STUDY()


def test_a_generator_moves_on():
    rng = np.random.default_rng(0)
    assert simulation.run(normal, rng=rng) != simulation.run(normal, rng=rng)


def test_memory_does_not_grow_with_the_replicates():
    tracemalloc.start()
    simulation.run(normal, replicates=5_000_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1_000_000


def test_progress_is_counted_or_drawn(capsys):
    seen = []
    simulation.run(normal, replicates=30, batch=10, progress=lambda *counts: seen.append(counts))
    assert seen == [(10, 30), (20, 30), (30, 30)]
    simulation.run(normal, replicates=30, progress=True)
    out, err = capsys.readouterr()
    assert not out
    assert "100%" in err


def test_an_estimate_shows_its_standard_error():
    assert repr(simulation.Estimate(0.123456789, 0.02, 10_000)) == "0.123457 ± 0.0014"


@pytest.mark.parametrize(
    ("draw", "options", "message"),
    [
        (normal, {"replicates": 1}, "replicates must be"),
        (normal, {"replicates": 10.5}, "replicates must be"),
        (normal, {"batch": 0}, "batch must be"),
        (lambda rng, size: {"x": rng.normal()}, {}, "first axis"),
        (lambda rng, size: {}, {}, "no statistic"),
    ],
)
def test_bad_input_names_its_cause(draw, options, message):
    with pytest.raises(ValueError, match=message):
        simulation.run(draw, **options)
