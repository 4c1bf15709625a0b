"""The audit of one paper."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import get_args

from kolmosym.crosscheck.check import Check
from kolmosym.paper.schema import Note, Verdict
from kolmosym.verify.finding import Finding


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
        parts = [f"{standing} of {total} {noun}{'s' * (total > 1)} stand{'s' * (standing == 1)}"]
        if failing:
            as_read = all(finding.as_read for finding in findings if finding.verdict == "refuted")
            parts.append(
                f"{failing} fail{'s' * (failing == 1)} as {'read' if as_read else 'printed'}"
            )
        if unknown := total - standing - failing:
            parts.append(f"{unknown} could not be judged")
        return "; ".join(parts) + "."

    def consequences(self, cause: Finding) -> list[Finding]:
        return [finding for finding in self.findings if finding.caused_by[:1] == [cause.label]]
