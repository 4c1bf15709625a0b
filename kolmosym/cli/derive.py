"""kolmosym derive"""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

import kolmosym
from kolmosym.cli.output import PAPER, Out, rendered, write

if TYPE_CHECKING:
    pass


class DeriveFormat(StrEnum):
    text = "text"
    latex = "latex"


def derive(
    paper: Annotated[str, typer.Argument(metavar="PAPER", help=PAPER)],
    labels: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[LABEL]...", help="Claims or functions; thm3.3 takes every thm3.3/…."
        ),
    ] = None,
    format: DeriveFormat = DeriveFormat.text,
    out: Out = None,
) -> None:
    """Show what the definitions give, whatever the paper prints."""
    from kolmosym.report.as_latex import results_latex
    from kolmosym.report.terminal import results_text

    results = kolmosym.derive(paper).results(labels or [])
    write(
        results_latex(results)
        if format is DeriveFormat.latex
        else rendered(results_text(results), out),
        out,
    )
