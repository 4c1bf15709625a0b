"""The functions as LaTeX, to be put into a document that loads amsmath."""

import re

import sympy as sp

from kolmosym.algebra.domain import ANY
from kolmosym.codegen.layout import filled, prose
from kolmosym.codegen.routine import Routine, compared
from kolmosym.paper.derived import Result
from kolmosym.paper.latex.names import symbol_text
from kolmosym.paper.latex.tokens import LETTER_COMMANDS

LONGEST_LINE = 64  # glyphs
RELATIONS = {"==": "=", "<=": r"\le", ">=": r"\ge", "!=": r"\ne"}
SPECIAL = {c: rf"\{c}" for c in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": "$<$",
    ">": "$>$",
    "|": "$|$",
    '"': "''",
    "§": r"\S{}",
}
MATH = {symbol_text(command): command for command in LETTER_COMMANDS}
MATH |= {c: f"{{}}_{k}" for c, k in zip("₀₁₂₃₄₅₆₇₈₉ᵢⱼₚ", "0123456789ijp", strict=True)}
MATH |= {c: f"{{}}^{k}" for c, k in zip("⁰¹²³⁴⁵⁶⁷⁸⁹ᵀⁿ⁻", "0123456789Tn-", strict=True)}
MATH |= {"−": "-", "≤": r"\le", "≥": r"\ge", "≠": r"\ne", "→": r"\to", "∞": r"\infty"}
MATH |= {"√": r"\surd", "·": r"\cdot", "×": r"\times", "′": "'", "≈": r"\approx"}


def latex_source(functions: list[tuple[Result, Routine]], header: list[str]) -> str:
    comment = prose([*header, "It needs the package amsmath."], "% ", {"^^": "^ ^ "})
    blocks = (_block(*each) for each in functions)
    group = (r"\begingroup\allowdisplaybreaks", *blocks, r"\endgroup")
    return "\n\n".join(["\n".join(comment), *group]) + "\n"


def _block(result: Result, code: Routine) -> str:
    scope, domain = result.scope, code.domain
    call = rf"\text{{\texttt{{{text(result.label)}}}}}"
    arguments = ", ".join(map(scope.latex, result.arguments))
    lines = [rf"\paragraph{{\texttt{{{text(result.label)}}}}}"]
    lines += filled(text(" ".join(code.notes)), "")
    for index, value in enumerate(result.values, 1):
        left = (
            call + f"_{{{index}}}" * (len(result.values) > 1) + f"({arguments})" * bool(arguments)
        )
        lines += _display(left, value.expr, result)
    whole = [f"${scope.latex(name)}$" for name in result.arguments if name in domain.integers]
    tests = (compared(c.expr, c) for c in domain.conditions if c.signs != ANY)
    clauses = [f"${scope.latex(a)} {RELATIONS.get(op, op)} {scope.latex(b)}$" for a, op, b in tests]
    clauses += [f"with {', '.join(whole)} whole"] * bool(whole)
    return "\n".join(lines + filled(f"for {', '.join(clauses)}." * bool(clauses), ""))


def _display(left: str, expr: sp.Expr, result: Result) -> list[str]:
    """A sum that is too long for a line gets a name, and a display of its own."""
    latex, used = result.scope.latex, {name.base for name in result.scope.meanings}
    letter = next((letter for letter in "SQRUVWABC" if letter not in used), r"\mathcal{S}")
    sums = sorted(expr.atoms(sp.Add), key=sp.default_sort_key)
    long = (
        total for total in sums if len(total.args) > 4 and _width(latex(total)) > LONGEST_LINE // 2
    )
    names = {total: sp.Symbol(f"{letter}_{k}") for k, total in enumerate(long, 1)}
    lines = _aligned(left, expr.xreplace(names), result)
    for total, name in names.items():
        lines += _aligned(latex(name), total.func(*(t.xreplace(names) for t in total.args)), result)
    return lines


def _aligned(left: str, expr: sp.Expr, result: Result) -> list[str]:
    first, *rest = map(result.scope.latex, expr.as_ordered_terms())
    rows = [f"{left} &= {first}"]
    for term in rest:
        if _width(rows[-1] + term) > LONGEST_LINE:
            rows.append(r"&\quad")
        rows[-1] += f" {term}" if term[0] == "-" else f" + {term}"
    return [r"\begin{align*}", " \\\\\n".join(rows), r"\end{align*}"]


def _width(latex: str) -> int:
    return len(re.sub(r"[\s{}_^]|\\left|\\right|(?<=\\)[A-Za-z]+", "", latex))


def text(words: str) -> str:
    """Users' text stays text; mathematical letters are put so that pdfLaTeX knows them."""
    escaped = (
        SPECIAL.get(c)
        or (f"\\ensuremath{{{MATH[c]}}}" if c in MATH else c if _is_latin(c) else "?")
        for c in re.sub("[\u0300-\u036f]", "", " ".join(words.split()))
    )
    return "".join(escaped)


def _is_latin(character: str) -> bool:
    return character.isprintable() and (character < "\u0180" or character in "–—‘’“”…")
