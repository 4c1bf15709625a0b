"""kolmosym emit"""

import sys
import warnings
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

import kolmosym
from kolmosym.cli.output import PAPER


class Language(StrEnum):
    python = "python"
    c = "c"
    r = "r"
    latex = "latex"


def emit(
    paper: Annotated[str, typer.Argument(metavar="PAPER", help=PAPER)],
    functions: Annotated[
        list[str] | None, typer.Argument(metavar="[FUNCTION]...", help="By default, all.")
    ] = None,
    language: Annotated[Language, typer.Option(case_sensitive=False)] = Language.python,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write in.")] = Path(),
) -> None:
    """Write a paper's functions as code, after running it against mpmath.

    Exits with 1 if the code misses the accuracy bar, and with 2 if a function is refuted or a
    file cannot be used. Then nothing is written.
    """
    from kolmosym.api.emit import NotRunWarning
    from kolmosym.codegen.emission import Inaccurate

    try:
        with warnings.catch_warnings(
            record=True, action="always", category=NotRunWarning
        ) as caught:
            emission = kolmosym.emit(paper, language.value, out, functions=functions)
    except Inaccurate as error:
        print(f"kolmosym: {error}", file=sys.stderr)
        raise typer.Exit(1) from None
    width = max(len(function.name) for function in emission.functions)
    for function in emission.functions:
        if function.error is not None:
            print(f"{function.name:{width}}  verified; {function.accuracy}")
        for correction in function.corrections:
            print(f"{function.name:{width}}  {correction}")
    print(f"Wrote {' and '.join(map(str, emission.files))}.")
    for warning in caught:
        if warning.category is NotRunWarning:
            print(f"kolmosym: not verified: {warning.message}", file=sys.stderr)
