import html
import json
import os
import re
import subprocess
from html.parser import HTMLParser

import pytest

from kolmosym.report.formats import render

TAGS = """html head meta title style body main footer nav article header section h1 h2 h3 h4 p a b
br span div ul li dl dt dd pre details summary math mrow mi mn mo mtext mspace mfrac msqrt mroot
msub msup msubsup mover munder munderover mtable mtr mtd"""
FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
--disable-component-update --disable-sync"""
# The page allows no script, so it is measured from a page around it.
MEASURE = """
async function measured(frame) {
  const page = frame.contentDocument, style = node => frame.contentWindow.getComputedStyle(node);
  await page.fonts.load("1em 'Report Math'");
  const shown = query => [...page.querySelectorAll(query)].filter(n => n.getClientRects().length);
  const box = node => node.getBoundingClientRect();
  return {
    sideways: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    cut: shown(".formula").filter(n => n.scrollWidth > n.clientWidth + 1).length,
    formulas: shown(".formula").length,
    unstacked: shown("mfrac").filter(n => box(n.firstChild).top >= box(n.lastChild).top).length,
    short: shown("mo[stretchy=true]:first-child + mrow:has(> mfrac)")
      .filter(n => box(n.previousSibling).height < 0.7 * box(n).height).length,
    fonts: [...page.fonts].map(font => font.status),
    background: style(page.documentElement).backgroundColor,
    text: style(page.body).color,
    marks: [...new Set(shown(".mark").map(n => style(n).color))].length,
  };
}
onload = async () => {
  const found = await Promise.all([...document.querySelectorAll("iframe")].map(measured));
  document.body.textContent = JSON.stringify(found);
};
"""


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data

    def values(self, name):
        return [value for key, value in self.attributes if key == name]


@pytest.fixture(scope="module")
def source(bundled):
    return render(bundled, "html")


def test_it_stands_alone_and_its_links_lead_somewhere(source):
    page = Page(source)
    assert set(page.tags) <= set(TAGS.split())
    assert not page.values("src") and re.findall(r"url\((\w+)", source) == ["data"]
    assert len(set(page.values("id"))) == len(page.values("id"))
    assert {link.removeprefix("#") for link in page.values("href")} <= set(page.values("id"))


def test_the_order_and_every_claim_once(bundled, source):
    first = source[source.index("<article") : source.index("</article>")]
    landmarks = [
        bundled[0].headline,
        "<h2>Fails as printed",
        'id="paper1:thm3.3/rho"',
        'class="consequences"',
        'id="paper1:3.16/variance"',
        'id="paper1:thm3.3/nu"',
        "<h2>Numerical cross-checks",
        "<h2>Proved",
        "<h2>Not checked",
    ]
    places = [first.index(landmark) for landmark in landmarks]
    assert places == sorted(places)
    for number, report in enumerate(bundled, 1):
        shown = re.findall(rf'id="paper{number}:(.*?)"', source)
        assert sorted(shown) == sorted(finding.label for finding in report)
    assert source.count("from mpmath import") == sum(
        bool(f.counterexample) for r in bundled for f in r
    )


def test_a_file_cannot_inject_markup(awkward):
    shown = [awkward._repr_html_(), *(finding._repr_html_() for finding in awkward)]
    for source in (awkward.render("html"), *shown):
        page = Page(source)
        assert set(page.tags) <= set(TAGS.split()) and page.tags.count("style") == 1
        assert not [name for name, _ in page.attributes if name.startswith("on") or name == "src"]
        assert all(link.startswith("#") for link in page.values("href"))
        assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", source)
    assert awkward.title in Page(shown[0]).text


def test_notebooks_show_mathematics(bundled, derivations):
    derived = derivations("zollanvari-genton")
    finding = bundled[0]["thm3.3/rho"]
    for shown in (bundled[0], finding, derived.result("thm3.3/rho"), derived.results("thm3.3")):
        page = Page(shown._repr_html_())
        assert "msqrt" in page.tags and not {"html", "body"} & set(page.tags)
    assert "refuted" in Page(finding._repr_html_()).text
    styles = re.sub(
        r"/\*.*?\*/", "", re.search("<style>(.*)</style>", finding._repr_html_(), re.S)[1]
    )
    assert all(
        rule.strip().startswith((".kolmosym", "@")) for rule in re.findall(r"([^{};]+)\{", styles)
    )


def test_in_chromium(source, program, tmp_path):
    screens = [(360, "dark"), (1200, "light")]
    frames = "".join(
        f'<iframe style="width: {width}px; color-scheme: {scheme}" srcdoc="{html.escape(source)}">'
        "</iframe>"
        for width, scheme in screens
    )
    harness = tmp_path / "harness.html"
    harness.write_text(f"<meta charset=utf-8><script>{MEASURE}</script>{frames}", "utf-8")
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    command = [program("chromium"), *FLAGS.split(), *["--no-sandbox"] * as_root]
    command += [f"--user-data-dir={tmp_path / 'profile'}", "--virtual-time-budget=10000"]
    done = subprocess.run(
        [*command, "--dump-dom", harness.as_uri()], capture_output=True, text=True, timeout=120
    )
    phone, desktop = json.loads(re.search("<body>(.*)</body>", done.stdout)[1])
    for seen in (phone, desktop):
        assert seen["sideways"] == seen["cut"] == seen["unstacked"] == seen["short"] == 0
        assert seen["fonts"] == ["loaded"] and seen["marks"] == 2
    assert phone["formulas"] == desktop["formulas"] > 200

    def brightness(colour):
        return sum(map(int, re.findall(r"\d+", colour)[:3])) / 3

    assert brightness(phone["background"]) < 50 and brightness(phone["text"]) > 200
    assert brightness(desktop["background"]) > 200 and brightness(desktop["text"]) < 50
