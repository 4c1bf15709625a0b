"""kolmosym init"""

import re
import shlex
from pathlib import Path
from typing import Annotated

import typer

import kolmosym
from kolmosym.cli.output import write


def init(
    manuscript: Annotated[
        Path, typer.Argument(metavar="MANUSCRIPT", help="The main .tex file, or a .md file.")
    ],
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A new file; by default, the same name with .toml."),
    ] = None,
    allow: Annotated[
        list[Path] | None,
        typer.Option(metavar="FOLDER", help="Let \\input read from this folder too."),
    ] = None,
) -> None:
    """Draft a derivation file from a LaTeX or Markdown manuscript."""
    draft = kolmosym.init(manuscript, out, allow=allow or ())
    counts = [
        _counted(len(draft.claims), "claim"),
        _counted(len(draft.definitions), "definition"),
        _counted(len(draft.ranges), "range") + " to confirm",
    ]
    lines = [f"Wrote {draft.path}: {', '.join(counts)}."]
    for title, notes in (("Read, but left unchecked", draft.unchecked), ("Not read", draft.unread)):
        lines += ["", f"{title}:"] * bool(notes)
        lines += (f"  {note.place}: {note.text}" for note in notes)
    if draft.claims:
        lines += ["", f"Next: kolmosym audit {shlex.quote(str(draft.path))}"]
    write("".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", line) + "\n" for line in lines), None)


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
