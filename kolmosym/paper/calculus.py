"""What sums, integrals, derivatives and formulas by cases mean."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING

import sympy as sp
from sympy import Expr, Symbol

from kolmosym.algebra import tensors
from kolmosym.algebra.binders import Binder
from kolmosym.algebra.building import refuse_huge, refuse_long
from kolmosym.algebra.conditions import follows, of_cases, to_be_defined
from kolmosym.algebra.derivatives import derivative
from kolmosym.algebra.domain import ANY, NONZERO, ZERO, Condition, Domain, in_order
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.integrals import Integration
from kolmosym.algebra.regime import Limit
from kolmosym.algebra.sums import Product, Summation
from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.names import Name
from kolmosym.paper.latex.syntax import Node
from kolmosym.paper.reading import Bindings, Reading
from kolmosym.paper.scope import Declared

if TYPE_CHECKING:
    from kolmosym.paper.interpreter import Interpreter

MOST_TERMS = 1000  # written out, in the sums and products of one formula
COMPARISONS = {"=": sp.Eq, "<": sp.Lt, ">": sp.Gt, "≤": sp.Le, "≥": sp.Ge, "≠": sp.Ne}


def bound(interpreter: "Interpreter", name: Name, bindings: Bindings) -> tuple[Symbol, Bindings]:
    """The variable of an operator. A declared name is itself, so that definitions vary with it."""
    meaning = interpreter.scope.meanings.get(name)
    variable = meaning.symbol if isinstance(meaning, Declared) else sp.Dummy(name.identifier)
    indices = {letter: value for letter, value in bindings.indices.items() if Name(letter) != name}
    return variable, Bindings(
        indices, {**bindings.parameters, name: variable}, bindings.varying | {name.latex}
    )


def _repeated(interpreter: "Interpreter", node: Node, bindings: Bindings) -> Expr:
    body, *ends = node.args
    letter, is_sum = node.name.base, node.text == r"\sum"
    if ends:
        first, last = (interpreter.scalar(end, bindings) for end in ends)
        # The variable of an outer sum or limit is known to be whole only once it has its range.
        counted = Domain((), interpreter.domain.integers | sp.Tuple(first, last).atoms(sp.Dummy))
        if not (counted.is_whole(first) and (last is sp.oo or counted.is_whole(last))):
            raise Undecided(f"the ends of {node.text} must be integers; declare them so")
        if not (first.is_Integer and last.is_Integer) or last - first >= MOST_TERMS:
            return _binder(Summation if is_sum else Product, interpreter, node, bindings)
        values: range | tuple[int, ...] = range(first, last + 1)
    elif letter in interpreter.scope.indices:
        values = interpreter.scope.indices[letter]
    else:
        raise ReadError(f"{letter} has no range; give one here or in [indices]", node.start)
    interpreter.terms += len(values)
    if interpreter.terms > MOST_TERMS:
        raise Undecided(f"its sums and products have more than {MOST_TERMS} terms")
    meaning = interpreter.scope.meanings.get(node.name)
    outer = {name: value for name, value in bindings.parameters.items() if name != node.name}
    terms = []
    for value in values:
        term = interpreter.apart(
            partial(
                interpreter.value,
                body,
                Bindings({**bindings.indices, letter: value}, outer, bindings.varying - {letter}),
            )
        )
        if isinstance(meaning, Declared):
            term = interpreter.substituted(term, {meaning.symbol: sp.Integer(value)})
        terms.append(interpreter.use(term))
    return tensors.add(terms) if is_sum else tensors.multiply(terms)


def _binder(kind: type[Binder], interpreter: "Interpreter", node: Node, bindings: Bindings) -> Expr:
    body, *ends = node.args
    variable, inner = bound(interpreter, node.name, bindings)
    dummy = sp.Dummy(node.name.identifier)
    reading = interpreter.apart(partial(interpreter.scalar, body, inner))
    _refuse_tied(interpreter, reading.expr, variable)
    reading = interpreter.substituted(reading, {variable: dummy})
    value = kind(reading.expr, dummy, *(interpreter.scalar(end, bindings) for end in ends))
    outer = tuple(condition for condition in reading.conditions if not condition.expr.has(dummy))
    inside = value.inside(interpreter.domain.given(*outer))
    # Single points do not matter to an integral, but SymPy may have cancelled a root as well.
    doubtful = [c for c in reading.conditions if c not in outer and not follows(c, inside)]
    shown = inside.given(*(visible := to_be_defined(reading.expr)))
    for need in doubtful:
        matters = kind.is_discrete or need.signs != NONZERO
        if matters and need not in visible and not follows(need, shown):
            text = interpreter.scope.condition_text(need)
            raise Undecided(f"what it sums or integrates is defined only where {text}")
    if doubtful and kind.is_discrete:  # an integral is never taken to be finite unless shown so
        outer += (Condition(value, ANY),)
    return interpreter.use(Reading(value, outer, reading.regime))


def _derivative(interpreter: "Interpreter", node: Node, bindings: Bindings) -> Expr:
    body, *names = node.args
    reading = interpreter.with_limits_taken(
        interpreter.apart(partial(interpreter.scalar, body, bindings))
    )
    variables = [interpreter.scalar(name, bindings) for name in names]
    if not all(variable.is_Symbol for variable in variables):
        raise ReadError("a derivative is taken in a name from [symbols]", names[0].start)
    for variable in variables:
        _refuse_unknown_dependence(interpreter, body, reading.expr, variable)
    interpreter.refuse_hidden_dependence(reading.expr, variables)
    return interpreter.use(_differentiated(reading, variables))


def _refuse_unknown_dependence(
    interpreter: "Interpreter", body: Node, value: Expr, variable: Symbol
) -> None:
    """Its author may think of one of its names as a function."""
    scope = interpreter.scope
    if not value.has(variable) and all(n.name != scope.names.get(variable) for n in body.walk()):
        raise Undecided(f"nothing says how this depends on {variable}; put that in [define]")
    _refuse_tied(interpreter, value, variable)


def _refuse_tied(interpreter: "Interpreter", value: Expr, variable: Symbol) -> None:
    equations = Domain(tuple(c for c in interpreter.domain.conditions if c.signs == ZERO))
    if tied := in_order(equations.about([variable]).symbols & value.free_symbols - {variable}):
        raise Undecided(f"an assumed equation ties {tied[0]} to {variable}; put it in [define]")


def _primed(interpreter: "Interpreter", node: Node, bindings: Bindings) -> Expr:
    (call,) = node.args
    if len(call.args) != 1:
        raise ReadError("a prime is read on a function of one argument", node.start)
    name, variable = Name("(argument)"), sp.Dummy()
    generic = replace(call, args=(replace(call, kind="name", name=name, args=()),))
    inner = replace(bindings, parameters={**bindings.parameters, name: variable})
    reading = interpreter.with_limits_taken(
        interpreter.apart(partial(interpreter.scalar, generic, inner))
    )
    slope = _differentiated(reading, [variable] * len(node.text))
    return interpreter.use(
        interpreter.substituted(slope, {variable: interpreter.scalar(call.args[0], bindings)})
    )


def _differentiated(reading: Reading, variables: list[Symbol]) -> Reading:
    slope, conditions = reading.expr, reading.conditions
    for variable in variables:
        slope, needs = derivative(slope, variable)
        conditions += (*needs, *to_be_defined(slope))
        refuse_long(slope)
    return Reading(slope, conditions, reading.regime)


def _at(interpreter: "Interpreter", node: Node, bindings: Bindings) -> Expr:
    body, *equations = node.args
    values = {}
    for equation in equations:
        name = interpreter.scalar(equation.args[0], bindings) if equation.text == "=" else None
        if name is None or not name.is_Symbol:
            raise ReadError(
                "expected a name from [symbols] and its value, as in x = 0", equation.start
            )
        values[name] = interpreter.scalar(equation.args[1], bindings)
    return interpreter.use(
        interpreter.substituted(
            interpreter.apart(partial(interpreter.value, body, bindings)), values
        )
    )


def _cases(interpreter: "Interpreter", node: Node, bindings: Bindings) -> Expr:
    readings, tests = [], []
    for row in node.args:
        value, *chains = row.args
        if any(
            chain.kind != "chain" or not set(chain.text) <= COMPARISONS.keys() for chain in chains
        ):
            raise ReadError("a case needs a comparison, or the word otherwise", row.start)
        steps = (
            step for chain in chains for step in zip(chain.text, pairwise(chain.args), strict=True)
        )
        sides = [
            (relation, *(interpreter.scalar(side, bindings) for side in pair))
            for relation, pair in steps
        ]
        tests.append(sp.And(*(compared(*comparison) for comparison in sides)))
        readings.append(interpreter.apart(partial(interpreter.scalar, value, bindings)))
    live = [
        (reading, test)
        for reading, test in zip(readings, tests, strict=True)
        if test is not sp.false
    ]
    if not live or any(reading.regime for reading in readings):
        raise Undecided("a formula by cases needs a case that can hold, and no limit inside")
    interpreter.conditions += of_cases([(list(reading.conditions), test) for reading, test in live])
    return sp.Piecewise(*((reading.expr, test) for reading, test in live))


def compared(relation: str, left: Expr, right: Expr) -> Expr:
    if sp.Tuple(left, right).has(sp.zoo, sp.nan, sp.I):
        raise Undecided("a case is chosen by something that has no real value")
    if sign := sign_by_infinity(left - right):
        left, right = sp.Integer(sign), sp.S.Zero
    refuse_huge(left, right)
    return COMPARISONS[relation](left, right)


def sign_by_infinity(difference: Expr) -> int:
    """Of x - ∞ and its like; 0 where it has no such term, or x may be infinite too."""
    terms = () if difference.has(Binder, Limit) else sp.Add.make_args(difference)
    return (sp.oo in terms) - (-sp.oo in terms)


RULES: dict[str, Callable[["Interpreter", Node, Bindings], Expr]] = {
    "repeat": _repeated,
    "integral": partial(_binder, Integration),
    "derivative": _derivative,
    "primed": _primed,
    "at": _at,
    "cases": _cases,
}
