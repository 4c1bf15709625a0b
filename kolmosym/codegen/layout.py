"""Lines of code and prose. Code is broken at its loosest operators, outside brackets first."""

import re
import textwrap
from collections.abc import Iterable, Mapping
from itertools import accumulate, pairwise

WIDTH = 88
GLUE = "\0"  # a space at which no line is broken
DEEPEST = 44  # columns; further in, lines are only filled
SHORT_ITEM = 26  # columns; a list of such is filled, and any other has an item a line

COMMA, TIMES = "(?<=,) ", " (?=[*/])"
BREAKS = (COMMA, r" (?=[?:]|if\b|else\b)", r" (?=&|and\b)", " (?=[-+])", TIMES)


def statement(start: str, code: str, indent: str, end: str = "", step: int = 4) -> list[str]:
    """On one line if it fits; otherwise in brackets, which every target continues."""
    if len(line := f"{indent}{start}{code}{end}") <= WIDTH:
        return [line.replace(GLUE, " ")]
    if not _pieces(code) and (parts := _opened(code)):
        return listed(start + parts[0], [parts[1]], parts[2] + end, indent, step)
    return listed(f"{start}(", [code], f"){end}", indent, step)


def listed(start: str, items: list[str], end: str, indent: str, step: int = 4) -> list[str]:
    """A call or a signature."""
    lines = [f"{indent}{start}{', '.join(items)}{end}"]
    if len(lines[0]) > WIDTH:
        lines = [indent + start, *broken(", ".join(items), indent + " " * step, step), indent + end]
    return [line.replace(GLUE, " ") for line in lines]


def broken(code: str, indent: str, step: int = 4) -> list[str]:
    """Code that stands between brackets."""
    if len(indent + code) <= WIDTH or len(indent) > DEEPEST:
        return filled(code, indent)
    if found := _pieces(code):
        return _packed(*found, indent, step)
    if parts := _opened(code):
        return listed(parts[0], [parts[1]], parts[2], indent, step)
    return filled(code, indent)


def _packed(kind: str, pieces: list[str], indent: str, step: int) -> list[str]:
    apart = kind == COMMA and max(map(len, pieces)) > SHORT_ITEM
    lines: list[str] = []
    was_whole = False
    for piece in pieces:
        first, *rest = broken(piece, indent, step)
        joins = kind == TIMES or (was_whole and not rest and not apart)
        if lines and joins and len(joined := f"{lines[-1]} {first.lstrip()}") <= WIDTH:
            lines[-1:] = [joined, *rest]
        else:
            lines += [first, *rest]
        was_whole = not rest
    return lines


def _depths(code: str) -> list[int]:
    return list(accumulate((c == "(") - (c == ")") for c in code))


def _pieces(code: str) -> tuple[str, list[str]] | None:
    depths = _depths(code)
    for kind in BREAKS:
        if cuts := [
            found.start() for found in re.finditer(kind, code) if not depths[found.start()]
        ]:
            return kind, [code[a + 1 : b] for a, b in pairwise([-1, *cuts, len(code)])]
    return None


def _opened(code: str) -> tuple[str, str, str] | None:
    """What stands before, within and after the longest pair of brackets."""
    depths = _depths(code)
    starts = [k for k, c in enumerate(code) if c == "(" and depths[k] == 1]
    pairs = [(start + 1, depths.index(0, start)) for start in starts]
    if not pairs:
        return None
    start, end = max(pairs, key=lambda pair: pair[1] - pair[0])
    return code[:start], code[start:end], code[end:]


def filled(text: str, indent: str) -> list[str]:
    lines = textwrap.wrap(
        text,
        WIDTH,
        initial_indent=indent,
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )
    return [line.replace(GLUE, " ") for line in lines]


def prose(notes: Iterable[str], indent: str, escapes: Mapping[str, str] | None = None) -> list[str]:
    """Users' text as paragraphs of printable characters, which cannot end a comment."""
    lines: list[str] = []
    for note in notes:
        text = "".join(c if c.isprintable() else "\ufffd" for c in " ".join(note.split()))
        for old, new in (escapes or {}).items():
            text = text.replace(old, new)
        lines += [indent.rstrip(), *filled(text, indent)]
    return lines[1:]
