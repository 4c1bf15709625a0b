"""A failure in the file's own names: the point, the two values, and what the definitions give."""

import re
from collections.abc import Iterable
from contextlib import suppress

import sympy as sp
from flint import arb, ctx, fmpq
from sympy import Expr, Symbol

from kolmosym.algebra.building import substituted
from kolmosym.algebra.domain import NONZERO, in_order
from kolmosym.algebra.enclosure import Point, enclose, rational
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.limits import leading_term
from kolmosym.algebra.points import sign_at
from kolmosym.algebra.regime import SIDE, STEPS, Side
from kolmosym.algebra.tidy import tidy
from kolmosym.moments.perturbation.populations import Entry
from kolmosym.moments.probability import Negative
from kolmosym.paper.asymptotics import without_orders
from kolmosym.paper.interpreter import Interpreter
from kolmosym.paper.latex.names import Name
from kolmosym.paper.latex.plain import plain
from kolmosym.paper.latex.typeset import typeset
from kolmosym.paper.notation import Notation
from kolmosym.paper.scope import Scope
from kolmosym.paper.statement import Link
from kolmosym.verify.finding import Counterexample, Difference, Formula
from kolmosym.verify.problem import Problem
from kolmosym.verify.search import Failure

LONGEST_EXACT = 40  # characters
LONGEST_DERIVED = 600


def counterexample(failure: Failure, link: Link, scope: Scope) -> Counterexample:
    order = {symbol.name: (rank, name) for rank, (symbol, name) in enumerate(scope.names.items())}

    sides = in_order(symbol for symbol in failure.point if isinstance(symbol, Side))
    # The side from which a limit is approached is named only where it matters.
    signed = {c.expr for c in failure.problem.domain.conditions if c.signs != NONZERO}
    used = sp.Tuple(failure.problem.left, failure.problem.right, *signed).free_symbols
    idle = {s for s in (*sides, SIDE) if s not in used and failure.point.get(s, 1) > 0}

    def named(symbol: Symbol) -> tuple[int, Name]:
        numbered = (str(sides.index(symbol) + 1),) if symbol in sides and sides[1:] else ()
        return order.get(symbol.name, (len(order), Name(symbol.name, sub=numbered)))

    exact = {symbol: rational(value) for symbol, value in failure.point.items()}
    values = {s: v for s, v in exact.items() if not isinstance(s, Entry) and s not in idle}
    values |= {name: substituted(value, exact) for name, value in failure.problem.replaced}
    point = [(name, _array(array, failure.point)) for name, array in failure.problem.exhibits]
    point += [(named(s)[1], str(values[s])) for s in sorted(values, key=lambda s: named(s)[0])]
    point += [(Name(letter), str(value)) for letter, value in link.bindings.indices.items()]
    path = {named(symbol)[1]: expr for symbol, expr in (failure.path or {}).items()}
    text = ", ".join(f"{name} = {value}" for name, value in point)
    if path:
        text += f"{', ' * bool(text)}along " + ", ".join(
            f"{name} = {scope.text(expr)}" for name, expr in path.items()
        )
    left, right = _values(failure.problem.left, failure.problem.right, failure.point)
    if failure.problem.tolerance is not None:
        left, right = (
            _decimal(side, failure.point, 12)
            for side in (failure.problem.left, failure.problem.right)
        )
    along = {name.latex: scope.latex(expr) for name, expr in path.items()}
    return Counterexample(
        {name.latex: value for name, value in point},
        left,
        right,
        along or None,
        (failure.problem.left, failure.problem.right),
        exact,
        text,
    )


def reason(problem: Problem, failure: Failure, link: Link, scope: Scope) -> str:
    if problem.remainder is not None:
        size = "is unbounded" if failure.problem.left.is_infinite else "does not tend to zero"
        return f"the remainder, divided by its stated order, {size}"
    if problem.tolerance is not None:
        gap = sp.Abs(failure.problem.left - failure.problem.right, evaluate=False)
        near = sign_at(gap - 2 * problem.tolerance, failure.point) == -1
        return (
            "the last digit is not rounded to the nearest"
            if near
            else "the decimal is not the value, rounded"
        )
    if failure.path:
        return "the limit is not the stated one on every path"
    if link.relation in "<>≤≥≠":
        return "the inequality fails"
    return "the limit is not the stated one" if problem.regime else "the two sides differ"


def derived(problem: Problem, link: Link, interpreter: Interpreter) -> Formula | None:
    """The left side from the definitions; or, if it is already explicit, the difference."""
    scope, name = interpreter.scope, (f"{plain(link.left)} =", f"{typeset(link.left)} =")
    with suppress(Undecided):
        if problem.expanded and link.left.kind == "name":
            notation = Notation.of(interpreter, link.bindings.indices)
            latex = notation.latex(notation.shortest(problem.expanded[0]))
            return Formula(latex, f"{name[0]} {scope.plain(latex)}", f"{name[1]} {latex}")
        if problem.examples:
            return None
        if problem.remainder is not None and problem.regime:
            term = leading_term(problem.remainder, problem.regime, problem.domain)
            size = term.coefficient * problem.regime.grows**term.power
            return _formula(("the remainder is about", r"\text{remainder} \approx"), size, scope)
        taken = problem.with_limits_taken()
        if taken.left.is_infinite or _is_worked_out(link, scope):
            lead = name if len(plain(link.left)) < 30 else ("left side =", r"\text{left side} =")
            return _formula(lead, tidy(taken.left, taken.domain), scope)
        lead = "left − right =", r"\text{left} - \text{right} ="
        return _formula(lead, tidy(taken.left - taken.right, taken.domain), scope)
    return None


def differing_terms(problem: Problem, link: Link, interpreter: Interpreter) -> list[Difference]:
    if problem.expanded is None:
        return []
    notation = Notation.of(interpreter, link.bindings.indices)
    left, right = (without_orders(side)[0] for side in problem.expanded)
    rows = ([notation.print(expr) for expr in row] for row in notation.differences(left, right))
    return [Difference(*(Formula(x, interpreter.scope.plain(x)) for x in row)) for row in rows]


def _array(array: sp.ImmutableMatrix, point: Point) -> str:
    def listed(entries: Iterable[str]) -> str:
        return f"[{', '.join(entries)}]"

    # An entry that the claim does not depend on may be anything.
    point = dict.fromkeys(array.free_symbols, fmpq(0)) | dict(point)
    rows = [[str(enclose(entry, point)) for entry in row] for row in array.tolist()]
    return listed(row[0] for row in rows) if array.cols == 1 else listed(map(listed, rows))


def _is_worked_out(link: Link, scope: Scope) -> bool:
    declared = set(scope.names.values())
    return any(
        n.kind in ("limit", "call") or (n.kind == "name" and n.name not in declared)
        for n in link.left.walk()
    )


def _formula(lead: tuple[str, str], expr: Expr, scope: Scope) -> Formula | None:
    """`lead` is in plain text and in LaTeX. What has no closed form, or is long, is left out."""
    heights = (max(abs(number.p), number.q).bit_length() for number in expr.atoms(sp.Rational))
    if expr.has(Negative, STEPS, Side) or max(heights, default=0) > 3 * LONGEST_DERIVED:
        return None
    if len(latex := scope.latex(expr)) > LONGEST_DERIVED:
        return None
    return Formula(latex, f"{lead[0]} {scope.text(expr)}", f"{lead[1]} {latex}")


def _values(left: Expr, right: Expr, point: Point) -> list[str]:
    """Exact where that is short; otherwise with enough digits to show that the two differ."""
    texts: list[str] = []
    for digits in (10, 20, 40, 80, 160, 320):
        texts = [_value(side, point, digits) for side in (left, right)]
        if len({_decimal(side, point, digits) for side in (left, right)}) == 2:
            return texts
    return [_value(side, point, 10) for side in (left, right)]


def _value(expr: Expr, point: Point, digits: int) -> str:
    if not expr.is_infinite:
        value = enclose(expr, point, 1024)
        if isinstance(value, fmpq) and value.height_bits() < 2 * LONGEST_EXACT:
            return str(value)
    return _decimal(expr, point, digits)


def _decimal(expr: Expr, point: Point, digits: int) -> str:
    if expr.is_infinite:
        return "inf" if expr > 0 else "-inf"
    with ctx.workprec(2048):
        ball = arb(enclose(expr, point, 2048))
        if ball.is_exact() and not ball.is_finite():
            return "inf" if ball > 0 else "-inf"
        text = "0" if ball.contains(0) else str(ball.str(digits, radius=False))
    return re.sub(r"(\.\d+?)0+(?=$|e)", r"\1", text)
