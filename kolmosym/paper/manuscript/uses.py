"""Each place where a formula uses a name, and what the tokens around it say that the name is."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count, pairwise
from string import ascii_uppercase
from typing import Literal

from kolmosym.paper.latex.cursor import CLOSERS, Cursor
from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.layout import CASE_WORDS
from kolmosym.paper.latex.names import (
    ACCENTS,
    Name,
    Vocabulary,
    read_script,
    read_stem,
    starts_name,
)
from kolmosym.paper.latex.operators import EXTREMA, INDICATOR
from kolmosym.paper.latex.tokens import Token
from kolmosym.paper.manuscript.pieces import RELATIONS
from kolmosym.paper.vocabulary import BUILT_IN

# f(x) and f(x, y) are calls. a(b + c) may be either, and so may a(b/c). What stands under a sum
# or a supremum may be anything.
Manner = Literal["bare", "call", "bracket", "operator", "derivative", "under"]

TRANSPOSES = {("T",), ("'",), (r"\top",)}
_OPENERS = ("(", "[", r"\{")
_BIG = {r"\sum", r"\prod", r"\int", *EXTREMA}
_OPERANDS = {r"\frac", r"\sqrt", r"\lvert", INDICATOR, *_BIG}
_SEPARATORS = {",", ":", "|", r"\mid", *RELATIONS}
_TRIMMINGS = {"_", "^", "}", "'", *ACCENTS}
_LABELS = {"0", "1", "+", "-", r"\dagger", r"\circ"}
_SURELY_WORDS = re.compile(r"logit|expit|probit|sgn|sign|diag|trace|rank|bias|const|LL|SS")
_WORDS = re.compile(r"[A-Z][a-z]{2,}|[A-Z]{3,}|arg|max|min|sup|inf|df")


@dataclass(frozen=True)
class Use:
    name: Name
    manner: Manner
    exponent: tuple[str, ...] = ()
    before: str = ""  # the token on each side
    after: str = ""
    is_transposed: bool = False
    inside: tuple[str, ...] = ()  # the tokens in the brackets after it, but not in deeper ones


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
        self._marks: set[tuple[str, ...]] = set()
        uses = [use for tokens in formulas for use in self.uses(tokens)]
        self._numbered = {
            use.name.stem for use in uses if use.name.sup == ("0",) and use.name.stem != Name("e")
        }
        # A capital that only ever stands above a name, as in Y^P, is no exponent.
        numbers = {use.name for use in uses if use.manner == "bare" and use.before}
        self._marks = {(capital,) for capital in ascii_uppercase if Name(capital) not in numbers}

    def uses(self, tokens: list[Token]) -> Iterator[Use]:
        cursor, differentials = Cursor(tokens), _differentials(tokens)
        while cursor.text:
            start = cursor.index
            try:
                if start in differentials:
                    yield from [Use(Name("d"), "derivative")] * differentials[start]
                elif cursor.text in _BIG and cursor.peek(1).text == "_":
                    cursor.index += 2
                    under = self.uses(cursor.argument())
                    yield from (
                        replace(u, manner="under") if u.manner == "bare" else u for u in under
                    )
                elif starts_name(cursor.text) and cursor.text not in CASE_WORDS:
                    yield from self._use(cursor)
            except ReadError:  # the parser will say what is wrong
                cursor.index = start
            cursor.index += cursor.index == start

    def _use(self, cursor: Cursor) -> Iterator[Use]:
        before = cursor.peek(-1).text
        wrapped = before == "{" and not _opens_an_argument(cursor)
        if before == "^":  # one letter, whatever follows it
            after_bracket = cursor.peek(-2).text in (")", "]", r"\}")
            if (letter := Name(cursor.take().text)) != Name("T") or not after_bracket:
                yield Use(letter, "bare")
            return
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
            elif set(script) == {"'"} and _after_primes(cursor) in _OPENERS:
                pass  # a derivative
            elif script in TRANSPOSES and (script != ("'",) or starts_name(cursor.text)):
                transposed = name != Name("e")
            elif self._is_label(name, script, cursor) or replace(name, sup=script) in BUILT_IN:
                name = replace(name, sup=name.sup + script)
            else:
                exponent, end, cursor.index = script, cursor.index, start + 1
                yield from self.uses(cursor.argument())
                cursor.index = end
        inside = _bracketed(name, cursor)
        manner = _unbracketed(name, cursor.text) if inside is None else _manner(inside)
        yield Use(name, manner, exponent, before, cursor.text, transposed, inside or ())

    def _is_label(self, name: Name, script: tuple[str, ...], cursor: Cursor) -> bool:
        if name == Name("e") or not script:
            return False
        if script[0] == "(" and script[-1] == ")" and ")" not in script[:-1]:
            return "/" not in script and r"\frac" not in script
        if script in self._marks or (name.base, script) == (r"\chi", ("2",)):
            return True
        if name.stem in self._numbered and len(script) == 1 and script[0] in tuple("ijk"):
            return True
        if (word := "".join(script)).isalpha() and len(word) > 1:
            return word in self.words or word in (cursor.peek(-back).text for back in (1, 2, 3))
        return set(script) <= {"'", "*"} or word in _LABELS


def _opens_an_argument(cursor: Cursor) -> bool:
    """Whether the { before the cursor belongs to a script, a root or a fraction."""
    if cursor.peek(-2).text != "}":
        return cursor.peek(-2).text in ("^", "_", r"\frac", r"\binom", r"\sqrt")
    back, depth = 3, 1
    while depth and (text := cursor.peek(-back).text):
        back, depth = back + 1, depth + (text == "}") - (text == "{")
    return cursor.peek(-back).text in (r"\frac", r"\binom")


def _bracketed(name: Name, cursor: Cursor) -> tuple[str, ...] | None:
    """Braces do not print, and so hold an argument only of an operator, as in \\Var{X}."""
    is_operator = name.base in ("E", "P") or (BUILT_IN.get(name.stem) and len(name.base) > 1)
    if cursor.text not in _OPENERS and not (cursor.text == "{" and is_operator):
        return None
    depth, inside, ahead = 1, [], 1
    while depth and (text := cursor.peek(ahead).text):
        depth += (text in CLOSERS) - (text in CLOSERS.values())
        inside += [text] * (depth == 1)
        ahead += 1
    return tuple(inside)


def _unbracketed(name: Name, after: str) -> Manner:
    is_word = len(name.base) > 1 and name.base[0].islower()
    is_applied = starts_name(after) or (name.base == "E" and after in {"|", "‖", *_OPERANDS})
    return "operator" if (is_word or name.base == "E") and is_applied else "bare"


def _manner(inside: tuple[str, ...]) -> Manner:
    if not _SEPARATORS.isdisjoint(inside) and inside.count("|") != 2:
        return "call"
    operands = (text for before, text in pairwise(("", *inside)) if before not in ("_", "^"))
    return "call" if sum(text not in _TRIMMINGS for text in operands) <= 1 else "bracket"


def _after_primes(cursor: Cursor) -> str:
    return next(text for ahead in count() if (text := cursor.peek(ahead).text) != "'")


def _differentials(tokens: list[Token]) -> dict[int, bool]:
    """Where d is no name, and whether it is a derivative's there or an integral's."""
    found, integrals, cursor = {}, 0, Cursor(tokens)
    for index, token in enumerate(tokens):
        integrals += token.text == r"\int"
        if integrals and token.text == "d" and starts_name(cursor.peek(index + 1).text):
            found[index], integrals = False, integrals - 1
        elif token.text == r"\frac" and cursor.peek(index + 2).text == "d":
            fraction = Cursor(tokens[index + 1 : index + 200])
            with suppress(ReadError):
                top, bottom = fraction.argument(), fraction.argument()
                if len(bottom) > 1 and bottom[0].text == "d" and starts_name(bottom[1].text):
                    found |= {index + 2: True, index + len(top) + 4: True}
    return found


def _runs(tokens: list[Token]) -> Iterator[str]:
    """Letters typed without a space between them, outside subscripts."""
    cursor, run, differentials = Cursor(tokens), "", _differentials(tokens)
    while True:
        token = cursor.take()
        is_letter = len(token.text) == 1 and token.text.isalpha()
        is_letter &= cursor.index - 1 not in differentials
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
    if _SURELY_WORDS.fullmatch(run):
        return True
    apart = [letter in holders[letter] for letter in run]
    if all(apart):
        return False
    confined = [holders[letter] == {run} for letter in run]
    return bool(_WORDS.fullmatch(run)) or (
        all(confined) if len(run) == 2 else sum(apart) < len(run) - 1 and len(run) > 3
    )
