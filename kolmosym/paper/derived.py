"""What the definitions give for a claim's first side, or for a function, whatever is printed."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import partial

import sympy as sp
from sympy import Expr, Symbol

from kolmosym.algebra.domain import Domain, in_order
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.limits import with_consequences
from kolmosym.algebra.tidy import tidy
from kolmosym.errors import KolmosymError
from kolmosym.moments.gaussian import ChiSquare
from kolmosym.moments.normal_limit import NormalLimit, normal_limit
from kolmosym.moments.operators import Indicator
from kolmosym.moments.perturbation.calculus import calculus, needs_expanding
from kolmosym.moments.probability import Negative
from kolmosym.paper import schema
from kolmosym.paper.asymptotics import NO_REGIME
from kolmosym.paper.derivation import Claim, Function
from kolmosym.paper.interpreter import Interpreter
from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.plain import plain
from kolmosym.paper.latex.syntax import IN_LAW, Node
from kolmosym.paper.latex.typeset import typeset
from kolmosym.paper.notation import Notation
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
    shown: str  # `expr` as LaTeX, grouped for reading
    case: str = ""  # the values of its indices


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
    def distinct(self) -> list[Value]:
        """The values to show: one for all the cases that read alike."""
        alike = Counter((value.text, value.shown) for value in self.values)
        whole = Counter(value.text for value in self.values)
        merged = (
            replace(v, case="") if alike[v.text, v.shown] == whole[v.text] > 1 else v
            for v in self.values
        )
        return list({(value.text, value.case): value for value in merged}.values())

    @property
    def has_closed_form(self) -> bool:
        return not any(value.expr.has(Negative, Indicator, ChiSquare) for value in self.values)

    @property
    def expr(self) -> Expr:
        exprs = [value.expr for value in self.values]
        return exprs[0] if len(exprs) == 1 else sp.Tuple(*exprs)


def derive(formula: Claim | Function) -> Result:
    entry = formula.entry
    label = entry.label if isinstance(entry, schema.ClaimEntry) else entry.name
    lost = entry.lost if isinstance(entry, schema.ClaimEntry) else None
    new = isinstance(entry, schema.FunctionEntry) and entry.new
    try:
        interpreter = formula.interpreter()
        statement, scope = read_statement(entry.latex, interpreter.scope, lost), interpreter.scope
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
        return [
            Value(text, name, expr, interpreter.scope.latex(expr))
            for text, (name, expr) in parts.items()
        ]
    reading, model = interpreter.read(side, case), interpreter.setting.elliptical
    if model and needs_expanding(reading.expr):
        engine, notation = calculus(model), Notation.of(interpreter, case.indices)
        expr = engine.express(engine.jet(reading.expr))
        shown = notation.latex(notation.shortest(reading.expr))
        if expr.has(sp.exp) and not needs_expanding(expr):  # it reads better with φ
            shown = interpreter.scope.latex(tidy(expr, interpreter.domain))
    else:
        expr = simplified(interpreter, reading)
        shown = interpreter.scope.latex(expr)
    where = ", ".join(f"{letter} = {value}" for letter, value in case.indices.items())
    return [Value(plain(side), typeset(side), expr, shown, where)]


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
