"""kolmosym derive"""

from enum import StrEnum
from typing import Annotated

import typer

import kolmosym
from kolmosym.cli.output import FORMAT, PAPER, Out, screen, write
from kolmosym.errors import KolmosymError


class DeriveFormat(StrEnum):
    text = "text"
    latex = "latex"


def derive(
    paper: Annotated[str, typer.Argument(metavar="PAPER", help=PAPER)],
    labels: Annotated[
        list[str] | None,
        typer.Argument(metavar="LABEL", help="Claims or functions; thm3.3 takes every thm3.3/…."),
    ] = None,
    format: Annotated[DeriveFormat | None, FORMAT] = None,
    out: Out = None,
) -> None:
    """Show what the definitions give, whatever the paper prints."""
    from kolmosym.report import formats
    from kolmosym.report.as_latex import results_latex
    from kolmosym.report.results import result_entry

    derivation = kolmosym.derive(paper)
    entries = [result_entry(result) for result in derivation.results(labels or [])]
    if not entries:
        raise KolmosymError(f"{paper}: nothing in it has a closed form; name a label to see why")
    in_latex = (format or formats.format_of(out)) == "latex"
    text = results_latex(entries) if in_latex else screen(out).blocks(entries)
    if out:
        formats.write(out, text, "latex" if in_latex else "text", derivation.places)
    else:
        write(text)
