"""What the commands share: options, and where their text goes."""

import io
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from rich.console import RenderableType


WIDEST = 100

PAPER = "A derivation file or folder, or the name of a bundled paper."
Out = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Write here, not to standard output.")
]


def rendered(content: "RenderableType", out: Path | None) -> str:
    from rich.console import Console

    on_terminal = out is None and sys.stdout.isatty()
    console = (
        Console(width=min(Console().width, WIDEST))
        if on_terminal
        else Console(file=io.StringIO(), width=80)
    )
    with console.capture() as capture:
        console.print(content)
    return re.sub(r"(?m) +$", "", capture.get())


def write(text: str, out: Path | None) -> None:
    if out is None:
        sys.stdout.write(text)
        sys.stdout.flush()
    else:
        from kolmosym.files import write_whole

        write_whole(out, text)
