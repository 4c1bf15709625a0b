"""A position in a list of tokens."""

from itertools import pairwise

from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.tokens import Token

CLOSERS = {"(": ")", "[": "]", r"\{": r"\}", "{": "}", r"\lvert": r"\rvert", "⟨": "⟩"}
CLOSERS |= {r"\lfloor": r"\rfloor", r"\lceil": r"\rceil"}


class Cursor:
    def __init__(self, tokens: list[Token]) -> None:
        end = tokens[-1].end if tokens else 0
        self._tokens, self._end = tokens, Token("", end, end)
        self.index = 0

    def peek(self, ahead: int = 0) -> Token:
        index = self.index + ahead
        return self._tokens[index] if 0 <= index < len(self._tokens) else self._end

    @property
    def text(self) -> str:
        return self.peek().text

    @property
    def at_number(self) -> bool:
        token = self.peek(self.text == ".")
        return (
            token.text.isascii()
            and token.text.isdigit()
            and not (self.text == "." and token.spaced)
        )

    def is_at(self, mark: str, script: str) -> bool:
        """Whether a script of this one token comes next, with or without braces."""
        texts = [self.peek(ahead).text for ahead in range(4)]
        return texts[:2] == [mark, script] or texts == [mark, "{", script, "}"]

    def rest(self) -> list[Token]:
        return self._tokens[self.index :]

    def splice(self, ahead: int, length: int, tokens: list[Token]) -> None:
        start = self.index + ahead
        self._tokens = [*self._tokens[:start], *tokens, *self._tokens[start + length :]]

    def take_from_end(self, *endings: list[str]) -> str:
        """Remove the first of these that the tokens end with."""
        for ending in endings:
            if [token.text for token in self._tokens[-len(ending) :]] == ending:
                self._tokens = self._tokens[: -len(ending)]
                return "".join(ending)
        return ""

    def take(self) -> Token:
        self.index += 1
        return self.peek(-1)

    def accept(self, *texts: str) -> bool:
        found = self.text in texts
        self.index += found
        return found

    def expect(self, text: str) -> None:
        if not self.accept(text):
            raise self.error(f"expected {text}, but found {self.text or 'the end'}")

    def error(self, message: str) -> ReadError:
        return ReadError(message, self.peek().start)

    def argument(self) -> list[Token]:
        """Take one token, or one group without its braces."""
        if self.text in ("", "}"):
            raise self.error("an argument is missing here")
        if self.text != "{":
            return [self.take()]
        opener, start, depth = self.take(), self.index, 1
        while depth := depth + (self.text == "{") - (self.text == "}"):
            if not self.take().text:
                raise ReadError("this { is never closed", opener.start)
        self.index += 1
        return self._tokens[start : self.index - 1]

    def skip_to(self, texts: set[str]) -> None:
        """Or to the end of the enclosing bracket. Any closer will do, as in (0, 1]."""
        depth = 0
        while self.text and (depth or self.text not in {*texts, *CLOSERS.values()}):
            depth += (self.text in CLOSERS) - (self.text in CLOSERS.values())
            self.index += 1

    def scripts(self) -> dict[str, list[Token]]:
        """Take what stands under and above an operator, by _ and ^."""
        scripts: dict[str, list[Token]] = {}
        while self.text in ("_", "^") and self.text not in scripts:
            mark = self.take().text
            scripts[mark] = self.argument()
        return scripts

    def count_at_this_level(self, text: str) -> int:
        """How often `text` still occurs before the enclosing bracket closes."""
        count = depth = 0
        for token, after in pairwise([*self.rest(), self._end]):
            depth += (token.text in CLOSERS) - (token.text in CLOSERS.values())
            if depth < 0:
                break
            count += depth == 0 and token.text == text and (text, after.text) != ("|", "_")
        return count
