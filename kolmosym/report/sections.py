"""What is said of a whole paper, and in which order."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from kolmosym.crosscheck.check import Check
from kolmosym.paper.schema import Note
from kolmosym.report.entries import TONES, Extent, consequence_entry, finding_entry
from kolmosym.report.outline import Block, Item, Listing, Outline, Section, Tone, Words
from kolmosym.verify.finding import Finding

if TYPE_CHECKING:
    from kolmosym.report.report import Report

CHECKS = {
    "simulation": "Each claim about a random quantity, against simulation:",
    "limit": "Each limit, against the exact probability:",
    "expansion": "Each expansion, against numerical derivatives of the definitions:",
}
MEANINGS = {
    "proved": "It holds, by exact algebra, wherever both sides are defined in the declared range.",
    "refuted": "It fails at the example given, in exact or interval arithmetic. Each claim is "
    "judged from the definitions, so one misprint does not condemn what follows it.",
    "supported": "It has no proof, but holds to 30 digits at many points of its range.",
    "undecided": "It could be neither proved nor refuted.",
    "unread": "It is malformed, ambiguous or illegible, and so was not judged.",
    "printed": "The claim as it was understood and tested. It may join part of a printed formula "
    "to what the text says that it equals.",
    "as read": "The formula is a reading of a damaged or ambiguous source. The verdict is on that "
    "reading, and a fault may not be the author's.",
    "correct": "A recorded correction, which this audit proved.",
    "repaired": "A small change, found by search, with which the claim is proved. The author may "
    "have meant another.",
}


def outline(report: "Report", extent: Extent) -> Outline:
    main = [finding for finding in report if finding.main]
    tones = {TONES[finding.verdict] for finding in main or report}
    tone: Tone = "bad" if "bad" in tones else "doubtful" if "doubtful" in tones else "good"
    sections = [Section(title, blocks) for title, blocks in _sections(report, extent) if blocks]
    return Outline(
        " ".join(report.title.split()),
        " ".join((report.citation or "").split()),
        report.headline,
        tone,
        f"{report.tally}.",
        Listing([_main(finding) for finding in main]),
        sections,
    )


def _sections(report: "Report", extent: Extent) -> Iterator[tuple[str, list[Block]]]:
    def entries(verdict: str, failing: bool = False) -> list[Block]:
        chosen = (f for f in report if f.verdict == verdict and bool(f.counterexample) == failing)
        return [finding_entry(finding, extent) for finding in chosen]

    yield "Not as recorded", _listed([item for f in report for item in _surprise(f)])
    yield "Fails as printed", _faults(report, extent, as_read=False)
    yield "Fails as read; the fault may be in our copy", _faults(report, extent, as_read=True)
    yield "Would fail, if confirmed", entries("undecided", failing=True)
    yield "Not read", entries("unread")
    yield "Undecided", entries("undecided")
    yield "Remarks on the text, which no algebra checks", _notes(report.remarks)
    yield "Numerical cross-checks", [*_checks(report.checks, extent)]
    yield "Supported, but not proved", entries("supported")
    if extent == "everything":
        yield "Proved", entries("proved")
    else:
        partly = (f for f in report if f.verdict == "proved" and f.excluded)
        items = [Item(finding.label, ", ".join(finding.excluded)) for finding in partly]
        yield "Proved only where both sides are defined", _listed(items)
    yield "Not checked", _notes(report.unchecked)
    yield "Assumed beyond the paper", _listed([Item("", text) for text in report.assumed])
    if extent != "summary":
        yield "How to read this report", _listed([*_legend(report)])


def _main(finding: Finding) -> Item:
    status = finding.verdict + " as read" * (finding.as_read and finding.verdict != "unread")
    mended = f"holds once {'corrected' if finding.expected else 'repaired'}"
    parts = [finding.about, mended * bool(finding.correction)]
    return Item(finding.label, "; ".join(filter(None, parts)), status, TONES[finding.verdict])


def _surprise(finding: Finding) -> Iterator[Item]:
    changed = finding.expected not in (None, finding.verdict)
    recorded = f"recorded as {finding.expected}, but {finding.verdict}" * changed
    if problems := "; ".join(filter(None, [recorded, finding.correction_trouble])):
        yield Item(finding.label, problems)


def _faults(report: "Report", extent: Extent, as_read: bool) -> list[Block]:
    return [
        replace(
            finding_entry(cause, extent),
            consequences=[consequence_entry(f, extent) for f in report.consequences(cause)],
        )
        for cause in report
        if cause.verdict == "refuted" and not cause.caused_by and cause.as_read == as_read
    ]


def _checks(checks: list[Check], extent: Extent) -> Iterator[Block]:
    if extent == "errata" and checks:
        passed = sum(check.passed for check in checks)
        yield Words(f"{passed} of {len(checks)} numerical checks of the derived results pass.")
        yield from _listed([_check(check) for check in checks if not check.passed])
        return
    if code := [check for check in checks if check.kind == "code"]:
        errors = [check.error for check in code if check.passed]
        summary = f"{len(errors)} of {len(code)} functions in float64 match their certified values"
        yield Words(summary + (f", to a relative {max(errors):.0e}." if errors else "."))
        yield from _listed([_check(check) for check in code if not check.passed])
    for kind, title in CHECKS.items():
        if items := [_check(check) for check in checks if check.kind == kind]:
            yield from (Words(title), Listing(items))


def _check(check: Check) -> Item:
    if check.passed:
        return Item(check.subject, check.detail)
    error = f"relative error {check.error:.0e}; " * (check.kind == "code" and check.error >= 0)
    return Item(check.subject, error + check.detail, "FAILS", "bad")


def _notes(notes: list[Note]) -> list[Block]:
    return _listed([Item(note.place, note.text) for note in notes])


def _listed(items: list[Item]) -> list[Block]:
    return [Listing(items)] if items else []


def _legend(report: "Report") -> Iterator[Item]:
    used = {str(finding.verdict) for finding in report}
    used |= {"as read" if finding.as_read else "printed" for finding in report}
    used |= {"correct" if f.expected else "repaired" for f in report if f.correction}
    yield from (Item(word, meaning) for word, meaning in MEANINGS.items() if word in used)
