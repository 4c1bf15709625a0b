"""The first derivation file for a manuscript, as text for its author to review."""

import json
import os
import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from kolmosym.errors import KolmosymError
from kolmosym.paper.manuscript.document import Manuscript
from kolmosym.paper.manuscript.folder import real
from kolmosym.paper.manuscript.notes import gathered, short
from kolmosym.paper.manuscript.roles import Role, Roles
from kolmosym.paper.manuscript.suggest import Suggestions
from kolmosym.paper.manuscript.survey import Survey
from kolmosym.paper.schema import FORMAT, Note, RegimeTable

WIDTH = 100
PREFACE = """\
# A draft. `kolmosym audit` proves what it can of it now, and refutes nothing until you confirm:
#   1. In [symbols], correct each range and delete its question mark.
#   2. Delete a claim's `unconfirmed` line if it is meant to hold at every point of those ranges.
#      If it needs a condition, add one: assume = ['n > p']. If it is no claim, delete it.
# The formulas stay in the manuscript, which every audit reads afresh.
"""
UNCHECKED = """\
# The rest is not checked. To check one, make it a [[claim]], delete its `text`, and put the names
# that it needs in [symbols] or [define]."""


@dataclass(frozen=True)
class Draft:
    path: Path
    text: str
    ranges: dict[str, str]  # suggested, for each name in LaTeX that a claim rests on
    definitions: list[str]  # the names
    claims: list[str]  # the labels
    unchecked: list[Note]  # read, but no claim that can be checked
    unread: list[Note]


def draft(path: Path, out: Path, allowed: list[Path]) -> Draft:
    manuscript = Manuscript(path, allowed)
    if all(equation.is_inline for equation in manuscript.equations):
        skipped = "".join(f"\n{note.place}: {note.text}" for note in manuscript.skipped)
        raise KolmosymError(
            rf"{path}: no display equation was found, such as $$…$$, \[…\] or \begin{{align}}"
            + skipped
        )
    survey = Survey(manuscript)
    roles = Roles(survey)
    suggestions = Suggestions(survey, roles)
    head = [PREFACE, f"format = {FORMAT}", f"title = {_quoted(manuscript.title or path.stem)}"]
    head.append(f"manuscript = {_quoted(_relative(real(path.parent) / path.name, out))}")
    if allowed:
        folders = (_quoted(_relative(real(folder), out)) for folder in allowed)
        head.append(f"allow = [{', '.join(folders)}]")
    parts = ["\n".join(head), "\n".join(_symbols(roles, suggestions, survey))]
    if roles.regime:
        parts.append("\n".join(_regime(roles.regime.table)))
    parts += ("\n".join(_entries(role)) for role in roles.all if role.definition or role.claims)
    if notes := ["\n".join(_note(role)) for role in roles.all if role.left_out]:
        parts += [UNCHECKED, *notes]
    left = [
        (r, Note(place=r.equation.place, equation=r.equation.key, text=_left_out(r)))
        for r in roles.all
        if r.left_out
    ]
    return Draft(
        out,
        "\n\n".join(parts) + "\n",
        ranges={
            name.latex: suggestions[name].range for name in roles.symbols if name in roles.claimed
        },
        definitions=[role.definition.key for role in roles.all if role.definition],
        claims=[label for role in roles.all for label in _labels(role)],
        unchecked=gathered(note for role, note in left if role.left_out != role.unread),
        unread=gathered(manuscript.skipped + [n for r, n in left if r.left_out == r.unread]),
    )


def _symbols(roles: Roles, suggestions: Suggestions, survey: Survey) -> Iterator[str]:
    yield "[symbols]"
    spare = [name for name in roles.symbols if name not in roles.claimed]
    for name in sorted(roles.symbols, key=lambda name: name not in roles.claimed):
        if spare[:1] == [name]:
            yield "# Only in definitions that no claim uses, and so not yet in need of confirming:"
        found = suggestions[name]
        line = f"{_quoted(name.latex)} = {_quoted(found.range + '?')}"
        yield f"{line:<32}  {_comment(found.place, found.evidence)}" if found.evidence else line
    sides = [side for role in roles.all for side in role.sides]
    defined = {role.definition.name for role in roles.all if role.definition}
    listed = {*roles.symbols, *defined}
    for kind, names in (
        ("Vectors and matrices", list(survey.shapes.arrays)),
        ("Unknown functions", [name for side in sides for name in side.calls]),
        ("Names in unchecked equations alone", [name for side in sides for name in side.values]),
    ):
        if new := [name.latex for name in dict.fromkeys(names) if name not in listed]:
            lines = textwrap.wrap(
                _one_line(f"{kind}: {', '.join(new)}"), WIDTH - 2, break_long_words=False
            )
            yield from (f"# {line}" for line in lines)
        listed.update(names)


def _regime(table: RegimeTable) -> Iterator[str]:
    yield "[regime]  # what \\lim and O(…) mean"
    yield from [f"name = {_quoted(table.name)}"] * bool(table.name)
    yield f"grows = {_quoted(table.grows)}"
    yield from [f"limits = [{', '.join(map(_quoted, table.limits))}]"] * bool(table.limits)


def _entries(role: Role) -> Iterator[str]:
    equation = role.equation
    pointer = f"equation = {_quoted(equation.key)}"
    yield _comment(equation.place, equation.sides().latex)
    if definition := role.definition:
        yield from ("[[definition]]", f"name = {_quoted(definition.key)}", pointer)
        yield from [f"side = {definition.number}"] * (definition.number != 2)
    for claim, label in zip(role.claims, _labels(role), strict=True):
        yield from ("[[claim]]", pointer)
        yield from [f"label = {_quoted(label)}"] * (label != equation.key)
        yield from [f"from_side = {claim.first}"] * (claim.first != 1)
        yield from [f"to_side = {claim.last}"] * (claim.last != equation.side_count)
        yield f"unconfirmed = {_quoted(claim.doubt)}"
        if claim.tie:
            name, value = (_quoted(_one_line(side.latex)) for side in claim.tie.sides[:2])
            yield f"# define = {{ {name} = {value} }}  # if it does"


def _note(role: Role) -> Iterator[str]:
    equation = role.equation
    yield from (_comment(equation.place, equation.sides().latex), "[[unchecked]]")
    yield from (f"equation = {_quoted(equation.key)}", f"text = {_quoted(_left_out(role))}")


def _left_out(role: Role) -> str:
    return "in part: " * bool(role.claims or role.definition) + (role.left_out or "")


def _labels(role: Role) -> Iterable[str]:
    key = role.equation.key
    return [f"{key}/{claim.first}" if role.claims[1:] else key for claim in role.claims]


def _relative(path: Path, out: Path) -> str:
    try:
        return Path(os.path.relpath(path, real(out.parent))).as_posix()
    except ValueError:  # on another drive
        return path.as_posix()


def _comment(place: str, text: str) -> str:
    line = _one_line(f"# {short(place)}  {text}")
    return line if len(line) <= WIDTH else line[: WIDTH - 1] + "…"


def _one_line(text: str) -> str:
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text)


def _quoted(text: str) -> str:
    if "'" not in text and text.isprintable():
        return f"'{text}'"
    escaped = json.dumps(text, ensure_ascii=False)
    return re.sub(r"\\\\|\\[bfnrt]|\x7f", lambda m: m[0] if m[0] == r"\\" else " ", escaped)
