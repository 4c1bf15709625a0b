"""Draft a derivation file from a manuscript."""

import os
from collections.abc import Iterable
from pathlib import Path

from kolmosym.errors import KolmosymError
from kolmosym.paper.manuscript.draft import Draft, draft

PathName = str | os.PathLike[str]


def init(
    manuscript: PathName, out: PathName | None = None, *, allow: PathName | Iterable[PathName] = ()
) -> Draft:
    """Write a derivation file that points at the equations of a LaTeX or Markdown manuscript.

    `out` must not exist yet; by default it is the manuscript's name with .toml. `allow` names
    folders, besides the manuscript's own, from which \\input may read.
    """
    path = Path(manuscript)
    target = path.parent / f"{path.stem}.toml" if out is None else Path(out)
    allowed = [Path(name) for name in ([allow] if isinstance(allow, str | os.PathLike) else allow)]
    for folder in allowed:
        if not os.path.isdir(folder):  # noqa: PTH112  (Path.is_dir raises on a very long name)
            raise KolmosymError(f"{folder}: no such folder to allow")
    drafted = draft(path, target, allowed)
    _write_new(target, drafted.text)
    return drafted


def _write_new(path: Path, text: str) -> None:
    """The system refuses a name that is taken, so there is no moment between test and write."""
    try:
        file = path.open("xb")
        try:
            with file:
                file.write(text.encode(errors="replace"))
        except BaseException:
            path.unlink()
            raise
    except FileExistsError:
        raise KolmosymError(
            f"{path} exists, and init never overwrites; choose another name with --out"
        ) from None
    except OSError as error:
        raise KolmosymError(f"{path}: cannot be written: {error.strerror}") from None
