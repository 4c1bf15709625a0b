"""The outcome of one numerical cross-check."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Check:
    kind: Literal["code", "limit", "expansion", "simulation"]
    subject: str  # the label of a claim, or the name of a function
    passed: bool
    error: float  # relative for code and expansions, absolute for a limit
    detail: str
