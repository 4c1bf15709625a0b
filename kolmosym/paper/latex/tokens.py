"""From LaTeX, or the Unicode that people type for it, to tokens in one spelling."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace

from kolmosym.paper.latex.errors import ReadError

LONGEST_FORMULA = 20_000
DEEPEST_NESTING = 40

GREEK = (
    "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa varkappa lambda "
    "mu nu xi pi varpi rho varrho sigma varsigma tau upsilon phi varphi chi psi omega "
    "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega ell square wp hbar"
)
LETTER_COMMANDS = {f"\\{letter}" for letter in GREEK.split()}
RELATION_TOKENS = {"=", "<", ">", "≤", "≥", "≠", "≈", "≃"}

_SPELLINGS = {
    "≤": r"\le \leq \leqslant \leqq <= ⩽ ≦",
    "≥": r"\ge \geq \geqslant \geqq >= ⩾ ≧",
    "≠": r"\ne \neq \not= != ≠",
    "≈": r"\approx \doteq",
    "≃": r"\simeq \cong",
    "<": r"\lt",
    ">": r"\gt",
    "=": r"==",
    "-": "− – ‐ ‑",
    "·": r"\cdot \cdotp \centerdot \times × ⋅ ∙",
    "*": r"\ast \star ∗",
    "/": r"\div ÷ ∕ ⁄",
    "'": r"\prime ′ ’",
    "→": r"\to \rightarrow \longrightarrow -> ⟶",
    "∞": r"\infty",
    "|": r"\vert",
    "‖": r"\| \Vert",
    "⟨": r"\langle",
    "⟩": r"\rangle",
    "[": r"\lbrack",
    "]": r"\rbrack",
    r"\{": r"\lbrace",
    r"\}": r"\rbrace",
    r"\frac": r"\dfrac \tfrac \cfrac \nicefrac",
    r"\hat": r"\widehat",
    r"\bar": r"\overline \widebar",
    r"\check": r"\widecheck",
    r"\tilde": r"\widetilde",
    r"\mathbf": r"\boldsymbol \bm \pmb \bf \boldmath \mathbfit \symbf \textbf",
    r"\mathbb": r"\Bbb \mathbbm \mathds",
    r"\mathcal": r"\cal",
    "∈": r"\in",
    ":": r"\colon",
    "\\\\": r"\cr \newline",
    r"\lfloor": "⌊",
    r"\rfloor": "⌋",
    r"\lceil": "⌈",
    r"\rceil": "⌉",
    ",": ";",
    "≔": r":= \coloneqq \coloneq \triangleq ≜ ≝",
    "≕": r"=: \eqqcolon",
    r"\top": r"\intercal ⊤",
    r"\sum": "∑",
    r"\prod": "∏",
    r"\Delta": "∆",
    r"\ell": "ℓ",
    "sqrt": "√",
    r"\binom": r"\dbinom \tbinom",
    r"\pm": "±",
    r"\mp": "∓",
    r"\int": "∫",
    r"\partial": "∂",
    r"\square": r"\Box □",
    "↑": r"\uparrow \nearrow ↗",
    "↓": r"\downarrow \searrow ↘",
    "…": r"\ldots \cdots \dots \dotsb \dotsc \dotsm \dotso \hdots \vdots ... ⋯",
}
_CANONICAL = {other: text for text, others in _SPELLINGS.items() for other in others.split()}
_COMBINING = {"\u0302": r"\hat", "\u0304": r"\bar", "\u0305": r"\bar", "\u0303": r"\tilde"}
_SCAN = re.compile(
    r"\\not=|\\[A-Za-z]+|\\.|[<>=:]=(?!=)|=:|->|\.\.\."
    r"|(?<=\s)!=|!=(?=\s*0)"  # n!=… is a factorial in LaTeX; x != y, with its space, is not
    r"|[^\s\u200b\ufeff]",
    re.DOTALL,
)


@dataclass(frozen=True, slots=True)
class Token:
    text: str
    start: int
    end: int
    spaced: bool = False  # white space comes before it
    broken: bool = False  # a new row or a wide gap comes before it
    depth: int = 0  # of the macros that made it; negative if it is not to be expanded


def scan(source: str) -> list[Token]:
    """Commands keep their own spelling until `respelled`, since a macro may redefine any one."""
    if len(source) > LONGEST_FORMULA:
        raise ReadError(f"the formula is longer than {LONGEST_FORMULA} characters; split it")
    tokens: list[Token] = []
    script = ""
    for match in _SCAN.finditer(source):
        start, end = match.span()
        spaced = start > 0 and source[start - 1].isspace()
        if match[0] in _COMBINING and tokens:
            tokens.insert(-1, replace(tokens[-1], text=_COMBINING[match[0]]))
            continue
        kind = unicodedata.decomposition(match[0][0]).partition(" ")[0]
        texts = list(_spelled(match[0]))
        if kind in ("<super>", "<sub>"):
            if kind == script and not spaced:
                tokens.pop()  # the script goes on, so take back its closing brace
            else:
                texts = ["^" if kind == "<super>" else "_", "{", *texts]
            texts.append("}")
        script = kind
        tokens += (Token(text, start, end, spaced) for text in texts)
    return tokens


def respelled(token: Token) -> Token:
    return replace(token, text=_CANONICAL[token.text]) if token.text in _CANONICAL else token


def _spelled(text: str) -> Iterator[str]:
    if text in _CANONICAL or text.isascii():
        yield text
        return
    kind = unicodedata.decomposition(text[0]).partition(" ")[0]
    plain = unicodedata.normalize("NFKD", text)
    if kind == "<fraction>" and plain.count("⁄") == 1:
        top, bottom = plain.split("⁄")
        yield from (r"\frac", "{", *top, "}", "{", *bottom, "}")
    elif plain != text and all(mark in _COMBINING for mark in plain[1:]):
        yield from (_COMBINING[mark] for mark in plain[1:])
        yield from _spelled(plain[0])
    else:
        match unicodedata.name(text[0], "").split():
            case ["GREEK", case, "LETTER", letter]:
                letter = letter.lower().replace("lamda", "lambda")
                yield "\\" + (letter.title() if case == "CAPITAL" else letter)
            case _:
                yield text
