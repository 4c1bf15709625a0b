"""The statements of a display: each a chain of sides, with its labels and its side conditions."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.layout import GAPS, ROW, SPACES, unadorned
from kolmosym.paper.latex.macros import Macro
from kolmosym.paper.latex.tokens import LONGEST_FORMULA, Token, scan
from kolmosym.paper.manuscript.masks import blank, blanked
from kolmosym.paper.manuscript.passages import Passage, group_at
from kolmosym.paper.manuscript.pieces import CONDITIONAL, OPERATORS, RELATIONS, Piece, cut

LONGEST_CONDITION = 25  # tokens; a longer inequality is a statement of its own

_NUMBER = r"\(((?:[A-Z]\.?)?\d+(?:\.\d+)*[a-z]?)\)"
_LABEL = re.compile(
    r"\\label\s*\{([^{}]*)\}|\(\\#([^()]*)\)|\\tag\*?\s*\{\$?([^{}$]*)\$?\}"
    rf"|\\(?:q?quad|eqno)\s*{_NUMBER}(?=\s*(?:\\\\|\\end|\Z))"
)
_LABEL_AFTER = re.compile(rf"[ \t]*(?:\{{#([\w:.-]+)\}}|{_NUMBER}[ \t]*(?:\n|\Z))")  # Markdown
_UNPRINTED = re.compile(
    r"\\(?:nonumber|notag|displaybreak)\b(?:\[\d\])?|(?<=\\\\)\*?\[-?[\d.]*(?:pt|mm|cm|in|em|ex)\]"
)
_UNWRAPPED = re.compile(r"\\(?:boxed|lefteqn|(?:short)?intertext)\b")
_ENVIRONMENT = re.compile(
    r"\\(begin|end)\s*\{(\w+)\*?\}(?:(?:(?<=array\})|(?<=at\}))\s*\{[^{}]*\})?"
)
_LAYOUTS = re.compile(r"align(ed)?(at)?|split|gather(ed)?|multlined?|equation|eqnarray")
_NUMBERED_BY_ROW = re.compile("align|gather|eqnarray")
_EXPLAINING = re.compile(r"[\s,]*(\\noindent\s*)?(where|with|and|in which)\b")
_REMARK = re.compile(r"^[(\[]?\\(text|mbox|mathrm|\w*ref|because|square|begin)|^\([\d.*]+\w?\)$")
_EDGES = {ROW, *GAPS, *SPACES}
_LIMITING = {"<", ">", "≤", "≥", "≠", "→", "∈"}
_COMPOUND = {r"\frac", r"\sum", r"\prod", r"\int", r"\sqrt", "^", "(", *OPERATORS}


@dataclass(frozen=True)
class Excerpt:
    """LaTeX from a manuscript, with its line breaks."""

    latex: str
    file: str
    line: int

    def place(self, offset: int = 0) -> str:
        return f"{self.file}:{self.line + self.latex.count(chr(10), 0, offset)}"


@dataclass(eq=False)
class Equation:
    passage: Passage
    text: str  # the whole passage, blank wherever it is not this statement
    start: int
    end: int
    relations: list[Token] = field(default_factory=list)
    rows: set[int] = field(default_factory=set)
    words: str = ""  # the prose before it in the display
    glosses: bool = False  # it follows a statement in its row, and gives one of its names
    implied: bool = False  # it stands beside an arrow such as ⇒
    conditions: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    trouble: str | None = None  # why it cannot be taken apart
    key: str = ""

    @property
    def side_count(self) -> int:
        return len(self.relations) + 1

    @property
    def is_inline(self) -> bool:
        return self.passage.environment is None

    @cached_property
    def lead(self) -> str:
        """The sentence that leads up to it."""
        sentence = re.split(r"(?<!i\.e)(?<!e\.g)[.?]\s+(?=[A-Z\\*])", self.passage.before)[-1]
        return " ".join(f"{sentence} {self.words}".split())

    @property
    def sequel(self) -> str:
        """The rest of its sentence."""
        ended = self.text.rstrip().endswith(".")
        return "" if ended else re.split(r"[.?]\s|\\begin|\\\[|\$\$", self.passage.after)[0]

    @cached_property
    def explains(self) -> bool:
        """Whether it goes on with the sentence of the equation before, as in "where a = b"."""
        prose = self.words or self.passage.before
        goes_on = _EXPLAINING.match(prose) and not re.search(r"\.\s+[A-Z]", prose)
        return self.glosses or bool(goes_on)

    @cached_property
    def place(self) -> str:
        return self.sides().place()

    def sides(self, first: int = 1, last: int | None = None) -> Excerpt:
        """The chain between two of its sides, which count from 1."""
        last = last or self.side_count
        start = self.relations[first - 2].end if first > 1 else self.start
        end = self.relations[last - 1].start if last < self.side_count else self.end
        printed = [t for t in scan(self.text[start:end][:LONGEST_FORMULA]) if t.text not in _EDGES]
        if printed:
            start, end = start + printed[0].start, start + printed[-1].end
        latex = re.sub(r"[ \t]+", " ", self.text[start:end]) if printed else ""
        file = self.passage.file
        return Excerpt(latex, str(file.path), file.line(self.passage.start + start))


def equations_of(passage: Passage, macros: Mapping[str, Macro]) -> list[Equation]:
    text, labels = passage.text, []
    try:
        if len(text) > LONGEST_FORMULA:
            raise ReadError(f"the display is longer than {LONGEST_FORMULA} characters; split it")
        labels = [(m.start(), m[m.lastindex or 0].strip()) for m in _LABEL.finditer(text)]
        text = _without_layout(text)
        pieces, prose = cut(unadorned(text, macros), text)
    except ReadError as error:
        whole = Equation(passage, text, 0, len(text), trouble=error.message)
        whole.labels = [label for _, label in labels]
        return [whole]
    for words in prose:
        text = blanked(text, words.start, words.end)
    pieces = _with_lists_joined(pieces)
    equations = _joined(pieces, passage, text)
    for words in prose:
        if CONDITIONAL.match(words.text):
            inside = re.findall(r"\$([^$]+)\$", passage.text[words.start : words.end])
            for equation in _in_row(equations, _row_at(words.start, pieces, text)):
                equation.conditions += inside
    if after := passage.environment == "" and _LABEL_AFTER.match(passage.after):
        labels.append((len(text), after[after.lastindex or 0]))
    rows = {_row_at(at, pieces, text) for at, _ in labels}
    by_row = len(rows) > 1 or _NUMBERED_BY_ROW.search(passage.environment or "")
    # A \label outlasts a \tag, whose number changes as the manuscript grows.
    for at, label in sorted(labels, key=lambda pair: passage.text[pair[0] :][:2] != r"\l"):
        for equation in _in_row(equations, _row_at(at, pieces, text)) if by_row else equations:
            equation.labels += [label] * bool(label)
    return equations


def _without_layout(text: str) -> str:
    for pattern in (_LABEL, _UNPRINTED):
        text = pattern.sub(lambda match: blank(match[0]), text)
    for command in _UNWRAPPED.finditer(text):
        if span := group_at(text, command.end()):
            kept_from = span[1] - 1 if command[0].endswith("text") else span[0] + 1
            text = blanked(blanked(text, span[1] - 1, span[1]), command.start(), kept_from)
    hidden: list[bool] = []
    for mark in _ENVIRONMENT.finditer(text):
        if mark[1] == "begin":
            is_first = not text[: mark.start()].strip()
            is_layout = _LAYOUTS.fullmatch(mark[2]) or (mark[2] == "array" and is_first)
            hidden.append(bool(is_layout) and all(hidden))
        if hidden and (hidden[-1] if mark[1] == "begin" else hidden.pop()):
            text = blanked(text, *mark.span())
    return text


def _with_lists_joined(pieces: list[Piece]) -> list[Piece]:
    """i = 1, 2 is one piece, and so is a, b > 0."""
    joined: list[Piece] = []
    for piece in pieces:
        last = joined[-1] if joined else None
        if last and "comma" in piece.cuts and piece.cuts <= {"comma", "gap"}:
            if last.relations:
                is_item = not piece.relations and last.relations[-1].text in "=≠"
            else:
                is_item = _COMPOUND.isdisjoint(t.text for t in last.tokens[-LONGEST_CONDITION:])
            if is_item:
                last.listed = bool(last.relations)
                last.end, last.relations = piece.end, last.relations + piece.relations
                last.tokens += (Token(",", piece.start, piece.start), *piece.tokens)
                continue
        joined.append(piece)
    return joined


def _joined(pieces: list[Piece], passage: Passage, text: str) -> list[Equation]:
    equations: list[Equation] = []
    conditions: list[Piece] = []
    chain = None  # the statement that a new row would continue
    for last, piece in zip([None, *pieces], pieces, strict=False):
        if chain and last and _continues(piece, last, chain):
            if last.end != chain.end or piece.cuts - {"row", "gap"}:
                row = text.rfind(ROW, chain.end, piece.start)
                chain.text = blanked(chain.text, chain.end, piece.start if row < 0 else row)
            if _repeats(piece, last):
                sign = last.tokens[-1]
                chain.text = blanked(chain.text, sign.start, sign.end)
                chain.relations = [r for r in chain.relations if r.start != sign.start]
            chain.end, chain.relations = piece.end, chain.relations + piece.relations
            chain.rows.add(piece.row)
        elif chain and _is_condition(piece):
            conditions.append(piece)
        elif piece.relations or not (chain and piece.words):
            equation = Equation(passage, text, piece.start, piece.end, piece.relations, {piece.row})
            equation.words, equation.implied = piece.words, "implication" in piece.cuts
            equation.glosses = bool(last and "row" not in piece.cuts and _glosses(piece, last))
            if chain and _may_belong_to_the_last(piece):
                chain.trouble = "a & stands within a side; put it before a sign"
            if chain and equation.implied:
                chain.implied = True
            equations.append(equation)
            if not chain or "row" in piece.cuts or not (piece.words or "column" in piece.cuts):
                chain = equation
    for piece in conditions:
        for equation in _in_row(equations, piece.row):
            equation.conditions.append(
                Equation(passage, text, piece.start, piece.end).sides().latex
            )
    return equations


def _continues(piece: Piece, last: Piece, chain: Equation) -> bool:
    first = piece.tokens[0].text
    if "column" in piece.cuts or "implication" in piece.cuts:
        return False
    if first in RELATIONS:
        return True
    if "comma" in piece.cuts or (piece.words and "row" not in piece.cuts):
        return False
    if last.end == chain.end and last.tokens[-1].text in RELATIONS | OPERATORS:
        return True
    if first in OPERATORS:
        stated = chain.relations and piece.relations
        return not (first == "-" and stated and (piece.aligned or "row" not in piece.cuts))
    return not (piece.words or _is_condition(piece) or (piece.relations and chain.relations))


def _may_belong_to_the_last(piece: Piece) -> bool:
    """A column that is no statement, remark or equation number."""
    is_remark = piece.words or _REMARK.search("".join(token.text for token in piece.tokens))
    return (
        piece.cuts <= {"column", "gap"}
        and "column" in piece.cuts
        and not (piece.relations or is_remark)
    )


def _repeats(piece: Piece, last: Piece) -> bool:
    """A row may end with the sign that the next starts with. Two minuses may be meant as two."""
    sign = piece.tokens[0].text
    return "row" in piece.cuts and last.tokens[-1].text == sign and sign in {*RELATIONS, "+", "·"}


def _glosses(piece: Piece, last: Piece) -> bool:
    """f = u², u = x/θ"""
    if not (piece.relations and last.relations) or "implication" in piece.cuts:
        return False
    name = " ".join(t.text for t in piece.tokens if t.start < piece.relations[0].start)
    value = " ".join(t.text for t in last.tokens if t.start > last.relations[0].start)
    return f" {name} " in f" {value} "


def _is_condition(piece: Piece) -> bool:
    texts = [token.text for token in piece.tokens]
    relations = {token.text for token in piece.relations}
    if not relations:  # (x > 0)
        whole = texts[0] == "(" and texts[-1] == ")" and texts.count("(") == 1
        return whole and not RELATIONS.isdisjoint(texts)
    if CONDITIONAL.match(piece.words):
        return True
    if relations == {"="}:
        return piece.listed
    if "row" in piece.cuts and not piece.words and "comma" not in piece.cuts:
        return False
    return relations <= _LIMITING and not piece.aligned and len(texts) <= LONGEST_CONDITION


def _row_at(offset: int, pieces: list[Piece], text: str) -> int:
    before = [piece for piece in pieces if piece.start <= offset]
    return before[-1].row + (ROW in text[before[-1].end : offset]) if before else 0


def _in_row(equations: list[Equation], row: int) -> list[Equation]:
    """What stands in a row of its own belongs to them all."""
    return [equation for equation in equations if row in equation.rows] or equations
