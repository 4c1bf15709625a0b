"""What the commands share: options, and where their text goes."""

import os
import shutil
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kolmosym.errors import KolmosymError

if TYPE_CHECKING:
    from kolmosym.report.terminal import Screen

NARROWEST, WIDEST = 24, 100

PAPER = "A derivation file or folder, or the name of a bundled paper."
FORMAT = typer.Option(case_sensitive=False, help="By default as the suffix of --out says, or text.")
Out = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Write here, not to standard output.")
]


def screen(out: Path | None) -> "Screen":
    """What the destination can show."""
    from kolmosym.report.terminal import Screen

    if out is not None:
        return Screen()
    is_terminal, unicode = sys.stdout.isatty(), sys.stdout.encoding.lower().startswith("utf")
    width = shutil.get_terminal_size().columns if is_terminal or "COLUMNS" in os.environ else 80
    colour = is_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return Screen(max(NARROWEST, min(width, WIDEST)), colour, unicode)


def write(text: str, encoding: str | None = None) -> None:
    """To standard output. A document has its own `encoding`, whatever the terminal's is."""
    try:
        sys.stdout.flush()
        data = text.encode(encoding or sys.stdout.encoding, sys.stdout.errors or "strict")
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    except OSError as error:
        sys.stdout = None  # or Python would try again at exit, and complain
        raise KolmosymError(f"standard output cannot be written: {error.strerror}") from None
