"""kolmosym derive"""

from enum import StrEnum
from typing import Annotated

import typer

import kolmosym
from kolmosym.cli.output import PAPER, Out, screen, write
from kolmosym.errors import KolmosymError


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
    from kolmosym.report.entries import result_entry

    entries = [result_entry(result) for result in kolmosym.derive(paper).results(labels or [])]
    if not entries:
        raise KolmosymError(f"{paper}: nothing in it has a closed form; name a label to see why")
    write(results_latex(entries) if format == "latex" else screen(out).blocks(entries), out)
