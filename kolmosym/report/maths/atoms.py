"""The engine's LaTeX as a tree of known atoms.

A name from a user's file may carry any command in its scripts. Reports are written from this tree
alone, in which whatever is not listed here has become a plain word.
"""

import re
from dataclasses import dataclass, replace

from kolmosym.paper.latex.names import NAMED_COMMANDS, symbol_text
from kolmosym.paper.latex.tokens import LETTER_COMMANDS

DEEPEST = 50  # TeX itself stops at about twice this

SIGNS = {"+": "+", "-": "−", r"\pm": "±", r"\mp": "∓"}
RELATIONS = {c: c for c in "=<>"} | {
    r"\le": "≤",
    r"\leq": "≤",
    r"\ge": "≥",
    r"\geq": "≥",
    r"\ne": "≠",
    r"\neq": "≠",
    r"\approx": "≈",
    r"\simeq": "≃",
    r"\to": "→",
    r"\mid": "∣",
    r"\in": "∈",
}
DELIMITERS = {c: c for c in "()[]|"} | {
    ".": "",
    r"\{": "{",
    r"\}": "}",
    r"\|": "‖",
    r"\langle": "⟨",
    r"\rangle": "⟩",
    r"\lfloor": "⌊",
    r"\rfloor": "⌋",
    r"\lceil": "⌈",
    r"\rceil": "⌉",
}
LARGE = {r"\sum": "∑", r"\prod": "∏", r"\int": "∫"}
JOINERS = {",": ",", "*": "∗", r"\cdot": "⋅", r"\wedge": "∧", r"\vee": "∨"}
LETTERS = {command: symbol_text(command) for command in LETTER_COMMANDS} | {
    r"\epsilon": "ϵ",
    r"\phi": "ϕ",
    r"\vartheta": "ϑ",
    r"\varkappa": "ϰ",
    r"\varpi": "ϖ",
    r"\varrho": "ϱ",
    r"\varsigma": "ς",
    r"\partial": "∂",
}
OTHERS = {c: c for c in "!/.:;?"} | {
    r"\infty": "∞",
    r"\top": "⊤",
    r"\prime": "′",
    r"\ldots": "…",
    r"\cdots": "⋯",
    r"\surd": "√",
    r"\dagger": "†",
    r"\circ": "∘",
    r"\perp": "⊥",
}
SPACES = {r"\,": 0.17, r"\:": 0.22, "\\ ": 0.33, r"\quad": 1.0}  # in em
GLYPHS = SIGNS | RELATIONS | DELIMITERS | LARGE | JOINERS | LETTERS | OTHERS
ACCENTS = {
    r"\hat": "ˆ",
    r"\widehat": "ˆ",
    r"\bar": "¯",
    r"\tilde": "˜",
    r"\check": "ˇ",
    r"\dot": "˙",
    r"\vec": "→",
    r"\ddot": "¨",
    r"\breve": "˘",
    r"\mathring": "˚",
    r"\underline": "_",
}
FONTS = {
    r"\mathbf": "BOLD",
    r"\mathbb": "DOUBLE-STRUCK",
    r"\mathcal": "SCRIPT",
    r"\mathscr": "SCRIPT",
    r"\mathfrak": "FRAKTUR",
}
FUNCTIONS = {*(command[1:] for command in NAMED_COMMANDS), "arg"}
LIMITS = {"lim", "limsup", "liminf", "sup", "inf", "max", "min"}  # with their subscript beneath
STACKS = (r"\frac", r"\binom")
TABLES = {"cases": (r"\{", "."), "pmatrix": ("(", ")")}
_WORDS = {r"\mathrm": "word", r"\operatorname": "word", r"\text": "text"}
_ARITY = dict.fromkeys([*ACCENTS, *FONTS, r"\sqrt", r"\xrightarrow"], 1) | dict.fromkeys(STACKS, 2)
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|[0-9]*\.[0-9]+|[0-9]+|\S", re.DOTALL)


@dataclass(frozen=True)
class Atom:
    """`head` is a command, a character, a table's name, or one of these:

    number, word, text   with their `text`
    group                braces around one argument
    bracket              `ends` that grow with their argument
    big, Big             one end of a bracket that was opened for a line break, in `text`
    """

    head: str
    args: tuple["Row", ...] = ()  # of a table, its cells row by row
    text: str = ""
    ends: tuple[str, str] = (".", ".")
    columns: int = 0
    sub: "Row" = ()
    sup: "Row" = ()
    marked: bool = False

    @property
    def is_operator(self) -> bool:
        return self.head in SIGNS or self.head in RELATIONS or self.head == r"\xrightarrow"

    @property
    def is_tall(self) -> bool:
        return self.head in (*STACKS, *LARGE, *TABLES) or any(map(is_tall, self.args))


Row = tuple[Atom, ...]


def is_tall(row: Row) -> bool:
    return any(atom.is_tall for atom in row)


def read(latex: str) -> Row | None:
    """None if it is nested too deeply to be set."""
    try:
        return _Reader(latex).row((), 0)
    except RecursionError:
        return None


class _Reader:
    def __init__(self, latex: str) -> None:
        self._tokens = list(_TOKEN.finditer(latex))[::-1]

    def row(self, stops: tuple[str, ...], depth: int) -> Row:
        atoms: list[Atom] = []
        while self._next and self._next not in stops:
            if self._next in ("_", "^", "'"):
                atoms.append(self._scripted(atoms.pop() if atoms else Atom("group", ((),)), depth))
            else:
                atoms.append(self._atom(depth))
        return tuple(atoms)

    @property
    def _next(self) -> str:
        return self._tokens[-1][0] if self._tokens else ""

    def _take(self) -> str:
        return self._tokens.pop()[0] if self._tokens else ""

    def _until(self, stop: str, depth: int) -> Row:
        row = self.row((stop,), depth + 1)
        self._take()
        return row

    def _argument(self, depth: int) -> Row:
        if self._next in ("", "}"):
            return ()
        atom = self._atom(depth + (self._next != "{"))
        return atom.args[0] if atom.head == "group" else (atom,)

    def _scripted(self, base: Atom, depth: int) -> Atom:
        mark = self._take()
        if mark == "'":
            return replace(base, sup=(*base.sup, Atom(r"\prime")))
        if base.sub if mark == "_" else base.sup:
            base = Atom("group", ((base,),))
        script = self._argument(depth)
        return replace(base, sub=script) if mark == "_" else replace(base, sup=script)

    def _atom(self, depth: int) -> Atom:
        if depth > DEEPEST:
            raise RecursionError
        token = self._take()
        if token == "{":
            return Atom("group", (self._until("}", depth),))
        if token == r"\left" and self._next in DELIMITERS:
            opener, inside = self._take(), self._until(r"\right", depth)
            closer = self._take() if self._next in DELIMITERS else "."
            return Atom("bracket", (inside,), ends=(opener, closer))
        if token == r"\sqrt" and self._next == "[":
            self._take()
            order = self._until("]", depth)
            return Atom(token, (self._argument(depth), order))
        if token in _ARITY:
            return Atom(token, tuple(self._argument(depth) for _ in range(_ARITY[token])))
        if token in (*_WORDS, r"\begin") and self._next == "{":
            word = self._verbatim()
            if token == r"\begin" and word in TABLES:
                return self._table(word, depth + 1)
            return Atom(_WORDS.get(token, "word"), text=word)
        if token in GLYPHS or token in SPACES or (token.isascii() and token.isalpha()):
            return Atom(token)
        if token[-1] in "0123456789":
            return Atom("number", text=token.lstrip("\\"))
        return Atom("word", text=token.removeprefix("\\"))

    def _verbatim(self) -> str:
        first = self._tokens.pop()
        while self._next not in ("", "}"):
            self._take()
        end = self._tokens.pop().start() if self._tokens else None
        return first.string[first.end() : end]

    def _table(self, name: str, depth: int) -> Atom:
        rows: list[list[Row]] = [[]]
        while True:
            rows[-1].append(self.row(("&", "\\\\", r"\end"), depth))
            if (stop := self._take()) == "\\\\":
                rows.append([])
            elif stop != "&":
                break
        if self._next == "{":
            self._verbatim()
        columns = max(map(len, rows))
        cells = tuple(cell for row in rows for cell in (*row, *[()] * (columns - len(row))))
        return Atom(name, cells, ends=TABLES[name], columns=columns)
