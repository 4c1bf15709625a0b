"""What the definitions give for a claim's first side, or for a function, whatever is printed."""

from dataclasses import dataclass
from functools import partial

import sympy as sp
from sympy import Expr, Symbol

from kolmosym.algebra.domain import Domain, in_order
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.functions import Special
from kolmosym.algebra.limits import with_consequences
from kolmosym.algebra.regime import Limit
from kolmosym.algebra.tidy import tidy
from kolmosym.errors import KolmosymError
from kolmosym.moments.gaussian import ChiSquare
from kolmosym.moments.normal_limit import NormalLimit, normal_limit
from kolmosym.moments.operators import Indicator
from kolmosym.paper import schema
from kolmosym.paper.asymptotics import NO_REGIME
from kolmosym.paper.derivation import Claim, Function
from kolmosym.paper.interpreter import Interpreter
from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.plain import plain
from kolmosym.paper.latex.syntax import IN_LAW, Node
from kolmosym.paper.latex.typeset import typeset
from kolmosym.paper.reading import Bindings, Reading
from kolmosym.paper.scope import Declared, Scope
from kolmosym.paper.statement import read_statement


class Underivable(KolmosymError):
    """This formula gives no result, though others in the file may."""


@dataclass(frozen=True)
class Value:
    """One derived value, with what it is the value of."""

    text: str
    latex: str
    expr: Expr


@dataclass(frozen=True)
class Result:
    label: str
    about: str | None
    values: list[Value]
    arguments: list[Symbol]
    domain: Domain
    scope: Scope
    new: bool = False

    @property
    def has_closed_form(self) -> bool:
        return not any(value.expr.has(Special, Indicator, ChiSquare) for value in self.values)

    @property
    def expr(self) -> Expr:
        exprs = [value.expr for value in self.values]
        return exprs[0] if len(exprs) == 1 else sp.Tuple(*exprs)


def derive(formula: Claim | Function) -> Result:
    entry = formula.entry
    label = entry.label if isinstance(entry, schema.ClaimEntry) else entry.name
    new = isinstance(entry, schema.FunctionEntry) and entry.new
    try:
        interpreter = formula.interpreter()
        statement, scope = read_statement(entry.latex, interpreter.scope), interpreter.scope
        values = [
            value
            for chain in statement.chains
            for case in statement.cases
            for value in _values(interpreter, chain, case)
        ]
        used = in_order(sp.Tuple(*(value.expr for value in values)).free_symbols)
        arguments = (
            _arguments(entry, scope, used) if isinstance(entry, schema.FunctionEntry) else used
        )
    except ReadError as error:
        raise Underivable(f"{formula.place}: {label}: {error.within(entry.latex)}") from None
    except Undecided as error:
        raise Underivable(f"{formula.place}: {label} cannot be derived: {error}") from None
    domain, first = interpreter.domain, _first_side(statement.chains[0])
    if entry.assume and (regime := interpreter.read(first, statement.cases[0]).regime):
        domain = with_consequences(regime, domain)
    return Result(
        label,
        entry.about,
        values,
        arguments,
        domain.without(domain.symbols - set(arguments)),
        scope,
        new,
    )


def simplified(interpreter: Interpreter, reading: Reading) -> Expr:
    if reading.expr.has(Limit):
        reading = interpreter.with_limits_taken(reading)
    model = interpreter.setting.model
    if not reading.expr.is_commutative or model.is_random(reading.expr):
        return reading.expr
    return tidy(model.scalar(reading.expr), interpreter.domain.given(*reading.conditions))


def limit_in_law(
    interpreter: Interpreter, node: Node, bindings: Bindings
) -> tuple[NormalLimit, Reading]:
    """The normal limit of a statistic, and the conditions and regime that it rests on."""
    if (regime := interpreter.setting.regime) is None:
        raise ReadError(f"convergence in distribution {NO_REGIME}", node.start)
    reading, model = (
        interpreter.apart(partial(interpreter.scalar, node, bindings)),
        interpreter.setting.model,
    )
    law = model.law(model.quadratic(reading.expr))
    conditions = tuple(c for c in reading.conditions if not model.is_random(c.expr))
    return normal_limit(law, regime, interpreter.domain.given(*conditions)), Reading(
        sp.S.Zero, conditions, regime
    )


def _values(interpreter: Interpreter, chain: Node, case: Bindings) -> list[Value]:
    side = _first_side(chain)
    if chain.kind == "chain" and chain.text[0] == IN_LAW:
        limit, _ = limit_in_law(interpreter, side, case)
        parts = {"c₁": ("c_1", limit.c1), "c₂": ("c_2", limit.c2), "c₃": ("c_3", limit.c3)}
        parts |= {
            "mean": (r"\text{mean}", limit.mean),
            "variance": (r"\text{variance}", limit.variance),
        }
        return [Value(text, name, expr) for text, (name, expr) in parts.items()]
    expr = simplified(interpreter, interpreter.read(side, case))
    where = ", ".join(f"{letter} = {value}" for letter, value in case.indices.items())
    text, printed = plain(side), typeset(side)
    return [
        Value(f"{text} ({where})", rf"{printed}\ ({where})", expr)
        if where
        else Value(text, printed, expr)
    ]


def _first_side(chain: Node) -> Node:
    return chain.args[0] if chain.kind == "chain" else chain


def _arguments(entry: schema.FunctionEntry, scope: Scope, used: list[Symbol]) -> list[Symbol]:
    arguments = []
    for latex in entry.arguments:
        meaning = scope.meanings.get(scope.name(latex))
        if not isinstance(meaning, Declared) or meaning.symbol in arguments:
            raise ReadError("each argument must be a different name from [symbols]").within(latex)
        arguments.append(meaning.symbol)
    if missing := [scope.latex(symbol) for symbol in used if symbol not in arguments]:
        raise Undecided(f"it also depends on {', '.join(missing)}, which `arguments` must list")
    return arguments
