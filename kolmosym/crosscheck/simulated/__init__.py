"""Derived and printed results against simulation of what they are results about."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np

from kolmosym.crosscheck.check import Check
from kolmosym.crosscheck.simulated.claims import check_claim
from kolmosym.crosscheck.simulated.rule import STUDIES, check_rule
from kolmosym.paper.derivation import Paper
from kolmosym.verify.finding import Finding


def simulate(
    paper: Paper,
    findings: Iterable[Finding],
    rng: Any = 0,
    progress: Callable[[int, int], None] | None = None,
) -> list[Check]:
    """A check for each claim with something to draw. Its `error` is in standard errors."""
    verdicts = {finding.label: finding.verdict for finding in findings}
    studies: list[Callable[[np.random.Generator], Iterable[Check]]] = [
        partial(check_claim, claim, verdict == "refuted")
        for claim in paper.claims
        if (verdict := verdicts.get(claim.entry.label, "unread")) != "unread"
        and claim.setting.scope.perturbation is None
    ]
    if "minimax" in paper.crosschecks:
        studies += (partial(check_rule, law) for law in STUDIES)
    streams = np.random.default_rng(rng).spawn(len(studies))
    checks: list[Check] = []
    for done, (study, stream) in enumerate(zip(studies, streams, strict=True), 1):
        checks += study(stream)
        if progress:
            progress(done, len(studies))
    return checks
