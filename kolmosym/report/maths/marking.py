"""What sets a printed formula apart from its correction. Filling a lost glyph is no change."""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from kolmosym.report.maths.atoms import Atom, Row

Span = tuple[int, int]

LOST = r"\square"
LONGEST_COMPARED = 1000  # beyond it, the commonest tokens are no anchors, which bounds the time
_SUB, _SUP = "₀-₉ₐ-ₜᵢ-ᵪⱼ\u0300-\u036f", "⁰¹²³⁴-⁹⁻"
_LOST_TEXT = rf"\^\(□[{_SUB}]*\)|□[{_SUB}]*"
_NUMBER_TEXT = rf"\(\d+/\d+\)|[\d.]+|[{_SUP}]+"
_TOKEN = re.compile(rf"{_LOST_TEXT}|{_NUMBER_TEXT}|\S[{_SUB}]*(?:_⟨\w⟩)?")


def marked(old: Row, new: Row) -> tuple[Row, Row]:
    first, second = list(old), list(new)
    for here, there in _differing(old, new):
        first[here], second[there] = _marked_stretch(old[here], new[there])
    return tuple(first), tuple(second)


def marked_spans(old: str, new: str) -> tuple[list[Span], list[Span]]:
    """The same for two lines of text."""
    first, second = (list(_TOKEN.finditer(text)) for text in (old, new))
    gone: list[Span] = []
    come: list[Span] = []
    for here, there in _differing([m[0] for m in first], [m[0] for m in second]):
        legible = [m for m in first[here] if not re.fullmatch(_LOST_TEXT, m[0])]
        filled = len(legible) < len(first[here])
        gone += (m.span() for m in legible)
        come += (
            m.span()
            for m in second[there]
            if not filled or (legible and not re.fullmatch(_NUMBER_TEXT, m[0]))
        )
    return gone, come


def _differing(old: Sequence[Hashable], new: Sequence[Hashable]) -> Iterator[tuple[slice, slice]]:
    matcher = SequenceMatcher(None, old, new, autojunk=len(new) > LONGEST_COMPARED)
    for kind, a, b, c, d in matcher.get_opcodes():
        if kind != "equal":
            yield slice(a, b), slice(c, d)


def _marked_stretch(old: Row, new: Row) -> tuple[Row, Row]:
    """Atoms of like shape are compared inside; the others are marked whole."""
    if old and all(atom.head == LOST for atom in old):
        return old, new
    first, second = ([replace(a, marked=a.head != LOST) for a in row] for row in (old, new))
    lost = any(atom.head == LOST for atom in old)
    before, after = ([_shape(atom, lost) for atom in row] for row in (old, new))
    for a, b, size in SequenceMatcher(None, before, after).get_matching_blocks():
        for i, j in zip(range(a, a + size), range(b, b + size), strict=True):
            first[i], second[j] = _marked_inside(old[i], new[j])
    return tuple(first), tuple(second)


def _shape(atom: Atom, lost: bool) -> Hashable:
    if lost and (atom.head == LOST or _is_number(atom)):
        return LOST
    return (atom.head, len(atom.args), "|" in atom.ends) if atom.args else replace(atom, sup=())


def _is_number(atom: Atom) -> bool:
    parts = [part for row in atom.args for part in row]
    return atom.head == "number" or (atom.head == r"\frac" and all(map(_is_number, parts)))


def _marked_inside(old: Atom, new: Atom) -> tuple[Atom, Atom]:
    if old.head == LOST or old == new:
        return old, new
    exponent_lost = any(atom.head == LOST for atom in old.sup)
    if (old.head, old.text) != (new.head, new.text) or (old.sup and not (new.sup or exponent_lost)):
        return replace(old, marked=True), replace(new, marked=True)
    pairs = zip((old.sub, old.sup, *old.args), (new.sub, new.sup, *new.args), strict=True)
    first, second = zip(*(marked(*pair) for pair in pairs), strict=True)
    return (
        replace(old, sub=first[0], sup=first[1], args=first[2:]),
        replace(new, sub=second[0], sup=second[1], args=second[2:]),
    )
