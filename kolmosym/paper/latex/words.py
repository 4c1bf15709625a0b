"""Events and cases that are told in words, as in P(i beats j) and "n even", as one token each."""

from dataclasses import replace

from kolmosym.paper.latex.cursor import CLOSERS, Cursor
from kolmosym.paper.latex.names import NAMED_COMMANDS, starts_name
from kolmosym.paper.latex.operators import INDICATOR
from kolmosym.paper.latex.tokens import RELATION_TOKENS, Token

IN_WORDS = r"\inwords"
CASE_WORDS = {"if": "if", "when": "if", "for": "for"}
CASE_WORDS |= dict.fromkeys(("otherwise", "else", "elsewhere", "o.w"), "otherwise")
_OF_EVENTS = {"P", "Pr", "pr", "Prob", "prob", r"\Pr", "I", INDICATOR}
_CASE_ENDS = {"&", "\\\\", r"\endcases"}


def with_words_joined(tokens: list[Token]) -> list[Token]:
    kept: list[Token] = []
    cursor = Cursor(tokens)
    while cursor.text:
        before = cursor.peek(-1 - (cursor.peek(-1).text == "}")).text
        kept.append(token := cursor.take())
        is_case = token.text == "&"
        if is_case or (token.text in ("(", "[", r"\{") and before in _OF_EVENTS):
            start = cursor.index
            cursor.skip_to(_CASE_ENDS if is_case else set())
            if _is_in_words(told := tokens[start : cursor.index], is_case):
                kept.append(replace(told[0], text=IN_WORDS, end=told[-1].end))
            else:
                cursor.index = start
    return kept


def _is_in_words(tokens: list[Token], is_case: bool) -> bool:
    """A word stands beside another name with no sign between, or a case compares nothing."""
    texts = ["", *(token.text for token in tokens if token.text not in CASE_WORDS), ""]
    may_be_alone = is_case and RELATION_TOKENS.isdisjoint(texts)
    for before, text, after in zip(texts, texts[1:], texts[2:], strict=False):
        is_word = len(text) > 1 and text[0].isalpha() and f"\\{text}" not in NAMED_COMMANDS
        is_beside = any(starts_name(other) or other.isdigit() for other in (before, after))
        if is_word and after not in CLOSERS and (is_beside or may_be_alone):
            return True
    return False
