"""Outlines as Markdown, with formulas as GitHub sets them."""

import re
from collections.abc import Iterator, Sequence

from kolmosym.report.maths.breaking import lines
from kolmosym.report.maths.tex import tex
from kolmosym.report.outline import Block, Entry, Fields, Listing, Math, Outline, Verbatim, Words
from kolmosym.report.spelling import visible

LINE = 36  # em
MARKS = {"bad": r"\color{red}", "good": r"\color{green}"}


def as_markdown(outlines: Sequence[Outline]) -> str:
    return "\n\n".join(part for outline in outlines for part in _paper(outline)) + "\n"


def _paper(outline: Outline) -> Iterator[str]:
    yield f"# Errata: {_words(outline.title)}"
    yield from filter(None, [_words(outline.citation)])
    yield f"**{_words(outline.headline)}** {_words(outline.tally)}"
    if outline.main.items:
        yield from _block(outline.main)
    for section in outline.sections:
        yield f"## {section.title}"
        for block in section.blocks:
            yield from _block(block)


def _block(block: Block, lead: str = "") -> Iterator[str]:
    """Its paragraphs, the first after `lead`."""
    match block:
        case Words():
            yield lead + _words(block.text)
        case Math(atoms=tuple() as atoms):
            mark = MARKS.get(block.tone, "")
            rows = [tex(row, mark, index > 0) for index, row in enumerate(lines(atoms, LINE))]
            body = " \\\\\n&\\quad ".join(rows)
            if rows[1:]:
                body = f"\\begin{{aligned}}\n&{body}\n\\end{{aligned}}"
            yield from filter(None, [lead.strip(), f"```math\n{body}\n```"])
        case Math() | Verbatim():
            text = visible(block.text)
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
            yield from filter(None, [lead.strip(), f"{fence}text\n{text}\n{fence}"])
        case Listing():
            items = (
                [f"*{i.status}:*" * bool(i.status), _bold(i.label), _words(i.text)]
                for i in block.items
            )
            yield "\n".join(f"- {' '.join(filter(None, parts))}" for parts in items)
        case Fields():
            for name, value in block.rows:
                yield from _block(value, f"*{name}:* " * bool(name))
        case Entry():
            yield from _entry(block, "###")


def _entry(entry: Entry, heading: str, cause: str = "") -> Iterator[str]:
    about = ": ".join(filter(None, [entry.label, entry.about]))
    notes = "; ".join(filter(None, [entry.status, f"caused by {cause}" * bool(cause)]))
    yield f"{heading} {_words(about + f' ({notes})' * bool(notes))}"
    yield from _block(entry.fields)
    for consequence in entry.consequences:
        yield from _entry(consequence, f"{heading}#", entry.label)


def _bold(text: str) -> str:
    return f"**{_words(text)}**" if text.strip() else ""


def _words(text: str) -> str:
    """Escaped is what marks text up anywhere, or starts a list, or makes a link or a mention."""
    line = " ".join(visible(text).split())
    special = r"[][\\`*_<>&$#|~@]|^[-+=]|:(?=//)|(?<=www)\."
    return re.sub(r"^(\d+)(?=[.)] )", r"\1\\", re.sub(special, r"\\\g<0>", line))
