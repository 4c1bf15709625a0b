"""Drop what only lays a formula out, and keep what layout says about where a statement ends."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import takewhile

from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.macros import Macro, expand, take_argument, take_optional
from kolmosym.paper.latex.tokens import RELATION_TOKENS, Token, scan

ROW = "\\\\"
SPACES = {r"\,", r"\;", r"\:", r"\!", "\\ ", "\\\n", "~", "&", "$", r"\[", r"\]", r"\(", r"\)"}
SILENT = re.compile(
    r"\\(nonumber|notag|(display|text|script)style|(no)?limits|allowbreak|(thin|med|thick|en)space"
    r"|[Bb]igg?m?|middle|rm)"
)
SIZED = re.compile(r"\\(?:(left|[Bb]igg?l)|right|[Bb]igg?r)")
WITH_SILENT_ARGUMENT = {r"\tag", r"\label", r"\hspace", r"\vphantom", r"\phantom", r"\hphantom"}
UPRIGHT = {r"\text", r"\mathrm", r"\operatorname", r"\textrm", r"\mbox", r"\mathit", r"\mathsf"}
ENVIRONMENTS = re.compile(r"(aligned|align|split|gathered|gather|equation|multline|eqnarray)\*?")
CASES = re.compile(r"d?cases")
CASE_WORDS = {"if": "if", "when": "if", "for": "for", "otherwise": "otherwise", "else": "otherwise"}
CONJUNCTIONS = {"and", "for", "forall", "where", "with"}
SENTENCE_ENDS = {".", ",", ";"}


def tokenize(source: str, macros: Mapping[str, Macro]) -> list[Token]:
    kept: list[Token] = []
    rest = expand(scan(source), macros)[::-1]
    spaced = broken = False
    open_cases = 0
    while rest:
        token = rest.pop()
        text: str | None = None
        if open_cases and token.text in ("&", ROW):
            text = token.text
        elif token.text == ROW:
            broken = True
            text = "," if _starts_a_statement(rest, kept) else None
        elif token.text in (r"\quad", r"\qquad"):
            broken = True
        elif token.text in WITH_SILENT_ARGUMENT:
            _starred_argument(rest, token)
        elif token.text in (r"\begin", r"\end"):
            name = "".join(t.text for t in take_argument(rest, token))
            if CASES.fullmatch(name):
                text = r"\cases" if token.text == r"\begin" else r"\endcases"
                open_cases += 1 if token.text == r"\begin" else -1
            elif not ENVIRONMENTS.fullmatch(name):
                raise ReadError(f"the {name} environment is not read", token.start)
        elif sized := SIZED.fullmatch(token.text):
            if rest and rest[-1].text in (".", "|"):
                token = rest.pop()
                text = None if token.text == "." else r"\lvert" if sized[1] else r"\rvert"
        elif token.text in UPRIGHT:
            last = rest[::-1]
            word = "".join(t.text for t in _starred_argument(rest, token) if t.text not in SPACES)
            token = replace(token, end=last[len(last) - len(rest) - 1].end)
            text = "," if word in CONJUNCTIONS else word or None
            text = CASE_WORDS.get(word.rstrip(".,"), text) if open_cases else text
        elif token.text not in SPACES and not SILENT.fullmatch(token.text):
            text = token.text
        if text is None:
            spaced = True
        elif not (text == "," and kept and kept[-1].text == ","):
            kept.append(Token(text, token.start, token.end, token.spaced or spaced, broken))
            spaced = broken = False
    while kept and kept[-1].text in SENTENCE_ENDS:
        kept.pop()
    return kept


def _starred_argument(rest: list[Token], command: Token) -> list[Token]:
    if rest and rest[-1].text == "*":
        rest.pop()
    return take_argument(rest, command)


def _starts_a_statement(rest: list[Token], kept: list[Token]) -> bool:
    """Whether the row that comes next is `-a &= b`, which must not be joined to the row above."""
    if len(rest) > 2 and rest[-1].text == "[" and not rest[-1].spaced:
        gap = "".join(t.text for t in takewhile(lambda t: t.text != "]", reversed(rest)))
        if re.fullmatch(r"\[-?[\d.]+(pt|mm|cm|em|ex)", gap):
            take_optional(rest)
    row = [token.text for token in takewhile(lambda token: token.text != ROW, reversed(rest))]
    stated = any(token.text in RELATION_TOKENS for token in kept)
    if not (stated and row[:1] == ["-"] and RELATION_TOKENS.intersection(row)):
        return False
    if "&" in row[:-1] and row[row.index("&") + 1] in RELATION_TOKENS:
        return True
    raise ReadError(
        "ambiguous: this row may continue the one above or start a new relation; align it with &",
        rest[-1].start,
    )
