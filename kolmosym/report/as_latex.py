"""Derived results as LaTeX."""

from collections.abc import Iterable

from kolmosym.paper.derived import Result


def results_latex(results: Iterable[Result]) -> str:
    blocks = []
    for result in results:
        comment = " ".join(
            f"{result.label} {result.about or ''} {'(not from the paper)' * result.new}".split()
        )
        lines = [f"% {comment}"]
        for value in result.distinct:
            case = rf", \quad {value.case}" * bool(value.case)
            lines.append(rf"\[ {value.latex} = {value.shown}{case} \]")
        blocks.append("\n".join(lines) + "\n")
    return "\n".join(blocks)
