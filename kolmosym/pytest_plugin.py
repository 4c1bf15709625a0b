"""Collects derivations as tests: one test a claim, with recorded errata as strict xfails.

pytest loads this in every project that has kolmosym installed, so it imports the engine only once
a derivation is to be collected.
"""

from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from kolmosym.errors import KolmosymError

if TYPE_CHECKING:
    from kolmosym.paper.derivation import Paper
    from kolmosym.verify.finding import Finding

SETTING = "kolmosym_derivations"


def pytest_addoption(parser: pytest.Parser) -> None:
    about = "glob patterns of derivation files, relative to the root directory"
    parser.addini(SETTING, about, type="args", default=[])


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix != ".toml":
        return None
    config = parent.config
    patterns = (config.rootpath / pattern for pattern in config.getini(SETTING))
    configured = any(
        file_path.parent == each or fnmatch(str(file_path), str(each)) for each in patterns
    )
    # Another plugin may own a .toml file that is named, so it must look like ours.
    named = parent.session.isinitpath(file_path) and b"claim" in file_path.read_bytes()
    return DerivationFile.from_parent(parent, path=file_path) if configured or named else None


class DerivationFile(pytest.File):
    def collect(self) -> Iterator["ClaimItem"]:
        from kolmosym.paper.derivation import load

        try:
            self.paper = load(self.path)
        except KolmosymError as error:
            raise self.CollectError(str(error)) from None
        for index, claim in enumerate(self.paper.claims):
            item = ClaimItem.from_parent(
                self, name=claim.entry.label, paper=self.paper, index=index
            )
            expected, erratum = claim.entry.expected, claim.entry.erratum
            if expected not in (None, "proved", "supported"):
                reason = f"recorded as {expected}" + (
                    f": {erratum.note}" if erratum and erratum.note else ""
                )
                item.add_marker(pytest.mark.xfail(reason=reason, raises=AsRecorded, strict=True))
            yield item


class Unexpected(Exception):
    """A claim does not have the verdict that it should."""


class AsRecorded(Exception):
    """A claim fails just as its record says. Any other failure is not excused."""


class ClaimItem(pytest.Item):
    def __init__(self, *, paper: "Paper", index: int, **options: Any) -> None:
        super().__init__(**options)
        self.paper, self.claim = paper, paper.claims[index]

    def runtest(self) -> None:
        from dataclasses import replace

        from kolmosym.verify.judge import judge_all

        try:
            finding = next(judge_all(replace(self.paper, claims=[self.claim])))
        except KolmosymError as error:
            raise Unexpected(str(error)) from None
        if not finding.as_expected:
            raise Unexpected(_explained(finding))
        if not finding.holds:
            raise AsRecorded(_explained(finding))

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, Unexpected | AsRecorded):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        file, _, line = self.claim.place.rpartition(":")
        here = line.isdigit() and Path(file) == self.path
        return self.path, int(line) - 1 if here else 0, f"claim {self.name}"


def _explained(finding: "Finding") -> str:
    recorded = f", but is recorded as {finding.expected}" * (
        finding.expected not in (None, finding.verdict)
    )
    lines = [f"{finding.label} is {finding.verdict}{recorded}", finding.place, finding.claim.text]
    if example := finding.counterexample:
        where = f"at {example.text}: " * bool(example.text)
        lines.append(f"{where}left = {example.left}, right = {example.right}")
    lines += filter(None, [finding.reason, finding.correction_trouble])
    if finding.repair:
        lines.append(f"correction: {finding.repair}")
    return "\n  ".join(lines)
