"""The findings of a whole paper: each claim judged, on several cores if many, then traced."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from kolmosym.algebra.budget import time_limit
from kolmosym.paper.derivation import Paper, load
from kolmosym.verify.causes import Causes, Refuted
from kolmosym.verify.claim import SECONDS, decision_on, judge, statement_of
from kolmosym.verify.finding import Finding
from kolmosym.verify.processes import workers_of

CLAIMS_A_WORKER = 50  # with fewer, starting a process costs more than it saves
CHUNK = 8


def judge_all(paper: Paper, seconds: float = SECONDS, workers: int = 1) -> Iterator[Finding]:
    """In file order."""
    causes = Causes()
    for claim, finding in zip(paper.claims, _each_judged(paper, seconds, workers), strict=True):
        caused_by = {}
        if finding.verdict == "refuted":
            # A search that fails, for whatever reason, only names no cause.
            with suppress(Exception), time_limit(seconds):
                if (decision := decision_on(claim)).link and decision.problem:
                    caused_by = causes.of(
                        Refuted(claim, statement_of(claim), decision.link, decision.problem)
                    )
        if caused_by and claim.entry.lost:  # the cause tells what the lost glyphs were
            finding = judge(claim, seconds, glyphs=next(iter(caused_by.values())))
        yield replace(finding, caused_by=list(caused_by))


def _each_judged(paper: Paper, seconds: float, workers: int) -> Iterator[Finding]:
    workers = min(workers, len(paper.claims) // CLAIMS_A_WORKER)
    if workers < 2:
        yield from (judge(claim, seconds) for claim in paper.claims)
        return
    with workers_of(workers) as pool:
        yield from pool.imap(
            partial(_judge_at, paper.path, seconds), range(len(paper.claims)), CHUNK
        )


def _judge_at(path: Path, seconds: float, index: int) -> Finding:
    return judge(_loaded(path).claims[index], seconds)


_loaded = cache(load)
