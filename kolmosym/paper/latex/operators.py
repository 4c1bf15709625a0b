"""One token for each operator that authors spell in many ways: indicators, suprema, argmin."""

import re
from collections.abc import Iterator
from dataclasses import replace

from kolmosym.paper.latex.cursor import CLOSERS, Cursor
from kolmosym.paper.latex.names import starts_name
from kolmosym.paper.latex.tokens import RELATION_TOKENS, Token

INDICATOR = r"\indicator"
ACCENTED = r"\accented"  # over a formula, where it is no part of a name
# These run over a set. \max(a, b) is a function instead.
EXTREMA = {
    *(r"\sup", r"\inf", r"\limsup", r"\liminf", r"\argmax", r"\argmin"),
    *(r"\maximum", r"\minimum"),
}
LONGEST_EVENT = 200  # tokens searched for the relation that makes 1{…} an indicator

_EXTREMUM = re.compile(r"(?:\\?(arg|lim) ?)?\\?(max|min|sup|inf) ")
_HYPERGEOMETRIC = re.compile(r"(?:\{ \} )_ (?:\{ )?(\w) (?:\} )?F _ (?:(\w) |\{ (\w) \} )")
_MARKS = {r"\hat", r"\bar", r"\tilde"}
_BLACKBOARD_ONE = re.compile(r"\\mathbb (\{ 1 \}|1) |\{ \\mathbb 1 \} |𝟙 ")
_ONE = re.compile(r"\\math(bf|bb) (\{ [1I] \}|[1I]) |\{ \\math(bf|bb) (\{ 1 \}|[1I]) \} |[1I] ")


def with_operators(tokens: list[Token]) -> list[Token]:
    return list(_respelled(tokens))


def _respelled(tokens: list[Token]) -> Iterator[Token]:
    index = 0
    while index < len(tokens):
        token, length = tokens[index], 1
        if found := _operator(tokens, index):
            text, length = found
            token = replace(token, text=text, end=tokens[index + length - 1].end)
        yield from [replace(token, text=r"\int")] * 2 if token.text == r"\iint" else [token]
        index += length


def _operator(tokens: list[Token], index: int) -> tuple[str, int] | None:
    """The operator that starts here, and how many tokens spell it."""
    ahead = "".join(f"{token.text} " for token in tokens[index : index + 12])
    before = tokens[index - 1].text if index else ""
    if found := _HYPERGEOMETRIC.match(ahead):
        return f"hyp{found[1]}F{found[2] or found[3]}", found[0].count(" ")
    if tokens[index].text in _MARKS and _is_a_formula(tokens[index + 1 : index + LONGEST_EVENT]):
        return ACCENTED, 1
    if found := _EXTREMUM.match(ahead):
        command, length = f"\\{found[1] or ''}{found[2]}", found[0].count(" ")
        after = ahead[found.end() :].partition(" ")[0]
        is_bare = tokens[index].text[0] == "\\" and before != "_" and _starts_a_value(after)
        if command in (r"\max", r"\min") and (after == "_" or is_bare):
            command += "imum"
        return (command, length) if command in EXTREMA else None
    if found := _BLACKBOARD_ONE.match(ahead):
        return INDICATOR, found[0].count(" ")
    if (found := _ONE.match(ahead)) and not (before.isdigit() or before in ("_", "^", ".")):
        length, is_subscript = found[0].count(" "), ahead.startswith("_", found.end())
        start = index + length + is_subscript
        # I(…) is a built-in function already, and one that a file may define otherwise.
        marks = ("1" in found[0]) + is_subscript
        if marks == 2 or (marks and _is_event(tokens[start : start + LONGEST_EVENT])):
            return INDICATOR, length
    return None


def _starts_a_value(text: str) -> bool:
    return starts_name(text) or text in ("|", r"\lvert", r"\frac", r"\sum")


def _is_a_formula(tokens: list[Token]) -> bool:
    """Whether they start with a {group} that holds more than one name and its scripts."""
    cursor = Cursor(tokens)
    if not cursor.accept("{"):
        return False
    cursor.skip_to({"+", "-", "/", "(", "[", r"\frac"})
    return cursor.text not in ("}", "") and cursor.peek(-1).text not in ("^", "_")


def _is_event(tokens: list[Token]) -> bool:
    """Whether they start with a bracket that holds a relation, in no further bracket of a name."""
    depth, opening = 0, 0
    for index, token in enumerate(tokens):
        depth += (token.text in CLOSERS) - (token.text in CLOSERS.values())
        opening += token.text in CLOSERS and opening == index
        if depth <= 0:
            break
        if depth <= opening and token.text in {*RELATION_TOKENS, "∈"}:
            return True
    return False
