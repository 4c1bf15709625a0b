"""Work that would never end is cut short, whatever thread it is in."""

import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from kolmosym import KolmosymError
from kolmosym.algebra.budget import OutOfTime, check_time, time_limit, watched
from kolmosym.paper.derivation import load
from kolmosym.verify.claim import judge

CAPPED = """
import resource, sys
from kolmosym.paper.derivation import load
from kolmosym.verify.claim import judge

resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
for path in sys.argv[1:]:
    finding = judge(load(path).claims[0], seconds=0.1)
    print(finding.verdict, "fault" in (finding.reason or ""))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap needs Linux")
def test_huge_claims_end_within_a_gigabyte_and_say_nothing_false(claimed, monkeypatch):
    lines = (Path(__file__).parent / "too_large.txt").read_text("utf-8").splitlines()[1:]
    rows = [[part.strip() for part in line.split("|", 2)] for line in lines]
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # each thread reserves address space
    command = [sys.executable, "-c", CAPPED, *(claimed(*claim) for _, *claim in rows)]
    answers = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    for (truth, _, latex), answer in zip(rows, answers.splitlines(), strict=True):
        allowed = ["refuted"] if truth == "false" else ["proved", "supported"]
        assert answer in [f"{verdict} False" for verdict in [*allowed, "undecided"]], latex


@pytest.mark.parametrize("bound", ["9^{9^{9^9}}", "((10!)!)!", r"\prod_{k=1}^{999} 10^{4000}"])
def test_a_huge_bound_is_refused_with_its_place(claimed, bound):
    with pytest.raises(KolmosymError, match=r"toml:2: .*too many digits"):
        load(claimed(f"x:> {bound}", "x > 0"))


def test_a_claim_runs_out_of_time_in_a_thread_and_sets_no_signal(claimed, monkeypatch):
    monkeypatch.delattr(signal, "signal")
    slow = load(claimed("x:real", r"\frac{d^6}{dx^6}" * 3 + r"\frac{e^{\sin x}}{1 + x^2} = 1"))
    with ThreadPoolExecutor(1) as pool:
        finding = pool.submit(judge, slow.claims[0], 0.05).result()
    assert (finding.verdict, finding.reason) == ("undecided", "its 0.05 seconds ran out")


def test_a_limit_binds_its_own_thread_and_block_alone():
    with time_limit(-1), ThreadPoolExecutor(1) as pool:
        pool.submit(check_time).result()
        with pytest.raises(OutOfTime), time_limit(100):
            check_time()
    check_time()


def test_watched_code_is_stopped_though_it_never_checks_the_time():
    tracer = sys.gettrace()
    with pytest.raises(OutOfTime), time_limit(0.01), watched():
        while True:
            (lambda: None)()
    assert sys.gettrace() is tracer
