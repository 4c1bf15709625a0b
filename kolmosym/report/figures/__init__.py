"""The figures, each with its numbers."""

import io
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import matplotlib.style
import numpy as np

from kolmosym.errors import KolmosymError
from kolmosym.files import existing, write_whole
from kolmosym.report.figures import accuracy, lda_errata, minimax_errata
from kolmosym.report.figures.expected_errors import figure1, figure2, figure3
from kolmosym.report.figures.style import SETTINGS, Drawing

FIGURES: dict[str, Callable[[np.random.Generator], Drawing]] = {
    "figure1": figure1,
    "figure2": figure2,
    "figure3": figure3,
    "accuracy": accuracy.draw,
    "errata-lda": lda_errata.draw,
    "errata-minimax": minimax_errata.draw,
}
MARK = "Drawn by kolmosym"
# Without a date, a seed gives the same file.
METADATA: dict[str, dict[str, Any]] = {
    "png": {"Software": MARK},
    "pdf": {"Creator": MARK, "CreationDate": None},
}


def write_figures(
    out: Path,
    names: Iterable[str] = (),
    format: str = "png",
    rng: Any = 0,
    progress: Callable[[int, int], None] | None = None,
) -> list[Path]:
    """Draw those named, or all, into the folder `out`."""
    chosen = list(dict.fromkeys(names) or FIGURES)
    if unknown := [name for name in chosen if name not in FIGURES]:
        raise KolmosymError(f"no figure is called {unknown[0]}; choose from {', '.join(FIGURES)}")
    for name in chosen:
        _check_replaceable(out / name, format)
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise KolmosymError(f"{out}: cannot be made a folder: {error.strerror}") from None
    streams = dict(zip(FIGURES, np.random.default_rng(rng).spawn(len(FIGURES)), strict=True))
    written = []
    for done, name in enumerate(chosen, 1):
        with matplotlib.style.context(["default", SETTINGS]):
            drawing, picture = FIGURES[name](streams[name]), io.BytesIO()
            drawing.figure.savefig(picture, format=format, metadata=METADATA[format])
        written += [out / f"{name}.{format}", out / f"{name}.csv"]
        write_whole(written[-2], picture.getvalue())
        write_whole(written[-1], drawing.csv())
        if progress:
            progress(done, len(chosen))
    return written


def _check_replaceable(stem: Path, format: str) -> None:
    """A paper's own folder may well hold a figure1.pdf. Numbers are ours if their picture is."""
    pictures = {end: existing(stem.with_suffix(f".{end}")) for end in METADATA}
    ours = {end: MARK.encode() in content for end, content in pictures.items()}
    for end, replaceable in ((format, ours[format]), ("csv", any(ours.values()))):
        if not replaceable and existing(path := stem.with_suffix(f".{end}")):
            raise KolmosymError(
                f"{path}: kolmosym did not write this file; remove it, or choose another folder"
            )
