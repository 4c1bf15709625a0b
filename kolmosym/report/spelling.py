"""Unicode text, with its Greek letters and scripts, for media that cannot take it as it is."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby

from anyascii import anyascii

from kolmosym.report.maths.atoms import GLYPHS

# Control codes, which a terminal obeys; what reorders text; and halves of characters.
_UNSEEN = re.compile(
    "[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_SCRIPTS = {"<sub>": "_", "<super>": "^"}
_HATS = {"\u0302": "hat", "\u0304": "bar", "\u0303": "tilde", "\u20d7": "vec"}
_ASCII = {
    "−": "-",
    "·": "*",
    "√": "sqrt",
    "∑": "sum",
    "∏": "prod",
    "∫": "int",
    "∂": "d",
    "∞": "inf",
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
    "≈": "~=",
    "≃": "~=",
    "→": "->",
    "±": "+/-",
    "∓": "-/+",
    "∈": "in",
    "□": "?",
    "▶": ">>>",
    "§": "Sec.",
    "─": "-",
    "⟦": "[[",
    "⟧": "]]",
}
_COMBINING = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327"
_TEX_ACCENTS = dict(zip(_COMBINING, "`'^~=u.\"rHvc", strict=True))
_TEX_MATH = {glyph: command for command, glyph in GLYPHS.items() if not glyph.isascii()} | {
    "ε": r"\varepsilon",
    "φ": r"\varphi",
    "θ": r"\theta",
    "κ": r"\kappa",
    "π": r"\pi",
    "ρ": r"\rho",
    "σ": r"\sigma",
    "′": "{}'",
    "·": r"\cdot",
    "×": r"\times",
    "§": r"\mathsection",
    "▶": r"\blacktriangleright",
    "⟦": r"[\![",
    "⟧": r"]\!]",
    "\\": r"\backslash",
    "$": r"\mathdollar",
    "~": r"{\sim}",
    **{c: f"{{{c}}}" for c in "<>|"},
    **{c: f"\\{c}" for c in "{}"},
}
_TEX_TEXT = {c: f"\\{c}" for c in "#%&_"} | {
    "^": r"\^{}",
    '"': "''",
    "`": r"\`{}",
    "[": "{[}",  # or a command before it would take it for an option
    "]": "{]}",
    "“": "``",
    "”": "''",
    "‘": "`",
    "’": "'",
    "–": "--",
    "—": "---",
    "…": r"\ldots{}",
    **{c: f"\\{n}{{}}" for c, n in zip("ßøØłŁ", ("ss", "o", "O", "l", "L"), strict=True)},
    **{c: f"\\{n}{{}}" for c, n in zip("æÆœŒı", ("ae", "AE", "oe", "OE", "i"), strict=True)},
}


def visible(text: str) -> str:
    """Without what would act on the reader's screen instead of being shown on it."""
    return _UNSEEN.sub(" ", text)


def as_ascii(text: str) -> str:
    """δ²n₀n₁ becomes delta^2 n_0 n_1."""
    done, spelled = [""], False
    for mark, run in _runs(text):
        if mark:
            script = as_ascii(run)
            plain = script.isalnum() and (mark == "_" or script.isdigit() or len(script) == 1)
            done.append(mark + (script if plain else f"({script})"))
            spelled = True
            continue
        for character in run:
            if character in _HATS:
                done.append(_HATS[character])
                spelled = True
                continue
            word = _ascii_word(character)
            is_word = len(word) > 1 and word.isalpha() and (character in _TEX_MATH)
            if (spelled or is_word) and done[-1][-1:].isalnum() and word[:1].isalnum():
                done.append(" ")
            done.append(word)
            spelled = is_word
    return "".join(done)


def as_tex(text: str) -> str:
    """ASCII that pdflatex sets as text with its oldest fonts; other alphabets are romanised."""
    parts = [""]
    for mark, run in _runs(" ".join(visible(text).split())):
        if not mark:
            parts += map(_tex_letter, re.findall(".[\u0300-\u036f]*", run))
            continue
        letters = (_TEX_MATH.get(c) or re.sub("[^A-Za-z0-9+=()]", "-", anyascii(c)) for c in run)
        base = parts.pop()[1:-1] if re.fullmatch(r"\$\\\w+\$", parts[-1]) else "{}"
        parts.append(f"${base}{mark}{{{' '.join(letters)}}}$")
    return "".join(parts)


def _runs(text: str) -> Iterator[tuple[str, str]]:
    """Stretches of subscripts (_) and superscripts (^) as ordinary characters, and of the rest."""
    for mark, group in groupby(text, _script):
        run = "".join(group)
        yield mark, unicodedata.normalize("NFKC", run) if mark else run


def _script(character: str) -> str:
    return _SCRIPTS.get(unicodedata.decomposition(character).partition(" ")[0], "")


def _ascii_word(character: str) -> str:
    if character in _ASCII:
        return _ASCII[character]
    if character.isalpha() and character in _TEX_MATH:
        return _TEX_MATH[character][1:].removeprefix("var")
    return anyascii(character)


def _tex_letter(cluster: str) -> str:
    parts = cluster if cluster[0] in _TEX_MATH else unicodedata.normalize("NFD", cluster)
    base, marks = parts[0], parts[1:]
    if base in _TEX_TEXT:
        return _TEX_TEXT[base]
    if base in _TEX_MATH:
        hats = [_HATS[mark] for mark in marks if mark in _HATS]
        return f"$\\{hats[0]}{{{_TEX_MATH[base]}}}$" if hats else f"${_TEX_MATH[base]}$"
    if not base.isascii():
        return "".join(map(_tex_letter, anyascii(unicodedata.normalize("NFC", cluster))))
    accents = [_TEX_ACCENTS[mark] for mark in marks if mark in _TEX_ACCENTS]
    return f"\\{accents[0]}{{{base}}}" if accents and base.isalpha() else base
