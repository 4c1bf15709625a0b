"""Judge a paper."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Any

from kolmosym.algebra.errors import Undecided
from kolmosym.crosscheck.check import Check
from kolmosym.crosscheck.code import check_code
from kolmosym.crosscheck.limits import check_limits
from kolmosym.crosscheck.minimax import check_minimax
from kolmosym.errors import KolmosymError
from kolmosym.paper import derived
from kolmosym.paper.derivation import Function, Paper, PaperName, load
from kolmosym.report.report import Report
from kolmosym.verify.claim import SECONDS
from kolmosym.verify.judge import judge_all
from kolmosym.verify.processes import aside

WORTH_A_PROCESS = 30  # claims


def audit(
    paper: PaperName,
    *,
    seconds: float = SECONDS,
    workers: int = 1,
    simulate: bool = False,
    rng: Any = 0,
    progress: Callable[[int, int], None] | None = None,
) -> Report:
    """Judge every claim of a bundled paper, or of a derivation file or folder.

    Each claim has `seconds` of processor time. A long paper is shared among `workers` processes.
    With `simulate`, the claims about random quantities are also tried on samples drawn by `rng`.
    `progress` is called with the number of claims judged so far, and their total.
    """
    if not seconds > 0 or workers < 1:
        raise ValueError("seconds must be positive, and workers at least 1")
    loaded = load(paper)
    if not loaded.claims:
        raise KolmosymError(f"{loaded.path}: there is no [[claim]] to audit")
    findings = []
    with (
        aside(partial(_cross_checks_at, loaded.path))
        if workers > 1 and len(loaded.claims) >= WORTH_A_PROCESS
        else nullcontext(partial(_cross_checks, loaded))
    ) as cross_checks:
        for finding in judge_all(loaded, seconds, workers):
            findings.append(finding)
            if progress:
                progress(len(findings), len(loaded.claims))
        checks = cross_checks()
    if simulate:
        from kolmosym.crosscheck import simulated

        checks += simulated.simulate(loaded, findings, rng, progress)
    return Report(
        loaded.title,
        loaded.citation,
        findings,
        checks,
        loaded.assumed,
        loaded.remarks,
        loaded.unchecked,
    )


def _cross_checks_at(path: Path) -> list[Check]:
    """For another process, which loads its own copy."""
    return _cross_checks(load(path))


def _cross_checks(paper: Paper) -> list[Check]:
    checks = [_checked(function) for function in paper.functions if not function.entry.new]
    checks += check_limits(paper.claims)
    if "minimax" in paper.crosschecks:
        checks.append(check_minimax())
    return checks


def _checked(function: Function) -> Check:
    try:
        return check_code(derived.derive(function))
    except (KolmosymError, Undecided) as error:
        return Check("code", function.entry.name, False, float("nan"), str(error))
