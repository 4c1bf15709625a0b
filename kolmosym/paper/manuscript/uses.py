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
from kolmosym.paper.latex.names import (
    ACCENTS,
    Name,
    Vocabulary,
    read_script,
    read_stem,
    starts_name,
)
from kolmosym.paper.latex.opaque import one_sided
from kolmosym.paper.latex.operators import EXTREMA, INDICATOR
from kolmosym.paper.latex.tokens import Token
from kolmosym.paper.latex.words import CASE_WORDS, IN_WORDS
from kolmosym.paper.manuscript.pieces import RELATIONS
from kolmosym.paper.vocabulary import BUILT_IN

# f(x) and f(x, y) are calls. a(b + c) may be either, and so may a(b/c). What stands under a sum
# or a supremum may be anything.
Manner = Literal["bare", "call", "bracket", "operator", "derivative", "under"]

TRANSPOSES = {("T",), ("'",), (r"\top",)}
_OPENERS = ("(", "[", r"\{")
_INTEGRALS = {r"\int", r"\oint"}
_BIG = {r"\sum", r"\prod", *_INTEGRALS, *EXTREMA}
_OPERANDS = {r"\frac", r"\sqrt", r"\lvert", INDICATOR, *_BIG}
_SEPARATORS = {",", ":", "|", r"\mid", IN_WORDS, *RELATIONS}
_TRIMMINGS = {"_", "^", "}", "'", *ACCENTS}
_LABELS = {"0", "1", "+", "-", r"\dagger", r"\circ"}
_COEFFICIENTS = {r"\alpha", r"\beta", r"\gamma", r"\delta", r"\zeta"}
_OF_BARS = {("E", "|"), ("E", "‖")}
_NEXT_STEP = ("t", "+", "1")  # above a function, it shows that t counts iterations
_SURELY_WORDS = re.compile(
    r"logit|expit|probit|sgn|sign|diag|rank|bias|const|corr?|LL|SS|.+\d"
    r"|(tr|var|cov)[a-z]+|(log|exp|sin|cos|min|max)[a-z]{2,}"  # trt is no trace of t
)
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

    def __init__(self, formulas: Iterable[list[Token]], prose: set[str]) -> None:
        formulas = list(formulas)
        runs = {run for tokens in formulas for run in _runs(tokens)}
        holders = defaultdict(set)
        for run in runs:
            for letter in run:
                holders[letter].add(run)
        self.words = {run for run in runs if run in prose or _is_word(run, holders)}
        self.words |= {word for tokens in formulas for word in _accented_words(tokens)}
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
        if any(use.manner == "call" and use.exponent == _NEXT_STEP for use in uses):
            self._marks |= {_NEXT_STEP, ("t",)}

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
                        replace(u, manner="under") if u.manner in ("bare", "operator") else u
                        for u in under
                    )
                elif starts_name(cursor.text) and cursor.text not in CASE_WORDS:
                    yield from self._use(cursor)
            except ReadError:  # the parser will say what is wrong
                cursor.index = start
            cursor.index += cursor.index == start

    def _use(self, cursor: Cursor) -> Iterator[Use]:
        before = cursor.peek(-1).text
        wrapped = before == "{" and not _opens_an_argument(cursor)
        if before in ("^", "_") and cursor.text not in ACCENTS:  # one letter, whatever follows it
            after_bracket = cursor.peek(-2).text in (")", "]", r"\}")
            if (letter := Name(cursor.take().text)) != Name("T") or not after_bracket:
                yield Use(letter, "bare")
            return
        name = read_stem(cursor, self._vocabulary)
        after = cursor.peek(1).text
        goes_on = after in ("_", "^", *_OPENERS) or (_is_lower_word(name) and starts_name(after))
        if wrapped and cursor.text == "}" and goes_on:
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
        if name.base in _COEFFICIENTS and inside and _is_lower_word(Name(inside[0])):
            manner = "bracket"  # β(age) is how a regression is written
        manner = "call" if inside and one_sided(Cursor(cursor.rest()[1:7])) else manner
        yield Use(name, manner, exponent, before, cursor.text, transposed, inside or ())

    def _is_label(self, name: Name, script: tuple[str, ...], cursor: Cursor) -> bool:
        if name == Name("e") or not script:
            return False
        if script[0] == "(" and script[-1] == ")" and ")" not in script[:-1]:
            return "/" not in script and r"\frac" not in script
        if "," in script and "(" not in script:
            return True
        if re.fullmatch(r"[A-Za-z]+\d+", "".join(script)):
            return True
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
    is_indexed = cursor.peek(ahead).text == "_" and cursor.peek(ahead + 1).text != "+"
    return None if is_indexed and len(inside) == 1 and not is_operator else tuple(inside)  # β(age)ᵢ


def _is_lower_word(name: Name) -> bool:
    return len(name.base) > 1 and name.base[0].islower() and not name.base[-1].isdigit()


def _unbracketed(name: Name, after: str) -> Manner:
    is_applied = starts_name(after) or after in _OPERANDS or (name.base, after) in _OF_BARS
    return "operator" if (_is_lower_word(name) or name.base == "E") and is_applied else "bare"


def _manner(inside: tuple[str, ...]) -> Manner:
    if not _SEPARATORS.isdisjoint(inside) and inside.count("|") != 2:
        return "call"
    if inside and inside[0] in (r"\frac", *_BIG):
        return "bracket"
    if inside[-1:] == (")",) and inside[0] != ")" and not inside[0].isdigit():  # ρ(Z(u))
        inside = inside[:-1]
    operands = (text for before, text in pairwise(("", *inside)) if before not in ("_", "^"))
    return "call" if sum(text not in _TRIMMINGS for text in operands) <= 1 else "bracket"


def _after_primes(cursor: Cursor) -> str:
    return next(text for ahead in count() if (text := cursor.peek(ahead).text) != "'")


def _differentials(tokens: list[Token]) -> dict[int, bool]:
    """Where d is no name, and whether it is a derivative's there or an integral's."""
    found, integrals, cursor = {}, 0, Cursor(tokens)
    for index, token in enumerate(tokens):
        integrals += token.text in _INTEGRALS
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
        is_letter |= bool(run) and not token.spaced and _numbers_a_name(cursor, run)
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


def _numbers_a_name(cursor: Cursor, run: str) -> bool:
    """Whether the token just taken is a digit as in x1, and not as in n2^n, 1e5 or \\frac n2."""
    before = cursor.peek(-2 - len(run)).text
    is_apart = cursor.text in ("^", ".") or before in (r"\frac", r"\binom")
    is_apart |= before.isdigit() and run in ("e", "E")
    return cursor.peek(-1).text.isdigit() and not is_apart


def _accented_words(tokens: list[Token]) -> list[str]:
    """A hat over several letters makes them one name."""
    found = re.findall(r"\\hat \{ ((?:[a-z] ){2,})\}", " ".join(token.text for token in tokens))
    return [letters.replace(" ", "") for letters in found]


def _is_word(run: str, holders: dict[str, set[str]]) -> bool:
    """Factors turn up apart from each other somewhere; the letters of a word need not."""
    if len(run) < 2 or not (run.isalnum() and run[0].isalpha()):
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
