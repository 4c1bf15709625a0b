"""What is said of one finding."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Literal

from kolmosym.report.outline import Block, Entry, Fields, Math, Tone, Verbatim, Words
from kolmosym.report.snippet import snippet
from kolmosym.verify.finding import Counterexample, Finding, Formula

# A summary is for whoever runs the audit, and errata for the author or the editor.
Extent = Literal["summary", "errata", "everything"]
Field = tuple[str, Block]

TONES: dict[str, Tone] = {
    "proved": "good",
    "supported": "good",
    "refuted": "bad",
    "undecided": "doubtful",
    "unread": "doubtful",
}
MOST_TERMS = 6  # in a summary


def finding_entry(finding: Finding, extent: Extent) -> Entry:
    fields = Fields([*_fields(finding, extent)])
    return Entry(finding.label, finding.about or "", fields, TONES[finding.verdict])


def consequence_entry(finding: Finding, extent: Extent) -> Entry:
    entry = replace(finding_entry(finding, extent), status="as read" * finding.as_read)
    if extent != "summary":
        return entry
    rows = [row for row in entry.fields.rows if row[0] in ("at", "correct", "repaired", "derived")]
    return replace(entry, fields=Fields(rows))


def _fields(finding: Finding, extent: Extent) -> Iterator[Field]:
    source = "as read" if finding.as_read else "printed"
    file, _, line = finding.place.rpartition(":")
    place = f"{Path(file).name}:{line}" if line.isdigit() else Path(finding.place).name
    # A line of a manuscript helps its author; one of a derivation file, only who has that file.
    if ".toml" not in place or (extent != "errata" and finding.verdict != "proved"):
        yield "at", Words(place)
    yield from _formulas(finding, source, extent)
    if finding.glyphs:
        fitted = ", ".join(f"{g} = {finding.glyphs[g]}" for g in sorted(finding.glyphs, key=_rank))
        yield "lost", Words(fitted if finding.holds else f"the best fit is {fitted}")
    yield from _terms(finding, source, extent)
    if finding.counterexample:
        yield from _example(finding, finding.counterexample)
    if finding.reason and finding.reason != "the two sides differ":
        reason, _, details = finding.reason.partition("\n")
        yield "why", Words(reason)
        if details and reason != "illegible":
            yield "", Verbatim(details)
    if finding.excluded:
        yield "where", Words(", ".join(finding.excluded))
    if finding.caused_by[1:]:
        yield "origin", Words(f"each of {', '.join(finding.caused_by)} would explain it")
    if finding.note and not finding.holds:
        yield "note", Words(finding.note)
    if extent == "everything" and (code := snippet(finding)):
        yield "to check", Verbatim(code.rstrip(), program=True)


def _formulas(finding: Finding, source: str, extent: Extent) -> Iterator[Field]:
    claim, correction = finding.claim, finding.correction and _math(finding.correction)
    if finding.verdict == "unread" or claim.typeset is None:  # to typeset it would pick a reading
        text = " ".join((finding.raw or claim.latex).split())
        yield "our copy" if finding.as_read else source, Verbatim(text)
    elif correction:
        printed, correction = _math(claim).against(correction)
        yield source, printed
    else:
        yield source, _math(claim)
    if finding.assumed:
        yield "given", Words(", ".join(finding.assumed))
    if finding.failing and finding.failing.text != claim.text:
        yield f"link {finding.link}", _math(finding.failing)
    if correction:
        # What a search found is proved, but need not be what the author meant.
        yield "correct" if finding.expected else "repaired", correction
        if finding.correction_assumes:
            yield "provided", Words(", ".join(finding.correction_assumes))
        if finding.expected is None and finding.changes and extent != "errata":
            yield "LaTeX", Verbatim(_with_changes(finding))
    elif finding.derived:
        yield "derived", _math(finding.derived)


def _terms(finding: Finding, source: str, extent: Extent) -> Iterator[Field]:
    briefer = finding.correction or (finding.derived and extent == "errata")
    if briefer and extent != "everything":
        return
    terms = finding.terms[: MOST_TERMS if extent == "summary" else None]
    for index, difference in enumerate(terms):
        sides: list[Field] = [
            (source, _math(difference.printed)),
            ("derived", _math(difference.derived)),
        ]
        lead = Math.of(
            f"the coefficient of {difference.term.text}",
            rf"\text{{the coefficient of }} {difference.term.latex}",
        )
        yield "" if index else "differs", lead
        yield "", Fields(sides)
    if more := len(finding.terms) - len(terms):
        yield "", Words(f"and {more} more, which --all lists")


def _with_changes(finding: Finding) -> str:
    """The repair as its author would type it, with each change as ⟦old → new⟧."""
    marked = finding.repair or ""
    for change in reversed(finding.changes):
        start, end = change.mended
        old = finding.claim.latex[slice(*change.printed)]
        marked = f"{marked[:start]}⟦{old} → {marked[start:end]}⟧{marked[end:]}"
    return " ".join(marked.split())


def _example(finding: Finding, example: Counterexample) -> Iterator[Field]:
    left, right = (
        side.replace("inf", "∞").replace("-", "−") for side in (example.left, example.right)
    )
    values = Words(f"left side {left}, right side {right}")
    if (finding.reason or "").startswith("the remainder"):
        values = Words(f"the remainder over its stated order tends to {left}")
    if not example.text:
        yield "example", values
        return
    point = [f"{{{name} = {_array(value)}}}" for name, value in example.point.items()]
    path = [f"{{{name} = {course}}}" for name, course in (example.path or {}).items()]
    path[:1] = [rf"\text{{along }} {first}" for first in path[:1]]
    yield "example", Math.of(example.text, r", \ ".join(point + path))
    yield "", values


def _array(value: str) -> str:
    """A number as it is; a list as a column, and a list of lists as a matrix."""
    if not value.startswith("["):
        return value
    rows = re.findall(r"\[([^][]*)\]", value) if value[1] == "[" else value[1:-1].split(", ")
    cells = r" \\ ".join(row.replace(",", " &") for row in rows)
    return rf"\begin{{pmatrix}} {cells} \end{{pmatrix}}"


def _math(formula: Formula) -> Math:
    return Math.of(formula.text, formula.typeset or formula.latex)


def _rank(glyph: str) -> tuple[int, str]:
    return len(glyph), unicodedata.normalize("NFKC", glyph)
