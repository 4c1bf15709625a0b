"""Each place where a formula uses a name, and what the tokens around it say that the name is."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from kolmosym.paper.latex.cursor import CLOSERS, Cursor
from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.names import Name, Vocabulary, read_script, read_stem, starts_name
from kolmosym.paper.latex.tokens import Token
from kolmosym.paper.manuscript.pieces import RELATIONS
from kolmosym.paper.vocabulary import BUILT_IN

# f(x) and f(x, y) are calls. a(b + c) may be either, and so may a(b/c).
Manner = Literal["bare", "call", "bracket", "operator"]

TRANSPOSES = {("T",), ("'",), (r"\top",)}
_OPENERS = ("(", "[", r"\{")
_SEPARATORS = {",", ";", "|", r"\mid", *RELATIONS}
_LABELS = {"0", "1", "*", "+", "-", r"\dagger", r"\circ"}
_WORDS = re.compile(
    r"[A-Z][a-z]{2,}|[A-Z]{3,}|logit|sgn|sign|diag|trace|rank|arg|max|min|sup|inf|df"
)


@dataclass(frozen=True)
class Use:
    name: Name
    manner: Manner
    exponent: tuple[str, ...] = ()
    before: str = ""  # the token on each side
    after: str = ""
    is_transposed: bool = False


class Spelling:
    """What only the whole manuscript tells: that MSE is one word, and that ε⁰ is no power."""

    def __init__(self, formulas: Iterable[list[Token]]) -> None:
        formulas = list(formulas)
        runs = {run for tokens in formulas for run in _runs(tokens)}
        holders = defaultdict(set)
        for run in runs:
            for letter in run:
                holders[letter].add(run)
        self.words = {run for run in runs if _is_word(run, holders)}
        self._vocabulary = Vocabulary(frozenset(map(Name, self.words)), built_in=BUILT_IN)
        self._numbered: set[Name] = set()
        uses = [use for tokens in formulas for use in self.uses(tokens)]
        self._numbered = {
            use.name.stem for use in uses if use.name.sup == ("0",) and use.name.stem != Name("e")
        }

    def uses(self, tokens: list[Token]) -> Iterator[Use]:
        cursor = Cursor(tokens)
        while cursor.text:
            start = cursor.index
            try:
                if starts_name(cursor.text):
                    yield from self._use(cursor)
            except ReadError:  # the parser will say what is wrong
                cursor.index = start
            cursor.index += cursor.index == start

    def _use(self, cursor: Cursor) -> Iterator[Use]:
        before = cursor.peek(-1).text
        wrapped = before == "{" and cursor.peek(-2).text not in ("^", "_", "}", r"\frac", r"\sqrt")
        name = read_stem(cursor, self._vocabulary)
        if wrapped and cursor.text == "}" and cursor.peek(1).text in ("_", "^", *_OPENERS):
            cursor.take()  # {q}_1
        exponent: tuple[str, ...] = ()
        transposed = False
        while cursor.text in ("_", "^", "'"):
            mark, start = cursor.text, cursor.index
            script = read_script(cursor)
            if mark == "_":
                name = replace(name, sub=name.sub or script)
            elif script in TRANSPOSES and (script != ("'",) or starts_name(cursor.text)):
                transposed = name != Name("e")
            elif self._is_label(name, script) or replace(name, sup=script) in BUILT_IN:
                name = replace(name, sup=name.sup + script)
            else:
                exponent, end, cursor.index = script, cursor.index, start + 1
                yield from self.uses(cursor.argument())
                cursor.index = end
        yield Use(name, _manner(name, cursor), exponent, before, cursor.text, transposed)

    def _is_label(self, name: Name, script: tuple[str, ...]) -> bool:
        if name == Name("e") or not script:
            return False
        if script[0] == "(" and script[-1] == ")" and ")" not in script[:-1]:
            return "/" not in script and r"\frac" not in script
        if name.stem in self._numbered and len(script) == 1 and script[0] in tuple("ijk"):
            return True
        is_word = len(script) == 1 and script[0].isalpha() and len(script[0]) > 2
        return (
            set(script) == {"'"}
            or is_word
            or all(part in _LABELS for part in script)
            and len(set(script)) == 1
        )


def _manner(name: Name, cursor: Cursor) -> Manner:
    is_built_in = BUILT_IN.get(Name(name.base, name.accents)) and len(name.base) > 1
    if cursor.text not in _OPENERS and not (
        cursor.text == "{" and (is_built_in or name.base in "EP")
    ):
        applied = len(name.base) > 1 and name.base[0].islower() and starts_name(cursor.text)
        expectation = name.base == "E" and starts_name(cursor.text) and name.accents != (r"\hat",)
        return "operator" if applied or expectation else "bare"
    depth, inside, ahead = 0, [], 0
    while (text := cursor.peek(ahead).text) and (depth or not ahead):
        depth += (text in CLOSERS) - (text in CLOSERS.values())
        if depth == 1 and ahead:
            inside.append(text)
        ahead += 1
    if not _SEPARATORS.isdisjoint(inside) and inside.count("|") != 2:
        return "call"
    operands = [text for before, text in zip(["", *inside], inside, strict=False) if before != "_"]
    is_lone = (
        sum(
            text not in ("_", "}", "'", r"\hat", r"\bar", r"\tilde", r"\mathbf")
            for text in operands
        )
        <= 1
    )
    return "call" if is_lone else "bracket"


def _runs(tokens: list[Token]) -> Iterator[str]:
    """Letters typed without a space between them, outside subscripts."""
    cursor, run = Cursor(tokens), ""
    while True:
        token = cursor.take()
        is_letter = len(token.text) == 1 and token.text.isalpha()
        if run and (not is_letter or token.spaced):
            yield run
            run = ""
        if not token.text:
            return
        run += token.text * is_letter
        if token.text in ("_", "^") and cursor.text != "{":
            yield cursor.take().text
        elif token.text == "_" and starts_name(cursor.peek(-2).text):
            with suppress(ReadError):
                cursor.argument()


def _is_word(run: str, holders: dict[str, set[str]]) -> bool:
    """Factors turn up apart from each other somewhere; the letters of a word need not."""
    if len(run) < 2 or not run.isalpha():
        return False
    apart = [letter in holders[letter] for letter in run]
    if all(apart):
        return False
    confined = [holders[letter] == {run} for letter in run]
    return bool(_WORDS.fullmatch(run)) or (
        all(confined) if len(run) == 2 else sum(apart) < len(run) - 1 and len(run) > 3
    )
