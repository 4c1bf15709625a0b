"""What is said of one derived result."""

from collections.abc import Iterator

import sympy as sp
from sympy import Expr

from kolmosym.algebra.tidy import tidy
from kolmosym.moments.gaussian import Gram
from kolmosym.moments.probability import Negative
from kolmosym.paper.derived import Result, Value
from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.names import Name
from kolmosym.paper.latex.plain import plain
from kolmosym.paper.latex.printer import to_latex
from kolmosym.report.outline import Block, Entry, Fields, Math, Words

CHI_SQUARES = "The χ²(degrees of freedom, noncentrality) are independent."
WHITENED = "⟨a, b⟩ is the inner product of a and b under the inverse of the model's covariance."


def result_entry(result: Result) -> Entry:
    blocks = [block for value in result.distinct for block in _value(value, result)]
    about = "; ".join(filter(None, [result.about, "not from the paper" * result.new]))
    return Entry(result.label, about, Fields([("", block) for block in blocks]))


def _value(value: Value, result: Result) -> Iterator[Block]:
    """What the file has no notation for gets a name, and a line of its own."""
    scope = result.scope
    unnamed = sorted(value.expr.atoms(Negative) or value.expr.atoms(Gram), key=sp.default_sort_key)
    names = {e: Name("Q", (r"\mathcal",), tuple(str(k))) for k, e in enumerate(unnamed, 1)}
    symbols = {expr: sp.Dummy() for expr in names}
    spellings = scope.spellings | {symbols[expr]: name.latex for expr, name in names.items()}
    shown = to_latex(value.expr.xreplace(symbols), spellings) if names else value.shown
    try:
        text = ", ".join(map(plain, scope.parse(shown, tuple(names.values()))))
    except ReadError:
        text = shown
    cases = "".join(rf", \quad {{{case}}}" for case in value.case.split(", ") if case)
    yield Math.of(
        f"{value.text} = {text}" + f",  {value.case}" * bool(value.case),
        f"{value.latex} = {shown}{cases}",
    )
    for expr, name in names.items():
        meaning = _probability if isinstance(expr, Negative) else _product
        text, latex = meaning(expr, result)
        yield Math.of(f"{name} = {text}", f"{name.latex} = {latex}")
    if names:
        yield Words(CHI_SQUARES if value.expr.has(Negative) else WHITENED)


def _probability(event: Negative, result: Result) -> tuple[str, str]:
    def written(expr: Expr) -> tuple[str, str]:
        latex = result.scope.latex(tidy(expr, result.domain))
        return result.scope.plain(latex), latex

    parts = [written(event.args[0])] * (event.args[0] != 0)
    for term in event.law.terms():
        weight, df, nc = map(written, term.args)
        parts.append(
            (
                f"({weight[0]})·χ²({df[0]}, {nc[0]})",
                rf"\left({weight[1]}\right) \chi^2 \left({df[1]}, {nc[1]}\right)",
            )
        )
    text, latex = (" + ".join(forms) for forms in zip(*parts, strict=True))
    return f"P({text} < 0)", rf"P\left({latex} < 0\right)"


def _product(gram: Gram, result: Result) -> tuple[str, str]:
    known = {symbol.name: name for symbol, name in result.scope.names.items()}
    first, second = (known.get(name, Name(name)) for name in gram.name.split("·"))
    return f"⟨{first}, {second}⟩", rf"\left\langle {first.latex}, {second.latex} \right\rangle"
