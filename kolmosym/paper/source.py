"""One derivation file on disk: its checked contents, and the line that each entry is on."""

import difflib
import re
import tomllib
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec

from kolmosym.errors import KolmosymError
from kolmosym.paper import schema
from kolmosym.paper.manuscript.masks import MARKDOWN

LARGEST_FILE = 5_000_000  # bytes
MANUSCRIPTS = {".tex", ".rnw", *MARKDOWN}
QUOTING = (
    "Write LaTeX in single quotes, such as latex = '\\frac{a}{b}', or in ''' if it has a prime."
)
# In double quotes, TOML silently reads the start of \frac, \beta or \nu as a control code.
_MANGLED = re.compile(
    r"""^[^#'"\n]*(?:'[^'\n]*'[^#'"\n]*)*"(?:[^"\\\n]|\\\\)*\\[bfnrt][a-z]""", re.M
)


@dataclass(frozen=True)
class Source:
    path: Path
    text: str
    contents: schema.File
    defined_at: Mapping[str, str] = field(default_factory=dict)  # where a manuscript does it

    def place(self, table: str, entry: str | int | None = None) -> str:
        if table == "define" and isinstance(entry, str) and entry in self.defined_at:
            return self.defined_at[entry]
        return _place(self.path, self._lines, self._headers, table, entry)

    @cached_property
    def _lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def _headers(self) -> dict[str, list[int]]:
        return _headers(self._lines)


def read_source(path: Path) -> Source:
    try:
        if path.suffix.lower() in MANUSCRIPTS:
            raise KolmosymError(
                f"{path}: this is a manuscript; draft its derivation file with `kolmosym init`"
            )
        if path.stat().st_size > LARGEST_FILE:
            raise KolmosymError(
                f"{path}: the file is larger than {LARGEST_FILE // 10**6} MB; split it"
            )
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise KolmosymError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError as error:
        raise KolmosymError(
            f"{path}: byte {error.start} is not UTF-8; save the file as UTF-8"
        ) from None
    try:
        data = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise KolmosymError(f"{path}: not valid TOML: {error}\n{_remedy(text, error)}") from None
    if mangled := _MANGLED.search(
        re.sub(r"(?s)'''.*?'''", lambda m: "\n" * m[0].count("\n"), text)
    ):
        line = mangled.string.count("\n", 0, mangled.end()) + 1
        raise KolmosymError(f"{path}:{line}: a backslash in double quotes is an escape.\n{QUOTING}")
    if isinstance(version := data.get("format"), int) and version != schema.FORMAT:
        raise KolmosymError(
            f"{path}: format {version} is not known; this kolmosym reads format {schema.FORMAT}"
        )
    try:
        source = Source(path, text, msgspec.convert(data, schema.File))
    except msgspec.ValidationError as error:
        raise KolmosymError(_explained(error, path, text)) from None
    for index, claim in enumerate(data.get("claim", ())):
        if problem := _claim_problem(claim):
            raise KolmosymError(f"{source.place('claim', index)}: claim: {problem}")
    return source


def _remedy(text: str, error: Exception) -> str:
    number = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(number[1]) - 1] if number else ""
    if odd := re.search(r"[^\S \t]|[\u200b\ufeff‘’“”]", line):
        return f"That line holds a {unicodedata.name(odd[0], 'control code')}; retype it in ASCII."
    return "Remove the ``` lines." if line.startswith("```") else QUOTING


def _claim_problem(claim: dict[str, Any]) -> str | None:
    if "equation" in claim:
        return "give `latex` or `equation`, not both" if "latex" in claim else None
    if missing := [key for key in ("label", "latex") if key not in claim]:
        return f"missing key {missing[0]}"
    return (
        "sides are chosen only from an `equation`" if {"from_side", "to_side"} & {*claim} else None
    )


def _explained(error: msgspec.ValidationError, path: Path, text: str) -> str:
    problem, _, where = str(error).partition(" - at `$.")
    steps = re.findall(r"\w+", where)
    table, index = (steps or [""])[0], next((int(s) for s in steps[1:2] if s.isdigit()), None)
    lines = text.split("\n")
    place = _place(path, lines, _headers(lines), table, index)
    if unknown := re.match(r"Object contains unknown field `(.*)`", problem):
        keys = _keys_at([step for step in steps if not step.isdigit()])
        close = difflib.get_close_matches(unknown[1], keys, 1)
        remedy = f"did you mean {close[0]}?" if close else f"the keys here are {', '.join(keys)}"
        first = int(place.rpartition(":")[2]) - 1 if place != str(path) else 0
        place = _key_place(path, lines, first, unknown[1]) or place
        return f"{place}: unknown key {unknown[1]}; {remedy}"
    problem = problem.replace("Object missing required field", "missing key").replace("`", "")
    problem = re.sub(r"^Expected str\b", "expected text in quotes", problem)
    key = ".".join(step for step in steps if not step.isdigit())
    return f"{place}: {key}: {problem[0].lower()}{problem[1:]}"


def _keys_at(steps: list[str]) -> list[str]:
    kind: Any = msgspec.inspect.type_info(schema.File)
    for step in steps:
        kind = next(key.type for key in kind.fields if key.name == step)
        while not hasattr(kind, "fields"):
            kind = (
                getattr(kind, "item_type", None)
                or getattr(kind, "value_type", None)
                or kind.types[0]
            )
    return [key.name for key in kind.fields]


def _headers(lines: list[str]) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    for number, line in enumerate(lines):
        if header := re.match(r"\s*\[\[?\s*(\w+)\s*\]", line):
            found.setdefault(header[1], []).append(number)
    return found


def _place(
    path: Path, lines: list[str], headers: dict[str, list[int]], table: str, entry: str | int | None
) -> str:
    """tomllib keeps no positions, so look for the table's header and then for the key."""
    starts = headers.get(table, [])[entry if isinstance(entry, int) else 0 :]
    if not starts:
        return _key_place(path, lines, 0, table) or str(path)
    keyed = _key_place(path, lines, starts[0], entry) if isinstance(entry, str) else None
    return keyed or f"{path}:{starts[0] + 1}"


def _key_place(path: Path, lines: list[str], start: int, key: str) -> str | None:
    pattern = re.compile(rf"""\s*\[*['"]?{re.escape(key)}['"]?\s*[=\]]""")
    found = (number for number in range(start, len(lines)) if key and pattern.match(lines[number]))
    return next((f"{path}:{number + 1}" for number in found), None)
