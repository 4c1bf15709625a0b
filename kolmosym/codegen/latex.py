"""The functions as LaTeX, to be put into a document that loads amsmath."""

import re

import sympy as sp

from kolmosym.codegen.layout import filled, prose
from kolmosym.codegen.routine import Routine
from kolmosym.codegen.wording import conditions
from kolmosym.errors import KolmosymError
from kolmosym.paper.derived import Result
from kolmosym.paper.latex.names import ACCENTS, symbol_text
from kolmosym.paper.latex.tokens import LETTER_COMMANDS

LONGEST_LINE, LONGEST_LEFT = 60, 20  # glyphs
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
# Where two commands give one letter, the shorter stands: \sigma, not \varsigma.
MATH = {symbol_text(command): command for command in sorted(LETTER_COMMANDS, key=lambda c: -len(c))}
MATH |= {c: f"{{}}_{k}" for c, k in zip("₀₁₂₃₄₅₆₇₈₉ᵢⱼₚ", "0123456789ijp", strict=True)}
MATH |= {c: f"{{}}^{k}" for c, k in zip("⁰¹²³⁴⁵⁶⁷⁸⁹ᵀⁿ⁻", "0123456789Tn-", strict=True)}
MATH |= {"−": "-", "≤": r"\le", "≥": r"\ge", "≠": r"\ne", "→": r"\to", "∞": r"\infty"}
MATH |= {"√": r"\surd", "·": r"\cdot", "×": r"\times", "′": "'", "≈": r"\approx"}
# A name's script may hold any command, such as \input; only these go into a document.
_SIGNS = "mathrm prime langle rangle ast star infty min max"
IN_NAMES = {*LETTER_COMMANDS, *ACCENTS, *(f"\\{sign}" for sign in _SIGNS.split())}


def latex_source(functions: list[tuple[Result, Routine]], header: list[str]) -> str:
    comment = prose([*header, "It needs the package amsmath."], "% ", {"^^": "^ ^ "})
    blocks = (_block(*each) for each in functions)
    group = (r"\begingroup\allowdisplaybreaks", *blocks, r"\endgroup")
    return "\n\n".join(["\n".join(comment), *group]) + "\n"


def _block(result: Result, code: Routine) -> str:
    scope = result.scope
    call = rf"\text{{\texttt{{{text(result.label)}}}}}"
    arguments = ", ".join(map(scope.latex, result.arguments))
    for command in re.findall(r"\\(?:[A-Za-z]+|.)|[%#$&]", arguments):
        if command not in IN_NAMES:
            raise KolmosymError(f"{result.label}: {command} in a name cannot be set; rename it")
    # Without `about`, the first note is only the formula again.
    notes = " ".join(code.notes if result.about else code.notes[1:])
    lines = [rf"\paragraph{{\texttt{{{text(result.label)}}}}}", *filled(text(notes), "")]
    for index, value in enumerate(result.values, 1):
        left = (
            call + f"_{{{index}}}" * (len(result.values) > 1) + f"({arguments})" * bool(arguments)
        )
        lines += _display(left, value.expr, result)
    clauses = [f"${clause}$" for clause in conditions(code, scope.latex, RELATIONS)]
    whole = ", ".join(f"${scope.latex(name)}$" for name in code.whole)
    clauses += [f"and whole {whole}" if clauses else f"whole {whole}"] * bool(whole)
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
    if _width(left) > LONGEST_LEFT and _width("".join([left, first, *rest])) > LONGEST_LINE:
        rows = [f"&{left}", rf"&\quad = {first}"]
    for term in rest:
        if _width(rows[-1] + term) > LONGEST_LINE:
            rows.append(r"&\qquad")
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
