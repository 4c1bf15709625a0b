"""Write the functions of a paper as verified code."""

import os
import warnings
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import get_args

from kolmosym.codegen.emission import MARK, Emitted, Language, sources
from kolmosym.errors import KolmosymError
from kolmosym.files import write_whole
from kolmosym.paper.derivation import Function, Paper, PaperName, load


class NotRunWarning(UserWarning):
    """Code was written without being run, because its toolchain is missing."""


@dataclass(frozen=True)
class Emission:
    files: list[Path]
    functions: list[Emitted]

    @property
    def verified(self) -> bool:
        return all(function.error is not None for function in self.functions)


def emit(
    paper: PaperName,
    language: Language = "python",
    out: str | os.PathLike[str] = ".",
    *,
    functions: Iterable[str] | None = None,
) -> Emission:
    """Write the [[function]] entries of a paper, or those named, into the folder `out`.

    The code is first run against mpmath. If it misses the bar, or rests on a refuted formula,
    a KolmosymError says so and the folder is left as it was.
    """
    if language not in get_args(Language):
        raise KolmosymError(
            f"language must be one of {', '.join(get_args(Language))}, not {language!r}"
        )
    loaded = load(paper)
    made = sources(loaded, _chosen(loaded, functions), language)
    files = {Path(out) / name: text for name, text in made.files.items()}
    _write_all(files, Path(out))
    if made.not_run:
        warnings.warn(f"the code was not run, because {made.not_run}", NotRunWarning, stacklevel=2)
    return Emission(list(files), made.functions)


def _chosen(paper: Paper, names: Iterable[str] | None) -> list[Function]:
    known = {function.entry.name: function for function in paper.functions}
    if not known:
        raise KolmosymError(f"{paper.path}: there is no [[function]] to emit")
    wanted = [names] if isinstance(names, str) else list(names or known)
    for name in wanted:
        if name not in known:
            close = get_close_matches(name, known, 3) or known
            raise KolmosymError(f"no function is called {name}; try {', '.join(close)}")
    return [function for name, function in known.items() if name in wanted]


def _write_all(files: Mapping[Path, str], folder: Path) -> None:
    """All of them or none."""
    try:
        before = {path: path.read_bytes() for path in files if os.path.lexists(path)}
        for path, content in before.items():
            if MARK.encode() not in content[: 2 * len(MARK)]:
                raise KolmosymError(
                    f"{path}: `kolmosym emit` did not write this file; move it, or use --out"
                )
        new_folders = [each for each in (folder, *folder.parents) if not each.exists()]
    except OSError as error:
        raise KolmosymError(f"{error.filename}: {error.strerror}") from None
    written = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for path, text in files.items():
            write_whole(path, text)
            written.append(path)
    except BaseException as error:
        for path in written:
            write_whole(path, before[path]) if path in before else path.unlink()
        for each in new_folders:
            with suppress(OSError):
                each.rmdir()
        if isinstance(error, OSError):
            raise KolmosymError(f"{folder}: cannot be made a folder: {error.strerror}") from None
        raise
