"""Derived results as LaTeX."""

from collections.abc import Iterable

from kolmosym.paper.derived import Result


def results_latex(results: Iterable[Result]) -> str:
    blocks = []
    for result in results:
        comment = " ".join(
            f"{result.label} {result.about or ''} {'(not from the paper)' * result.new}".split()
        )
        displays = (
            f"\\[ {value.latex} = {result.scope.latex(value.expr)} \\]\n" for value in result.values
        )
        blocks.append(f"% {comment}\n{''.join(displays)}")
    return "\n".join(blocks)
