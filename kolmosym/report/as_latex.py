"""Outlines as a note for pdflatex, and derived results as formulas to paste."""

import re
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from itertools import accumulate, groupby

from kolmosym.report.maths.breaking import lines, pieces, width
from kolmosym.report.maths.tex import tex
from kolmosym.report.outline import Block, Entry, Fields, Listing, Math, Outline, Verbatim, Words
from kolmosym.report.spelling import as_ascii, as_tex, visible

PIECE, LINE = 34, 28  # em: in the note, and in a document with any margins
SHRINKABLE = 3 * PIECE  # a wider piece would be too small to read, and is given as text
LONGEST_WORD = 20  # characters; a longer one may break
BREAK = "\\allowbreak%\n"
WORDS = 12  # on a line of source


def as_latex(outlines: Sequence[Outline]) -> str:
    preamble = files("kolmosym.report").joinpath("templates/preamble.tex").read_text("ascii")
    papers = "\n\n\\clearpage\n".join("\n".join(_paper(outline)) for outline in outlines)
    return f"{preamble}\n\\begin{{document}}\n\\raggedright\n\n{papers}\n\n\\end{{document}}\n"


def results_latex(entries: Iterable[Entry]) -> str:
    """For a document that loads amsmath and amssymb."""
    return "\n".join("\n".join(_result(entry)) + "\n" for entry in entries)


def _result(entry: Entry) -> Iterator[str]:
    comment = " ".join(visible(as_ascii(f"{entry.label} {entry.about}")).split())
    yield f"% {comment}"
    for _, value in entry.fields.rows:
        if not (isinstance(value, Math) and value.atoms):
            yield from _block(value)
        elif len(rows := lines(value.atoms, LINE)) == 1:
            yield rf"\[ {tex(value.atoms)} \]"
        else:
            body = " \\\\\n  &\\quad ".join(tex(r, continued=i > 0) for i, r in enumerate(rows))
            yield f"\\begin{{align*}}\n  &{body}\n\\end{{align*}}"


def _paper(outline: Outline) -> Iterator[str]:
    yield rf"\textcolor{{quiet}}{{{outline.BEFORE_TITLE}}}\par\smallskip"
    yield rf"{{\Large\bfseries {_words(outline.title)}\par}}\smallskip"
    yield rf"{_words(outline.citation)}\par\bigskip"
    yield rf"{{\large\bfseries {_words(outline.headline)}\par}}"
    yield rf"{_words(outline.tally)}\par\medskip"
    if outline.main.items:
        yield from _block(outline.main)
    for section in outline.sections:
        yield f"\n\\subsection*{{{_words(section.title)}}}"
        for block in section.blocks:
            yield from _block(block)


def _block(block: Block) -> Iterator[str]:
    match block:
        case Words():
            yield rf"{_words(block.text)}\par"
        case Verbatim():
            yield from _verbatim(block.text)
        case Math():
            yield from _math(block)
        case Listing():
            longest = max(len(item.status) for item in block.items)
            yield rf"\begin{{fields}}{{{max(0.5 * longest, 0.6):g}em}}"
            for item in block.items:
                mark = rf"\textcolor{{{item.tone}}}{{{item.status}}}" if longest else r"$\bullet$"
                label = rf"\textbf{{{_words(item.label)}}}\quad " * bool(item.label)
                yield rf"\item[{mark}] {label}{_words(item.text)}"
            yield r"\end{fields}"
        case Fields():
            yield r"\begin{fields}{4em}"
            for name, value in block.rows:
                yield rf"\field{{{name}}}"
                yield from _block(value)
            yield r"\end{fields}"
        case Entry():
            about = _words(block.about + f" ({block.status})" * bool(block.status))
            yield f"\n\\entry{{{block.tone}}}{{{_words(block.label)}}}{{{about}}}"
            yield from _block(block.fields)
            if block.consequences:
                yield r"\begin{fields}{1.5em}\item[]"
                yield rf"\textcolor{{quiet}}{{{block.BEFORE_CONSEQUENCES}}}\par\nopagebreak"
                for consequence in block.consequences:
                    yield from _block(consequence)
                yield r"\end{fields}"


def _math(math: Math) -> Iterator[str]:
    found = pieces(math.atoms, PIECE) if math.atoms else []
    if not found or max(map(width, found)) > SHRINKABLE:
        yield from _verbatim(math.text)
        return
    mark = rf"\mark{math.tone}" * (math.tone != "plain")
    yield r"\begin{formula}"
    yield from (rf"  \piece{{{tex(row, mark, index > 0)}}}" for index, row in enumerate(found))
    yield r"\end{formula}"


def _words(text: str) -> str:
    """On short lines of source, since TeX limits their length."""
    stretches = (filter(None, map(as_tex, _stretches(word))) for word in visible(text).split())
    words = [word for parts in stretches if (word := BREAK.join(parts))]
    return "\n".join(" ".join(words[i : i + WORDS]) for i in range(0, len(words), WORDS))


def _stretches(word: str) -> list[str]:
    ends = accumulate(len(as_ascii(character)) for character in word)  # one may become a word
    groups = groupby(zip(ends, word, strict=True), lambda pair: pair[0] // LONGEST_WORD)
    return ["".join(character for _, character in group) for _, group in groups]


def _verbatim(text: str) -> Iterator[str]:
    """By the typewriter font's own codes, which are ASCII's; a line may break anywhere."""
    yield r"{\small\ttfamily\frenchspacing"
    for line in visible(as_ascii(text)).split("\n"):
        indent = len(line) - len(line.lstrip())
        words = (map(_typed, _stretches(w)) for w in line.split())
        yield r"\leavevmode" + r"\ " * min(indent, 8) + "%"
        yield "\n".join(BREAK.join(word) for word in words) + r"\par"
    yield "}"


def _typed(word: str) -> str:
    return re.sub(r"[^\w.,:;()+*/=<>|-]|_", lambda found: rf"{{\char{ord(found[0])}}}", word)
