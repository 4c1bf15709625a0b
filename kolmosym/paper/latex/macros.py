"""An author's own macros: \\newcommand, \\def and \\DeclareMathOperator."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.tokens import Token, scan

DEEPEST_MACRO = 30
MOST_TOKENS = 50_000
DEFINERS = {r"\newcommand", r"\renewcommand", r"\providecommand", r"\def", r"\DeclareMathOperator"}


@dataclass(frozen=True)
class Macro:
    arguments: int
    body: tuple[str, ...]
    default: tuple[str, ...] | None = None  # of an optional first argument


def read_macros(source: str) -> dict[str, Macro]:
    macros, rest = {}, scan(source)[::-1]
    while rest:
        definer = rest.pop()
        if definer.text not in DEFINERS:
            raise ReadError("expected \\newcommand, \\def or \\DeclareMathOperator", definer.start)
        if rest and rest[-1].text == "*":
            rest.pop()
        name = "".join(_texts(take_argument(rest, definer)))
        count, default = "".join(_texts(take_optional(rest) or [])), take_optional(rest)
        while len(rest) > 1 and rest[-1].text == "#":
            _, count = rest.pop(), rest.pop().text
        if count not in ("", *"0123456789"):
            raise ReadError(f"{name} needs a number of arguments from 0 to 9", definer.start)
        body = _texts(take_argument(rest, definer))
        if definer.text == r"\DeclareMathOperator":
            body = (r"\operatorname", "{", *body, "}")
        macros[name] = Macro(int(count or 0), body, None if default is None else _texts(default))
    return macros


def expand(tokens: list[Token], macros: Mapping[str, Macro], depth: int = 0) -> list[Token]:
    """A macro's own tokens take the place of its call; its arguments keep theirs."""
    expanded, rest = [], tokens[::-1]
    while rest:
        call = rest.pop()
        if (macro := macros.get(call.text)) is None:
            expanded.append(call)
            continue
        if depth == DEEPEST_MACRO:
            raise ReadError(
                f"macros nest more than {DEEPEST_MACRO} deep; is {call.text} recursive?", call.start
            )
        arguments = []
        if macro.default is not None:
            given = take_optional(rest)
            arguments.append(
                [replace(call, text=t) for t in macro.default] if given is None else given
            )
        arguments += (take_argument(rest, call) for _ in range(macro.arguments - len(arguments)))
        body: list[Token] = []
        texts = iter(macro.body)
        for text in texts:
            if text != "#":
                body.append(replace(call, text=text, spaced=call.spaced and not body))
            elif (number := next(texts, "0")).isdigit() and 0 < int(number) <= len(arguments):
                body += arguments[int(number) - 1]
            else:
                raise ReadError(f"{call.text} uses an argument that it does not take", call.start)
        if max(len(body), len(expanded)) > MOST_TOKENS:
            raise ReadError(f"macros expand to more than {MOST_TOKENS} tokens", call.start)
        expanded += expand(body, macros, depth + 1)
    return expanded


def take_argument(rest: list[Token], command: Token) -> list[Token]:
    """Pop one token, or one group without its braces, from a reversed list."""
    if not rest:
        raise ReadError(f"{command.text} lacks an argument", command.start)
    first = rest.pop()
    return _until_closed(rest, first, "}") if first.text == "{" else [first]


def take_optional(rest: list[Token]) -> list[Token] | None:
    return _until_closed(rest, rest.pop(), "]") if rest and rest[-1].text == "[" else None


def _until_closed(rest: list[Token], opener: Token, closer: str) -> list[Token]:
    inside: list[Token] = []
    depth = 1
    while rest:
        token = rest.pop()
        depth += (token.text == opener.text) - (token.text == closer)
        if depth == 0:
            return inside
        inside.append(token)
    raise ReadError(f"this {opener.text} is never closed", opener.start)


def _texts(tokens: list[Token]) -> tuple[str, ...]:
    return tuple(token.text for token in tokens)
