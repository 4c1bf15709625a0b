"""An outline for a terminal. Users' text is always Text, and so never markup."""

import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.segment import Segment, Segments
from rich.table import Table
from rich.text import Text

from kolmosym.report.outline import (
    Block,
    Entry,
    Fields,
    Item,
    Listing,
    Math,
    Outline,
    Verbatim,
    Words,
)
from kolmosym.report.spelling import as_ascii, visible
from kolmosym.report.wrapping import Wrapped

COLOURS = {"good": "green", "bad": "red", "doubtful": "yellow", "plain": ""}
NARROW = 60  # columns; below this, names go above what they name
LONGEST_LABEL = 24


@dataclass(frozen=True)
class Screen:
    width: int = 80
    colour: bool = False
    unicode: bool = True

    def outline(self, outline: Outline) -> str:
        source = f"In “{outline.title}”" + f". {outline.citation}" * bool(outline.citation)
        top = [self._text(outline.headline, "bold"), self._text(source), self._text(outline.tally)]
        parts: list[RenderableType] = [Group(*top)]
        if outline.main.items:
            parts.append(self._block(outline.main))
        for section in outline.sections:
            rule = "─" * min(len(section.title), self.width)
            first, *rest = map(self._block, section.blocks)
            parts += [Group(self._text(f"{section.title}\n{rule}", "bold"), first), *rest]
        return self._printed(parts)

    def blocks(self, blocks: Iterable[Block]) -> str:
        return self._printed(map(self._block, blocks))

    def _printed(self, parts: Iterable[RenderableType]) -> str:
        console = Console(
            file=(file := io.StringIO()),
            width=self.width,
            height=25,  # without it, rich takes a dumb terminal to be 80 wide
            color_system="standard" if self.colour else None,
            force_jupyter=False,
        )
        for index, part in enumerate(parts):
            console.print(Group(Text(), part) if index else part, crop=False)
        return re.sub(r"(?m) +$", "", file.getvalue())

    def _block(self, block: Block) -> RenderableType:
        match block:
            case Words() | Verbatim():
                return self._text(block.text)
            case Math():
                return self._math(block)
            case Listing():
                return self._listing(block.items)
            case Fields():
                return Group(*self._fields(block))
            case Entry():
                return self._entry(block)

    def _entry(self, entry: Entry, depth: int = 0) -> RenderableType:
        about = " ".join(filter(None, [entry.about, f"({entry.status})" * bool(entry.status)]))
        label = self._text(" ".join(entry.label.split()), f"bold {COLOURS[entry.tone]}")
        fields = Fields([row for row in entry.fields.rows if not _is_program(row[1])])
        parts: list[RenderableType] = [
            _indented(Text.assemble(label, "  ", self._text(" ".join(about.split()))), depth),
            _indented(Group(*self._fields(fields)), depth + 1),
        ]
        for _, block in entry.fields.rows:
            if isinstance(block, Verbatim) and block.program:  # unwrapped, to be copied
                parts += [Text(), Segments([Segment(block.text + "\n")])]
        if entry.consequences:
            parts.append(_indented(self._text(entry.BEFORE_CONSEQUENCES, "dim"), depth + 1))
            parts += (self._entry(each, depth + 2) for each in entry.consequences)
        return Group(*parts)

    def _fields(self, fields: Fields) -> Iterator[RenderableType]:
        table = _table(None, None)
        for name, block in fields.rows:
            key, value = self._text(name, "dim"), self._block(block)
            if not any(name for name, _ in fields.rows):
                yield value
            elif self.width < NARROW:
                yield Group(*[key] * bool(name), _indented(value))
            else:
                table.add_row(key, _indented(value) if isinstance(block, Fields) else value)
        yield from [table] * bool(table.rows)

    def _listing(self, items: list[Item]) -> RenderableType:
        status, label = (max(len(getattr(i, part)) for i in items) for part in ("status", "label"))
        in_columns = 0 < label <= LONGEST_LABEL and self.width >= NARROW
        table = _table(*[status] * bool(status), None, None) if in_columns else _table(1, None)
        for item in items:
            lead = [self._text(item.status, COLOURS[item.tone])] * bool(status)
            name, text = self._text(item.label, "bold"), self._text(item.text)
            if in_columns:
                table.add_row(*lead, name, text)
            else:
                line = Text(": ").join(part for part in (*lead, name, text) if part)
                table.add_row(self._text("•"), line)
        return table

    def _math(self, math: Math) -> Wrapped:
        text = self._text(math.text)
        for span in math.spans:
            start, end = (len(self._text(math.text[:at])) for at in span)
            text.stylize(f"bold {COLOURS[math.tone]}", start, end)
        return Wrapped(text, carets=not self.colour)

    def _text(self, text: str, style: str = "") -> Text:
        return Text(visible(text if self.unicode else as_ascii(text)), style)


def _is_program(block: Block) -> bool:
    return isinstance(block, Verbatim) and block.program


def _table(*widths: int | None) -> Table:
    table = Table.grid(padding=(0, 2))
    for width in widths:
        table.add_column(min_width=width, overflow="fold")
    return table


def _indented(part: RenderableType, depth: int = 1) -> Padding:
    return Padding(part, (0, 0, 0, 2 * depth), expand=False)
