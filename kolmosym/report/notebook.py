"""Findings and derived results that a notebook shows as typeset mathematics.

They are made in lower layers, which know nothing of reports, and gain their display here.
"""

from collections.abc import Iterable
from dataclasses import replace

from kolmosym.paper.derived import Result
from kolmosym.report.outline import Entry
from kolmosym.verify.finding import Finding


class ShownFinding(Finding):
    @property
    def reproduction(self) -> str | None:
        """Python that evaluates both sides at the counterexample, with mpmath alone."""
        from kolmosym.report.snippet import snippet

        return snippet(self)

    def _repr_html_(self) -> str:
        from kolmosym.report.entries import finding_entry

        return _html([replace(finding_entry(self, "everything"), status=self.verdict)])


class ShownResult(Result):
    def _repr_html_(self) -> str:
        return ShownResults([self])._repr_html_()


class ShownResults(list[Result]):
    def _repr_html_(self) -> str:
        from kolmosym.report.results import result_entry

        return _html(map(result_entry, self))


def _html(entries: Iterable[Entry]) -> str:
    from kolmosym.report.as_html import notebook_html

    return str(notebook_html(blocks=list(entries)))
