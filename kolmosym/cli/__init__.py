"""The command line. A command imports the engine only when it runs, so --help is immediate."""

import codecs
import gc
import io
import signal
import sys

import typer

from kolmosym.cli import audit, derive, emit, figures, init
from kolmosym.cli.interrupt import ending_on_interrupt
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
    codecs.register_error("spelled", _spelled)
    sys.stdout = sys.stdout or io.TextIOWrapper(io.BytesIO(), "utf-8")  # after `>&-` it is None
    sys.stderr = sys.stderr or io.TextIOWrapper(io.BytesIO(), "utf-8")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="spelled")
    if sys.platform != "win32":
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # `kolmosym audit | head` ends like `cat`
    try:
        with ending_on_interrupt():
            app(prog_name="kolmosym")
    except KolmosymError as error:
        from kolmosym.report.spelling import visible

        print(f"kolmosym: {visible(str(error))}", file=sys.stderr)
        sys.exit(2)
    finally:
        gc.freeze()  # or Python spends half a second on its way out, collecting them


def _spelled(error: UnicodeError) -> tuple[str, int]:
    """What the terminal's encoding lacks is spelled out in ASCII."""
    from kolmosym.report.spelling import as_ascii

    assert isinstance(error, UnicodeEncodeError)
    return as_ascii(error.object[error.start : error.end]), error.end
