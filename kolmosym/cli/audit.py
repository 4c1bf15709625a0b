"""kolmosym audit"""

import os
import sys
from enum import StrEnum
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

import kolmosym
from kolmosym.cli.output import FORMAT, PAPER, Out, screen, write
from kolmosym.errors import KolmosymError

if TYPE_CHECKING:
    from kolmosym.report.report import Report


PUBLISHED = ("zollanvari-genton", "wakaki")
ALL = "Add the proved claims, and Python that reproduces each example."
MORE = "Add --all for the proved claims, and for Python that reproduces each example."


class AuditFormat(StrEnum):
    text = "text"
    json = "json"
    html = "html"
    latex = "latex"
    markdown = "markdown"


def audit(
    papers: Annotated[list[str] | None, typer.Argument(metavar="PAPER", help=PAPER)] = None,
    format: Annotated[AuditFormat | None, FORMAT] = None,
    out: Out = None,
    everything: Annotated[bool, typer.Option("--all", help=ALL)] = False,
    simulate: Annotated[
        bool, typer.Option("--simulate", help="Add evidence from simulation.")
    ] = False,
    seconds: Annotated[float, typer.Option(min=0.001, help="Processor time for each claim.")] = 20,
) -> None:
    """Judge every claim of each paper, by default the bundled ones.

    Exits with 0 if each claim holds or has its recorded verdict, with 1 if not, and with 2 if
    a file cannot be used.
    """
    from kolmosym.report import formats
    from kolmosym.report.outline import Words

    if out and not os.path.isdir(out.parent):  # noqa: PTH112  (Path.is_dir raises on a long name)
        raise KolmosymError(f"{out}: cannot be written: there is no folder {out.parent}")
    reports = _reports(papers or list(PUBLISHED), simulate, seconds)
    chosen, shown_on = format or formats.format_of(out), screen(out)
    text = formats.render(reports, chosen, everything, shown_on)
    if out:
        formats.write(
            out, text, chosen, (finding.place for report in reports for finding in report)
        )
    elif chosen != "text":
        write(text, encoding="utf-8")
    else:
        write(text if everything else f"{text}\n{shown_on.blocks([Words(MORE)])}")
    raise typer.Exit(0 if all(report.as_expected for report in reports) else 1)


def _reports(papers: list[str], simulate: bool, seconds: float) -> list["Report"]:
    """The first of several papers is audited on another core."""
    from kolmosym.paper.derivation import load
    from kolmosym.verify.processes import aside

    if len(papers) == 1 or os.cpu_count() == 1:
        return [_audited(paper, simulate, seconds) for paper in papers]
    for paper in papers:
        load(paper)  # so that an unusable file is refused at once
    with aside(partial(kolmosym.audit, papers[0], seconds=seconds, simulate=simulate)) as first:
        others = [_audited(paper, simulate, seconds) for paper in papers[1:]]
        return [first(), *others]


def _audited(paper: str, simulate: bool, seconds: float) -> "Report":
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    columns = ("Judging", BarColumn(), MofNCompleteColumn())
    console = Console(stderr=True)
    shown = sys.stderr.isatty() and not console.is_dumb_terminal
    with Progress(*columns, console=console, transient=True, disable=not shown) as bar:
        task = bar.add_task("", total=None)
        return kolmosym.audit(
            paper,
            seconds=seconds,
            workers=os.cpu_count() or 1,
            simulate=simulate,
            progress=lambda done, total: bar.update(task, completed=done, total=total),
        )
