"""An author's own macros: \\newcommand, \\def, \\let, \\DeclareMathOperator and their kin."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.tokens import Token, respelled, scan

DEEPEST_MACRO = 30
MOST_TOKENS = 50_000
DEFINERS = {
    *(r"\newcommand", r"\renewcommand", r"\providecommand", r"\DeclareRobustCommand"),
    *(r"\def", r"\gdef", r"\let", r"\DeclareMathOperator", r"\DeclarePairedDelimiter"),
}
ARGUMENTS = {r"\frac": 2, r"\binom": 2, r"\sqrt": 1}


@dataclass(frozen=True)
class Macro:
    arguments: int
    body: tuple[str, ...]
    default: tuple[str, ...] | None = None  # of an optional first argument
    final: bool = False  # \let keeps what a command meant then, so the body is not expanded
    starred: bool = False  # a star may follow the call


def read_macros(source: str) -> dict[str, Macro]:
    macros: dict[str, Macro] = {}
    rest = scan(source)[::-1]
    while rest:
        name, macro = define(rest, macros)
        macros[name] = macro
    return macros


def define(rest: list[Token], macros: Mapping[str, Macro]) -> tuple[str, Macro]:
    """Pop one definition from a reversed list, given the `macros` so far."""
    definer = rest.pop()
    if definer.text not in DEFINERS:
        raise ReadError("expected \\newcommand, \\def or \\DeclareMathOperator", definer.start)
    accept(rest, "*")
    name = "".join(_texts(take_argument(rest, definer)))
    if not name.startswith("\\"):
        raise ReadError(f"{definer.text} needs a name that starts with \\", definer.start)
    if definer.text == r"\let":
        accept(rest, "=")
        old = _texts(take_argument(rest, definer))
        macro = macros.get("".join(old), Macro(0, old, final=True))
    elif definer.text == r"\DeclarePairedDelimiter":
        opener, closer = (_texts(take_argument(rest, definer)) for _ in range(2))
        macro = Macro(1, (r"\left", *opener, "#", "1", r"\right", *closer), starred=True)
    elif definer.text == r"\DeclareMathOperator":
        macro = Macro(0, (r"\operatorname", "{", *_texts(take_argument(rest, definer)), "}"))
    else:
        macro = _command(rest, definer, name)
    return name, macros.get(name, macro) if definer.text == r"\providecommand" else macro


def expand(tokens: list[Token], macros: Mapping[str, Macro]) -> list[Token]:
    """A macro's own tokens take the place of its call; its arguments keep theirs."""
    expanded, rest = [], tokens[::-1]
    made = 0
    while rest:
        call = rest.pop()
        if (macro := macros.get(call.text)) is None or call.depth < 0:
            expanded.append(respelled(call))
            if macros and expanded[-1].text in ARGUMENTS:
                _brace_macros(rest, expanded[-1], macros)
            continue
        if call.depth == DEEPEST_MACRO:
            raise ReadError(
                f"macros nest more than {DEEPEST_MACRO} deep; is {call.text} recursive?", call.start
            )
        body = _substituted(macro, call, rest)
        if (made := made + len(body) + 1) > MOST_TOKENS:
            raise ReadError(f"macros expand to more than {MOST_TOKENS} tokens", call.start)
        rest += reversed(body)
    return expanded


def accept(rest: list[Token], text: str) -> bool:
    """Pop the next token of a reversed list, if it is `text`."""
    return bool(rest and rest[-1].text == text and rest.pop())


def take_argument(rest: list[Token], command: Token) -> list[Token]:
    """Pop one token, or one group without its braces, from a reversed list."""
    if not rest:
        raise ReadError(f"{command.text} lacks an argument", command.start)
    first = rest.pop()
    return _until_closed(rest, first, "}") if first.text == "{" else [first]


def take_optional(rest: list[Token]) -> list[Token] | None:
    return _until_closed(rest, rest.pop(), "]") if rest and rest[-1].text == "[" else None


def _command(rest: list[Token], definer: Token, name: str) -> Macro:
    count, default = "".join(_texts(take_optional(rest) or [])), take_optional(rest)
    while len(rest) > 1 and accept(rest, "#"):
        count = rest.pop().text
    if count not in ("", *"0123456789"):
        raise ReadError(f"{name} needs a number of arguments from 0 to 9", definer.start)
    if definer.text.endswith("def") and rest and rest[-1].text != "{":
        raise ReadError(f"{name} has delimited arguments, which are not read", definer.start)
    body = _texts(take_argument(rest, definer))
    return Macro(int(count or 0), body, None if default is None else _texts(default))


def _substituted(macro: Macro, call: Token, rest: list[Token]) -> list[Token]:
    def own(text: str, spaced: bool = False) -> Token:
        return Token(
            text, call.start, call.end, spaced, depth=-1 if macro.final else call.depth + 1
        )

    arguments = []
    if macro.starred and not accept(rest, "*"):
        take_optional(rest)
    if macro.default is not None:
        given = take_optional(rest)
        arguments.append([own(text) for text in macro.default] if given is None else given)
    arguments += (take_argument(rest, call) for _ in range(macro.arguments - len(arguments)))
    body: list[Token] = []
    texts = iter(macro.body)
    for text in texts:
        if text != "#":
            body.append(own(text, call.spaced and not body))
        elif (number := next(texts, "0")) in tuple("123456789")[: len(arguments)]:
            body += arguments[int(number) - 1]
        else:
            raise ReadError(f"{call.text} uses an argument that it does not take", call.start)
        if len(body) > MOST_TOKENS:
            break
    return body


def _brace_macros(rest: list[Token], command: Token, macros: Mapping[str, Macro]) -> None:
    """In \\frac\\a\\b, all that a macro stands for is one argument."""
    at, depth = len(rest) - 1, 0
    for _ in range(ARGUMENTS[command.text]):
        if at >= 0 and (call := rest[at]).text in macros:
            rest[at : at + 1] = replace(call, text="}"), call, replace(call, text="{")
            at -= 1
            continue
        while at >= 0:
            depth += (rest[at].text == "{") - (rest[at].text == "}")
            at -= 1
            if depth <= 0:
                break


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
