"""From tokens to a tree, by recursive descent.

The declared names decide what no grammar can: whether p(1-p) is a call, and whether ε⁰ is a
power. Every token is used, and where two readings remain the tree holds both.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from kolmosym.paper.latex.cursor import CLOSERS, Cursor
from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.lookup import is_transpose_mark, read_name
from kolmosym.paper.latex.names import Name, Vocabulary, starts_name
from kolmosym.paper.latex.products import Factor, product_of, with_power
from kolmosym.paper.latex.syntax import IN_LAW, Kind, Node
from kolmosym.paper.latex.tokens import RELATION_TOKENS, Token

DEEPEST_NESTING = 40
MOST_FACTORS = 100
OPENERS = ("(", "[", r"\{", "{")
WITHOUT_BRACKETS = {Name("log"), Name("ln"), Name("exp"), Name("sqrt")}
PRIMARIES = {
    *OPENERS,
    r"\frac",
    r"\sqrt",
    r"\lim",
    r"\sum",
    r"\prod",
    r"\lvert",
    "∞",
    r"\illegible",
}


class Parser:
    def __init__(self, tokens: list[Token], vocabulary: Vocabulary, depth: int = 0) -> None:
        self.cursor, self.vocabulary, self._depth = Cursor(tokens), vocabulary, depth
        self._in_bars = False

    def statements(self) -> list[Node]:
        cursor = self.cursor
        found = [self.chain()]
        while cursor.accept(",", ";") or (cursor.peek().broken and found[-1].kind == "chain"):
            found.append(self.chain())
        self._finish()
        return found

    def chain(self) -> Node:
        sides, relations = [self.sum()], ""
        while relation := self._relation():
            relations += relation
            sides.append(self.sum())
        return Node.over("chain", *sides, text=relations) if relations else sides[0]

    def sum(self) -> Node:
        cursor = self.cursor
        if cursor.text == r"\lim":  # at the head of a sum, it covers the whole sum
            with self._nested():
                return self._limit(covers_sum=True)
        terms: list[Node] = []
        while not terms or cursor.text in ("+", "-"):
            sign = cursor.take() if cursor.text in ("+", "-") else None
            term = self.term()
            terms.append(self._node("negate", sign, term) if sign and sign.text == "-" else term)
        return terms[0] if len(terms) == 1 else Node.over("sum", *terms)

    def term(self) -> Node:
        cursor, factors = self.cursor, [Factor("", self._factor())]
        while True:
            if cursor.text in ("·", "*", "/") and not factors[-1].awaits_argument:
                joint = cursor.take()
                factors.append(Factor("/" if joint.text == "/" else "·", self._signed_factor()))
            elif self._starts_factor() and not cursor.peek().broken:
                factors += self._beside(factors.pop())
            else:
                break
            if len(factors) > MOST_FACTORS:
                raise cursor.error(f"a product has more than {MOST_FACTORS} factors")
        if factors[-1].awaits_argument:
            raise cursor.error(f"{factors[-1].node.name} lacks its argument")
        for factor in factors if len(factors) > 1 else ():
            _refuse_hidden_sum(factor.node)
        return product_of(factors)

    def _beside(self, last: Factor) -> list[Factor]:
        """`last`, and the factor printed next to it."""
        cursor = self.cursor
        before, token = cursor.peek(-1), cursor.peek()
        touching = last.node.kind == "number" or (last.node.kind == "name" and not token.spaced)
        if token.text.isdigit() and touching and before.text != "}":
            raise cursor.error(r"a digit follows directly: write a subscript with _, or \cdot")
        if last.node.kind == "number" and token.text in "eE" and not token.spaced:
            after = cursor.peek(1 + (cursor.peek(1).text in ("+", "-")))
            if after.text.isdigit() and after.start - token.end < 2 and not after.spaced:
                raise cursor.error(r"ambiguous: for a power of ten write \times 10^{...}")
        node = self._factor()
        numbers = [last.node, *(part.bare for part in node.args)]
        if node.kind == "fraction" and all(
            n.kind == "number" and n.text.isdigit() for n in numbers
        ):
            readings = Node.over("product", last.node, node), Node.over("sum", last.node, node)
            return [replace(last, node=Node.over("either", *readings, text=r"write \cdot or +"))]
        return [last, Factor("", node)]

    def _signed_factor(self) -> Node:
        if self.cursor.text != "-":
            return self._factor()
        return self._node("negate", self.cursor.take(), self._factor())

    def _factor(self) -> Node:
        cursor = self.cursor
        with self._nested():
            node = self._primary()
        raised = node.kind == "power"
        while cursor.text in ("^", "'") and not (node.kind == "call" and not node.args):
            _refuse_hidden_sum(node)
            if is_transpose_mark(cursor, self.vocabulary):
                node = self._node("transpose", node, node)
            elif raised:
                raise cursor.error("ambiguous: two superscripts in a row; use braces")
            else:
                node, raised = self._raised(node), True
        return node

    def _raised(self, base: Node) -> Node:
        cursor = self.cursor
        cursor.expect("^")
        if cursor.text.isdigit():
            digit, start = self._digit(), cursor.index - 1
            if cursor.peek().spaced or not self._starts_number():
                return self._power(base, digit)
            as_set = Node.over("product", self._power(base, digit), self._number())
            cursor.index = start
            as_meant = self._power(base, self._number())
            return Node.over("either", as_set, as_meant, text="put the exponent in braces")
        exponent = self._group() if cursor.text == "(" else self._argument()
        if exponent.text == "(" and cursor.peek(-1).text == "}" and not exponent.bare.args:
            raise ReadError(
                "ambiguous: a bracketed superscript; declare it as part of a name", exponent.start
            )
        return self._power(base, exponent)

    def _power(self, base: Node, exponent: Node) -> Node:
        power = self._node("power", base, base, exponent)
        if base.kind != "call" or self.cursor.peek(-1).text == "":
            return power
        is_log, is_mean = base.name.base in ("log", "ln"), base.name.base == "E"
        inner = base.args[0]
        if len(base.args) == 1 and (is_log or (is_mean and inner.kind == "sum")):
            raised = self._node("power", inner, Node.over("group", inner, text="("), exponent)
            inside = replace(base, args=(raised,), end=power.end)
            return Node.over("either", power, inside, text="add brackets")
        return power

    def _primary(self) -> Node:
        cursor = self.cursor
        first = cursor.peek()
        if self._starts_number():
            return self._number()
        if (found := read_name(cursor, self.vocabulary)) is not None:
            return self._named(first, *found)
        if first.text in OPENERS:
            return self._group()
        if first.text == r"\lim":
            return self._limit(covers_sum=False)
        if first.text in (r"\sum", r"\prod"):
            return self._repeat()
        if cursor.accept("∞", r"\illegible"):
            return self._node("infinity" if first.text == "∞" else "illegible", first)
        if cursor.accept(r"\frac"):
            node = self._node("fraction", first, self._argument(), self._argument())
        elif cursor.accept(r"\sqrt"):
            order = [self._group().bare] if cursor.text == "[" else []
            radicand = self._group() if cursor.text == "(" else self._argument()
            node = self._node("root", first, radicand, *order)
        elif cursor.accept("|", r"\lvert"):
            outside, self._in_bars = self._in_bars, first.text == "|"
            inner, self._in_bars = self.sum(), outside
            cursor.expect(CLOSERS.get(first.text, "|"))
            return self._node("absolute", first, inner)
        else:
            raise self._unexpected()
        if cursor.peek(-1).text.isdigit() and self._starts_number() and not cursor.peek().spaced:
            raise cursor.error(f"ambiguous: {first.text} takes one digit only; use braces")
        return node

    def _named(self, first: Token, name: Name, exponent: list[Token]) -> Node:
        """A name, or a call. `exponent` is a superscript that stood before the subscript."""
        cursor = self.cursor
        node = replace(self._node("name", first), name=name)
        if not self.vocabulary.is_function(name):
            return Node.over("power", node, self._whole(exponent)) if exponent else node
        if cursor.accept("^"):
            exponent = cursor.argument()
        power = "".join(token.text for token in exponent)
        if power and not power.isdigit():
            raise ReadError(f"{name} with this superscript is not read", exponent[0].start)
        if cursor.text in OPENERS:
            arguments = self._arguments()
            return with_power(replace(self._node("call", first, *arguments), name=name, text=power))
        if name in WITHOUT_BRACKETS:
            return replace(node, kind="call", text=power)
        if power or (name not in self.vocabulary.functions and name in self.vocabulary.built_in):
            raise cursor.error(
                f"{name} needs its argument in brackets; to use it as a name, declare it"
            )
        return node

    def _arguments(self) -> list[Node]:
        cursor = self.cursor
        with self._brackets():
            arguments = [self.chain()]
            if conditional := cursor.accept("|", r"\mid"):
                arguments.append(self.chain())
            while cursor.accept(","):
                arguments.append(self.chain())
        return [Node.over("given", *arguments)] if conditional else arguments

    def _group(self) -> Node:
        first = self.cursor.peek()
        with self._brackets():
            inner = self._fraction_or_sum()
        return replace(self._node("group", first, inner), text=first.text)

    def _fraction_or_sum(self) -> Node:
        top = self.sum()
        return Node.over("fraction", top, self.sum()) if self.cursor.accept(r"\over") else top

    def _argument(self) -> Node:
        """What TeX takes as an argument: one token, or a group."""
        cursor = self.cursor
        if cursor.text == "{":
            return self._group().args[0]
        if cursor.text.isdigit():
            return self._digit()
        if not starts_name(cursor.text):
            raise cursor.error("expected one name or digit here; put anything else in braces")
        return self._whole(cursor.argument())

    def _limit(self, covers_sum: bool) -> Node:
        cursor = self.cursor
        first = cursor.take()
        under = cursor.argument() if cursor.accept("_") else []
        body = self.sum() if covers_sum else self.term()
        if not any(token.text == "→" for token in under):
            return replace(self._node("limit", first, body), text="".join(t.text for t in under))
        inner = Parser(under, self.vocabulary, self._depth)
        return self._node("limit", first, body, *inner.tendencies())

    def tendencies(self) -> list[Node]:
        """a → b, c → d < ∞, as they stand under a limit or in a regime."""
        cursor = self.cursor
        found: list[Node] = []
        if cursor.accept(r"\substack"):
            return Parser(cursor.argument(), self.vocabulary, self._depth).tendencies()
        while not found or cursor.accept(",") or cursor.peek().broken:
            moving = self.sum()
            cursor.expect("→")
            found.append(Node.over("tends", moving, self.sum()))
            if cursor.accept("<"):
                cursor.expect("∞")
        self._finish()
        return found

    def _repeat(self) -> Node:
        cursor, ends = self.cursor, {}
        first = cursor.take()
        while cursor.text in ("_", "^") and cursor.text not in ends:
            mark = cursor.take().text
            ends[mark] = cursor.argument()
        under = ends.get("_", [])
        bounded = "^" in ends and len(under) > 2 and under[1].text == "="
        if (
            not under
            or not starts_name(under[0].text)
            or not (bounded or len(under) == len(ends) == 1)
        ):
            raise ReadError(
                f"{first.text} needs its range, as in {first.text}_{{i=1}}^{{3}}", first.start
            )
        bounds = [self._whole(under[2:]), self._whole(ends["^"])] if bounded else []
        outside = self.vocabulary
        self.vocabulary = replace(outside, indices=outside.indices | {under[0].text})
        body, self.vocabulary = self.term(), outside
        return replace(
            self._node("repeat", first, body, *bounds), text=first.text, name=Name(under[0].text)
        )

    def _relation(self) -> str | None:
        cursor = self.cursor
        if cursor.text in RELATION_TOKENS:
            return cursor.take().text
        if cursor.text not in (r"\xrightarrow", r"\overset", r"\stackrel"):
            return None
        command = cursor.take()
        above = [token.text for token in cursor.argument()][-3:]
        arrow = command.text == r"\xrightarrow" or [t.text for t in cursor.argument()] == ["→"]
        if not arrow or [text for text in above if text not in "{}"][-1:] not in (
            ["D"],
            ["d"],
            ["L"],
        ):
            raise ReadError(
                "of marked relations, only convergence in distribution is read", command.start
            )
        return IN_LAW

    def _number(self) -> Node:
        cursor = self.cursor
        first = cursor.take()
        text = first.text
        while (
            self._starts_number()
            and not cursor.peek().spaced
            and not (cursor.text == "." and "." in text)
        ):
            text += cursor.take().text
        return replace(self._node("number", first), text=text)

    def _digit(self) -> Node:
        token = self.cursor.take()
        return replace(self._node("number", token), text=token.text)

    def _starts_number(self) -> bool:
        token = self.cursor.peek(self.cursor.text == ".")
        return (
            token.text.isascii()
            and token.text.isdigit()
            and not (self.cursor.text == "." and token.spaced)
        )

    def _starts_factor(self) -> bool:
        cursor = self.cursor
        if cursor.text == "|":
            return not self._in_bars and cursor.count_at_this_level("|") % 2 == 0
        return cursor.text in PRIMARIES or starts_name(cursor.text) or self._starts_number()

    def _whole(self, tokens: list[Token]) -> Node:
        inner = Parser(tokens, self.vocabulary, self._depth)
        node = inner.sum()
        inner._finish()
        return node

    def _finish(self) -> None:
        if self.cursor.text:
            raise self._unexpected()

    def _unexpected(self) -> ReadError:
        cursor = self.cursor
        if not cursor.text:
            return cursor.error("the formula ends too early")
        if cursor.peek().broken and self._starts_factor():
            return cursor.error(r"a new row or a gap separates two factors; join them with \times")
        if cursor.text[0] == "\\" and cursor.text[1:].isalpha():
            return cursor.error(
                f"{cursor.text} is not known here; if it is a macro, define it in `macros`"
            )
        return cursor.error(f"{cursor.text} is not expected here")

    def _node(self, kind: Kind, first: Token | Node, *args: Node) -> Node:
        return Node(kind, first.start, self.cursor.peek(-1).end, args)

    @contextmanager
    def _brackets(self) -> Iterator[None]:
        cursor = self.cursor
        opener, outside, self._in_bars = cursor.take(), self._in_bars, False
        with self._nested():
            yield
        self._in_bars = outside
        if not cursor.accept(CLOSERS[opener.text]):
            if cursor.text and cursor.text not in CLOSERS.values():
                raise self._unexpected()
            raise ReadError(
                f"this {opener.text} is not closed by {CLOSERS[opener.text]}", opener.start
            )

    @contextmanager
    def _nested(self) -> Iterator[None]:
        self._depth += 1
        if self._depth > 2 * DEEPEST_NESTING:
            raise self.cursor.error(f"brackets nest more than {DEEPEST_NESTING} deep")
        yield
        self._depth -= 1


def _refuse_hidden_sum(node: Node) -> None:
    if node.kind == "group" and node.text == "{" and node.args[0].kind in ("sum", "negate"):
        raise ReadError(
            "ambiguous: braces do not print, so this sum has no brackets; use ( )", node.start
        )
