"""Atoms as ASCII LaTeX that needs only amsmath and amssymb, and that MathJax reads too."""

import re
from dataclasses import replace
from itertools import groupby

from anyascii import anyascii

from kolmosym.report.maths.atoms import FUNCTIONS, LIMITS, TABLES, Atom, Row


def tex(row: Row, mark: str = "", continued: bool = False) -> str:
    """`mark` is the command for marked atoms. A sign that starts a `continued` row is binary."""
    parts = ["{}"] * (continued and bool(row) and row[0].is_operator)
    unary = not continued
    for is_marked, group in groupby(row, lambda atom: atom.marked and bool(mark)):
        run = list(group)
        body = " ".join(_scripted(atom, mark * (not is_marked)) for atom in run)
        if is_marked:  # inside its box, an operator still needs its neighbours
            before, after = "{}" * (run[0].is_operator and not unary), "{}" * run[-1].is_operator
            body = f"{{{mark}{{{before}{body}{after * (not unary or len(run) > 1)}}}}}"
        parts.append(body)
        unary = run[-1].is_operator
    return " ".join(parts)


def _scripted(atom: Atom, mark: str) -> str:
    scripts = (("_", atom.sub), ("^", atom.sup))
    return _base(atom, mark) + "".join(f"{s}{{{tex(row, mark)}}}" for s, row in scripts if row)


def _base(atom: Atom, mark: str) -> str:
    args = [tex(argument, mark) for argument in atom.args]
    match atom.head:
        case "number":
            return atom.text
        case "word" if atom.text in FUNCTIONS | LIMITS:
            return f"\\{atom.text}"
        case "word" | "text":
            letters = re.sub(r"[^A-Za-z0-9 ]", "?", anyascii(atom.text))
            return rf"\{'mathrm' if atom.head == 'word' else 'text'}{{{letters}}}"
        case "group":
            return f"{{{args[0]}}}"
        case "bracket":
            return rf"\left{atom.ends[0]} {args[0]} \right{atom.ends[1]}"
        case "big" | "Big":
            side = "l" if atom.text in ("(", "[", r"\{") else ""
            return f"\\{atom.head}{side}{atom.text}"
        case r"\sqrt" if len(args) == 2:
            return rf"\sqrt[{{{args[1]}}}]{{{args[0]}}}"
        case name if name in TABLES:
            starts = range(0, len(args), atom.columns)
            rows = (" & ".join(args[i : i + atom.columns]) for i in starts)
            return rf"\begin{{{name}}} " + r" \\ ".join(rows) + rf" \end{{{name}}}"
        case r"\mathscr":  # it would need another package
            return _base(replace(atom, head=r"\mathcal"), mark)
        case r"\mathbb" | r"\mathcal" if not re.fullmatch("[A-Z]", args[0]):
            # The script and double-struck fonts have only capitals, and the bold one no Greek.
            return rf"\{'mathbf' if args[0].isalnum() else 'boldsymbol'}{{{args[0]}}}"
    return atom.head + "".join(f"{{{argument}}}" for argument in args)
