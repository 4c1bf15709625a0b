"""Audits and derived results for a terminal. Users' text is always Text, and so never markup."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from pathlib import Path

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from kolmosym.paper.derived import Result
from kolmosym.paper.schema import Note
from kolmosym.report.report import Report
from kolmosym.report.wrapping import Wrapped
from kolmosym.verify.finding import Finding

COLOURS = {
    "proved": "green",
    "supported": "green",
    "refuted": "red",
    "undecided": "yellow",
    "unread": "yellow",
}
MOST_TERMS = 6
CHECKS = {
    "simulation": "Each claim about a random quantity, against simulation:",
    "limit": "Each limit, against the exact probability:",
    "expansion": "Each expansion, against numerical derivatives of the definitions:",
}
Row = tuple[RenderableType, ...]


def audit_text(report: Report, everything: bool = False) -> Group:
    return Group(*_audit(report, everything))


def results_text(results: Iterable[Result]) -> Group:
    parts: list[RenderableType] = []
    for result in results:
        about = "; ".join(filter(None, [result.about, "not from the paper" * result.new]))
        parts.append(
            Text.assemble((_safe(result.label), "bold"), _safe(f"  {about}" if about else ""))
        )
        parts += (
            _indented(
                _formula(
                    f"{v.text} = {result.scope.plain(v.shown)}" + f",  {v.case}" * bool(v.case)
                ),
                2,
            )
            for v in result.distinct
        )
        parts.append(Text())
    return Group(*parts[:-1])


def _audit(report: Report, everything: bool) -> Iterator[RenderableType]:
    main = [finding for finding in report if finding.main]
    yield _text(report.headline, "bold")
    yield _text(f"In “{report.title}”" + (f". {report.citation}" if report.citation else ""), "dim")
    yield _text(report.tally + ".", "dim")
    if main:
        yield Text()
        yield _rows((_verdict(f), _text(f.label, "bold"), f.about or "") for f in main)
    surprises = [
        finding
        for finding in report
        if not finding.as_expected and (finding.expected or finding.correction_trouble)
    ]
    yield from _section("Not as recorded", [_rows(map(_surprise, surprises))] if surprises else [])
    causes = [
        finding for finding in report if finding.verdict == "refuted" and not finding.caused_by
    ]
    for title, as_read in (
        ("Fails as printed", False),
        ("Fails as read; the fault may be in our copy", True),
    ):
        yield from _section(title, [_finding(f, report) for f in causes if f.as_read == as_read])
    doubtful = [f for f in report if f.verdict == "undecided" and f.counterexample]
    yield from _section("Would fail, if confirmed", [_finding(f, report) for f in doubtful])
    for title, verdict in (
        ("Not read", "unread"),
        ("Undecided", "undecided"),
        ("Supported, but not proved", "supported"),
    ):
        yield from _section(
            title,
            [_finding(f, report) for f in report if f.verdict == verdict and not f.counterexample],
        )
    proved = [finding for finding in report if finding.verdict == "proved"]
    if everything:
        yield from _section("Proved", [_finding(finding, report) for finding in proved])
    elif excepted := [(f.label, ", ".join(f.excluded)) for f in proved if f.excluded]:
        yield from _section("Proved only where both sides are defined", [_rows(excepted)])
    yield from _section("Numerical cross-checks", list(_checks(report)))
    yield from _section("Remarks on the text, which no algebra checks", _notes(report.remarks))
    yield from _section("Not checked", _notes(report.unchecked))
    yield from _section(
        "Assumed beyond the paper",
        [_rows(("•", text) for text in report.assumed)] * bool(report.assumed),
    )
    if proved and not everything:
        yield _text(
            f"\nAdd --all to list the {len(proved)} proved claim{'s' * (len(proved) > 1)}.", "dim"
        )


def _section(title: str, parts: list[RenderableType]) -> Iterator[RenderableType]:
    if parts:
        yield _text(f"\n{title}\n{'─' * len(title)}", "bold")
    for index, part in enumerate(parts):
        yield Group(Text(), part) if index else part


def _finding(finding: Finding, report: Report) -> RenderableType:
    heading = Text.assemble(
        (_safe(finding.label), f"bold {COLOURS[finding.verdict]}"), "  ", _safe(finding.about or "")
    )
    rows = list(_details(finding))
    if caused := report.consequences(finding):
        rows.append(("causes", Group(*(part for each in caused for part in _consequence(each)))))
    return Group(heading, _indented(_rows(rows, "dim"), 2))


def _details(finding: Finding) -> Iterator[Row]:
    file, _, line = finding.place.rpartition(":")
    yield "at", f"{Path(file).name}:{line}" if line.isdigit() else Path(finding.place).name
    printed, right = _marked(
        finding.claim.text, finding.correction.text if finding.correction else finding.claim.text
    )
    if finding.raw is not None and finding.verdict == "unread":
        yield "our copy", " ".join(finding.raw.split())
    else:
        yield "as read" if finding.as_read else "printed", Wrapped(printed)
    if finding.assumed:
        yield "given", ", ".join(finding.assumed)
    if finding.failing and finding.failing.text != finding.claim.text:
        yield f"link {finding.link}", _formula(finding.failing.text)
    if finding.correction:
        yield (
            "correct",
            Wrapped(right + _safe("".join(f", if {text}" for text in finding.correction_assumes))),
        )
        if finding.expected is None:
            yield "LaTeX", _with_changes_marked(finding)
    elif finding.derived:
        yield "derived", _formula(finding.derived.text)
    if finding.glyphs:
        yield (
            "lost",
            ", ".join(f"{glyph} = {value}" for glyph, value in finding.glyphs.items())
            + " fits best" * (not finding.holds),
        )
    for difference in finding.terms[:MOST_TERMS]:
        sides = [
            ("derived", _formula(difference.derived.text)),
            ("printed", _formula(difference.printed.text)),
        ]
        yield (
            "differs",
            Group(
                _formula(f"the coefficient of {difference.term.text}"),
                _indented(_rows(sides, "dim"), 2),
            ),
        )
    if len(finding.terms) > MOST_TERMS:
        yield "", f"and {len(finding.terms) - MOST_TERMS} more terms, listed in the JSON report"
    if example := finding.counterexample:
        values = f"left side {example.left}, right side {example.right}"
        yield "example", f"{example.text}\n{values}" if example.text else values
    if finding.reason and finding.reason != "the two sides differ":
        yield "why", finding.reason
    if finding.excluded:
        yield "where", ", ".join(finding.excluded)
    if finding.note and not finding.holds:
        yield "note", finding.note


def _with_changes_marked(finding: Finding) -> str:
    """The repair as its author would type it, with each change as ⟦old → new⟧."""
    marked = finding.repair or ""
    for change in reversed(finding.changes):
        start, end = change.mended
        old = finding.claim.latex[slice(*change.printed)]
        marked = f"{marked[:start]}⟦{old} → {marked[start:end]}⟧{marked[end:]}"
    return " ".join(marked.split())


def _consequence(finding: Finding) -> Iterator[RenderableType]:
    about = " ".join(filter(None, [finding.about, "(as read)" * finding.as_read]))
    yield Text.assemble((_safe(finding.label), "bold red"), "  ", _safe(about))
    if finding.correction:
        yield _indented(
            Wrapped(
                Text.assemble(
                    ("correct: ", "dim"), _marked(finding.claim.text, finding.correction.text)[1]
                )
            ),
            2,
        )
    elif finding.derived:
        yield _indented(_formula(finding.derived.text), 2)


def _surprise(finding: Finding) -> Row:
    changed = finding.expected not in (None, finding.verdict)
    problems = [
        f"recorded as {finding.expected}, but {finding.verdict}" * changed,
        finding.correction_trouble,
    ]
    return finding.label, "; ".join(filter(None, problems))


def _checks(report: Report) -> Iterator[RenderableType]:
    if code := [check for check in report.checks if check.kind == "code"]:
        good = [check for check in code if check.passed]
        worst = max((check.error for check in good), default=0)
        summary = f"{len(good)} of {len(code)} functions in float64 match their certified values"
        rows = [
            (_text(c.subject, "red"), f"relative error {c.error:.0e}; {c.detail}")
            for c in code
            if not c.passed
        ]
        yield Group(
            _text(summary + (f", to a relative {worst:.0e}." if good else ".")),
            *([_indented(_rows(rows), 2)] * bool(rows)),
        )
    for kind, title in CHECKS.items():
        if lines := [
            (_text(c.subject, "bold"), "FAILS: " * (not c.passed) + c.detail)
            for c in report.checks
            if c.kind == kind
        ]:
            yield Group(_text(title), _indented(_rows(lines), 2))


def _notes(notes: list[Note]) -> list[RenderableType]:
    return [
        _rows(
            ("•", Text.assemble((_safe(note.place), "bold"), _safe(f": {note.text}")))
            for note in notes
        )
    ] * bool(notes)


def _verdict(finding: Finding) -> Text:
    return Text(
        finding.verdict + " as read" * (finding.as_read and finding.verdict != "unread"),
        COLOURS[finding.verdict],
    )


def _marked(printed: str, right: str) -> tuple[Text, Text]:
    """Both formulas, each with what sets it apart from the other in colour."""
    first, second = _text(printed), _text(right)
    for change, a, a_end, b, b_end in SequenceMatcher(
        None, first.plain, second.plain, autojunk=False
    ).get_opcodes():
        if change != "equal":
            first.stylize("bold red", a, a_end)
            second.stylize("bold green", b, b_end)
    return first, second


def _rows(rows: Iterable[Row], style: str = "") -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(style=style, overflow="fold", max_width=30)
    for row in rows:
        while len(table.columns) < len(row):
            table.add_column(overflow="fold")
        table.add_row(*(_text(cell) if isinstance(cell, str) else cell for cell in row))
    return table


def _indented(part: RenderableType, width: int) -> Padding:
    return Padding(part, (0, 0, 0, width), expand=False)


def _formula(text: str) -> Wrapped:
    return Wrapped(_text(text))


def _text(text: str, style: str = "") -> Text:
    return Text(_safe(text), style)


def _safe(text: str) -> str:
    """Without control codes, which a terminal would obey."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text)
