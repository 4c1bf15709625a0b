from pathlib import Path

from markdown_it import MarkdownIt

from kolmosym.report.formats import render

ERRATA = Path(__file__).parents[2] / "docs" / "errata.md"


def test_the_errata_are_current(bundled):
    stale = not ERRATA.read_text(encoding="utf-8").startswith(render(bundled, "markdown"))
    assert not stale, "run: kolmosym audit --out docs/errata.md"


def test_a_file_cannot_inject_markup(awkward):
    blocks = MarkdownIt().enable("table").parse(awkward.render("markdown", everything=True))
    inline = [child for block in blocks for child in block.children or ()]
    kinds = {token.type.removesuffix("_open").removesuffix("_close") for token in blocks + inline}
    ours = "heading paragraph inline text strong em fence bullet_list list_item"
    assert kinds <= set(ours.split())
    assert awkward.title in [token.content.removeprefix("Errata: ") for token in inline]
    assert {block.info for block in blocks if block.type == "fence"} == {"math", "text"}
