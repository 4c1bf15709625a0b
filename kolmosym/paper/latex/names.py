"""Names such as \\hat\\epsilon_{sr}^0: what they are made of, and which are declared."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from kolmosym.paper.latex.cursor import Cursor
from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.tokens import LETTER_COMMANDS, Token

ACCENTS = {
    r"\hat": "\u0302",
    r"\bar": "\u0304",
    r"\tilde": "\u0303",
    r"\check": "\u030c",
    r"\dot": "\u0307",
    r"\ddot": "\u0308",
    r"\breve": "\u0306",
    r"\mathring": "\u030a",
    r"\underline": "\u0332",
    r"\vec": "\u20d7",
    r"\mathbf": "",
    r"\mathbb": "",
    r"\mathcal": "",
    r"\mathscr": "",
    r"\mathfrak": "",
}
_NAMED = "log ln exp Pr min max det sin cos tan arctan sinh cosh tanh cot sec csc arcsin arccos"
NAMED_COMMANDS = {f"\\{word}" for word in _NAMED.split()}
_WITHOUT_BRACKETS = {*_NAMED.split(), "sqrt", "E"} - {"Pr", "min", "max", "det"}
_MARKS = {"'": "prime", "*": "star", "+": "plus", "-": "minus", "⟩": "angle"}
_NOT_GREEK = {r"\ell": "ℓ", r"\wp": "℘", r"\hbar": "ℏ", r"\square": "□", r"\pm": "±"}
_SCRIPTS = {
    "_": str.maketrans("0123456789+-()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ"),
    "^": str.maketrans("0123456789+-()inT", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁱⁿᵀ"),
}


@dataclass(frozen=True)
class Name:
    """Scripts are tuples of letters, digits, signs and words. A prime is a superscript."""

    base: str
    accents: tuple[str, ...] = ()
    sub: tuple[str, ...] = ()
    sup: tuple[str, ...] = ()

    @property
    def stem(self) -> "Name":
        return Name(self.base, self.accents)

    def mentions(self, letters: Iterable[str]) -> list[str]:
        return [letter for letter in letters if letter in self.sub + self.sup]

    def is_indexed_by(self, letter: str) -> bool:
        """A script such as ijk is kept as one word."""
        return any(
            letter == part or (part.isalpha() and letter in part) for part in self.sub + self.sup
        )

    @property
    def latex(self) -> str:
        text = (
            f"\\mathrm{{{self.base}}}" if len(self.base) > 1 and self.base[0] != "\\" else self.base
        )
        for accent in reversed(self.accents):
            text = f"{accent}{{{text}}}"
        for mark, script in (("_", self.sub), ("^", self.sup)):
            joined = "".join(t + " " * (t[0] == "\\") for t in script).strip()
            joined = joined.replace("⟨", r"\langle ").replace("⟩", r"\rangle")
            if mark == "^" and set(script) == {"'"}:
                text += joined
            elif script:
                joined = joined.replace("'", r"\prime ")
                text += mark + (joined if len(joined) == 1 else f"{{{joined}}}")
        return text

    @property
    def identifier(self) -> str:
        """For SymPy and for code: n0, delta_p, epsilon_hat_sr_0."""
        stem = "_".join(_word((part,)) for part in (self.base, *reversed(self.accents)))
        sub, sup = _word(self.sub), _word(self.sup)
        return stem + ("_" if sub[:1].isalpha() else "") + sub + (f"_{sup}" if sup else "")

    def __str__(self) -> str:
        text = symbol_text(self.base) + "".join(ACCENTS[accent] for accent in self.accents)
        sub, sup = ("".join(map(symbol_text, script)) for script in (self.sub, self.sup))
        return (
            text
            + as_script("_", sub)
            + ("′" * len(sup) if set(sup) == {"'"} else as_script("^", sup))
        )


@dataclass(frozen=True)
class Vocabulary:
    """What the reader knows of names. A value hides a built-in function of the same name."""

    values: frozenset[Name] = frozenset()
    functions: frozenset[Name] = frozenset()
    indices: frozenset[str] = frozenset()
    built_in: Mapping[Name, bool] = field(default_factory=dict)  # whether it is a function
    operators: frozenset[Name] = frozenset()  # functions whose argument needs no brackets

    def is_function(self, name: Name) -> bool | None:
        """None for a name that is not known."""
        if name in self.values or (name == Name(name.base) and name.base in self.indices):
            return False
        if name in self.functions:
            return True
        if name.mentions(self.indices):
            for names, answer in ((self.values, False), (self.functions, True)):
                if any(_in_family(other, name, self.indices) for other in names):
                    return answer
        return self.built_in.get(name)

    @cached_property
    def labelled(self) -> set[Name]:
        """The stems that occur with a superscript as part of the name."""
        return {name.stem for name in (*self.values, *self.functions, *self.built_in) if name.sup}

    @cached_property
    def words(self) -> set[str]:
        names = (*self.values, *self.functions, *self.built_in)
        return {name.base for name in names if len(name.base) > 1 and name.base[0] != "\\"}


def starts_name(text: str) -> bool:
    return (
        text[:1].isalpha() or text in LETTER_COMMANDS or text in ACCENTS or text in NAMED_COMMANDS
    )


def takes_bare_argument(name: Name, vocabulary: Vocabulary) -> bool:
    """As in \\log x and E X. A plain E of the author's own is a function like any other."""
    is_own = name.stem == Name("E") and name in vocabulary.functions
    return name in vocabulary.operators or (name.base in _WITHOUT_BRACKETS and not is_own)


def read_declared(cursor: Cursor) -> Name:
    """A name being declared: letters in a row are one word, and a superscript is a label."""
    name = read_stem(cursor, None)
    while cursor.text in ("_", "^", "'"):
        name = _with_script(name, cursor)
    return name


def read_stem(cursor: Cursor, vocabulary: Vocabulary | None) -> Name:
    token = cursor.take()
    if token.text in ACCENTS:
        inner = Cursor(cursor.argument()) if cursor.text == "{" else cursor
        name = read_stem(inner, vocabulary) if inner is cursor else read_declared(inner)
        if inner is not cursor and inner.text:
            raise inner.error(f"{token.text} goes on one name, not on a formula")
        return replace(name, accents=(token.text, *name.accents))
    if not starts_name(token.text):
        raise ReadError(f"expected a name, but found {token.text or 'nothing'}", token.start)
    run = [token.text]
    while _is_letter(token.text) and not (after := cursor.peek(len(run) - 1)).spaced:
        if not (_is_letter(after.text) or (vocabulary and after.text.isdigit())):  # x1 is a word
            break
        run.append(after.text)
    word = "".join(run) if vocabulary is None else _declared_word(run, vocabulary, token)
    cursor.index += len(word) - 1 if _is_letter(token.text) else 0
    return Name(word.removeprefix("\\") if word in NAMED_COMMANDS else word)


def read_script(cursor: Cursor) -> tuple[str, ...]:
    """The script that the cursor is at, with its _ or ^."""
    if cursor.take().text == "'":
        return ("'",)
    braced, tokens = cursor.text == "{", cursor.argument()
    if (
        not braced
        and tokens[0].text.isdigit()
        and cursor.text.isdigit()
        and not cursor.peek().spaced
    ):
        digits = tokens[0].text + cursor.text
        raise cursor.error(
            f"ambiguous: TeX sets only the first digit of {digits} as the script; use braces"
        )
    text = "".join(t.text + " " * (t.text[0] == "\\") for t in tokens if t.text not in "{}")
    return tuple(re.findall(r"\\[A-Za-z]+|[A-Za-z]{3,}|\S", text))


def symbol_text(text: str) -> str:
    if text not in LETTER_COMMANDS or text in _NOT_GREEK:
        return _NOT_GREEK.get(text, text.removeprefix("\\"))
    letter = text[1:].removeprefix("var")
    case = "CAPITAL" if letter[0].isupper() else "SMALL"
    return unicodedata.lookup(f"GREEK {case} LETTER {letter.upper().replace('LAMBDA', 'LAMDA')}")


def as_script(mark: str, text: str) -> str:
    """In Unicode scripts where they all exist, and otherwise after _ or ^."""
    if all(ord(character) in _SCRIPTS[mark] for character in text):
        return text.translate(_SCRIPTS[mark])
    return mark + (text if len(text) == 1 or text[0] == "⟨" else f"({text})")


def _with_script(name: Name, cursor: Cursor) -> Name:
    if cursor.text == "_":
        if name.sub:
            raise cursor.error("a name has one subscript")
        return replace(name, sub=read_script(cursor))
    return replace(name, sup=name.sup + read_script(cursor))


def _declared_word(run: list[str], vocabulary: Vocabulary, first: Token) -> str:
    """The longest known word that the letters start with, or else the first letter."""
    letters = "".join(run)
    words = [word for word in vocabulary.words if letters.startswith(word)] if run[1:] else []
    words = [word for word in words if not re.match(r"\d\d", letters[len(word) - 1 :])]  # x1, x12
    if not words:
        return run[0]
    word = max(words, key=len)
    if not all(Name(letter) in vocabulary.values for letter in word):
        return word
    if Name(word) in vocabulary.built_in:
        return run[0]
    raise ReadError(
        f"ambiguous: {word} is a name and a product; write \\mathrm{{{word}}}", first.start
    )


def _in_family(member: Name, family: Name, indices: frozenset[str]) -> bool:
    def fits(script: tuple[str, ...], pattern: tuple[str, ...]) -> bool:
        return script == pattern or (
            bool(re.fullmatch(r"\d+|[+-]", "".join(script))) and not indices.isdisjoint(pattern)
        )

    return (
        member.stem == family.stem and fits(member.sub, family.sub) and fits(member.sup, family.sup)
    )


def _is_letter(text: str) -> bool:
    return len(text) == 1 and text.isalpha()


def _word(script: tuple[str, ...]) -> str:
    parts = [
        f"_{_MARKS[text]}_" if text in _MARKS else re.sub(r"[^A-Za-z0-9]", "", text)
        for text in script
    ]
    return re.sub("_+", "_", "".join(parts)).strip("_")
