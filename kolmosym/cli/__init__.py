"""The command line. A command imports the engine only when it runs, so --help is immediate."""

import gc
import io
import sys

import typer

from kolmosym.cli import audit, derive, emit, figures, init
from kolmosym.errors import KolmosymError

app = typer.Typer(
    help="Check the mathematics of statistics papers.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

for command in (audit.audit, derive.derive, emit.emit, init.init, figures.figures):
    app.command()(command)


def main() -> None:
    gc.set_threshold(50_000)  # expressions are long-lived and have no cycles
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="kolmosym")
    except KolmosymError as error:
        print(f"kolmosym: {error}", file=sys.stderr)
        sys.exit(2)
