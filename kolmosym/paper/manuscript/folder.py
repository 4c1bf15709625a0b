"""The files of one manuscript: which may be read, and how much."""

import os
from bisect import bisect
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from pathlib import Path

from kolmosym.errors import KolmosymError

LARGEST_MANUSCRIPT = 5_000_000  # bytes, in all its files
MOST_FILES = 1000


class NotRead(Exception):
    """A file that the manuscript names is left out, for this reason."""


@dataclass(frozen=True, eq=False)
class Text:
    path: Path
    text: str

    def line(self, offset: int) -> int:
        return bisect(self._line_ends, offset) + 1

    def place(self, offset: int) -> str:
        return f"{self.path}:{self.line(offset)}"

    @cached_property
    def _line_ends(self) -> list[int]:
        return list(accumulate(len(line) + 1 for line in self.text.split("\n")))


class Folder:
    def __init__(self, manuscript: Path, allowed: Iterable[Path]) -> None:
        self._home = manuscript.parent
        self._allowed = [real(folder) for folder in (self._home, *allowed)]
        self._bytes = self._files = 0

    def find(self, name: str, suffix: str, beside: Path) -> Path:
        """Where TeX would look, and then beside the file that asks."""
        candidates = [
            folder / file
            for folder in (self._home, beside.parent)
            for file in (name + suffix, name)
            if "\0" not in name
        ]
        inside = [c for c in candidates if any(map(real(c).is_relative_to, self._allowed))]
        if found := next(filter(os.path.isfile, inside), None):
            return found
        if candidates and candidates[0] not in inside:
            raise NotRead("it is outside the manuscript's folder; name its folder with --allow")
        raise NotRead("there is no such file")

    def read(self, path: Path) -> Text:
        if not os.path.isfile(path):  # noqa: PTH113  (Path.is_file raises on a very long name)
            raise KolmosymError(f"{path}: no such file; give the main .tex or .md file")
        try:
            self._bytes, self._files = self._bytes + path.stat().st_size, self._files + 1
            if self._bytes > LARGEST_MANUSCRIPT or self._files > MOST_FILES:
                raise KolmosymError(
                    f"{path}: a manuscript may have at most {LARGEST_MANUSCRIPT // 10**6} MB in "
                    f"{MOST_FILES} files; take one chapter at a time"
                )
            # Old encodings occur in names and comments. In a formula, � leaves it unread.
            return Text(path, path.read_text(encoding="utf-8-sig", errors="replace"))
        except OSError as error:
            raise KolmosymError(f"{path}: {error.strerror}") from None


def real(path: Path) -> Path:
    """With every link followed. Path.resolve would raise on a circle of them."""
    return Path(os.path.realpath(path))
