"""What is read only in outline, such as suprema and sets. It is undecided unless a rule fits it."""

from dataclasses import replace
from typing import TYPE_CHECKING

from kolmosym.paper.latex.cursor import CLOSERS, Cursor
from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.names import Name, starts_name
from kolmosym.paper.latex.syntax import OPAQUE, Node
from kolmosym.paper.latex.tokens import LETTER_COMMANDS, RELATION_TOKENS, Token

if TYPE_CHECKING:
    from kolmosym.paper.latex.parser import Parser

OF_SETS = {"∈", *(f"\\{name}" for name in ("notin", "cap", "cup", "subset", "subseteq", "sim"))}
_AFTER_AN_EVENT = {",", "|", r"\mid", ":", "&", "\\\\", r"\endcases"}


def opaque(parser: "Parser", form: str, first: Token | Node, *parts: Node) -> Node:
    node = parser.node("unspecified", first, *parts)
    return replace(node, name=Name(form), text=OPAQUE[form].reason)


def over_a_set(parser: "Parser", first: Token, under: list[Token]) -> Node:
    """The term after an operator. The letters under the operator need no declaration there."""
    letters = {token.text for token in under if starts_name(token.text)}
    with parser.indexed({x for x in letters if not parser.vocabulary.is_function(Name(x))}):
        is_listed = parser.cursor.text == r"\{" and first.text not in (r"\sum", r"\prod")
        parts = parser.arguments() if is_listed else [parser.signed_term()]
    return opaque(parser, first.text, first, *parts)


def extremum(parser: "Parser", first: Token) -> Node:
    return over_a_set(parser, first, parser.cursor.argument() if parser.cursor.accept("_") else [])


def rounded(parser: "Parser", first: Token) -> Node:
    inner = parser.sum()
    parser.cursor.expect(CLOSERS[first.text])
    return opaque(parser, first.text, first, inner)


def counted(parser: "Parser", first: Token) -> Node:
    if parser.cursor.text not in CLOSERS:
        raise parser.cursor.error(r"\# needs its set in brackets")
    return opaque(parser, first.text, first, *parser.arguments())


def one_sided(cursor: Cursor) -> int:
    """How many tokens the point has, if one like the t- of N(t-) comes next."""
    length = 3 if cursor.peek(1).text == "_" else 1
    ends = cursor.peek(length).text in ("-", "+") and cursor.peek(length + 1).text in (")", ",")
    return length * ends


def event(parser: "Parser") -> Node:
    """A value or a relation, or else a statement about sets, as in P(X ∈ A)."""
    cursor = parser.cursor
    if cursor.text == "·" and cursor.peek(1).text in (",", ")", "|", r"\mid"):
        return opaque(parser, "·", cursor.take())
    if length := one_sided(cursor):
        point = parser.whole([cursor.take() for _ in range(length)])
        return opaque(parser, cursor.take().text, point, point)
    node = parser.chain()
    if cursor.text not in OF_SETS:
        return node
    cursor.skip_to(_AFTER_AN_EVENT)
    return opaque(parser, "∈", node, node)


def listing(parser: "Parser") -> Node:
    """One value, or the several of a multinomial coefficient."""
    first = parser.sum()
    if parser.cursor.text != ",":
        return first
    parser.cursor.skip_to(set())
    return opaque(parser, ",", first, first)


def listed(parser: "Parser") -> list[Node]:
    """The inside of (a, b | c, d) or of {x : …}."""
    cursor, found = parser.cursor, [event(parser)]
    while cursor.accept(","):
        found.append(event(parser))
    if cursor.accept(":"):
        cursor.skip_to(set())
        return [opaque(parser, ":", found[0], *found)]
    if cursor.accept("|", r"\mid"):
        given = [found.pop(), event(parser)]
        while cursor.accept(","):
            given.append(event(parser))
        found.append(Node.over("given", *given))
    return found


def with_superscript(parser: "Parser", call: Node, script: list[Token]) -> Node:
    """F⁻¹(x) may be an inverse or a reciprocal, and fⁿ(x) a power, an iterate or a derivative."""
    texts = tuple(token.text for token in script if token.text not in "{}")
    if not all(text.isalnum() or text in {*LETTER_COMMANDS, *"*+-/()_,"} for text in texts):
        raise ReadError(f"{call.name} with this superscript is not read", script[0].start)
    return opaque(parser, "^", call, replace(call, name=replace(call.name, sup=texts)))


def indicator(parser: "Parser", first: Token) -> Node:
    """Of one inequality, it is the built-in I(…)."""
    cursor = parser.cursor
    if cursor.text not in ("_", *CLOSERS):
        raise cursor.error("an indicator needs its event in brackets")
    if not cursor.accept("_"):
        parts = parser.arguments()
    else:
        under = parser.inner(cursor.argument())
        if {*RELATION_TOKENS, "∈"}.isdisjoint(token.text for token in under.cursor.rest()):
            points = parser.arguments() if cursor.text == "(" else []
            return opaque(parser, "indicator", first, *points)
        parts = under.arguments() if under.cursor.text in CLOSERS else [event(under)]
        under.finish()
    if [(part.kind, part.text in ("<", "≤", ">", "≥")) for part in parts] == [("chain", True)]:
        return replace(parser.node("call", first, *parts), name=Name("I", (r"\mathbb",)))
    return opaque(parser, "indicator", first, *parts)
