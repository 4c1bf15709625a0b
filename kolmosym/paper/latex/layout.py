"""Drop what only lays a formula out, and keep what layout says about where a statement ends."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import groupby, takewhile

from kolmosym.paper.latex.cursor import CLOSERS
from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.macros import Macro, accept, expand, take_argument, take_optional
from kolmosym.paper.latex.names import ACCENTS
from kolmosym.paper.latex.operators import with_operators
from kolmosym.paper.latex.tokens import DEEPEST_NESTING, RELATION_TOKENS, Token, scan
from kolmosym.paper.latex.words import CASE_WORDS, with_words_joined

ROW = "\\\\"
GAPS = {r"\quad", r"\qquad"}
SPACES = {r"\,", r"\;", r"\:", r"\!", r"\>", "\\ ", "\\\n", "\\\t", "~", r"\/"}
SPACES |= {"&", "$", r"\[", r"\]", r"\(", r"\)"}
SILENT = re.compile(
    r"\\(nonumber|notag|(display|text|script|scriptscript)style|(no|display)?limits|(allow|display)break"
    r"|(neg)?(thin|med|thick|en)space|[Bb]igg?m?|middle|rm|it|sf|xspace|relax|protect|qed(here)?"
    r"|hfill?|enskip|noindent|(math)?strut|tiny|small|[Ll]arge|(footnote|normal|script)size|normalfont|tt)"
)
SIZED = re.compile(r"\\(?:(m?left|[Bb]igg?l)|m?right|[Bb]igg?r)")
WITH_SILENT_ARGUMENT = re.compile(r"\\(tag|label|[hvm]space|[hv]?phantom|color)")
WRAPPERS = re.compile(r"\\(ensuremath|boxed|lefteqn|smash|shove(left|right)|math(op|rel|bin|ord))")
TEXTS = {r"\text", r"\textrm", r"\textit", r"\textsf", r"\textup", r"\textnormal", r"\mbox"}
TEXTS |= {r"\texttt", r"\textsc", r"\emph"}
UPRIGHT = {*TEXTS, r"\hbox", r"\mathrm", r"\operatorname", r"\mathit", r"\mathsf", r"\mathtt"}
ENVIRONMENTS = re.compile(
    r"((fl)?align|aligned|split|gather(ed)?|equation|multlined?|eqnarray|displaymath)\*?"
)
CASES = re.compile(r"d?cases")
CONJUNCTIONS = {"and", "for", "forall", "where", "with"}
SENTENCE_ENDS = {".", ","}
_DEFINING = re.compile(r"def|Delta|triangle")
_WORD = re.compile(r"(?!d[r-z]$)[^\W\d_](?:[^\W_]|[.,'-]|\\_)*")  # dx is a differential
_SPLIT_NAME = re.compile(r"\{ [VC] \} \\(text|mathrm|mbox) \{ (a r|o v|o r( r)?) \}")
_CITING = re.compile(r"\(.*\)|.*\\(eq|c|C)?ref.*")


def tokenize(source: str, macros: Mapping[str, Macro]) -> list[Token]:
    kept: list[Token] = []
    rest = unadorned(source, macros)[::-1]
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
        elif token.text in GAPS:
            broken = True
        elif token.text in (r"\begin", r"\end"):
            name = "".join(t.text for t in take_argument(rest, token))
            if CASES.fullmatch(name) or _is_braced_array(name, token, kept, rest, open_cases):
                text = r"\cases" if token.text == r"\begin" else r"\endcases"
                open_cases += 1 if token.text == r"\begin" else -1
            elif not ENVIRONMENTS.fullmatch(name):
                raise ReadError(f"the {name} environment is not read", token.start)
        elif sized := SIZED.fullmatch(token.text):
            if rest and rest[-1].text in (".", "|"):
                token = rest.pop()
                text = None if token.text == "." else r"\lvert" if sized[1] else r"\rvert"
        elif token.text in UPRIGHT:
            rest += reversed(list(_words(token, rest, bool(open_cases))))
            spaced = True
        elif token.text not in SPACES:
            text = token.text
        if text is None:
            spaced = True
        elif not (text == "," and kept and kept[-1].text == ","):
            kept.append(Token(text, token.start, token.end, token.spaced or spaced, broken))
            spaced = broken = False
    while kept and kept[-1].text in SENTENCE_ENDS:
        kept.pop()
    return with_words_joined(with_operators(_singly_braced(_shallow(kept))))


def _singly_braced(tokens: list[Token]) -> list[Token]:
    """Equation editors write \\frac{{dy}}{{dx}}."""
    opened: list[int] = []
    closers: dict[int, int] = {}
    for index, token in enumerate(tokens):
        if token.text == "{":
            opened.append(index)
        elif token.text == "}" and opened:
            closers[opened.pop()] = index
    inner = {i for pair in closers.items() if closers.get(pair[0] - 1) == pair[1] + 1 for i in pair}
    return [token for index, token in enumerate(tokens) if index not in inner]


def _shallow(tokens: list[Token]) -> list[Token]:
    depth = accents = 0
    for token in tokens:
        depth = max(0, depth + (token.text in CLOSERS) - (token.text in CLOSERS.values()))
        accents = accents + 1 if token.text in ACCENTS else 0
        if depth + accents > DEEPEST_NESTING:
            raise ReadError(f"brackets nest more than {DEEPEST_NESTING} deep", token.start)
    return tokens


def unadorned(source: str, macros: Mapping[str, Macro]) -> list[Token]:
    """With macros expanded, and without colours, boxes, labels and notes on the terms."""
    kept: list[Token] = []
    rest = expand(scan(source), macros)[::-1]
    while rest:
        token = rest.pop()
        if WITH_SILENT_ARGUMENT.fullmatch(token.text):
            accept(rest, "*")
            take_argument(rest, token)
            kept += [replace(token, text="~", end=token.start)] * 2 * (token.text == r"\hspace")
        elif token.text == r"\textcolor" or WRAPPERS.fullmatch(token.text):
            if token.text == r"\textcolor":
                take_argument(rest, token)
            inside = take_argument(rest, token)
            if inside and inside[0].text == r"\rm":
                inside = _upright(inside[1:], inside[0])
            is_script = kept and kept[-1].text in ("^", "_")
            rest += reversed(_braced(inside, token) if is_script else inside)
            continue
        elif token.text in (r"\underbrace", r"\overbrace"):
            inside = take_argument(rest, token)
            if accept(rest, "_" if token.text == r"\underbrace" else "^"):
                take_argument(rest, token)
            rest += reversed(_braced(inside, token))
        elif token.text == r"\underset":
            under, inside = take_argument(rest, token), take_argument(rest, token)
            is_note = {*RELATION_TOKENS, "→"}.issuperset(t.text for t in inside)
            script = [] if is_note else [replace(token, text="_"), *_braced(under, token)]
            rest += reversed([*inside, *script])
        elif token.text in ACCENTS and kept and kept[-1].text in ("_", "^"):  # x_\mathcal{T}
            rest += reversed(_braced([token, *_braced(take_argument(rest, token), token)], token))
            continue
        elif token.text == r"\rm" and kept and kept[-1].text == "{":  # the older \mathrm{…}
            inside = _rest_of_group(rest)
            if rest and [t.text for t in inside] == ["d"]:  # {\rm d}x needs no group
                kept.append(Token("d", kept.pop().start, rest.pop().end, spaced=True))
            else:
                rest += reversed(_upright(inside, token))
            continue
        elif token.text == r"\mathbb" and (name := _take_split_name(rest)):
            rest += reversed(_upright(name, token))
            continue
        elif token.text == "{" and _is_a_spacer(rest, kept):
            rest.pop()
        elif token.text in (r"\overset", r"\stackrel"):
            kept += _marked_relation(token, rest)
            continue
        elif not SILENT.fullmatch(token.text):
            kept.append(token)
            if token.text == ROW:
                _drop_row_options(rest)
            continue
        if rest:
            rest[-1] = replace(rest[-1], spaced=True)
    return kept


def _braced(tokens: list[Token], command: Token) -> list[Token]:
    end = tokens[-1] if tokens else command
    return [replace(command, text="{"), *tokens, replace(end, text="}")]


def _upright(tokens: list[Token], command: Token) -> list[Token]:
    return [replace(command, text=r"\mathrm"), *_braced(tokens, command)]


def _take_split_name(rest: list[Token]) -> list[Token]:
    """The letters of \\mathbb{V}\\text{ar}, after its first command."""
    found = _SPLIT_NAME.match(" ".join(token.text for token in reversed(rest[-10:])))
    taken = [rest.pop() for _ in found[0].split()] if found else []
    return [replace(token, spaced=False) for token in taken if token.text.isalpha()]


def _is_a_spacer(rest: list[Token], kept: list[Token]) -> bool:
    """Whether a { opens the {} that is typed beside a sign or a & for the sake of its spacing."""
    if not rest or rest[-1].text != "}":
        return False
    before, after = (tokens[-1].text if tokens else "&" for tokens in (kept, rest[-2:-1]))
    return before in {*RELATION_TOKENS, *"&+-", ROW} and after not in ("^", "_")


def _rest_of_group(rest: list[Token]) -> list[Token]:
    inside, depth = [], 1
    while rest and (depth := depth + (rest[-1].text == "{") - (rest[-1].text == "}")):
        inside.append(rest.pop())
    return inside


def _marked_relation(command: Token, rest: list[Token]) -> list[Token]:
    """A citation above a relation leaves it as it is, and `def` makes it a definition."""
    before = rest.copy()
    mark = "".join(t.text for t in take_argument(rest, command) if t.text not in {*UPRIGHT, *"{}"})
    relation = "".join(t.text for t in take_argument(rest, command))
    if relation in RELATION_TOKENS and (_CITING.fullmatch(mark) or _DEFINING.search(mark)):
        text = relation if _CITING.fullmatch(mark) else "≔"
        return [replace(command, text=text, end=before[len(rest)].end)]
    rest[:] = before
    return [command]


def _drop_row_options(rest: list[Token]) -> None:
    if rest and not rest[-1].spaced:
        accept(rest, "*")
    gap = "".join(t.text for t in takewhile(lambda t: t.text != "]", reversed(rest[-20:])))
    if re.fullmatch(r"\[-?[\d.]*(pt|mm|cm|in|em|ex|\\jot|\\baselineskip|\\\w+skipamount)", gap):
        take_optional(rest)


def _words(command: Token, rest: list[Token], in_cases: bool) -> Iterator[Token]:
    """Upright letters in a row as one token, and any mathematics among them as it is."""
    accept(rest, "*")
    last = rest[-1:]
    inside = take_argument(rest, command)
    end = (inside or last)[-1].end + (last[0].text == "{" and last[0].end > command.end)
    in_math = False
    for is_dollar, group in groupby(inside, key=lambda token: token.text == "$"):
        tokens = list(group)
        word = "".join(t.text for t in tokens if t.text not in SPACES)
        if is_dollar:
            in_math ^= len(tokens) % 2 == 1
        elif in_math or not _WORD.fullmatch(word):
            yield from tokens
        else:
            text = "," if word.strip(",") in CONJUNCTIONS else word.replace(r"\_", "-")
            text = CASE_WORDS.get(word.rstrip(".,"), text) if in_cases else text
            yield Token(text, command.start, end, spaced=True)


def _is_braced_array(
    name: str, token: Token, kept: list[Token], rest: list[Token], open_cases: int
) -> bool:
    """Whether this opens or closes \\left\\{ \\begin{array} … \\right., the older form of cases."""
    if name != "array":
        return False
    if token.text == r"\end":
        return open_cases > 0 and [t.text for t in rest[-2:]] == [".", r"\right"]
    if not kept or kept[-1].text != r"\{":
        return False
    kept.pop()
    take_argument(rest, token)
    return True


def _starts_a_statement(rest: list[Token], kept: list[Token]) -> bool:
    """Whether the row that comes next is `-a &= b`, which must not be joined to the row above."""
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
