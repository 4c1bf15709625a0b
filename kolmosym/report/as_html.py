"""Outlines as one HTML page that needs nothing else, and entries for a notebook."""

import base64
import io
from collections.abc import Sequence
from functools import cache
from importlib.metadata import distribution, version
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from kolmosym.report.maths.atoms import Row
from kolmosym.report.maths.breaking import pieces
from kolmosym.report.maths.mathml import mathml
from kolmosym.report.outline import Block, Outline
from kolmosym.report.spelling import visible

WIDTHS = {"wide": 38, "narrow": 15}  # of a piece, in em
FONT = "ziamath/fonts/STIXTwoMath-Regular.ttf"
# A browser swaps each letter of a formula for its italic form.
ITALICS = [*range(0x1D434, 0x1D468), 0x210E, *range(0x1D6E2, 0x1D71C), ord("√")]


def as_html(outlines: Sequence[Outline]) -> str:
    body = _rendered("papers.html", papers=outlines, anchors=True)
    title = "; ".join(outline.title for outline in outlines)
    font = _font(frozenset(body))
    return _rendered("page.html", body=body, title=title, font=font, version=version("kolmosym"))


def notebook_html(*, outlines: Sequence[Outline] = (), blocks: Sequence[Block] = ()) -> str:
    return _rendered("notebook.html", papers=outlines, blocks=blocks, anchors=False)


def _rendered(template: str, **values: Any) -> Markup:
    return Markup(_environment().get_template(template).render(values))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("kolmosym.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: visible(value) if type(value) is str else value,
    )
    environment.filters |= {"layouts": _layouts, "kind": lambda block: type(block).__name__}
    return environment


def _layouts(row: Row) -> dict[str, list[Markup]]:
    """The pieces of a formula for each width of screen; for all at once, if they are the same."""
    layouts = {name: pieces(row, limit) for name, limit in WIDTHS.items()}
    if layouts["wide"] == layouts["narrow"]:
        layouts = {"any": layouts["wide"]}
    return {
        name: [Markup(mathml(piece, continued=index > 0)) for index, piece in enumerate(found)]
        for name, found in layouts.items()
    }


@cache
def _font(characters: frozenset[str]) -> str:
    """The glyphs in use, in Base64. Many phones have no font whose brackets and roots can grow."""
    from fontTools import subset, ttLib

    font = ttLib.TTFont(distribution("ziamath").locate_file(FONT), recalcTimestamp=False)
    options = subset.Options(hinting=False, layout_features=["ssty"], name_IDs=["*"])
    options.drop_tables += ["FFTM"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=[*map(ord, characters), *ITALICS])
    subsetter.subset(font)
    font.flavor = "woff"
    font.save(file := io.BytesIO())
    return base64.b64encode(file.getvalue()).decode()
