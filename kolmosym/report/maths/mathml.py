"""Atoms as MathML Core, which browsers set without a script."""

import unicodedata
from contextlib import suppress
from html import escape
from itertools import groupby

from kolmosym.report.maths.atoms import (
    ACCENTS,
    DELIMITERS,
    FONTS,
    GLYPHS,
    JOINERS,
    LARGE,
    LETTERS,
    LIMITS,
    SIGNS,
    SPACES,
    TABLES,
    Atom,
    Row,
    is_tall,
)

_TIGHT = ' lspace="0" rspace="0"'
_SIZES = {"big": "1.2em", "Big": "1.9em"}
_THIN = '<mspace width="0.17em"></mspace>'


def mathml(row: Row, continued: bool = False) -> str:
    """A sign that starts a `continued` row is binary."""
    return f'<math displaystyle="true">{_row(row, continued)}</math>'


def _row(row: Row, continued: bool = False, script: bool = False) -> str:
    parts = []
    for index, atom in enumerate(row):
        before, after = row[index - 1] if index else None, row[index + 1 : index + 2]
        unary = atom.head in SIGNS and (_expects_operand(before) if before else not continued)
        part = _scripted(atom, script, unary)
        if atom.head == "word" and len(atom.text) > 1 and not script:
            opens = bool(after) and (after[0].head in ("bracket", *_SIZES) or after[0].is_operator)
            part = _THIN * (before is not None and not _expects_operand(before)) + part
            part += _THIN * (bool(after) and not opens)
        parts.append((atom.marked, part))
    runs = ((marked, "".join(p for _, p in run)) for marked, run in groupby(parts, lambda p: p[0]))
    return _tag("mrow", *(_tag("mrow", run, has=' class="mark"') if m else run for m, run in runs))


def _expects_operand(atom: Atom) -> bool:
    opener = atom.head in _SIZES and atom.text in ("(", "[", r"\{")
    return atom.is_operator or opener or atom.head in (",", r"\cdot", r"\quad", *LARGE)


def _scripted(atom: Atom, script: bool, unary: bool) -> str:
    base = _base(atom, script, unary)
    scripts = [_row(row, script=True) for row in (atom.sub, atom.sup) if row]
    if not scripts:
        return base
    stacked = atom.head in (r"\sum", r"\prod") or (atom.head == "word" and atom.text in LIMITS)
    below, above = ("under", "over") if stacked else ("sub", "sup")
    return _tag("m" + below * bool(atom.sub) + above * bool(atom.sup), base, *scripts)


def _base(atom: Atom, script: bool, unary: bool) -> str:
    head, args = atom.head, [_row(argument, script=script) for argument in atom.args]
    match head:
        case "number":
            return _token("mn", atom.text)
        case "word":
            return _token("mi", atom.text, ' mathvariant="normal"')
        case "text":
            return _token("mtext", atom.text.replace(" ", "\u00a0"))
        case "group":
            return args[0]
        case "bracket":
            return _fenced(atom.ends, args[0], is_tall(atom.args[0]))
        case "big" | "Big":
            size = f' stretchy="true" symmetric="true" minsize="{_SIZES[head]}"'
            sign = _token("mo", DELIMITERS.get(atom.text, atom.text), size + _TIGHT)
            return _tag("mrow", "<mspace></mspace>", sign, "<mi></mi>")
        case r"\frac":
            return _tag("mfrac", *args)
        case r"\binom":
            return _fenced(("(", ")"), _tag("mfrac", *args, has=' linethickness="0"'), True)
        case r"\sqrt":
            return _tag("mroot" if args[1:] else "msqrt", *args)
        case r"\xrightarrow":
            return _tag("mover", _token("mo", "→"), *args)
    if head in TABLES:
        cells = [_tag("mtd", cell) for cell in args]
        starts = range(0, len(cells), atom.columns)
        rows = (_tag("mtr", *cells[i : i + atom.columns]) for i in starts)
        return _fenced(atom.ends, _tag("mtable", *rows, has=f' class="{head}"'), True)
    if head == r"\underline":
        return _tag("munder", args[0], _token("mo", ACCENTS[head]), has=' accentunder="true"')
    if head in ACCENTS:
        accent = _token("mo", ACCENTS[head], ' stretchy="false" class="accent"')
        return _tag("mover", args[0], accent, has=' accent="true"')
    if head in FONTS:
        return _styled(atom.args[0], FONTS[head]) or args[0]
    if head in SPACES:
        return f'<mspace width="{SPACES[head]}em"></mspace>'
    glyph = GLYPHS.get(head, head)
    if head in LARGE or ((atom.is_operator or head in JOINERS) and not (unary or script)):
        return _token("mo", glyph, ' form="infix"' * (head not in LARGE) + ' stretchy="false"')
    if head == r"\kappa":  # that of STIX passes for an x, so it is taken from a text font
        return _token("mi", glyph, ' mathvariant="normal" class="slanted"')
    if head == r"\prime":
        return _token("mo", glyph, f' class="prime"{_TIGHT}')
    if head.isalpha() or head in LETTERS:
        return _token("mi", glyph, ' mathvariant="normal"' * (head[1:2].isupper()))
    return _token("mo", glyph, ' stretchy="false"' + _TIGHT)


def _fenced(ends: tuple[str, str], inside: str, tall: bool) -> str:
    has = f' stretchy="{str(tall).lower()}" symmetric="true"{_TIGHT}'
    opener, closer = (_token("mo", DELIMITERS[end], has) for end in ends)
    return _tag("mrow", opener, inside, closer)


def _styled(row: Row, style: str) -> str | None:
    """MathML Core has no fonts but the letters that Unicode sets aside for them."""
    letter = "".join(atom.text or GLYPHS.get(atom.head, atom.head) for atom in row)
    if len(letter) != 1 or row[0].sub or row[0].sup:
        return None
    name = unicodedata.name(letter, "").replace("LETTER ", "")
    name = name.removeprefix("LATIN ").removeprefix("GREEK ")
    for full in (
        f"MATHEMATICAL {style} {name}",
        f"{style.replace('FRAKTUR', 'BLACK-LETTER')} {name}",
    ):
        with suppress(KeyError):
            return _token("mi", unicodedata.lookup(full), ' mathvariant="normal"')
    return None


def _token(name: str, text: str, has: str = "") -> str:
    return _tag(name, escape("".join(filter(_is_visible, text))), has=has)


def _is_visible(character: str) -> bool:
    return not unicodedata.category(character).startswith("C")


def _tag(name: str, *children: str, has: str = "") -> str:
    return f"<{name}{has}>{''.join(children)}</{name}>"
