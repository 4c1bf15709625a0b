"""kolmosym figures"""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

NAMES = "By default all: figure1, figure2, figure3, accuracy, errata-lda and errata-minimax."


class FigureFormat(StrEnum):
    png = "png"
    pdf = "pdf"


def figures(
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write into.")],
    names: Annotated[list[str] | None, typer.Argument(metavar="FIGURE", help=NAMES)] = None,
    format: FigureFormat = FigureFormat.png,
    seed: Annotated[int, typer.Option(min=0, help="Of the simulations.")] = 0,
) -> None:
    """Draw the figures of the bundled papers, each with its numbers as CSV."""
    from kolmosym.report.figures import write_figures
    from kolmosym.simulation.monte_carlo import reporter

    with reporter(sys.stderr.isatty(), "Drawing") as progress:
        written = write_figures(out, names or (), format.value, seed, progress)
    print(*written, sep="\n")
