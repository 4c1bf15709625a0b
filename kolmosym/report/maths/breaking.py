"""A formula in pieces, between which a line may break. Neither TeX nor a browser breaks inside a
bracket, a fraction or a root, so one that is too wide is first written in a form that can break.
"""

from dataclasses import replace
from itertools import pairwise

from kolmosym.report.maths.atoms import (
    LARGE,
    SPACES,
    STACKS,
    TABLES,
    Atom,
    Row,
    is_tall,
)

LETTER = 0.56  # widths are estimates, in em
SHORT = 4  # a lead such as "+ Φ" stays with its bracket


def pieces(row: Row, limit: float) -> list[Row]:
    """Each at most about `limit` wide, if that can be had, and never more than one term."""
    found: list[Row] = []
    for term in _terms(row):
        if width(term) <= limit:
            found.append(term)
            continue
        current: Row = ()
        alone = sum(not (a.is_operator or a.head in (",", *SPACES)) for a in term) == 1
        for atom in term:
            lead = width(current) if width(current) <= SHORT else 0
            room = max(limit - lead, 2 * SHORT)
            parts: list[Row] = _opened(atom, room, alone) if _width(atom) > room else [(atom,)]
            if width(current) <= SHORT or width(current + parts[0]) <= limit or atom.head == ",":
                parts[0] = current + parts[0]
            else:
                found.append(current)
            found += parts[:-1]
            current = parts[-1]
        found.append(current)
    return found


def lines(row: Row, limit: float) -> list[Row]:
    """For a medium that breaks no lines itself."""
    found: list[Row] = []
    for piece in pieces(row, limit):
        if found and width(found[-1]) + width(piece) <= limit:
            found[-1] += piece
        else:
            found.append(piece)
    return found


def width(row: Row) -> float:
    return sum(map(_width, row))


def _width(atom: Atom) -> float:
    inside = [width(argument) for argument in atom.args]
    if atom.head in STACKS:
        body = max(inside) + 0.3
    elif atom.head in TABLES:
        body = sum(max(inside[i :: atom.columns]) + 1 for i in range(atom.columns)) + 0.5
    elif atom.head in ("bracket", r"\sqrt"):
        body = inside[0] + (1.5 if atom.is_tall else 0.9)
    elif atom.is_operator or atom.head in LARGE:
        body = 1.3
    else:
        letters = len(atom.text) if atom.head in ("number", "word", "text") else not inside
        body = sum(inside) + SPACES.get(atom.head, LETTER * letters)
    return body + 0.72 * max(width(atom.sub), width(atom.sup))


def _terms(row: Row) -> list[Row]:
    starts = [
        index
        for index, (before, atom) in enumerate(pairwise(row), 1)
        if atom.head not in SPACES
        and not before.is_operator
        and (atom.is_operator or before.head in (",", r"\quad", "\\ "))
    ]
    return [row[a:b] for a, b in pairwise([0, *starts, len(row)])]


def _opened(atom: Atom, limit: float, alone: bool) -> list[Row]:
    """`alone` in its term, a fraction needs no brackets around it."""
    scripted = bool(atom.sub or atom.sup)
    if atom.head == "bracket":
        size = "Big" if atom.is_tall else "big"
        opener, closer = (Atom(size, text=end) for end in atom.ends)
        found = pieces(atom.args[0], limit - 0.5)
        found[0] = (opener, *found[0])
        found[-1] = (*found[-1], replace(closer, sub=atom.sub, sup=atom.sup))
    elif atom.head == "number" and not scripted:
        step = int(limit / LETTER)
        starts = range(0, len(atom.text), step)
        found = [(replace(atom, text=atom.text[i : i + step]),) for i in starts]
    elif (flat := _flattened(atom)) is None:
        found = [(atom,)]
    elif scripted or (atom.head == r"\frac" and not alone):
        whole = replace(_bracket(flat, "[]"), sub=atom.sub, sup=atom.sup)
        found = _opened(whole, limit, alone)
    else:
        found = pieces(flat, limit)
    return [tuple(replace(a, marked=True) for a in row) for row in found] if atom.marked else found


def _flattened(atom: Atom) -> Row | None:
    if atom.head == "group":
        return atom.args[0] if len(_terms(atom.args[0])) == 1 or _is_relation(atom) else None
    if atom.head == r"\sqrt" and len(atom.args) == 1:
        return Atom(r"\surd"), _bracket(atom.args[0])
    if atom.head != r"\frac":
        return None
    top, bottom = atom.args
    top = (_bracket(top),) if any(part.is_operator for part in top) else top
    if width(bottom) < 2 * SHORT and top and top[0].head != "number":
        return Atom(r"\frac", ((Atom("number", text="1"),), bottom)), *top
    slash = Atom("Big" if is_tall(top + bottom) else "big", text="/")
    return *top, slash, bottom[0] if len(bottom) == 1 and not is_tall(bottom) else _bracket(bottom)


def _is_relation(group: Atom) -> bool:
    return any(atom.head == "=" for atom in group.args[0])


def _bracket(row: Row, ends: str = "()") -> Atom:
    return Atom("bracket", (row,), ends=(ends[0], ends[1]))
