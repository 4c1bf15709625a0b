"""A search among rewrites for the form that keeps most digits. Only proved steps are taken."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count

import numpy as np
import sympy as sp
from flint import arb
from sympy import Expr, Symbol

from kolmosym.algebra.conditions import to_be_defined
from kolmosym.algebra.domain import NEGATIVE, NONNEGATIVE, ZERO, Condition, Domain
from kolmosym.algebra.enclosure import enclose
from kolmosym.algebra.errors import Undecided
from kolmosym.codegen import sampling
from kolmosym.codegen.nodes import (
    Choose,
    Wide,
    in_order_of_use,
    lowered,
    meaning,
    rebuilt,
    spelled_out,
)
from kolmosym.codegen.rewrites import Rewrites
from kolmosym.codegen.rounding import HUGE, Columns, Estimate, estimate, values_of
from kolmosym.codegen.shapes import normal
from kolmosym.codegen.wide import compensated
from kolmosym.verify.problem import Problem
from kolmosym.verify.prove import prove

POINTS, ROUNDS = 1200, 3
LONGEST, LONGEST_EXPLORED = 3000, 100  # nodes
# Work is counted in nodes estimated, not timed, so that the choice is the same on every run.
WORK = 6000
MOST_IDLE_STEPS = 12  # that gain nothing, in the hope that the next will
LEAST_GAIN = 0.1  # as a share of the loss
MOST_HARM = 4  # bits beyond the target, at a point where a form is worse than the one it replaces


@dataclass(frozen=True)
class Form:
    expr: Expr
    estimate: Estimate
    methods: tuple[str, ...] = ()
    step: tuple[Expr, Expr] | None = field(default=None, repr=False)  # the last: old, new

    def gains_on(self, other: "Form") -> bool:
        return self.estimate.loss < other.estimate.loss * (1 - LEAST_GAIN)


Proposals = Callable[[Form, Domain], Iterator[tuple[str, Expr, Expr]]]


@lru_cache(maxsize=256)
def stabilised(
    formula: Expr, names: tuple[Symbol, ...], domain: Domain, compensate: bool = True
) -> tuple[Expr, list[str]]:
    """The best form found, and the kinds of rewrite that led to it."""
    expr = lowered(formula)
    if not expr.free_symbols or len(in_order_of_use(expr)) > LONGEST:
        return expr, []
    methods: tuple[str, ...] = ()
    stuck: Proposals | None = None
    columns = sampling.part(sampling.inside(names, domain), slice(POINTS))
    # A new form has weak spots of its own, so each round looks for them afresh.
    for proposals in [_exact] * ROUNDS + [_compensated] * ROUNDS * compensate:
        if proposals is stuck:
            continue
        weak, excess = sampling.weak_spots(expr, names, domain)
        if not np.any(excess > 0):
            break
        columns = _without_overflow(formula, sampling.joined(columns, weak))
        found = Form(expr, estimate(expr, columns, domain.integers), methods)
        if len(columns[names[0]]):
            found = _searched(found, proposals, columns, domain)
        stuck = proposals if found.expr == expr else None
        expr, methods = found.expr, found.methods
    return expr, list(dict.fromkeys(methods))


def _searched(best: Form, proposals: Proposals, columns: Columns, domain: Domain) -> Form:
    """A gain on average is not enough: it may not be paid for with digits at other points."""
    order, seen, idle, work = count(), {best.expr}, 0, 0
    queue = [(0.0, False, 0, next(order), best)]
    far = sampling.far(tuple(columns), domain)
    harmless, near_start, far_start = best, best.estimate, estimate(best.expr, far, domain.integers)
    while queue and idle <= MOST_IDLE_STEPS and best.estimate.excess.max() > 0:
        loss, put_off, length, _, form = heappop(queue)
        # Beyond the range that is verified, harm only lets a rival that is as good go first.
        if not put_off and _harms(estimate(form.expr, far, domain.integers), far_start):
            heappush(queue, (loss * (1 + LEAST_GAIN), True, length, next(order), form))
            continue
        if form.step and not is_equal(*form.step, domain):
            continue
        best, idle = (form, 0) if form.gains_on(best) else (best, idle + 1)
        if form.gains_on(harmless) and not _harms(form.estimate, near_start):
            harmless = form
        if idle > 1 and len(in_order_of_use(form.expr)) > LONGEST_EXPLORED:
            break
        for method, old, new in proposals(form, domain) if work < WORK else ():
            if (changed := _replaced(form.expr, old, new)) in seen or changed.has(sp.I, sp.zoo):
                continue
            seen.add(changed)
            length = len(in_order_of_use(spelled_out(changed)))
            found = estimate(changed, columns, domain.integers)
            following = Form(changed, found, (*form.methods, method), (old, new))
            heappush(queue, (float(f"{found.loss:.2g}"), False, length, next(order), following))
            if (work := work + length + 40) >= WORK:
                break
    return harmless


def _harms(new: Estimate, old: Estimate) -> bool:
    return bool(np.any(new.excess > np.maximum(old.excess, 0) + MOST_HARM))


def is_equal(old: Expr, new: Expr, domain: Domain) -> bool:
    """Whether the two are proved equal wherever both have a value, branch by branch."""
    pair = sp.Tuple(old, new)
    if choice := next((n for n in in_order_of_use(pair) if isinstance(n, Choose)), None):
        test, yes, no = choice.args
        for branch, signs in ((yes, NONNEGATIVE), (no, NEGATIVE)):
            before, after = _replaced(pair, choice, branch)
            if not is_equal(before, after, domain.given(Condition(meaning(test), signs))):
                return False
        return True
    left, right = meaning(pair)
    if isinstance(left, sp.log) and isinstance(right, sp.log):
        left, right = left.args[0], right.args[0]
    try:
        if left != right and normal(left - right) != 0:  # most steps need no more than this
            domain = domain.given(*to_be_defined(left), *to_be_defined(right))
            prove(Problem(left, right, ZERO, domain.about((left - right).free_symbols)))
    except Undecided:
        return False
    return True


def _without_overflow(formula: Expr, columns: Columns) -> Columns:
    """No form can help where the result itself is too large for float64."""
    primitive = spelled_out(lowered(formula))
    kept = abs(values_of(primitive, columns)[primitive]) < HUGE
    for index in np.flatnonzero(~kept):
        point = {name: arb(column[index]) for name, column in columns.items()}
        with suppress(Undecided):
            kept[index] = not arb(enclose(formula, point)).abs_lower() > HUGE
    return sampling.part(columns, kept)


def _exact(form: Form, domain: Domain) -> Iterator[tuple[str, Expr, Expr]]:
    rewrites = Rewrites(form.expr, domain)
    for node in _suspects(form):
        for method, forms in rewrites.rules(node):
            with suppress(Undecided):
                yield from ((method, node, new) for new in forms)


def _compensated(form: Form, _: Domain) -> Iterator[tuple[str, Expr, Expr]]:
    for node in _suspects(form):
        if node.is_Add and not node.has(Wide):
            yield "double-double arithmetic", node, compensated(node)


def _suspects(form: Form) -> list[Expr]:
    suspects = set(form.estimate.suspects)
    return [node for node in in_order_of_use(form.expr) if spelled_out(node) in suspects]


def _replaced(expr: Expr, old: Expr, new: Expr) -> Expr:
    return rebuilt(expr, lambda node: new if node == old else node)
