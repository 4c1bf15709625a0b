"""Notes on what in a manuscript goes unchecked."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.manuscript.document import Manuscript
from kolmosym.paper.manuscript.equations import Equation
from kolmosym.paper.schema import Note

MOST_LISTED = 8


def unchecked(
    notes: tuple[Note, ...], manuscript: Manuscript, found: Mapping[str, Equation | ReadError]
) -> Iterator[Note]:
    """The file's own notes at today's lines, then what the file knows nothing of."""
    yield from (note for note in notes if note.equation is None)
    placed = [
        Note(place=equation.place, text=note.text)
        for note in notes
        if isinstance(equation := found.get(note.equation or ""), Equation)
    ]
    yield from gathered(placed + manuscript.skipped)
    listed = set(found.values())
    if new := [e for e in manuscript.equations if not e.is_inline and e not in listed]:
        keys = ", ".join(f"{e.key} ({short(e.place)})" for e in new[:MOST_LISTED])
        more = f" and {len(new) - MOST_LISTED} more" * (len(new) > MOST_LISTED)
        text = f"the derivation file does not list {keys}{more}"
        yield Note(place=manuscript.path.name, text=text)


def gathered(notes: Iterable[Note]) -> list[Note]:
    """One note for each reason in each file, at a place such as paper.tex:12, 30."""
    lines: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    for note in notes:
        file, _, line = short(note.place).rpartition(":")
        lines[file, note.text][line] = None
    return [Note(place=f"{file}:{', '.join(at)}", text=text) for (file, text), at in lines.items()]


def short(place: str) -> str:
    return Path(place).name
