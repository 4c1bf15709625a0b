"""Large arrays, threads, forks and the compiler's cache."""

import importlib.util
import multiprocessing
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier, get_ident

import numba
import numpy as np
import pytest

from kolmosym import chisq
from kolmosym.chisq import batch

X = np.linspace(0, 50, 40_001)


@pytest.fixture(autouse=True)
def two_threads(monkeypatch):
    monkeypatch.setattr(batch, "_THREADS", 2)


def check_exponential(scale):
    np.testing.assert_allclose(chisq.sf(X, scale, 2), np.exp(-X / (2 * scale)), rtol=1e-12)


def test_memory_is_the_output_and_a_constant():
    chisq.cdf(1, 1, 1)
    x, weights = np.linspace(1, 9, 1000, dtype=np.float32)[:, None], np.ones((500, 4), dtype=int)
    tracemalloc.start()
    values = chisq.cdf(x, weights, 50)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < values.nbytes + 2e6
    np.testing.assert_allclose(values[:, -1], chisq.cdf(x[:, 0], 1, 200), rtol=1e-12)


def test_chunks_run_side_by_side():
    barrier = Barrier(2, timeout=60)

    def meet(rows):
        barrier.wait()
        return rows

    values = np.arange(2.0 * batch._CHUNK)
    assert np.array_equal(batch.in_chunks(meet, values.shape, values), values)


def test_an_error_in_another_thread_is_raised():
    barrier, caller = Barrier(2, timeout=60), get_ident()

    def fail_elsewhere(rows):
        barrier.wait()
        if get_ident() != caller:
            raise chisq.ConvergenceError
        return rows

    values = np.arange(2.0 * batch._CHUNK)
    with pytest.raises(chisq.ConvergenceError):
        batch.in_chunks(fail_elsewhere, values.shape, values)


def test_calls_from_many_threads():
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(check_exponential, [1, 2, 3, 4]))


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="no fork here")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_both_routes_work_after_a_fork():
    def work():
        check_exponential(1)
        assert float(chisq.sf(2, 1, 2, digits=15)) == pytest.approx(np.exp(-1))

    work()
    child = multiprocessing.get_context("fork").Process(target=work, daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0


def test_compiles_where_no_cache_can_be_written(tmp_path, monkeypatch):
    # A file in the place of each folder stops even root, whom permissions do not.
    blocker = tmp_path / "__pycache__"
    blocker.touch()
    for variable in ("HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(variable, str(blocker))
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    source = tmp_path / "doubling.py"
    source.write_text(
        "from kolmosym.chisq.compiling import entry_point\n"
        "@entry_point\n"
        "def double(x): return 2 * x\n"
    )
    spec = importlib.util.spec_from_file_location("doubling", source)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    assert module.double(4) == 8
