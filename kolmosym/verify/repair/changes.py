"""Where a mended formula differs from the printed one, token by token."""

from difflib import SequenceMatcher

from kolmosym.paper.latex.tokens import Token, scan
from kolmosym.verify.finding import Change


def changes(printed: str, mended: str) -> list[Change]:
    old, new = scan(printed), scan(mended)
    matcher = SequenceMatcher(None, [t.text for t in old], [t.text for t in new], autojunk=False)

    def span(tokens: list[Token], first: int, last: int) -> tuple[int, int]:
        at = tokens[first].start if first < len(tokens) else tokens[-1].end
        return (at, tokens[last - 1].end) if last > first else (at, at)

    return [
        Change(span(old, a, b), span(new, c, d))
        for kind, a, b, c, d in matcher.get_opcodes()
        if kind != "equal"
    ]
