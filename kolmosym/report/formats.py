"""Reports in each format, and which one a file's name asks for."""

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal, get_args
from zlib import crc32

from kolmosym.errors import KolmosymError
from kolmosym.files import existing, write_whole
from kolmosym.report.as_html import as_html
from kolmosym.report.as_json import as_json
from kolmosym.report.as_latex import as_latex
from kolmosym.report.as_markdown import as_markdown
from kolmosym.report.report import Report
from kolmosym.report.sections import outline
from kolmosym.report.terminal import Screen

Format = Literal["text", "json", "html", "latex", "markdown"]
SUFFIXES: dict[str, Format] = {
    ".json": "json",
    ".html": "html",
    ".htm": "html",
    ".tex": "latex",
    ".md": "markdown",
}
# No manuscript has one of these. Any other file is replaced only if it ends in its own checksum.
OUTPUT_SUFFIXES = (".json", ".html", ".htm", ".txt", ".log")
COMMENTS = {
    "text": "{}\n",
    "latex": "% {}\n",
    "markdown": "<!-- {} -->\n",
    "html": "<!-- {} -->\n",
    "json": "",
}


def format_of(path: Path | None) -> Format:
    return SUFFIXES.get(path.suffix.lower(), "text") if path else "text"


def render(
    reports: Sequence[Report], format: str, everything: bool = False, screen: Screen | None = None
) -> str:
    """HTML and JSON always hold `everything`."""
    match format:
        case "json":
            return as_json(reports)
        case "html":
            return str(as_html([outline(report, "everything") for report in reports]))
        case "latex" | "markdown":
            outlines = [outline(r, "everything" if everything else "errata") for r in reports]
            return as_latex(outlines) if format == "latex" else as_markdown(outlines)
        case "text":
            outlines = [outline(r, "everything" if everything else "summary") for r in reports]
            return "\n\n".join(map((screen or Screen()).outline, outlines))
    raise KolmosymError(f"format must be one of {', '.join(get_args(Format))}, not {format!r}")


def write(path: Path, text: str, format: str, places: Iterable[str]) -> None:
    """Never over the source of a claim at one of `places`, nor over anything else of the user's."""
    sources = {os.path.realpath(re.sub(r":\d+$", "", place)) for place in places}
    if path.suffix == ".toml" or os.path.realpath(path) in sources:
        raise KolmosymError(f"{path}: a report must not replace its source; choose another name")
    if path.suffix.lower() in OUTPUT_SUFFIXES:
        write_whole(path, text)
        return
    if not _is_sealed(existing(path)):
        raise KolmosymError(
            f"{path}: kolmosym did not write this file, or it has been edited since;"
            " remove it, or choose another name"
        )
    text = text.removesuffix("\n") + "\n"
    write_whole(path, text + COMMENTS[format].format(_seal(text)))


def _seal(text: str) -> str:
    return f"kolmosym may replace this file until it is edited ({crc32(text.encode()):08x})"


def _is_sealed(content: bytes) -> bool:
    """Whether its last line vouches for the rest. An empty file has nothing to lose."""
    lines = content.decode(errors="replace").replace("\r\n", "\n").splitlines(keepends=True)
    return not lines or _seal("".join(lines[:-1])) in lines[-1]
