"""The range of a name, as written in [symbols]: 'integer >= 1', '> 0', '(0, 1]', 'vector'.

A closing question mark makes it a suggestion, on which nothing is refuted.
"""

import re
from dataclasses import dataclass

from kolmosym.paper.latex.errors import ReadError

KINDS = ("real", "integer", "vector", "matrix")
ADJECTIVES = {"positive": "> 0", "nonnegative": ">= 0", "negative": "< 0", "nonzero": "!= 0"}

_WORD = re.compile(rf"\s*({'|'.join([*KINDS, *ADJECTIVES])})\b,?", re.IGNORECASE)
_INTERVAL = re.compile(r"(?:\\?in\b|∈)?\s*([(\[])([^,]+),([^,]+)([)\]])")
_RELATION = re.compile(r"[<>=≤≥≠⩽⩾]|!=|\\(?:[lg][et]|ne)")
_INFINITE = re.compile(r"\s*[+−-]?\s*(\\infty|∞|inf)\s*")


@dataclass(frozen=True)
class Range:
    kind: str
    relations: tuple[str, ...]  # LaTeX that holds the name
    text: str
    confirmed: bool = True


def read_range(text: str, name: str) -> Range:
    confirmed, text = not text.rstrip().endswith("?"), text.rstrip("? ")
    kind, bounds, rest = "real", [], text
    while word := _WORD.match(rest):
        lower, rest = word[1].lower(), rest[word.end() :]
        if lower in ADJECTIVES:
            bounds.append(ADJECTIVES[lower])
        else:
            kind = lower
    if interval := _INTERVAL.fullmatch(rest.strip()):
        opener, low, high, closer = interval.groups()
        ends = ((">" if opener == "(" else ">=", low), ("<" if closer == ")" else "<=", high))
        bounds += [f"{relation} {end}" for relation, end in ends if not _INFINITE.fullmatch(end)]
    elif rest.strip() or rest == text:
        bounds += [part.strip() for part in re.split(r"(?<!\\),|\band\b", rest)]
    if not all(map(_RELATION.search, bounds)) or (bounds and kind in ("vector", "matrix")):
        examples = "'real', '> 0', 'integer >= 1', '(0, 1]', 'vector' or 'matrix'"
        raise ReadError(f"'{text}' is not a range; write one such as {examples}")
    relations = tuple(f"{name} {b}" if _RELATION.match(b) else b for b in bounds)
    return Range(kind, relations, text, confirmed)
