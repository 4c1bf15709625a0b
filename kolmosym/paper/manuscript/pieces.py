"""Cut a display at everything that may end a statement: rows, commas, gaps and words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from kolmosym.paper.latex.layout import GAPS, ROW, SPACES, TEXTS
from kolmosym.paper.latex.tokens import RELATION_TOKENS, Token

_COMMANDS = (
    "equiv sim propto notin subset subseteq ll gg asymp lesssim gtrsim preceq succeq "
    "leftarrow gets mapsto rightsquigarrow xrightarrow overset stackrel"
)
RELATIONS = RELATION_TOKENS | {*"≔≕→∈∼∝≡"} | {f"\\{name}" for name in _COMMANDS.split()}
OPERATORS = {"+", "-", "·", "*", "/", r"\pm", r"\mp"}
IMPLICATION = re.compile(r"\\((Long(left)?r|Leftr|R)ightarrow|iff|implies|therefore)|[⇒⇔⟹⟺]")
CONDITIONAL = re.compile(
    r"(for|if|when|whenever|at|as|provided|given|unless|under|all|any|integer)\b"
)
_PROSE = re.compile(
    rf"{CONDITIONAL.pattern}|[(\[,.]|(i\.e|a\.s|s\.t)\b|(and|n?or|where|with|since|because|by|so|hence"
    r"|vs|versus|against|thus|then|therefore|which|that|from|using|subject|such|in|almost|otherwise)\b"
)
_HYPOTHESIS = re.compile(r"(\\\w+\{)?H\}?(_.+)?")
_WIDE = {"~", "\\ ", r"\;"}  # two of them make a gap
_OPENERS = {"(", "[", "{", r"\{", "⟨", r"\begin"}
_CLOSERS = {")", "]", "}", r"\}", "⟩", r"\end"}
_MARKED = {r"\xrightarrow": 1, r"\overset": 2, r"\stackrel": 2}  # with their arguments


@dataclass
class Piece:
    start: int
    row: int
    end: int = 0
    cuts: set[str] = field(default_factory=set)  # what parts it from the piece before
    words: str = ""  # the prose before it, in its row
    tokens: list[Token] = field(default_factory=list)
    relations: list[Token] = field(default_factory=list)
    listed: bool = False  # it ends in a list, as i = 1, 2 does
    aligned: bool = False  # it has a & before a relation


def cut(tokens: list[Token], text: str) -> tuple[list[Piece], list[Token]]:
    """The pieces, and the stretches of prose between them."""
    pieces, prose = [Piece(0, 0)], list[Token]()
    for index, token, outside in _with_depth(tokens):
        piece = pieces[-1]
        if prose and token.start < prose[-1].end:
            continue
        if outside and (words := _prose(tokens, index, piece)):
            prose.append(token := words)
            kind = "words"
        else:
            kind = _cut_by(tokens, index, piece) if outside else ""
        if kind == "hypothesis":  # H₀ names the statement, and is no part of it
            piece.start, piece.tokens, piece.words = token.end, [], "hypothesis"
        elif kind:
            if piece.tokens:
                piece.end = token.start
                pieces.append(piece := Piece(0, piece.row))
            piece.start, piece.row = token.end, piece.row + (kind == "row")
            piece.cuts.add(kind)
            if kind == "row":
                piece.cuts.discard("column")
                piece.words = "" if "$" in piece.words else piece.words
            if kind == "words":
                piece.words = token.text.removeprefix(r"\forall") or "for"
        elif token.text not in SPACES:
            if outside and token.text in RELATIONS:
                end = _after_groups(tokens, index, _MARKED.get(token.text, 0))
                piece.relations.append(Token(token.text, token.start, tokens[end].end))
                piece.aligned |= tokens[index - 1].text == "&"
            piece.tokens.append(token)
    pieces[-1].end = len(text)
    return [piece for piece in pieces if piece.tokens], prose


def _with_depth(tokens: list[Token]) -> Iterator[tuple[int, Token, bool]]:
    """Each token, and whether it is outside all brackets. Any closer will do, as in (0, 1]."""
    depth, before = 0, ""
    for index, token in enumerate(tokens):
        if before not in (r"\left", r"\right"):
            yield index, token, depth <= 0 and before not in ("_", "^")
            depth += (token.text in _OPENERS or token.text == r"\left") - (
                token.text in _CLOSERS or token.text == r"\right"
            )
        else:
            yield index, token, False
        before = token.text


def _cut_by(tokens: list[Token], index: int, piece: Piece) -> str:
    text = tokens[index].text
    after = tokens[index + 1] if index + 1 < len(tokens) else None
    if text == ",":
        digits = "".join(token.text for token in tokens[index - 1 : index + 4])
        return "" if after and not after.spaced and re.fullmatch(r"\d,\d{3}", digits) else "comma"
    if text == ".":
        return "comma" if after is None or after.text in {ROW, *GAPS} else ""
    if text == "&":
        whole = piece.relations and piece.tokens[-1].text not in RELATIONS | OPERATORS
        return "column" if whole and after and after.text not in RELATIONS | OPERATORS else ""
    if text == r"\forall":
        return "words"
    if text == ":" and _HYPOTHESIS.fullmatch("".join(token.text for token in piece.tokens[:20])):
        return "hypothesis"
    if IMPLICATION.fullmatch(text):
        return "implication"
    is_gap = text in GAPS or (text in _WIDE and index > 0 and tokens[index - 1].text in _WIDE)
    return "row" if text == ROW else "gap" if is_gap else ""


def _prose(tokens: list[Token], index: int, piece: Piece) -> Token | None:
    """The \\text here, unless it is a name such as \\text{Var} or \\text{relative risk}."""
    if [token.text for token in tokens[index : index + 4]] == list("s.t."):
        return Token("s.t.", tokens[index].start, tokens[index + 3].end)
    if tokens[index].text not in {*TEXTS, r"\mathrm"}:
        return None
    end = _after_groups(tokens, index, 1)
    inside = tokens[index + 2 : end]
    words = " ".join("".join(" " * t.spaced + t.text for t in inside).replace("~", " ").split())
    after = next((t.text for t in tokens[end + 1 : end + 5] if t.text not in SPACES), ROW)
    apart = not piece.tokens and piece.cuts - {"row"} and after in {ROW, ".", ",", *GAPS}
    apart = apart and tokens[index].text in TEXTS
    is_heading = not piece.tokens and words.endswith(":")
    if after in {"_", "^"} or not (_PROSE.match(words.lower()) or apart or is_heading):
        return None
    return Token(words.lower().strip(" ,"), tokens[index].start, tokens[end].end)


def _after_groups(tokens: list[Token], index: int, count: int) -> int:
    """The index of the last token of a command's arguments."""
    for _ in range(count):
        depth = 0
        while index + 1 < len(tokens):
            index += 1
            depth += (tokens[index].text == "{") - (tokens[index].text == "}")
            if depth <= 0:
                break
    return index
