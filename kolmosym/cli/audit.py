"""kolmosym audit"""

import os
import sys
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

import kolmosym
from kolmosym.cli.output import PAPER, Out, rendered, write

if TYPE_CHECKING:
    from kolmosym.report.report import Report


PUBLISHED = ("zollanvari-genton", "wakaki")


class AuditFormat(StrEnum):
    text = "text"
    json = "json"


def audit(
    papers: Annotated[list[str] | None, typer.Argument(metavar="[PAPER]...", help=PAPER)] = None,
    format: AuditFormat = AuditFormat.text,
    out: Out = None,
    everything: Annotated[bool, typer.Option("--all", help="List the proved claims too.")] = False,
    simulate: Annotated[
        bool, typer.Option("--simulate", help="Add evidence from simulation.")
    ] = False,
    seconds: Annotated[float, typer.Option(min=0.001, help="Processor time for each claim.")] = 20,
) -> None:
    """Judge every claim of each paper, by default the bundled ones.

    Exits with 0 if each claim holds or has its recorded verdict, with 1 if not, and with 2 if
    a file cannot be used.
    """
    from rich.console import Group

    from kolmosym.report.as_json import as_json
    from kolmosym.report.terminal import audit_text

    reports = [_audited(paper, simulate, seconds) for paper in papers or PUBLISHED]
    if format is AuditFormat.json:
        write(as_json(reports), out)
    else:
        write(
            "\n\n".join(rendered(Group(audit_text(report, everything)), out) for report in reports),
            out,
        )
    raise typer.Exit(0 if all(report.as_expected for report in reports) else 1)


def _audited(paper: str, simulate: bool, seconds: float) -> "Report":
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    columns = ("Judging", BarColumn(), MofNCompleteColumn())
    with Progress(
        *columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()
    ) as bar:
        task = bar.add_task("", total=None)
        return kolmosym.audit(
            paper,
            seconds=seconds,
            workers=os.cpu_count() or 1,
            simulate=simulate,
            progress=lambda done, total: bar.update(task, completed=done, total=total),
        )
