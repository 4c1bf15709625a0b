import json
import re

import pytest
from rich.cells import cell_len

import kolmosym
from kolmosym.report.formats import render
from kolmosym.report.results import result_entry
from kolmosym.report.terminal import Screen

STYLE = re.compile("\x1b\\[[0-9;]*m")


@pytest.mark.parametrize("screen", [Screen(30), Screen(60), Screen(80, unicode=False)], ids=str)
def test_it_fits_and_loses_nothing(bundled, screen):
    text = render(bundled, "text", screen=screen)
    assert max(map(cell_len, text.splitlines())) <= screen.width
    assert text.isascii() != screen.unicode
    in_full = render(bundled, "text", screen=Screen(2000, unicode=screen.unicode))
    assert re.findall(r"\d", text) == re.findall(r"\d", in_full)


def test_the_change_is_marked_with_or_without_colour(bundled):
    lines = str(bundled[0]).splitlines()
    at = lines.index("  correct  ρ = √((n₀ + n₁)/(4n₀n₁(1 + b²) + n₀ − 3n₁))")
    assert lines[at + 1] == " " * lines[at].index("3") + "^"
    coloured = render(bundled[:1], "text", screen=Screen(colour=True))
    assert "n₀ − \x1b[1;32m3\x1b[0mn₁" in coloured and "   ^" not in coloured


def test_a_file_cannot_send_control_codes(awkward):
    text = render([awkward], "text", True, Screen(colour=True))
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", STYLE.sub("", text))
    assert "[b]bold[/b]" in text and "\x1b[31m " not in text and "\x1b" not in str(awkward)


def test_everything_has_programs_that_can_be_copied(awkward):
    text = render([awkward], "text", True, Screen(30))
    assert all(f"\n{f.reproduction}" in text for f in awkward if f.counterexample)
    assert "mpmath" not in str(awkward)


@pytest.mark.parametrize(
    ("name", "start"),
    [("r.html", "<!doctype"), ("r.TEX", "\\doc"), ("r.md", "# Err"), ("r.json", "{"), ("r", "The")],
)
def test_the_suffix_picks_the_format(awkward, tmp_path, name, start):
    awkward.write(str(tmp_path / name))
    assert (tmp_path / name).read_text("utf-8").startswith(start)


def test_a_format_can_be_named(awkward, tmp_path):
    awkward.write(tmp_path / "r.html", "json")
    assert json.loads((tmp_path / "r.html").read_text())["papers"][0]["title"] == awkward.title
    with pytest.raises(kolmosym.KolmosymError, match="one of text, json, html"):
        awkward.render("pdf")


def test_derived_results_hide_the_engine(derivations):
    results = derivations("zollanvari-genton").results(["2.2", "thm3.2/representation"])
    text = " ".join(Screen().blocks(map(result_entry, results)).split())
    assert "\\" not in text and "⟨X̄₀, μ₀⟩" in text
    assert text.count("·χ²(p, ") == 6 and "E(ε̂ₚ) = Q₁ Q₁ = P(" in text
