"""Which names are vectors or matrices. To take one for a number would prove that AB = BA."""

import re

from kolmosym.paper.latex.cursor import CLOSERS
from kolmosym.paper.latex.names import Name, starts_name
from kolmosym.paper.latex.tokens import Token
from kolmosym.paper.manuscript.equations import Equation
from kolmosym.paper.manuscript.passages import Passage
from kolmosym.paper.manuscript.prose import ARRAY_NOUNS, described
from kolmosym.paper.manuscript.uses import Spelling, Use
from kolmosym.paper.vocabulary import BUILT_IN

_NOUNS = re.compile(ARRAY_NOUNS)
_NOTATION = re.compile(
    r"\\begin\s*\{[pbvBV]?(small)?matrix|\\begin\s*\{array\}(?!.*\\right\s*\.)", re.DOTALL
)
_TOKENS = {"‖", r"\top", r"\otimes", r"\odot", r"\oplus", r"\nabla", r"\det", r"\lVert", "⟨"}
_TOKENS |= {"tr", "Tr", "trace", "diag", "vec", "rank", "det"}
_SPACE = re.compile(r"(\\in|∈)\s*\\(mathbb\s*\{?\s*[RC]\}?|R|Re|reals?|RR)\s*\^\s*[^+\s]")
_COUNTS = {*"nmNijk"}


class Shapes:
    def __init__(self, called: set[Name]) -> None:
        self._called = called  # a function has a norm too
        self.arrays: dict[Name, None] = {}

    def note_formula(self, tokens: list[Token], uses: list[Use], spelling: Spelling) -> None:
        self._add([u for u in uses if u.before == "‖" == u.after and u.name not in self._called])
        # Alone, pᵀ may be a label.
        self._add(
            [u for u in uses if u.is_transposed and (starts_name(u.after) or starts_name(u.before))]
        )
        groups = _transposed_groups(tokens)
        if groups or any(use.is_transposed and starts_name(use.after) for use in uses):
            self._add([use for use in uses if _is_capital(use)])
        for start, end in groups:
            # In (y - Xβ/n)ᵀ, the last factor of each term is no number.
            inside = spelling.uses(tokens[start:end])
            self._add([u for u in inside if u.after in ("+", "-", "", ")") and u.before != "/"])

    def note_prose(self, passage: Passage, names: list[Name]) -> None:
        if space := _SPACE.search(passage.text):
            names = names[: passage.text.count(",", 0, space.start()) + 1]
        elif not (noun := described(passage)) or not _NOUNS.fullmatch(noun.split()[-1]):
            return
        elif re.search(r"[=(+-]|\\times", passage.text):
            names = names[:1] if "=" in passage.text else []
        self.arrays |= dict.fromkeys(name for name in names if name.base not in _COUNTS)

    def is_scalar(self, latex: str, tokens: list[Token], uses: list[Use], at: Equation) -> bool:
        of_matrices = re.search(r"matri(x|ces)|Hessian|Jacobian|operators?\b", at.lead + at.sequel)
        return not (
            _NOTATION.search(latex)
            or any(token.text in _TOKENS for token in tokens)
            or _transposed_groups(tokens)
            or any(use.name in self.arrays or use.is_transposed or _is_bold(use) for use in uses)
            or (of_matrices and any(map(_is_capital, uses)))
        )

    def _add(self, uses: list[Use]) -> None:
        self.arrays |= dict.fromkeys(
            u.name for u in uses if u.name.base not in _COUNTS and u.manner != "call"
        )


def _is_bold(use: Use) -> bool:
    is_function = use.manner == "call" or use.name in BUILT_IN
    return not is_function and not {r"\mathbf", r"\vec"}.isdisjoint(use.name.accents)


def is_capital(name: Name) -> bool:
    """One capital letter, as a matrix would be."""
    return bool(re.fullmatch(r"[A-Z]|\\[A-Z]\w+", name.base))


def _is_capital(use: Use) -> bool:
    return use.manner == "bare" and is_capital(use.name)


def _transposed_groups(tokens: list[Token]) -> list[tuple[int, int]]:
    texts, opened, found = [token.text for token in tokens], [], []
    for index, text in enumerate(texts):
        if text in CLOSERS:
            opened.append(index)
        elif text in CLOSERS.values() and opened:
            start, mark = opened.pop(), [t for t in texts[index + 1 : index + 5] if t != "{"]
            raised = mark[:1] == ["^"] and mark[1:2] in (["T"], ["'"], [r"\top"])
            if text != "}" and (raised or mark[:1] == ["'"]):
                found.append((start + 1, index))
    return found
