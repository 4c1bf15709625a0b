"""Proof by normal form, splitting into cases wherever a sign is in doubt."""

from collections.abc import Iterator
from dataclasses import replace

from sympy import Expr

from kolmosym.algebra.conditions import contradicts
from kolmosym.algebra.domain import NEGATIVE, NONZERO, POSITIVE, ZERO, Condition, Domain, in_order
from kolmosym.algebra.enclosure import rational
from kolmosym.algebra.errors import Undecided, Undefined
from kolmosym.algebra.field import Field
from kolmosym.algebra.points import axis, ends_of
from kolmosym.algebra.regime import Limit, Side
from kolmosym.verify.problem import Problem

MOST_CASES = 120
MOST_VALUES = 30
NO_PROOF = "no proof was found"


def prove(problem: Problem) -> None:
    """Returns if the claim holds wherever both sides are defined; raises Undecided otherwise."""
    for _, obstacle in open_cases(problem):
        raise obstacle


def open_cases(problem: Problem) -> Iterator[tuple[Problem, Undecided]]:
    """Parts of the range, outside which the claim is proved; each with the first obstacle met."""
    cases, obstacle = [problem], None
    for _ in range(MOST_CASES):
        if not cases:
            return
        case = cases.pop()
        try:
            doubts = _doubts(case)
        except Undecided as error:
            if isinstance(error, Undefined) and case is not problem:
                continue  # no point of this case is one where both sides are defined
            obstacle = obstacle or error
            doubts = [] if error.doubt is None else [error.doubt]
        if doubts is None:
            continue
        settled = {c.expr for c in case.domain.conditions if len(c.signs) == 1}
        doubt = next((d for d in doubts if d not in settled and _may_split(problem, d)), None)
        if doubt is None:
            yield case, obstacle or Undecided(NO_PROOF)
        else:
            cases += _split(case, doubt)
    yield from ((case, obstacle or Undecided(NO_PROOF)) for case in reversed(cases))


def _may_split(problem: Problem, doubt: Expr) -> bool:
    """Not on the variable of a sum; nor on the side of a limit, unless both must give one value."""
    regime = problem.regime
    if not doubt.free_symbols <= problem.symbols | (regime.parameters if regime else set()):
        return False
    sides = {problem.left, problem.right}
    is_plain = sum(side.count(Limit) for side in sides) == 1 and Limit in map(type, sides)
    return not doubt.has(Side) or (is_plain and problem.signs == ZERO)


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
    unsigned = [name for name in names if field.signs(name) >= NONZERO]
    return [*field.doubts, *unsigned, *_first_values(taken.domain, gap)]


def _first_values(domain: Domain, gap: Expr) -> Iterator[Expr]:
    """n - 1 for an integer from 1 to 6, so that its few values are tried one by one."""
    for name in in_order(domain.integers & gap.free_symbols):
        low, high = ends_of(domain, name, {})
        if low is not None and high is not None and high - low <= MOST_VALUES:
            yield from (name - rational(first) for first in axis(domain, name, {})[:1])


def _split(problem: Problem, doubt: Expr) -> Iterator[Problem]:
    for signs in (ZERO, NEGATIVE, POSITIVE):
        if not contradicts(condition := Condition(doubt, signs), problem.domain):
            yield replace(problem, domain=problem.domain.given(condition))
