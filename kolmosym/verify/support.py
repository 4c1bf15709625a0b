"""What numbers say for a claim that was neither proved nor refuted. Any doubt withholds it."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import cache, partial

from flint import arb, ctx, fmpq
from sympy import Dummy, Expr

from kolmosym.algebra.binders import Binder
from kolmosym.algebra.conditions import follows
from kolmosym.algebra.domain import ANY, NONNEGATIVE, NONPOSITIVE, NONZERO, ZERO, Condition, Domain
from kolmosym.algebra.enclosure import Point, enclose, rational, sign_of
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.field import Field, eliminated
from kolmosym.algebra.functions import JUMPS, KINKS, Special
from kolmosym.algebra.linear import linear_parts
from kolmosym.algebra.paths import holds_eventually
from kolmosym.algebra.points import ends_of, sign_at
from kolmosym.verify.problem import Problem, is_irrational
from kolmosym.verify.search import CASE_ATTEMPTS, POINTS_OF_A_CASE, SLICES, Search

AGREED_DIGITS = 30
ENOUGH_POINTS = 25
BITS = 512
MODERATE = 50  # for larger values, or longer fractions, sums and integrals may be out of reach

_GROWS = Dummy("grows")


class Seen(Enum):
    HOLDS = auto()
    FAILS = auto()
    CLOSE = auto()  # the sides agree, where the claim is that they do not
    UNKNOWN = auto()


def support(search: Search, cases: list[Problem]) -> str:
    """The evidence, in words; or Undecided. Outside `cases` the claim is proved."""
    problem = search.problem
    is_equation = problem.signs == ZERO
    # To move along an axis, the names that equations fix must follow.
    solved = {} if is_equation else eliminated(problem.domain)
    free = Search(problem.with_values(solved)) if solved else search
    if not is_equation and free.walk.touches:
        raise Undecided("its sides may meet or cross away from the points tried")
    if 0 not in problem.signs and any(_unreached_boundaries(problem.domain)):
        raise Undecided("it could not be tried on the boundary of its range")
    for point in free.typical_points(SLICES):
        _refuse_exact_failure(free.problem, point)
    holds = cache(partial(_holds, problem))
    for case in cases:
        added = set(case.domain.conditions) - set(problem.domain.conditions)
        is_edge = any(c.signs == ZERO for c in added) and not problem.gap.has(*JUMPS)
        points = Search(case, attempts=CASE_ATTEMPTS).points(POINTS_OF_A_CASE if added else 0)
        if not sum(holds(tuple(point.items())) for point in points) and added and not is_edge:
            raise Undecided("it could not be tried in one of its cases")
    count = sum(holds(tuple(point.items())) for point in search.sample())
    if count < (ENOUGH_POINTS if search.symbols else 1):
        raise Undecided("it could be evaluated at too few points")
    seen = f"the sides agree to {AGREED_DIGITS} digits" if is_equation else "it holds"
    return seen + (f" at {count} points" if search.symbols else "")


def _unreached_boundaries(domain: Domain) -> Iterator[Condition]:
    """Such as x ≤ π: they belong to the range, but rational points may never lie on them."""
    for condition in domain.conditions:
        expr = condition.expr
        if condition.signs in (NONNEGATIVE, NONPOSITIVE):
            is_linear = any(linear_parts(expr, name) for name in expr.free_symbols)
            is_plain = not expr.free_symbols or (is_linear and not is_irrational(expr))
            if not is_plain and not follows(Condition(expr, condition.signs - ZERO), domain):
                yield condition


def _holds(problem: Problem, values: tuple[tuple[Expr, fmpq], ...]) -> bool:
    """False where that cannot be told and need not be; Undecided where it casts doubt."""
    point = dict(values)
    is_extreme = any(abs(x) >= MODERATE or x.q > 4 * MODERATE for x in point.values())
    seen = _seen(problem, point, BITS)
    if seen is Seen.CLOSE and not (is_extreme or problem.gap.has(Special)):
        seen = _seen(problem, point, 8 * BITS)
    if seen is Seen.HOLDS:
        return True
    at = " at " + ", ".join(f"{name.name} = {value}" for name, value in values) if values else ""
    if seen is Seen.FAILS:
        raise Undecided(f"a numerical estimate is against it{at}")
    # An equation between analytic functions that holds on an interval goes on holding.
    is_analytic = problem.signs == ZERO and not any(
        binder.has(*KINKS, *JUMPS) for binder in problem.gap.atoms(Binder)
    )
    if not (is_extreme and (is_analytic or seen is Seen.CLOSE)):
        raise Undecided(f"it could not be evaluated well enough{at}")
    return False


def _seen(problem: Problem, point: Point, bits: int) -> Seen:
    if problem.signs != ZERO and sign_at(problem.gap, point, exact_zero=False) in problem.signs:
        return Seen.HOLDS
    plain = problem.tolerance is None and not (
        problem.left.is_infinite or problem.right.is_infinite
    )
    try:
        with ctx.workprec(bits):
            if plain:
                left, right = (_estimate(side, point) for side in (problem.left, problem.right))
                gap, size = left - right, left.abs_lower().max(right.abs_lower())
            else:
                gap, size = _estimate(problem.gap, point), arb(1)
    except Undecided:
        return Seen.UNKNOWN
    if sign := sign_of(gap):
        return Seen.HOLDS if sign in problem.signs else Seen.FAILS
    tiny = arb(10) ** -AGREED_DIGITS
    if gap.abs_upper() <= tiny * (size if size > 0 else tiny**3):
        return Seen.HOLDS if 0 in problem.signs else Seen.CLOSE
    return Seen.CLOSE if gap.abs_upper() <= tiny**4 else Seen.UNKNOWN


def _estimate(expr: Expr, point: Point) -> arb:
    return arb(enclose(expr, point, ctx.prec, certain=False))


def _refuse_exact_failure(problem: Problem, point: Point) -> None:
    """Algebra may show a failure that is too small or too far away for any number to show."""
    values = {name: rational(value) for name, value in point.items()}
    try:
        signs = Field(Domain(), values).signs(problem.gap)
    except Undecided:
        signs = ANY
    if signs.isdisjoint(problem.signs):
        raise Undecided("its sides seem to differ, by too little to be shown")
    wrong = NONZERO - problem.signs
    for name in point if problem.signs != ZERO else ():
        for course in _courses(problem.domain, name, point):
            path = values | {name: course}
            if holds_eventually(Condition(problem.gap, wrong), path, _GROWS) and not any(
                holds_eventually(Condition(c.expr, ANY - c.signs), path, _GROWS)
                for c in problem.domain.conditions
            ):
                raise Undecided(f"it seems to fail towards an end of the range of {name.name}")


def _courses(domain: Domain, name: Expr, point: Point) -> Iterator[Expr]:
    ends = ends_of(domain, name, point)
    for end, inwards in zip(ends, (1, -1), strict=True):
        if end is None:
            yield -inwards * _GROWS
        elif name not in domain.integers and len(set(ends)) > 1:
            yield rational(end) + inwards / _GROWS
