"""The audit of one paper."""

import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from kolmosym.crosscheck.check import Check
from kolmosym.paper.schema import Note, Verdict
from kolmosym.report.notebook import ShownFinding
from kolmosym.verify.finding import Finding

if TYPE_CHECKING:
    from kolmosym.report.formats import Format


@dataclass(frozen=True, repr=False)
class Report:
    """Its findings in file order; `report[label]` is one of them."""

    title: str
    citation: str | None
    findings: list[Finding]
    checks: list[Check]
    assumed: list[str]
    remarks: list[Note]
    unchecked: list[Note]

    def __post_init__(self) -> None:
        object.__setattr__(self, "findings", [ShownFinding(**vars(f)) for f in self.findings])

    def __getitem__(self, label: str) -> Finding:
        for finding in self.findings:
            if finding.label == label:
                return finding
        raise KeyError(label)

    def __contains__(self, label: object) -> bool:
        return any(finding.label == label for finding in self.findings)

    def __iter__(self) -> Iterator[Finding]:
        return iter(self.findings)

    def __len__(self) -> int:
        return len(self.findings)

    def __repr__(self) -> str:
        return f"<Report of {self.title!r}: {self.tally}>"

    def __str__(self) -> str:
        return self.render()

    def _repr_html_(self) -> str:
        from kolmosym.report.as_html import notebook_html
        from kolmosym.report.sections import outline

        return str(notebook_html(outlines=[outline(self, "summary")]))

    def render(self, format: "Format" = "text", *, everything: bool = False) -> str:
        """As text, json, html, latex or markdown; `everything` adds the proved claims."""
        from kolmosym.report import formats

        return formats.render([self], format, everything)

    def write(
        self,
        path: str | os.PathLike[str],
        format: "Format | None" = None,
        *,
        everything: bool = False,
    ) -> None:
        """By default in the format of the file's suffix: .html, .tex, .md, .json, or else text."""
        from kolmosym.report import formats

        format = format or formats.format_of(Path(path))
        text = self.render(format, everything=everything)
        formats.write(Path(path), text, format, (finding.place for finding in self))

    @property
    def as_expected(self) -> bool:
        """Each recorded verdict is the computed one, and every other claim holds."""
        return all(finding.as_expected for finding in self.findings)

    @property
    def tally(self) -> str:
        counts = Counter(finding.verdict for finding in self.findings)
        parts = ", ".join(
            f"{counts[verdict]} {verdict}" for verdict in get_args(Verdict) if counts[verdict]
        )
        return f"{len(self)} claim{'s' * (len(self) != 1)}: {parts}"

    @property
    def headline(self) -> str:
        """Whether the main results stand; without any marked as main, every claim counts."""
        main = [finding for finding in self.findings if finding.main]
        findings, noun = main or self.findings, "main result" if main else "claim"
        total, standing = len(findings), sum(finding.holds for finding in findings)
        failing = sum(finding.verdict == "refuted" for finding in findings)
        if standing == total:
            return f"The {noun} stands." if total == 1 else f"All {total} {noun}s stand."
        as_read = all(finding.as_read for finding in findings if finding.verdict == "refuted")
        source = "as read" if as_read else "as printed"
        if total == 1:
            return f"The {noun} {f'fails {source}' if failing else 'could not be judged'}."
        parts = [f"{standing} of {total} {noun}s stand{'s' * (standing == 1)}"]
        if failing:
            parts.append(f"{failing} fail{'s' * (failing == 1)} {source}")
        if unknown := total - standing - failing:
            parts.append(f"{unknown} could not be judged")
        return "; ".join(parts) + "."

    def consequences(self, cause: Finding) -> list[Finding]:
        return [finding for finding in self.findings if finding.caused_by[:1] == [cause.label]]
