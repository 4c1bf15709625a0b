"""Concrete paths of a regime, for witnesses and counterexamples to limits."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

import sympy as sp
from sympy import Expr, Symbol

from kolmosym.algebra.building import substituted
from kolmosym.algebra.domain import ANY, NONNEGATIVE, NONZERO, POSITIVE, Condition, Domain
from kolmosym.algebra.enclosure import Point, rational
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.expansion import LOG_IS_LARGE, Expander, deepening
from kolmosym.algebra.field import Field
from kolmosym.algebra.limits import limit
from kolmosym.algebra.regime import Course, Regime

Path = dict[Symbol, Expr]  # each moving name as a function of the growing one

PATHS_TRIED = 120


def paths(regime: Regime, domain: Domain, point: Point) -> Iterator[Path]:
    """Paths to `point` that are in the domain for infinitely many values of the growing name."""
    moving = regime.moving
    values = {name: rational(value) for name, value in point.items() if name not in moving}
    conditions = [c for c in domain.conditions if c.expr.free_symbols & moving]
    conditions = [_sufficient(condition, domain, values) for condition in conditions]
    candidates = _extended({}, list(regime.courses), regime.grows, values, domain)
    for path in islice(candidates, PATHS_TRIED):
        if all(holds_eventually(c, values | path, regime.grows) for c in conditions):
            yield path


def limit_along(expr: Expr, regime: Regime, point: Point, path: Path) -> Expr:
    values = {name: rational(value) for name, value in point.items() if name not in regime.moving}
    return limit(substituted(expr, values | path), Regime(regime.grows), Domain())


def _extended(
    path: Path, courses: list[Course], grows: Symbol, values: Path, domain: Domain
) -> Iterator[Path]:
    if not courses:
        yield path
        return
    course = courses[0]
    whole = course.name in domain.integers
    ratio, target = course.ratio.xreplace(values | path), course.target.xreplace(values)
    exact = course.solution.xreplace(
        values | path | {course.drift: course.drift_target.xreplace(values)}
    )
    root = sp.sqrt(grows)
    steps = (0, 1, root, -1, -root) if whole else (0, 1 / root, -1 / root, 1 / grows, 1, root)
    options = [exact + step for step in steps] + [grows, grows**2, root, grows**3]
    for option in dict.fromkeys(options):
        if option.has(sp.zoo, sp.nan) or (whole and not _often_whole(option, grows)):
            continue
        if _tends(ratio.xreplace({course.name: option}), target, grows):
            yield from _extended(path | {course.name: option}, courses[1:], grows, values, domain)


def _often_whole(expr: Expr, grows: Symbol) -> bool:
    """A rational polynomial in √n with a whole constant is whole on multiples of some square."""
    terms = [term.as_coeff_exponent(grows) for term in sp.Add.make_args(sp.expand(expr))]
    return all(c.is_Integer if k == 0 else c.is_Rational and k > 0 for c, k in terms)


@lru_cache(maxsize=4096)
def _tends(expr: Expr, target: Expr, grows: Symbol) -> bool:
    try:
        value = limit(expr, Regime(grows), Domain())
        return bool(value == target)
    except Undecided:
        return False


def _sufficient(condition: Condition, domain: Domain, values: Path) -> Condition:
    """A condition that implies this one, and does not ask for the expansion of a power or of Γ."""
    expr = condition.expr
    if 1 not in condition.signs or not isinstance(expr, sp.Pow | sp.gamma | sp.factorial):
        return condition
    if condition.signs == ANY and expr.is_Pow:
        if values.get(expr.base) == 0:
            return Condition(expr.exp, NONNEGATIVE)
        if domain.is_whole(expr.exp):
            return Condition(expr.base, NONZERO)
    return Condition(expr.args[0], POSITIVE)


def holds_eventually(condition: Condition, path: Path, grows: Symbol) -> bool:
    try:
        along = Condition(substituted(condition.expr, path), condition.signs)
    except Undecided:
        return False
    return _holds_eventually(along, grows)


@lru_cache(maxsize=4096)
def _holds_eventually(condition: Condition, grows: Symbol) -> bool:
    if condition.signs == ANY:  # of a sum or an integral, whose limit needs its closed form anyway
        return not condition.expr.has(sp.zoo, sp.nan, sp.I)

    def sign(expander: Expander) -> int:
        series = expander.series(condition.expr)
        return 0 if series.is_zero else expander.sign(series)

    try:
        return deepening(Field(Domain((LOG_IS_LARGE,))), grows, sign) in condition.signs
    except Undecided:
        return False
