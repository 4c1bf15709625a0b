"""From tokens to a tree, by recursive descent.

The declared names decide what no grammar can: whether p(1-p) is a call, and whether ε⁰ is a
power. Every token is used, and where two readings remain the tree holds both.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace

from kolmosym.paper.latex.constructs import CONSTRUCTS, limit
from kolmosym.paper.latex.cursor import CLOSERS, Cursor
from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.lookup import read_name
from kolmosym.paper.latex.names import (
    Name,
    Vocabulary,
    read_script,
    starts_name,
    takes_bare_argument,
)
from kolmosym.paper.latex.opaque import listed, listing, opaque, with_superscript
from kolmosym.paper.latex.postfix import refuse_hidden_sum, with_postfixes
from kolmosym.paper.latex.products import Factor, product_of, with_power
from kolmosym.paper.latex.syntax import IN_LAW, Kind, Node, bounded
from kolmosym.paper.latex.tokens import DEEPEST_NESTING, RELATION_TOKENS, Token

MOST_FACTORS = 100
OPENERS = ("(", "[", r"\{", "{")
EXTREMES = {r"\wedge": "min", "∧": "min", r"\vee": "max", "∨": "max"}
SIGNS = ("+", "-", r"\pm", r"\mp")


class Parser:
    def __init__(self, tokens: list[Token], vocabulary: Vocabulary, depth: int = 0) -> None:
        self.cursor, self.vocabulary, self._depth = Cursor(tokens), vocabulary, depth
        self.open_bar = ""  # the bar that would close what is being read

    def statements(self) -> list[Node]:
        cursor = self.cursor
        found = [self.chain()]
        while cursor.accept(",", ";") or (cursor.peek().broken and found[-1].kind == "chain"):
            found.append(self.chain())
        self.finish()
        return [bounded(node) for node in found]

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
                return limit(self, cursor.take(), covers_sum=True)
        terms: list[Node] = []
        while not terms or cursor.text in SIGNS:
            sign = cursor.take() if cursor.text in SIGNS else None
            term = self.term()
            if (
                cursor.text in ("|", r"\rvert")
                and cursor.peek(1).text == "_"
                and cursor.text != self.open_bar
            ):
                term = self._evaluated(term, is_first=not terms)
            if sign and sign.text != "+":
                term = replace(
                    self.node("negate" if sign.text == "-" else "plus or minus", sign, term),
                    text=sign.text,
                )
            terms.append(term)
            if cursor.text in EXTREMES:
                return self._extreme(terms)
        return terms[0] if len(terms) == 1 else Node.over("sum", *terms)

    def _extreme(self, terms: list[Node]) -> Node:
        """a ∧ b. Authors differ on how tightly it binds, so its operands are single factors."""
        cursor, mark, operands = self.cursor, self.cursor.peek(), list(terms)
        while cursor.accept(mark.text):
            operands.append(self.term())
        loose = any(
            node.kind in ("product", "negate", "either") or node.text == "/" for node in operands
        )
        if terms[1:] or loose or cursor.text in (*SIGNS, *EXTREMES):
            raise ReadError(
                f"ambiguous: put brackets around {mark.text} and its operands", mark.start
            )
        return replace(Node.over("call", *operands), name=Name(EXTREMES[mark.text]))

    def _evaluated(self, term: Node, is_first: bool) -> Node:
        """f|_{x=0}"""
        if not is_first:
            raise self.cursor.error("ambiguous: put what is evaluated in brackets")
        self.cursor.take()
        scripts = self.cursor.scripts()
        if "^" in scripts or all(token.text != "=" for token in scripts["_"]):
            return opaque(self, "_", term, term)
        return self.node("at", term, term, *self.inner(scripts["_"]).statements())

    def signed_term(self) -> Node:
        if self.cursor.text != "-":
            return self.term()
        return self.node("negate", self.cursor.take(), self.term())

    def term(self) -> Node:
        cursor, factors = self.cursor, [Factor("", self._factor())]
        while True:
            if cursor.text in ("·", "*", "/") and not factors[-1].awaits_argument:
                joint = cursor.take()
                factors.append(Factor("/" if joint.text == "/" else "·", self._signed_factor()))
            elif self.starts_factor() and not cursor.peek().broken:
                factors += self._beside(factors.pop())
            else:
                break
            if len(factors) > MOST_FACTORS:
                raise cursor.error(f"a product has more than {MOST_FACTORS} factors")
        if factors[-1].awaits_argument:
            raise cursor.error(f"{factors[-1].node.name} lacks its argument")
        for factor in factors if len(factors) > 1 else ():
            refuse_hidden_sum(factor.node)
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
        return self.node("negate", self.cursor.take(), self._factor())

    def _factor(self) -> Node:
        with self._nested():
            node = self._primary()
        return with_postfixes(self, node)

    def _primary(self) -> Node:
        cursor = self.cursor
        first = cursor.peek()
        if cursor.at_number:
            return self.number()
        if (found := read_name(cursor, self.vocabulary)) is not None:
            return self._named(first, *found)
        if first.text in OPENERS:
            return self.group()
        if first.text not in CONSTRUCTS:
            raise self._unexpected()
        return CONSTRUCTS[first.text](self, cursor.take())

    def _named(self, first: Token, name: Name, exponent: list[Token]) -> Node:
        """A name, or a call. `exponent` is a superscript that stood before the subscript."""
        cursor = self.cursor
        node = replace(self.node("name", first), name=name)
        if not self.vocabulary.is_function(name):
            return Node.over("power", node, self.whole(exponent)) if exponent else node
        primes = 0
        while cursor.is_at("^", "'") or cursor.text == "'":
            primes += len(read_script(cursor))
        if primes and cursor.text in OPENERS:
            call = replace(self.node("call", first, *self.arguments()), name=name)
            return replace(Node.over("primed", call), text="'" * primes)
        if primes:
            raise cursor.error(f"a derivative of {name} needs its argument in brackets")
        if cursor.accept("^"):
            exponent = cursor.argument()
        power = "".join(token.text for token in exponent)
        is_label = power and not power.isdigit()
        if cursor.text in OPENERS:
            call = replace(self.node("call", first, *self.arguments()), name=name)
            if is_label:
                return with_superscript(self, call, exponent)
            return with_power(replace(call, text=power))
        if is_label:
            raise ReadError(f"{name} with this superscript is not read", exponent[0].start)
        if takes_bare_argument(name, self.vocabulary):
            return replace(node, kind="call", text=power)
        if power or (name not in self.vocabulary.functions and name in self.vocabulary.built_in):
            raise cursor.error(
                f"{name} needs its argument in brackets; to use it as a name, declare it"
            )
        return node

    def arguments(self) -> list[Node]:
        with self._brackets():
            return listed(self)

    def group(self) -> Node:
        first = self.cursor.peek()
        with self._brackets():
            inner = self._fraction_or_sum()
            if first.text != "{" and self.cursor.text in (",", ":", "∈"):
                self.cursor.skip_to(set())
                inner = opaque(self, ",", inner, inner)
        return replace(self.node("group", first, inner), text=first.text)

    def _fraction_or_sum(self) -> Node:
        top = self.sum()
        if self.cursor.accept(r"\over"):
            return Node.over("fraction", top, self.sum())
        return Node.over("binomial", top, listing(self)) if self.cursor.accept(r"\choose") else top

    def argument(self) -> Node:
        """What TeX takes as an argument: one token, or a group."""
        cursor = self.cursor
        if cursor.text == "{":
            return self.group().args[0]
        if cursor.text.isdigit():
            return replace(self.node("number", digit := cursor.take()), text=digit.text)
        if cursor.text == r"\frac" and cursor.peek(-1).text == "^":
            return self._primary()
        if not starts_name(cursor.text):
            raise cursor.error("expected one name or digit here; put anything else in braces")
        return self.whole(cursor.argument())

    def _relation(self) -> str | None:
        cursor = self.cursor
        if cursor.text in RELATION_TOKENS:
            return cursor.take().text
        if cursor.text not in (r"\xrightarrow", r"\overset", r"\stackrel"):
            return None
        command = cursor.take()
        above = [token.text for token in cursor.argument()][-3:]
        arrow = command.text == r"\xrightarrow" or [t.text for t in cursor.argument()] == ["→"]
        if not arrow or "".join(above).rstrip("}")[-1:] not in ("D", "d", "L"):
            raise ReadError(
                "of marked relations, only convergence in distribution is read", command.start
            )
        return IN_LAW

    def number(self) -> Node:
        cursor = self.cursor
        first = cursor.take()
        text = first.text
        while (
            cursor.at_number
            and not cursor.peek().spaced
            and not (cursor.text == "." and "." in text)
        ):
            text += cursor.take().text
        return replace(self.node("number", first), text=text)

    def starts_factor(self) -> bool:
        cursor = self.cursor
        if cursor.text in ("|", "‖"):
            may_open = cursor.text != self.open_bar and cursor.peek(1).text != "_"
            return may_open and cursor.count_at_this_level(cursor.text) % 2 == 0
        return (
            cursor.text in (*OPENERS, *CONSTRUCTS) or starts_name(cursor.text) or cursor.at_number
        )

    def inner(self, tokens: list[Token]) -> "Parser":
        return Parser(tokens, self.vocabulary, self._depth)

    def binding(self, name: Name | None) -> AbstractContextManager[None]:
        """The variable of a limit or an integral need not be declared."""
        return self._knowing(
            replace(self.vocabulary, values=self.vocabulary.values | {name})
            if name
            else self.vocabulary
        )

    def indexed(self, letters: set[str]) -> AbstractContextManager[None]:
        return self._knowing(replace(self.vocabulary, indices=self.vocabulary.indices | letters))

    @contextmanager
    def _knowing(self, vocabulary: Vocabulary) -> Iterator[None]:
        outside, self.vocabulary = self.vocabulary, vocabulary
        yield
        self.vocabulary = outside

    def whole(self, tokens: list[Token]) -> Node:
        inner = self.inner(tokens)
        node = inner.sum()
        inner.finish()
        return node

    def finish(self) -> None:
        if self.cursor.text:
            raise self._unexpected()

    def _unexpected(self) -> ReadError:
        cursor = self.cursor
        if not cursor.text:
            return cursor.error("the formula ends too early")
        if cursor.peek().broken and self.starts_factor():
            return cursor.error(r"a new row or a gap separates two factors; join them with \times")
        if cursor.text[0] == "\\" and cursor.text[1:].isalpha():
            return cursor.error(
                f"{cursor.text} is not known here; if it is a macro, define it in `macros`"
            )
        return cursor.error(f"{cursor.text} is not expected here")

    def node(self, kind: Kind, first: Token | Node, *args: Node) -> Node:
        return Node(kind, first.start, self.cursor.peek(-1).end, args)

    @contextmanager
    def _brackets(self) -> Iterator[None]:
        cursor = self.cursor
        opener, outside, self.open_bar = cursor.take(), self.open_bar, ""
        with self._nested():
            yield
        self.open_bar = outside
        if not cursor.accept(CLOSERS[opener.text]):
            if cursor.text and cursor.text not in CLOSERS.values():
                raise self._unexpected()
            raise ReadError(
                f"this {opener.text} is not closed by {CLOSERS[opener.text]}", opener.start
            )

    @contextmanager
    def _nested(self) -> Iterator[None]:
        self._depth += 1
        if self._depth > 2 * DEEPEST_NESTING + 1:
            raise self.cursor.error(f"brackets nest more than {DEEPEST_NESTING} deep")
        yield
        self._depth -= 1
