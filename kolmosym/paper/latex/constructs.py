"""The parts of a formula that a command opens: fractions, roots, bars, cases and big operators."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from kolmosym.paper.latex.cursor import CLOSERS, Cursor
from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.names import Name, read_script, read_stem, starts_name
from kolmosym.paper.latex.opaque import (
    counted,
    event,
    extremum,
    indicator,
    listing,
    opaque,
    over_a_set,
    rounded,
)
from kolmosym.paper.latex.operators import ACCENTED, EXTREMA, INDICATOR
from kolmosym.paper.latex.syntax import Node
from kolmosym.paper.latex.tokens import RELATION_TOKENS, Token
from kolmosym.paper.latex.words import IN_WORDS

if TYPE_CHECKING:
    from kolmosym.paper.latex.parser import Parser

ARROWS = {"→": "", "↓": "+", "↑": "-"}
ROW = "\\\\"


def fraction(parser: "Parser", first: Token) -> Node:
    if (derivative := _derivative(parser, first)) is not None:
        return derivative
    return _closed(
        parser, first, parser.node("fraction", first, parser.argument(), parser.argument())
    )


def binomial(parser: "Parser", first: Token) -> Node:
    top, below = parser.argument(), parser.inner(parser.cursor.argument())
    node = parser.node("binomial", first, top, listing(below))
    below.finish()
    return _closed(parser, first, node)


def root(parser: "Parser", first: Token) -> Node:
    order = [parser.group().bare] if parser.cursor.text == "[" else []
    radicand = parser.group() if parser.cursor.text == "(" else parser.argument()
    return _closed(parser, first, parser.node("root", first, radicand, *order))


def bars(parser: "Parser", first: Token) -> Node:
    closer = CLOSERS.get(first.text, first.text)
    outside, parser.open_bar = parser.open_bar, closer
    inner, parser.open_bar = parser.sum(), outside
    parser.cursor.expect(closer)
    return parser.node("norm" if closer == "‖" else "absolute", first, inner)


def cases(parser: "Parser", first: Token) -> Node:
    cursor = parser.cursor
    rows: list[Node] = []
    while not rows or (cursor.accept(ROW) and cursor.text != r"\endcases"):
        value, tests = parser.sum(), []
        cursor.accept(",", ";")
        is_elided = value.name.base == "…" and cursor.text in (ROW, r"\endcases")
        if not is_elided and cursor.text not in ("if", "for", "otherwise"):
            cursor.expect("&")
        if not (is_elided or cursor.accept("otherwise")):
            cursor.accept("if", "for")
            cursor.accept("&")
            tests.append(event(parser))
            while cursor.peek(1).text not in (ROW, r"\endcases") and cursor.accept(","):
                tests.append(event(parser))
        cursor.accept(",", ";", ".")
        cursor.accept("&")
        rows.append(parser.node("case", value, value, *tests))
    cursor.expect(r"\endcases")
    return parser.node("cases", first, *rows)


def limit(parser: "Parser", first: Token, covers_sum: bool = False) -> Node:
    under = parser.cursor.argument() if parser.cursor.accept("_") else []
    read_body = parser.sum if covers_sum else parser.term
    arrows = [index for index, token in enumerate(under) if token.text in ARROWS]
    if not arrows:
        return replace(
            parser.node("limit", first, read_body()), text="".join(t.text for t in under)
        )
    with parser.binding(_only_name(under[: arrows[0]]) if len(arrows) == 1 else None):
        return parser.node("limit", first, read_body(), *tendencies(parser.inner(under)))


def tendencies(parser: "Parser") -> list[Node]:
    """a → b, c → d < ∞, as they stand under a limit or in a regime. `text` is the side, if any."""
    cursor = parser.cursor
    if cursor.accept(r"\substack"):
        return tendencies(parser.inner(cursor.argument()))
    found: list[Node] = []
    side = cursor.take_from_end(
        ["^", "+"], ["^", "-"], ["^", "{", "+", "}"], ["^", "{", "-", "}"], ["+"], ["-"]
    ).strip("^{}")
    while not found or cursor.accept(",") or cursor.peek().broken:
        moving, arrow = parser.sum(), cursor.text
        cursor.expect(arrow if arrow in ARROWS else "→")
        found.append(Node.over("tends", moving, parser.sum(), text=side or ARROWS[arrow]))
        if cursor.accept("<"):
            cursor.expect("∞")
    parser.finish()
    return found


def repeat(parser: "Parser", first: Token) -> Node:
    ends = parser.cursor.scripts()
    under = ends.get("_", [])
    relation = under[1].text if len(under) > 2 else ""
    if relation == "≥" and "^" not in ends:
        ends["^"] = [replace(under[-1], text="∞")]
    has_range = "^" in ends and relation in ("=", "≥")
    if not (has_range or len(under) == len(ends) == 1) or not starts_name(under[0].text):
        return over_a_set(parser, first, under)
    bounds = [parser.whole(under[2:]), parser.whole(ends["^"])] if has_range else []
    with parser.indexed({under[0].text}):
        body = parser.signed_term()
    node = parser.node("repeat", first, body, *bounds)
    return _up_to_its_last_index(replace(node, text=first.text, name=Name(under[0].text)))


def _up_to_its_last_index(node: Node) -> Node:
    """∏ᵢ aᵢ ∏ⱼ bⱼ is two products side by side. In ∏ᵢ aᵢ c, the c may be inside or outside."""
    body, *bounds = node.args
    factors = body.args if body.kind == "product" else ()
    count = max((i for i, f in enumerate(factors, 1) if _varies(f, node.name)), default=0)
    if count in (0, len(factors)):
        return node
    own = factors[0] if count == 1 else Node.over("product", *factors[:count])
    apart = Node.over("product", replace(node, args=(own, *bounds), end=own.end), *factors[count:])
    if factors[count].kind == "repeat":
        return apart
    return node if node.text == r"\sum" else Node.over("either", node, apart, text="add brackets")


def _varies(node: Node, index: Name) -> bool:
    if node.kind == "repeat" and node.name == index:
        return any(_varies(end, index) for end in node.args[1:])
    is_named = node.name == index or node.name.is_indexed_by(index.base)
    return is_named or node.kind == "unspecified" or any(_varies(a, index) for a in node.args)


def integral(parser: "Parser", first: Token) -> Node:
    cursor = parser.cursor
    ends = cursor.scripts()
    if (differential := _differential(cursor)) is None:
        return over_a_set(parser, first, ends.get("_", []))
    ahead, depth, start = *differential, cursor.index
    cursor.index += ahead + 1
    name = _variable(cursor)
    is_measure = bool(cursor.scripts())  # dM^g
    if cursor.text == "(" and not cursor.peek().spaced:  # dF(x)
        is_measure = True
        cursor.take()
        cursor.skip_to(set())
        cursor.expect(")")
    length = cursor.index - start - ahead
    if not ahead and parser.starts_factor():
        raise cursor.error(f"ambiguous: put d{name} after what is integrated")
    one, cursor.index = replace(cursor.peek(-1), text="1", spaced=True), start
    with parser.binding(None if is_measure else name):
        if depth:  # as in \frac{dx}{1 + x}
            alone = cursor.peek(ahead - 1).text == "{" and cursor.peek(ahead + length).text == "}"
            left = [replace(one, text="…")] if is_measure else [one] * alone
            cursor.splice(ahead, length, left)
            body = parser.term()
        else:
            body = parser.whole([cursor.take() for _ in range(ahead)] or [one])
            cursor.index += length
    if is_measure or len(ends) < 2 or first.text == r"\oint":
        return opaque(parser, first.text, first, body)
    is_named = [token.text for token in ends["_"][:2]] == [name.base, "="]  # from t = 0
    low, high = parser.whole(ends["_"][2 * is_named :]), parser.whole(ends["^"])
    return replace(parser.node("integral", first, body, low, high), name=name)


def _differential(cursor: Cursor) -> tuple[int, int] | None:
    """How far ahead the d of this integral is, and how deep in brackets."""
    ahead = depth = inner = 0
    while (text := cursor.peek(ahead).text) and depth >= 0:
        depth += (text in CLOSERS) - (text in CLOSERS.values())
        inner += text == r"\int"
        if text == "d" and starts_name(cursor.peek(ahead + 1).text):
            if inner == 0:
                return ahead, depth
            inner -= 1
        ahead += 1
    return None


def _derivative(parser: "Parser", first: Token) -> Node | None:
    """d/dx, or ∂²f/∂x∂y. A declared d is a name like any other."""
    cursor, start = parser.cursor, parser.cursor.index
    mark = cursor.peek(cursor.text == "{").text
    if mark != r"\partial" and (
        mark != "d" or parser.vocabulary.is_function(Name("d")) is not None
    ):
        return None
    top, bottom = Cursor(cursor.argument()), Cursor(cursor.argument())
    if bottom.text != mark:
        cursor.index = start
        return None
    top.take()
    order, variables = _power_of_mark(top), []
    while bottom.accept(mark):
        if bottom.text == "(":
            break
        at, name = bottom.peek(), _variable(bottom)
        variables += [Node("name", at.start, at.end, name=name)] * _power_of_mark(bottom)
    if bottom.text and mark != "d":  # in log σ, or in f(x)
        return opaque(parser, mark, first, parser.whole(top.rest()) if top.text else parser.term())
    if bottom.text or len(variables) != order:
        raise ReadError("the orders above and below this derivative do not agree", first.start)
    body = parser.whole(top.rest()) if top.text else parser.term()
    if (
        not top.text
        and body.kind in ("product", "fraction", "either")
        and body.args[0].kind == "group"
    ):
        raise ReadError(
            "ambiguous: put all that is differentiated in one pair of brackets", body.start
        )
    return parser.node("derivative", first, body, *variables)


def slashed_derivative(parser: "Parser", first: Token) -> Node:
    """∂f/∂x, which is set as the fraction that it stands for."""
    cursor, start = parser.cursor, parser.cursor.index
    cursor.skip_to({"/", "+", "-", ",", *RELATION_TOKENS})
    slash = cursor.index - start
    if not (cursor.accept("/") and cursor.text == first.text):
        raise ReadError(r"\partial is read only in a derivative", first.start)
    while cursor.accept(first.text):
        _variable(cursor)
        _power_of_mark(cursor)
    if parser.starts_factor():
        raise cursor.error(r"ambiguous: write this derivative with \frac")
    length, last, cursor.index = cursor.index - start, cursor.peek(-1), start
    tokens, opener, closer = cursor.rest(), replace(first, text="{"), replace(last, text="}")
    top, bottom = [first, *tokens[:slash]], tokens[slash + 1 : length]
    cursor.splice(0, length, [opener, *top, closer, opener, *bottom, closer])
    return fraction(parser, first)


def _power_of_mark(cursor: Cursor) -> int:
    digits = "".join(read_script(cursor)) if cursor.text == "^" else "1"
    if digits not in ("1", "2", "3", "4", "5", "6"):
        raise cursor.error("a derivative is read up to order 6")
    return int(digits)


def _variable(cursor: Cursor) -> Name:
    name = (
        read_stem(Cursor([cursor.take()]), None)
        if cursor.text.isalpha()
        else read_stem(cursor, None)
    )
    return replace(name, sub=read_script(cursor)) if cursor.text == "_" else name


def _only_name(tokens: list[Token]) -> Name | None:
    return Name(tokens[0].text) if len(tokens) == 1 and starts_name(tokens[0].text) else None


def _closed(parser: "Parser", first: Token, node: Node) -> Node:
    cursor = parser.cursor
    if cursor.peek(-1).text.isdigit() and cursor.at_number and not cursor.peek().spaced:
        raise cursor.error(f"ambiguous: {first.text} takes one digit only; use braces")
    return node


CONSTRUCTS: dict[str, Callable[["Parser", Token], Node]] = {
    r"\frac": fraction,
    r"\binom": binomial,
    r"\sqrt": root,
    r"\lvert": bars,
    "|": bars,
    "‖": bars,
    r"\cases": cases,
    r"\lim": limit,
    r"\sum": repeat,
    r"\prod": repeat,
    r"\int": integral,
    r"\oint": integral,
    r"\partial": slashed_derivative,
    r"\#": counted,
    ACCENTED: lambda parser, first: opaque(parser, ACCENTED, first, parser.argument()),
    IN_WORDS: lambda parser, first: opaque(parser, "words", first),
    "∞": lambda parser, first: parser.node("infinity", first),
    r"\illegible": lambda parser, first: parser.node("illegible", first),
    "…": lambda parser, first: opaque(parser, "…", first),
    r"\lfloor": rounded,
    r"\lceil": rounded,
    INDICATOR: indicator,
    **dict.fromkeys(EXTREMA, extremum),
}
