"""Go through a manuscript as TeX would, for its mathematics, its macros and the files it inputs.

No tree is built. Authors hide delimiters in macros, as in \\def\\be{\\begin{equation}}, and a
parser that pairs them first loses the rest of such a document.
"""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from kolmosym.errors import KolmosymError
from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.macros import (
    DEFINERS,
    Macro,
    define,
    read_macros,
    take_argument,
    take_optional,
)
from kolmosym.paper.latex.tokens import LONGEST_FORMULA, Token, scan
from kolmosym.paper.manuscript.folder import Folder, NotRead, Text, real
from kolmosym.paper.manuscript.masks import blanked, is_markdown, visible, without_comments
from kolmosym.paper.schema import Note

DEEPEST_INPUT = 20
MOST_FORMULAS = 50_000  # inline ones included
MOST_MACROS = 3000
CONTEXT = 600  # characters of prose kept on each side

_DISPLAY = (
    r"(?:equation|displaymath|multline|dmath|(?:fl)?align(?:at)?|gather|(?:IEEE)?eqnarray)\*?"
)
_OPENS = re.compile(rf"\\begin\{{{_DISPLAY}\}}|\\\[|\\(?:equation|align|eqnarray)\b")
_CLOSES = re.compile(rf"\\end\{{{_DISPLAY}\}}|\\\]")
_DEFINER = re.compile(rf"(?:{'|'.join(map(re.escape, DEFINERS))})(?![A-Za-z])")
_BRACKETED = re.compile(r"(?:[^\\$]|\\[^][]|\$(?!\$))*+\\\]")
_GROUP = re.compile(r"\s*\{([^{}]{0,300})\}")
_PACKAGES = re.compile(r"(?:\[[^]]{0,300}\])?" + _GROUP.pattern)
_LOADERS = {r"\usepackage": ".sty", r"\RequirePackage": ".sty", r"\documentclass": ".cls"}
# What the Journal of Statistical Software's class, which most vignettes use, has for formulas.
_INSTALLED = {
    "jss.cls": r"\def\E{\mathsf{E}} \def\Prob{\mathsf{P}} \def\VAR{\mathsf{Var}}"
    r"\def\COV{\mathsf{Cov}} \def\code#1{\texttt{#1}}"
}
_JSS_IN_MARKDOWN = re.compile(r"^documentclass: *jss\b|rticles::jss_article", re.MULTILINE)
_BARE_NAME = re.compile(r"[ \t]+([^\s{}\\]{1,300})")
_INLINE = r"\$(?P<inline>(?:[^$\\\n]|\\.|\n(?![ \t]*\n)){1,500})\$"
_OTHERS = r"\\\((?P<round>(?:[^\\]|\\[^()]){1,500})\\\)|\$\$|\\[A-Za-z]+|\\."
_NEXT_IN_TEX = re.compile(f"{_INLINE}|{_OTHERS}", re.DOTALL)
_NEXT_IN_MARKDOWN = re.compile(rf"{_INLINE}(?!\$)|{_OTHERS}|\n#+[^\S\n]", re.DOTALL)
_HEADING = re.compile(r"\\(chapter|(sub)*section|paragraph)|\n#+\s")


@dataclass(frozen=True, eq=False)
class Passage:
    """One display or inline formula."""

    file: Text
    start: int
    text: str
    environment: str | None  # None if it is inline
    before: str  # the prose, back to the last display
    after: str
    section: int  # how many headings come before it

    @property
    def place(self) -> str:
        return self.file.place(self.start + len(self.text) - len(self.text.lstrip()))


class Reader:
    def __init__(self, path: Path, allowed: Iterable[Path]) -> None:
        self.passages: list[Passage] = []
        self.macros: dict[str, Macro] = {}
        self.changed: set[str] = set()  # macros that do not mean the same in every display
        self.skipped: list[Note] = []
        self.title: str | None = None
        self._folder, self._open = Folder(path, allowed), list[Path]()
        self._environments: set[str] = set()  # the author's own displays
        self._displayed, self._definitions, self._section = False, 0, 0
        self._read(path)

    def _read(self, path: Path) -> None:
        raw = self._folder.read(path)
        file, markdown = Text(path, visible(raw.text, path)), is_markdown(path)
        self._open.append(real(path))
        self.title = self.title or _title(file.text, markdown)
        if markdown and _JSS_IN_MARKDOWN.search(file.text):
            self._package("jss.cls", file)
        pattern, at, prose = _NEXT_IN_MARKDOWN if markdown else _NEXT_IN_TEX, 0, 0
        while found := pattern.search(file.text, at):
            command, at = found[0], found.end()
            group = _GROUP.match(file.text, at)
            if found.lastgroup:
                self._add(file, *found.span(found.lastgroup), None, (prose, found.start(), at))
            elif command == r"\endinput" or (command, group and group[1]) == (r"\end", "document"):
                break
            elif _HEADING.fullmatch(command):
                self._section += 1
            elif command in DEFINERS:
                prose = at = self._definition(file.text, found.start(), self._macro) or at
            elif command in (r"\newenvironment", r"\renewenvironment"):
                prose = at = self._definition(file.text, found.start(), self._environment) or at
            elif not markdown and command in (r"\input", r"\include", r"\subfile"):
                if name := group or _BARE_NAME.match(file.text, at):
                    self._input(name[1].strip().strip('"'), file, found.start())
                    prose = at = name.end()
            elif not markdown and command in _LOADERS:
                packages = _PACKAGES.match(file.text, at)
                for package in packages[1].split(",") if packages else ():
                    self._package(package.strip() + _LOADERS[command], file)
            elif end := self._display(file, found, group, prose):
                prose = at = end
        self._open.pop()

    def _display(
        self, file: Text, opener: re.Match[str], group: re.Match[str] | None, prose: int
    ) -> int | None:
        """Add the display that starts here, if one does, and give its end."""
        text, start, environment = file.text, opener.end(), ""
        macro = self.macros.get(opener[0])
        body = "".join(macro.body) if macro else ""
        if opener[0] == r"\[" and is_markdown(file.path) and not _BRACKETED.match(text, start):
            return None  # an escaped bracket
        if opener[0] in ("$$", r"\["):
            closer = r"\$\$" if opener[0] == "$$" else r"(?<!\\)\\\]"
        elif opener[0] == r"\begin" and group and self._is_display(environment := group[1]):
            columns = re.match("alignat|IEEE", environment) and _GROUP.match(text, group.end())
            start, closer = (columns or group).end(), self._closer(re.escape(environment))
        elif macro and not macro.arguments and _OPENS.match(body) and not _CLOSES.search(body):
            environment, closer = body, self._closer(_DISPLAY)
        elif macro and macro.arguments == 1 and _OPENS.match(body) and "#1" in body:
            if span := group_at(text, start):
                self._add(file, span[0] + 1, span[1] - 1, body, (prose, opener.start(), span[1]))
            return span and span[1]
        else:
            return None
        if (end := re.compile(closer).search(text, start)) is None:
            name = text[opener.start() : start]
            raise KolmosymError(f"{file.place(opener.start())}: this {name} is never closed")
        self._add(file, start, end.start(), environment, (prose, opener.start(), end.end()))
        return end.end()

    def _is_display(self, environment: str) -> bool:
        return environment in self._environments or bool(re.fullmatch(_DISPLAY, environment))

    def _closer(self, environment: str) -> str:
        own = (
            name for name, macro in self.macros.items() if macro.body[:1] in ((r"\end",), (r"\]",))
        )
        names = (
            re.escape(n) + "(?![A-Za-z])"
            for n in own
            if _CLOSES.match("".join(self.macros[n].body))
        )
        return "|".join([rf"\\end\s*\{{{environment}\}}", *names])

    def _add(
        self,
        file: Text,
        start: int,
        end: int,
        environment: str | None,
        around: tuple[int, int, int],
    ) -> None:
        if len(self.passages) == MOST_FORMULAS:
            raise KolmosymError(
                f"{file.place(start)}: a manuscript may have at most {MOST_FORMULAS} formulas; "
                "take one chapter at a time"
            )
        text = without_comments(file.text[start:end])
        for definer in _DEFINER.finditer(text[:LONGEST_FORMULA]):  # Markdown has them in formulas
            text = blanked(
                text,
                definer.start(),
                self._definition(text, definer.start(), self._macro) or definer.start(),
            )
        if text.strip():
            prose, opened, closed = around
            before = file.text[max(prose, opened - CONTEXT) : opened]
            after = file.text[closed : closed + CONTEXT]
            self.passages.append(
                Passage(file, start, text, environment, before, after, self._section)
            )
            self._displayed |= environment is not None

    def _definition(self, text: str, start: int, take: Callable[[list[Token]], None]) -> int | None:
        """Its end. Only its own tokens tell how long it is, so ever more of them are offered."""
        self._definitions += 1
        if self._definitions > MOST_MACROS:
            raise KolmosymError(f"{self._open[-1]}: there are more than {MOST_MACROS} macros")
        for size in (120, 1000, 5000):
            tokens = scan(text[start : start + size])
            rest = tokens[::-1]
            with suppress(ReadError):
                take(rest)
                return start + tokens[len(tokens) - len(rest) - 1].end
        return None

    def _macro(self, rest: list[Token]) -> None:
        name, macro = define(rest, self.macros)
        if "@" in macro.body:  # built from TeX's internals, as \widebar often is
            return
        if self._displayed and self.macros.get(name, macro) != macro:
            self.changed.add(name)
        self.macros[name] = macro

    def _environment(self, rest: list[Token]) -> None:
        command = rest.pop()
        name = "".join(token.text for token in take_argument(rest, command))
        takes_arguments, _ = take_optional(rest), take_optional(rest)
        opening, _ = take_argument(rest, command), take_argument(rest, command)
        if not takes_arguments and _OPENS.match("".join(token.text for token in opening)):
            self._environments.add(name)

    def _input(self, name: str, file: Text, at: int) -> None:
        try:
            path = self._folder.find(name, ".tex", file.path)
        except NotRead as reason:
            self.skipped.append(Note(place=file.place(at), text=f"{name} is not read: {reason}"))
            return
        if real(path) in self._open:
            raise KolmosymError(f"{file.place(at)}: \\input goes round in a circle, back to {name}")
        if len(self._open) > DEEPEST_INPUT:
            raise KolmosymError(f"{file.place(at)}: \\input nests more than {DEEPEST_INPUT} deep")
        self._read(path)

    def _package(self, name: str, file: Text) -> None:
        """An author's own package or class lies in the folder, and holds macros."""
        self.macros = read_macros(_INSTALLED.get(name, "")) | self.macros
        with suppress(NotRead):
            path = self._folder.find(name, "", file.path)
            if real(path) not in self._open and len(self._open) <= DEEPEST_INPUT:
                count, displayed = len(self.passages), self._displayed
                self._read(path)
                self.passages[count:], self._displayed = [], displayed


def group_at(text: str, at: int) -> tuple[int, int] | None:
    """The span of the {group} that comes next, with its braces."""
    opener, depth = re.compile(r"\s*\{").match(text, at), 0
    if opener is None:
        return None
    for brace in re.compile(r"\\.|[{}]").finditer(text, opener.end() - 1, at + LONGEST_FORMULA):
        depth += (brace[0] == "{") - (brace[0] == "}")
        if not depth:
            return opener.end() - 1, brace.end()
    return None


def _title(text: str, markdown: bool) -> str | None:
    if markdown:
        found = re.search(r"^(?:#[^\S\n]|title:)(.*)", text, re.MULTILINE)
        return found and " ".join(found[1].split()).strip("\"'")
    command = re.search(r"\\title(\[[^]]{0,300}\])?(?=\s*\{)", text)
    if not (span := command and group_at(text, command.end())):
        return None
    title = re.split(r"\\(?:thanks|footnote)", text[slice(*span)])[0]
    return " ".join(re.sub(r"\\\\|~|\\[A-Za-z]+|[{}$]", " ", title).split())
