"""Proof by normal form, splitting into cases wherever a sign is in doubt."""

from collections.abc import Iterator
from dataclasses import replace

from sympy import Expr

from kolmosym.algebra.conditions import contradicts
from kolmosym.algebra.domain import NEGATIVE, NONZERO, POSITIVE, ZERO, Condition, in_order
from kolmosym.algebra.errors import Undecided, Undefined
from kolmosym.algebra.field import Field
from kolmosym.verify.problem import Problem

MOST_CASES = 120


def prove(problem: Problem) -> None:
    """Returns if the claim holds wherever both sides are defined; raises Undecided otherwise."""
    cases, obstacle = [problem], None
    for _ in range(MOST_CASES):
        case = cases.pop()
        try:
            doubts = _doubts(case)
        except Undefined:
            if case is problem:
                raise
            doubts = None  # no point of this case is one where both sides are defined
        except Undecided as error:
            obstacle = obstacle or error
            doubts = [] if error.doubt is None else [error.doubt]
        if doubts is not None:
            settled = {c.expr for c in case.domain.conditions if len(c.signs) == 1}
            doubt = next((doubt for doubt in doubts if doubt not in settled), None)
            if doubt is None:
                break
            cases += _split(case, doubt)
        if not cases:
            return
    raise obstacle or Undecided("no proof was found")


def _doubts(problem: Problem) -> list[Expr] | None:
    """None if the problem is proved; otherwise expressions whose sign might prove it."""
    taken = problem.with_limits_taken()
    gap = taken.gap
    if taken.regime and gap.has(*taken.regime.moving):
        return []
    field = Field(taken.domain.about(gap.free_symbols))
    value = field.convert(gap)
    if (field.is_zero(value) and 0 in taken.signs) or (
        taken.signs != ZERO and field.signs(value) <= taken.signs
    ):
        return None
    names = in_order(gap.free_symbols) if taken.signs != ZERO else []
    return field.doubts + [name for name in names if field.signs(name) >= NONZERO]


def _split(problem: Problem, doubt: Expr) -> Iterator[Problem]:
    for signs in (ZERO, NEGATIVE, POSITIVE):
        if not contradicts(condition := Condition(doubt, signs), problem.domain):
            yield replace(problem, domain=problem.domain.given(condition))
