"""Finding a manuscript's equations, and taking each apart."""

import pytest

from kolmosym import KolmosymError
from kolmosym.paper.manuscript.document import Manuscript


def displayed(path, **options):
    return [e for e in Manuscript(path, **options).equations if not e.is_inline]


def formulas(path, **options):
    return [" ".join(e.sides().latex.replace("&", "").split()) for e in displayed(path, **options)]


@pytest.mark.parametrize(
    "text",
    [
        r"\[ a = b \]",
        r"$$a = b.$$",
        r"\begin{equation*} a = b, \end{equation*}",
        r"\begin{displaymath}a = b\end{displaymath}",
        r"\begin{eqnarray} a &=& b \nonumber \\ \end{eqnarray}",
        r"\begin{alignat}{2} a &= b \end{alignat}",
        r"\begin{IEEEeqnarray}{rCl} a &=& b \end{IEEEeqnarray}",
        r"\begin{equation}\begin{split} a &= b \end{split}\end{equation}",
        r"\[\begin{array}{rcl} a &=& b \end{array}\]",
        r"\begin{subequations}\begin{gather} \boxed{a = b} \end{gather}\end{subequations}",
        r"\def\be{\begin{equation}} \def\ee{\end{equation}} \be a = b \ee",
        r"\newcommand{\show}[1]{\begin{equation} #1 \end{equation}} \show{a = b}",
        r"\newenvironment{eq}{\begin{equation}}{\end{equation}} \begin{eq} a = b \end{eq}",
        r"$x$$y$ cost \$5 or 5\% \\[2mm] \[a = b\]",
        "\\[ a = % c \\]\n b \\]\n% \\[c = d\\]",
        r"\iffalse \ifx\a\b \fi \[c = d\] \else \[a = b\] \fi",
        r"\newif\ifdraft \let\ifdraft\iffalse \[a = b\]",
        r"\begin{verbatim} $$ \end{verbatim} \verb|$$| \begin{comment}$$\end{comment} \[a = b\]",
        "<<plot>>=\nx$y$$z\n@\n\\[a = b\\]",
        r"\[a = b\] \end{document} \[c = d\]",
        b"\xef\xbb\xbf% Andr\xe9\r\n\\[\r\na = b\r\n\\]\r\n",
    ],
)
def test_latex_displays(desk, text):
    assert formulas(desk.write(text)) == ["a = b"]


@pytest.mark.parametrize(
    "text",
    [
        "It costs $5, or 10% more: $$a = b$$",
        "```r\nx$$y\n```\n`$$` <!-- $$c = d$$ -->\n\n$$\na = b\n$$",
        "- item\n\n  ~~~\n  $$c = d$$\n  ~~~\n\n```math\na = b\n```",
        "> Theorem.\n> $$\n> a\n> = b\n> $$",
        "$$\\newcommand{\\R}{x}$$\n\\begin{align} a &= b \\end{align}",
        "See \\[1 and $$a = b$$, or \\].",
        "$$\\begin{align} a &= b \\end{align}$$",
    ],
)
def test_markdown_displays(desk, text):
    assert formulas(desk.write(text, "paper.md")) == ["a = b"]


def test_a_line_of_a_formula_may_start_with_greater_than(desk):
    assert formulas(desk.write("$$\na\n> b\n$$", "paper.md")) == ["a > b"]


@pytest.mark.parametrize(
    ("display", "statements"),
    [
        (r"a &= b \\ &= c", [["a", "b", "c"]]),
        (r"a &= b \\ c &= d", [["a", "b"], ["c", "d"]]),
        (r"a &= b \\ &\quad + c", [["a", r"b \\ &\quad + c"]]),
        (r"a &= b + \\ & c = d", [["a", r"b + \\ & c", "d"]]),
        (r"a &= b \\ -c &= d", [["a", "b"], ["-c", "d"]]),
        (r"a = b, \quad c = d", [["a", "b"], ["c", "d"]]),
        (r"a = b \quad\text{and}\quad c = d", [["a", "b"], ["c", "d"]]),
        (r"a &= b & c &= d", [["a", "b"], ["c", "d"]]),
        (r"a = b \implies c = d", [["a", "b"], ["c", "d"]]),
        (r"a &= b && \text{(by Lemma 2)} \\ &= c", [["a", "b", "c"]]),
        (r"a &= b \quad\text{since } x = 1 \\ &= c", [["a", "b", "c"], ["x", "1"]]),
        (r"a &= b \\ \intertext{and $x = 1$} &= c", [["a", "b", "c"]]),
        (r"a &\overset{(i)}{=} b \\[2pt] &\le c", [["a", "b", "c"]]),
        (r"f(a, b) = P(x = 1, y \le 2)", [["f(a, b)", r"P(x = 1, y \le 2)"]]),
        (r"\text{Var}(x) = \text{mean square}", [[r"\text{Var}(x)", r"\text{mean square}"]]),
    ],
)
def test_statements_and_their_sides(desk, display, statements):
    equations = displayed(desk.write(rf"\begin{{align}} {display} \end{{align}}"))
    sides = [[e.sides(i, i).latex for i in range(1, e.side_count + 1)] for e in equations]
    assert sides == statements


@pytest.mark.parametrize(
    ("tail", "conditions"),
    [
        (r", \quad x > 0, \; y > 0", ["x > 0", "y > 0"]),
        (r", \qquad i = 1, 2", ["i = 1, 2"]),
        (r"\quad (x > 0)", ["(x > 0)"]),
        (r"\text{ for } x, y \in (0, 1]", [r"x, y \in (0, 1]"]),
        (r"\quad \text{if $x = 1$}", ["x = 1"]),
        (r"\\ + c, \quad k < 2", ["k < 2"]),
    ],
)
def test_side_conditions(desk, tail, conditions):
    (equation,) = displayed(desk.write(rf"\[ a = b {tail} \]"))
    assert (equation.side_count, equation.conditions) == (2, conditions)


def test_labels_and_tags_are_keys(desk):
    text = r"""
    \begin{align} \label{one} a &= b \\ c &= d \nonumber \\ &= e \tag{7}\label{two} \\ f &= g
    \end{align}
    \begin{equation} \label{both} a = b, \quad c = d \end{equation}
    $$ a = b \eqno(3.1) $$"""
    keys = [equation.key for equation in displayed(desk.write(text))]
    assert [key.partition("@")[0] for key in keys] == ["one", "two", "start", "both", "both", "3.1"]
    assert len(set(keys)) == 6


def test_markdown_labels(desk):
    text = "$$a=b$$ {#eq-one}\n\n$$c=d \\quad (2.3)$$\n\n$$e=f (\\#eq:three)$$\n\n$$g=h$$ (4)\n"
    keys = [equation.key for equation in displayed(desk.write(text, "paper.md"))]
    assert keys == ["eq-one", "2.3", "eq:three", "4"]


def test_inputs_are_followed_and_keep_their_lines(desk):
    desk.write("\n\\[ b = 2 \\]\n\\input{parts/c.tex}", "parts/b.tex")
    desk.write("\n\n\\[\n c = 3 \\]", "parts/c.tex")
    path = desk.write("\\[ a = 1 \\] \\include{parts/b}\n% \\input{paper}\n\\[ d = 4 \\]")
    places = [e.place.removeprefix(str(desk.folder))[1:] for e in displayed(path)]
    assert [p.replace("\\", "/") for p in places] == [
        *("paper.tex:1", "parts/b.tex:2", "parts/c.tex:4", "paper.tex:3")
    ]


@pytest.mark.parametrize("name", ["../secret", "{folder}/secret.tex", "link", "door/secret"])
def test_nothing_outside_the_folder_is_read_unless_allowed(desk, name):
    secret = desk.write(r"\[ s = 1 \]", "secret.tex")
    name = name.format(folder=desk.folder.as_posix())
    path = desk.write(rf"\input{{{name}}} \[ a = b \]", "paper/main.tex")
    (path.parent / "link.tex").symlink_to(secret)
    (path.parent / "door").symlink_to(desk.folder)
    assert formulas(path) == ["a = b"]
    assert "outside the manuscript's folder" in Manuscript(path).skipped[0].text
    assert formulas(path, allowed=[desk.folder]) == ["s = 1", "a = b"]


def test_a_package_outside_the_folder_is_not_read(desk):
    desk.write(r"\def\x{y}", "outer.sty")
    desk.write(r"\def\z{y}", "paper/own.sty")
    path = desk.write(r"\usepackage[x]{amsmath, own, ../outer}", "paper/main.tex")
    assert list(Manuscript(path).macros) == [r"\z"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"paper": "\n\\input{paper}"}, r"paper.tex:2: \\input goes round in a circle"),
        ({"paper": r"\input{a}", "a": r"\input ./paper"}, r"a.tex:1: \\input goes round"),
        (
            {"paper": r"\input{0}", **{str(i): rf"\input{{{i + 1}}}" for i in range(30)}},
            "more than 20 deep",
        ),
        ({"paper": r"\input{a}" * 40, "a": r"\input{b}" * 40, "b": ""}, "in 1000 files"),
        ({"paper": r"\def\a{b}" * 3001}, "more than 3000 macros"),
        ({"paper": " " * 5_000_001}, "at most 5 MB"),
        ({"paper": "\n\\begin{align} a = b"}, r"paper.tex:2: this \\begin\{align\} is never"),
    ],
)
def test_limits(desk, files, message):
    for name, text in files.items():
        desk.write(text, f"{name}.tex")
    with pytest.raises(KolmosymError, match=message):
        Manuscript(desk.folder / "paper.tex")
