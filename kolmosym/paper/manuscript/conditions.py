"""The conditions printed beside an equation, as assumptions: x > 0, p ∈ (0, 1), k = 1, 2, …"""

import re
from collections.abc import Callable, Iterable

from kolmosym.algebra.errors import Undecided
from kolmosym.errors import KolmosymError
from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.ranges import read_range

MEMBER = re.compile(r"(?P<names>.+?)\s*(?:\\in\b|∈)\s*(?P<set>.+)")
LISTED = re.compile(r"(?P<names>[^=]+?)\s*=\s*(?P<first>\d{1,9})\s*,(?P<rest>.+)")
_EVERYWHERE = re.compile(
    r"-\s*\\infty\s*<[^<]+<\s*\+?\\infty|.*(\\in|∈)\s*(\\mathbb\s*\{?R\}?|\\R|ℝ)"
)
_DOTS = re.compile(r"\\[lc]?dots\w?|\.\.\.|…")


def assumptions(
    conditions: Iterable[str], assume: Callable[..., object]
) -> tuple[tuple[str, ...], list[str]]:
    """The relations that `assume` accepts, and the conditions that give none."""
    usable: tuple[str, ...] = ()
    unusable = []
    for condition in conditions:
        try:
            more = usable + relations(condition)
            assume(*more)
            usable = more
        except (ReadError, Undecided, KolmosymError):
            unusable.append(bare(condition))
    return usable, unusable


def relations(condition: str) -> tuple[str, ...]:
    text = bare(condition)
    if _EVERYWHERE.fullmatch(text):
        return ()
    if member := MEMBER.fullmatch(text):
        names = member["names"].split(",")
        return tuple(r for name in names for r in read_range(member["set"], name).relations)
    if listed := LISTED.fullmatch(text):
        *middle, last = (item.strip() for item in listed["rest"].split(","))
        steps = zip(range(int(listed["first"]) + 1, 10**10), [*middle, last], strict=False)
        for number, item in steps:
            if _DOTS.match(item):
                break
            if item != str(number):
                raise ReadError("these are not whole numbers in a row")
        last = _DOTS.sub("", last).strip()
        return (rf"{listed['first']} \le {listed['names']}" + rf" \le {last}" * bool(last),)
    return (text,)


def bare(condition: str) -> str:
    text = " ".join(re.sub(r"\\(left|right|q?quad)\b|\\[,;: ]|[&~]", " ", condition).split())
    return text[1:-1].strip() if re.fullmatch(r"\([^()]*\)", text) else text
