import re
from xml.etree import ElementTree

import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st

import kolmosym
from kolmosym.paper.latex.names import ACCENTS, NAMED_COMMANDS
from kolmosym.paper.latex.syntax import OPAQUE
from kolmosym.paper.latex.tokens import LETTER_COMMANDS
from kolmosym.report.maths.atoms import read
from kolmosym.report.maths.breaking import lines, pieces, width
from kolmosym.report.maths.mathml import mathml
from kolmosym.report.maths.tex import tex
from kolmosym.report.outline import Math
from kolmosym.report.spelling import as_ascii, as_tex

SUM = "x^4 + 4 x^3 y + 6 x^2 y^2 + 4 x y^3 + 2 y^4"
HOSTILE = r"\input \def \write \catcode \end \begin \left \right \text \mathrm \frac \sqrt {cases}"
HOSTILE += r" { } [ ] ( ) ^ ^^5c _ ' $ % # & ~ \\ \ < > <script> x 12 ж"


def commands(latex):
    return set(re.findall(r"\\[A-Za-z]+", latex))


def test_every_command_that_the_reader_writes_is_kept():
    written = [f"{accent}{{X}}" for accent in ACCENTS.keys() - {r"\mathscr"}]
    written += [*LETTER_COMMANDS, *NAMED_COMMANDS, *(o.latex % " x" for o in OPAQUE.values())]
    for latex in written:
        assert commands(tex(read(latex))) == commands(latex)


def test_the_papers_lose_nothing_on_the_way(bundled):
    def bare(latex):
        return sorted(re.sub(r"\\mathrm|[\s{}\\^]", "", latex.replace("'", r"\prime")))

    for finding in (finding for report in bundled for finding in report if finding.claim.typeset):
        assert bare(tex(read(finding.claim.typeset))) == bare(finding.claim.typeset)


@given(st.lists(st.sampled_from(HOSTILE.split()), max_size=25).map(" ".join))
def test_any_input_gives_balanced_and_harmless_output(latex):
    row = read(latex)
    set_in_tex = " ".join(tex(piece) for piece in pieces(row, 8))
    assert not commands(set_in_tex) & {r"\input", r"\def", r"\write", r"\catcode"}
    assert set_in_tex.isascii() and not re.search(r"[$%#~]|\^\^", set_in_tex)
    assert set_in_tex.count("{") == set_in_tex.count("}") + set_in_tex.count(r"\{")
    assert set_in_tex.count(r"\left") == set_in_tex.count(r"\right")
    assert all(node.tag[0] == "m" for node in ElementTree.fromstring(mathml(row)).iter())


def test_what_is_too_deep_is_left_as_text():
    assert read("{" * 500 + "x") is None


def test_broken_formulas_fit_and_mean_the_same(written):
    formulas = [
        rf"3 \left({SUM}\right)^{{2}} y",
        rf"1 - \frac{{{SUM}}}{{2 y}}",
        rf"1 - \frac{{{SUM}}}{{x \left({SUM} + 1\right)}}",
        rf"x \frac{{{SUM}}}{{{SUM} + 1}} y",
        rf"\frac{{x}}{{\sqrt{{{SUM}}}}} + \sqrt{{{SUM}}}^{{3}}",
        rf"\log\left(\frac{{{SUM}}}{{y}}\right)",
    ]
    text = "[symbols]\n'x, y' = '> 0'\n"
    for index, latex in enumerate(formulas):
        rows = lines(read(latex), 12)
        assert len(rows) > 1 and max(map(width, rows)) < 15
        broken = " ".join(map(tex, rows)).replace(r"\surd", "√")
        for name, formula in ((f"whole{index}", latex), (f"broken{index}", broken)):
            text += f"[[function]]\nname = '{name}'\narguments = ['x', 'y']\nlatex = '{formula}'\n"
    derived = kolmosym.derive(written(text))
    point = {"x": sp.Rational(2, 3), "y": sp.Rational(5, 7)}
    for index in range(len(formulas)):
        whole, broken = (float(derived[f"{n}{index}"].subs(point)) for n in ("whole", "broken"))
        assert broken == pytest.approx(whole, rel=1e-12)


@pytest.mark.parametrize(
    ("old", "new", "gone", "come"),
    [
        (r"\sqrt{n_0 - n_1}", r"\sqrt{n_0 - 3 n_1}", [], ["3"]),
        (r"s \left(1 - \rho\right)", r"s \left(1 + \rho\right)", ["−"], ["+"]),
        (r"\frac{1}{x^{3}}", r"\frac{1}{x^{2}}", ["3"], ["2"]),
        (r"a + n_0", r"a + n_1", ["n0"], ["n1"]),
        (r"x^{2} + y", r"x + y", ["x2"], ["x"]),
        (r"\left|x\right|", r"\left(x\right)", ["|x|"], ["(x)"]),
        (r"\square_1 k^{\square_2} + y", r"\frac{1}{2} k^{3} - y", ["+"], ["−"]),
        (r"2 \beta k^{\square_1}", r"\beta k", ["2"], []),
    ],
)
def test_only_the_change_is_marked(old, new, gone, come):
    def marked(math):
        found = ElementTree.fromstring(mathml(math.atoms)).iterfind(".//*[@class='mark']")
        return ["".join(node.itertext()) for node in found]

    assert [*map(marked, Math.of("", old).against(Math.of("", new)))] == [gone, come]


def test_every_correction_shows_a_change(bundled):
    for finding in (f for report in bundled for f in report if f.changes and f.claim.typeset):
        old, new = (Math.of(f.text, f.typeset) for f in (finding.claim, finding.correction))
        old, new = old.against(new)
        assert old.spans or new.spans, finding.label
        assert "MARK" in tex(old.atoms, "MARK") + tex(new.atoms, "MARK"), finding.label


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("4n₀n₁δ²ρ", "4n_0 n_1 delta^2 rho"),
        ("β₁₂⁻²(−1)ⁱ⁺¹", "beta_12^(-2)(-1)^(i+1)"),
        ("√h ≤ X̄₀ε̂", "sqrt h <= Xbar_0 epsilonhat"),
        ("Größe “Оценка”", 'Grosse "Otsenka"'),
    ],
)
def test_ascii_keeps_the_meaning(text, plain):
    assert as_ascii(text) == plain


def test_tex_keeps_accents_and_scripts():
    assert as_tex("Erdős, β₁₂ & 5%") == r"Erd\H{o}s, $\beta_{1 2}$ \& 5\%"
