"""What `init` makes of a manuscript, and that an audit of it accuses nobody."""

import os
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

import kolmosym
from kolmosym import KolmosymError
from kolmosym.cli import app
from kolmosym.paper.derivation import load

SQUARE = r"\[ (u + v)^2 = u^2 + 2uv + v^2 \]"

# Each is right in its paper, and false if taken as an identity between real numbers.
INNOCENT = {
    "definition": r"Let \[ R = \frac{a}{b} . \]",
    "definition of a square": r"Put \[ s^2 = a^2 + b^2 \]",
    "second definition": r"\[ R = a + b \] In the second model \[ R = a - b \]",
    "equation to solve": r"We solve \[ x^2 - 3x + 2 = 0 \]",
    "equation to solve, unannounced": r"The lines cross: \[ a x + b = b x + a \]",
    "fixed point": r"\[ m = \frac{1}{1 + \gamma m} \]",
    "condition in the sentence": r"When $a = b$, \[ \frac{a}{a + b} = \frac{1}{2} \]",
    "condition pages before": r"Throughout, $q = 1 - p$. Other text. Hence \[ pq + p^2 = p \]",
    "condition after": r"\[ (a + b)^2 = a^2 + b^2 \] as the two are orthogonal.",
    "constraint": r"\[ a^2 + b^2 \le 2ab + 1 \]",
    "hypothesis": r"\[ \mu_1 - \mu_2 = \mu_2 - \mu_1 \]",
    "range": r"\[ \sqrt{x^2} = x \]",
    "recursion": r"\[ x_{k+1} - x_k = 2 x_k \]",
    "function": r"\[ f(x + y) = f(x) f(y) \]",
    "function or factor": r"\[ s(x + y) = s(x - y) + y \]",
    "random variables": r"In law, \[ X + Y = \sqrt{2} X \]",
    "expectation": r"\[ E(X^2) = E(X)^2 + \sigma^2 \]",
    "idempotent matrix": r"\[ H^2 + H = 2H \]",
    "sequence": r"\[ \sum_{i=1}^3 x_i = x_1 + x_2 + x_3 \]",
    "end of a sum": r"\[ + R = 2a + 2 \]",
    "rounding": r"\[ \frac{1}{3} = 0.333 \]",
    "contradiction": r"This gives \[ 1 + 1 = 0 , \] which is absurd.",
    "own π and e": r"\[ \pi + e = 1 \]",
}


@pytest.mark.parametrize("text", INNOCENT.values(), ids=INNOCENT)
def test_nothing_is_refuted_until_the_claim_itself_is_confirmed(desk, text):
    desk.init(text + SQUARE)
    for _ in range(2):
        *others, square = desk.verdicts()
        assert (set(others) - {"undecided"}, square) == (set(), "proved")
        desk.confirm(claims=False)


# Each is false in its paper, and would be proved if its names were taken for numbers.
GUILTY = {
    "function": r"\[ f(x + y) = f(x) + f(y) \]",
    "function, by its use elsewhere": r"Take $w(t)$. \[ w(x + y) - w(x - y) = 2 w(y + 0) \]",
    "matrices": r"For matrices $A$ and $B$. So \[ AB = BA \]",
    "matrices, described later": r"\[ AB = BA. \] Text. Here $A$ is a square matrix.",
    "matrices, by their space": r"Let $A, B \in \mathbb{R}^{p \times p}$. Now \[ AB = BA \]",
    "matrices, by a transpose": r"$A^T B$ is small. \[ AB = BA \]",
    "matrices, beside one": r"\[ \mathbf{M} = AB = BA \]",
    "indicator": r"\[ \int_0^1 I_{\{x < a\}} \, dx = I_{\{x < a\}} \]",
    "supremum": r"\[ \sup_x (x + y) = \sup_x x + \sup_x y \]",
    "function, named in the prose": r"The kernel $K$ has \[ K(2x + 2y) = 2 K(x + y) \]",
    "function of a marked name": r"With $w > 0$, \[ w(t^*) s = t^* w(s^*) s / s^* \]",
    "bold": r"\newcommand{\A}{\bm A} \[ \A \mathbf{B} = \mathbf{B} \A \]",
    "sequence": r"\[ \sum_{i=1}^n x_i = n x_i \]",
    "limit of a sequence": r"\[ \lim_{n \to \infty} a_n = a_n \]",
    "derivative": r"\[ \frac{\partial \ell}{\partial \theta} = 0 \]",
    "integral": r"\[ \int_0^1 y \, dx = y \]",
    "label": r"\[ \epsilon^0 + \epsilon^1 = 1 + \epsilon \]",
    "capital label": r"\[ Y^P Z^P = (YZ)^P \]",
    "word above": r"\[ a^{\text{ML}} b^{\text{ML}} = (a b)^{\text{ML}} \]",
    "long script": r"\[ \sum_{k=1}^n x_{ijk} = n x_{ijk} \]",
    "word": r"\[ MSE + SEM = 2 MSE \]",
    "operator": r"\def\L{\operatorname{logit}} \[ \L p + \L q = \L (p + q) \]",
    "special case": r"\[ x y + x = x (y + 1) + 0 x \] If \[ x = 1 \] holds. Always \[ x^2 = x \]",
    "order in another variable": r"\[ e^h = 1 + O(h^2) \]",
}


@pytest.mark.parametrize(("name", "text"), GUILTY.items(), ids=GUILTY)
def test_nothing_is_proved_by_mistaking_a_name(desk, name, text):
    desk.init(text + SQUARE)
    assert desk.verdicts().count("proved") == 1 + (name == "special case")


def test_an_error_is_refuted_once_both_its_ranges_and_it_are_confirmed(desk):
    desk.init(r"\[ (a + b)^2 = a^2 + b^2 \]")
    text = desk.file.read_text(encoding="utf-8")
    desk.confirm(ranges=False)
    (finding,) = desk.audit()
    assert finding.verdict == "undecided"
    assert "the ranges of a and b are not confirmed" in finding.reason
    desk.file.write_text(text, encoding="utf-8")
    desk.confirm()
    assert desk.verdicts() == ["refuted"]


def test_only_the_ranges_that_a_claim_rests_on_matter(desk):
    desk.init(r"Let \[ R = 2 c \] So \[ R - c = 3c \] \[ 2a = a + a + a \]")
    desk.confirm(ranges=False)
    desk.edit("'a' = 'real?'", "'a' = 'real'", desk.file)
    assert desk.verdicts() == ["undecided", "refuted"]


@pytest.mark.parametrize(
    "text",
    [
        r"\[ R = \frac{a}{b} \] Then \[ R b = a \]",
        r"\[ \frac{a}{b} =: R \] Then \[ R b = a \]",
        r"\[ a (a + 1) = a^2 + a =: R \]",
        r"\[ u^2 + 1 = 4a^2 + 1, \quad \text{where } u = 2a \]",
        r"\[ R = u^2, \quad u = 2a \] So \[ R = 4a^2 \]",
        r"\[ R = a^2 - 1 \] \section{Results} Then \[ R = (a - 1)(a + 1) \]",
        r"\[ U = (r - 1)(r + 1) = r^2 - 1 \] Here $U$ is the score vector.",
        r"\[ \int_t^T x \, dx = \frac{T^2 - t^2}{2} \]",
        r"\[ \sum_{i=1}^n (i) = \frac{n(n + 1)}{2} \]",
        r"\[ |x| = \left\{ \begin{array}{ccc} x & \mbox{if} & x > 0 \\ "
        r"-x & \mbox{otherwise} & \end{array} \right. \]",
        r"\[ m(-z) = (z + 1)^2 = z^2 + 2z + 1 \]",
        r"\[ R_\mathcal{A} = 2a \] So \[ R_{\mathcal A} - a = a \]",
        r"\[ |x| = x, \quad \mathrm{for}\ x > 0 \]",
        r"\[ \lfloor 7/2 \rfloor + 5!! = 18 \]",
        r"\begin{align} (a + b)^2 &= a^2 + \\ &+ 2ab + b^2 = \\ &= (b + a)^2 \end{align}",
        r"\[ R = 2a + 2 \] Put \[ S = a + 1 \] So \[ R = 2S \]",
        r"\[ R \stackrel{\text{def}}{=} a \] Then \[ 2R = R + a \]",
        r"\[ R b = a \] where \[ R = \frac{a}{b} \]",
        r"\[ R b = a, \] where $R = a/b$.",
        r"\[ R = a (a + 1) = a^2 + a \]",
        r"\[ R = a^2 - 1 \] It follows that \[ R = (a - 1)(a + 1) \]",
        r"\[ y = 2x + 1 \] Inverting, \[ x = \frac{y - 1}{2} \]",
        r"\[ f(x; t) = x t \] Then \[ f(2; a) = 2a \]",
        r"\[ E(X) = \int x \, dF = p + p^2 = p(1 + p) \]",
        r"\[ |x| = x, \quad x > 0 \]",
        r"\[ |1 - p| = 1 - p \quad \text{for } p \in (0, 1) \]",
        r"\[ |k - 1| = k - 1, \quad k = 1, 2, \ldots \]",
        r"For $\tau > 0$, \[ \sqrt{\tau^2} = \tau \]",
        r"\[ \frac{n}{n + 1} = 1 - \frac{1}{n} + O(n^{-2}) \]",
        r"As $d/n \to c$, \[ \lim_{n \to \infty} \frac{d}{n + d} = \frac{c}{1 + c} \]",
        r"\[ \sum_{i=1}^m i = \frac{m(m+1)}{2} \]",
        r"\[ \int_0^a x^2 \, dx = \frac{a^3}{3} \]",
        r"\[ \frac{d}{dx} (a x^2) = 2 a x \]",
        r"\[ R = a t^2 \] So \[ \frac{\partial R}{\partial t} = 2 a t \]",
        r"\[ f(x) = x^3 \] So \[ f'(t) = 3 t^2 \]",
        r"\[ \lim_{z \to 0} \frac{e^z - 1}{z} = 1 \]",
        r"\[ \Gamma(a + 1) = a \Gamma(a), \quad a > 0 \]",
        r"\[ |x| = \left\{ \begin{array}{ll} x & \mbox{if $x > 0$} \\ "
        r"-x & \text{else} \end{array} \right. \]",
        r"\[ I(t) = \frac{n}{t^2} \] So \[ t^2 I(t) = n \]",
        r"\[ x^{11} = x^{10} x \]",
        r"\[ \sqrt{2} \approx 1.414 \]",
        r"\[ σ² (α + β) = ασ² + βσ² \]",
        r"\[ Y' = 2 a \] So \[ Y' + a = 3a \]",
        r"\def\m{a + b} \newcommand{\h}[1][2]{\frac{1}{#1}} \[ \frac\m2 = \h a + \h[2] b \]",
        r"\renewcommand{\le}{\leqslant} \renewcommand{\hat}{\widehat} \[ \hat a \le \hat{a} + 1 \]",
        r"\let\old\sqrt \renewcommand{\sqrt}[1]{\old{#1}} \[ \sqrt{4} = 2 \]",
        r"\DeclarePairedDelimiter{\abs}{\lvert}{\rvert} \[ \abs*{x}^2 = x^2 \]",
        r"\[ \underbrace{(a + b)}_{s} c = \textcolor{red}{ac} + \ensuremath{bc} \]",
    ],
)
def test_a_true_claim_is_proved_from_the_draft_as_it_stands(desk, text):
    desk.init(text)
    assert desk.verdicts() == ["proved"]


def test_each_claim_takes_the_definition_in_force(desk):
    desk.init(
        r"""\[ 2r = r + r \] Let \[ r = 2a \] So \[ r - a = a \]
        Now let \[ r = 3a \] So \[ r - a = 2a \] Also \[ r - a = 3a \] where \[ r = 4a \]"""
    )
    assert desk.verdicts() == ["proved"] * 4


@pytest.mark.parametrize(("name", "heading"), [("a.tex", r"\subsection{B}"), ("a.md", "\n## B\n")])
def test_a_new_section_may_define_a_name_anew_in_fewer_names(desk, name, heading):
    desk.init(f"$$ m = a + b $$ {heading} $$ m = 2a $$ So $$ m - a = a $$", name)
    assert desk.verdicts() == ["proved"]


def test_a_chain_is_checked_apart_from_a_definition_in_another_section(desk):
    desk.init(r"\[ L = r + 1 \] \section{Another model} \[ L = 2(r + 1) = 2r + 2 \]")
    assert desk.verdicts() == ["undecided", "proved"]


def test_a_class_in_the_folder_gives_its_macros(desk):
    desk.write(r"\newcommand{\two}{2} \def\@title{\[ x \]}", "journal.cls")
    desk.init(r"\documentclass[article]{journal} \[ a + a = \two a \]")
    assert desk.verdicts() == ["proved"]


def test_a_case_is_not_taken_for_a_range(desk):
    text = r"For $c \le 1$ and for $c > 1$, as $d/n \to t \in (0, 1)$, \[ (c + t)^2 \ge 4ct \]"
    assert desk.init(text).ranges == {"c": "real", "t": "(0, 1)"}


def test_an_ordinary_limit_needs_no_regime(desk):
    draft = desk.init(r"As $d/n \to c$, \[ \lim_{z \to 0} \frac{cz + z^2}{z} = c \]")
    assert (sorted(draft.ranges), desk.verdicts()) == (["c", "z"], ["proved"])


def test_a_function_is_defined_by_the_side_that_holds_its_parameter(desk):
    desk.init(r"\[ c(t) = 1/p = 1 + e^t \] So \[ c'(t) = e^t \]")
    assert desk.verdicts()[-1] == "proved"


def test_a_doubt_names_the_equation_that_the_claim_may_rest_on(desk):
    desk.init(r"Here $q = 1 - p$, and \[ pq + p^2 = p \]")
    (finding,) = desk.audit()
    assert "may rest on q = 1 - p (paper.tex:1)" in finding.reason
    desk.confirm()
    desk.edit("# define", "define", desk.file)
    assert desk.verdicts() == ["proved"]


def test_only_the_ranges_that_claims_need_are_to_be_confirmed(desk):
    draft = desk.init(r"\[ R = a + b \] \[ \frac{n}{n + 1} = 1 + \frac{1}{n} + O(n^{-2}) \]")
    assert list(draft.ranges) == ["n"]
    desk.confirm(ranges=False)
    desk.edit(">= 1?", ">= 1", desk.file)
    assert desk.verdicts() == ["refuted"]


def test_ranges_come_from_the_text(desk):
    draft = desk.init(
        r"""The sample size $m$, the probability $q$, $0 < t \le 2$, and $a, b \ge 1$.
        If $x > 0$, it is fine. Let $k$ be a positive integer.
        \[ m + q + t + a + b + x + k + n = n + k + x + b + a + t + q + m \]"""
    )
    counts = dict.fromkeys("mkn", "integer >= 1")
    assert draft.ranges == counts | {
        "q": "(0, 1)",
        "t": "(0, 2]",
        "a": ">= 1",
        "b": ">= 1",
        "x": "real",
    }
    symbols = tomllib.loads(desk.file.read_text(encoding="utf-8"))["symbols"]
    assert symbols == {name: f"{text}?" for name, text in draft.ranges.items()}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (r"\[ a = \mystery{b} \]", r"\mystery is not known"),
        (r"\[ a = b/cd + c + d \]", "b/cd is ambiguous"),
        (r"\[ a = \sum_{k=1}^n k + k^2 \]", "k is used beyond its sum"),
        (r"\[ a = (b \]", "is not closed"),
        (r"\[ a \to b = c & d \]", "a & stands within a side"),
        (r"\def\a{\a\a} \[ \a = 1 \]", r"is \a recursive?"),
        (r"\def\a#1{\a{#1#1}} \[ \a x = 1 \]", "more than 50000 tokens"),
        (r"\def\c{1} \[ x \sim y \] \def\c{2} \[ \c = 2 \]", "changes its meaning"),
        (r"\[ a = " + "(" * 500 + "b" + ")" * 500 + r"\]", "nest more than"),
        (r"\[ a = " + "b + " * 6000 + r"1 \]", "longer than 20000"),
        (r"\[ a = " + r"\hat" * 2000 + r" b \]", "nest more than"),
        (r"\input{absent}", "no such file"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_not_read_is_listed_with_its_line_and_reason(desk, text, reason):
    (note,) = desk.init(f"{SQUARE}\n\n{text}").unread
    assert note.place == "paper.tex:3"
    assert reason in note.text
    assert desk.verdicts() == ["proved"]


def test_a_tower_of_powers_is_undecided(desk):
    desk.init(r"\[ 9^{9^{9^9}} = 1 \]")
    assert desk.verdicts() == ["undecided"]


def test_init_never_overwrites(desk):
    path = desk.write(SQUARE)
    desk.file.write_text("mine")
    dangling = desk.folder / "link.toml"
    dangling.symlink_to(desk.folder / "elsewhere")
    for taken in (desk.file, path, dangling, desk.folder):
        with pytest.raises(KolmosymError, match="never overwrites"):
            kolmosym.init(path, taken)
    assert (desk.file.read_text(), path.read_text()) == ("mine", SQUARE)
    assert sorted(os.listdir(desk.folder)) == ["link.toml", "paper.tex", "paper.toml"]  # noqa: PTH208


def test_nothing_is_written_for_a_manuscript_without_equations(desk):
    with pytest.raises(KolmosymError, match="no display equation"):
        desk.init("Only $x = 1$.")
    assert not desk.file.exists()


def test_the_manuscripts_text_stays_text(desk):
    label = 'it\'s "x"\\b'
    desk.init(
        f"\\title{{'b' \"c\" \x1b[2J}} \\[ \\label{{{label}}} a = a % \x7f\n\x1b \\]" + SQUARE
    )
    assert "\x1b" not in desk.file.read_text(encoding="utf-8")
    assert tomllib.loads(desk.file.read_text(encoding="utf-8"))["unchecked"][0]["equation"] == label
    assert desk.verdicts() == ["proved"]


def test_the_command_remembers_allowed_folders(desk):
    desk.write(r"\def\two{2}", "common/macros.tex")
    path = desk.write(r"\input{../common/macros} \[ a + a = \two a \]", "paper/main.tex")
    arguments = [path, "--out", desk.file, "--allow", desk.folder / "common"]
    result = CliRunner().invoke(app, ["init", *map(str, arguments)])
    assert "1 claim, 0 definitions, 1 range to confirm" in result.output
    assert desk.verdicts() == ["proved"]


FRAGMENTS = r"""a b f n x_i R \theta 2 0.5 = = = < \le := \approx + - / ^ _ { } ( ) ( ) , & \\ \quad
\frac{a}{b} \sqrt \sum_{i=1}^n \lim_{n\to\infty} O(n) \text{if} \text{where} \label{k}
\left( \right. \begin{cases} \end{cases}
\overset \hat \m | ' . \in \]\[ \]where\[ \]Let\[""".split()  # noqa: SIM905


@settings(max_examples=150)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=20))
def test_any_draft_loads(tmp_path_factory, fragments):
    path = tmp_path_factory.mktemp("fuzz") / "paper.tex"
    path.write_text(rf"\def\m#1{{#1=}} {SQUARE} \[ {' '.join(fragments)} \]")
    draft = kolmosym.init(path)
    claims = load(draft.path).claims
    assert [claim.entry.label for claim in claims] == draft.claims
    assert all(claim.unconfirmed and claim.interpreter() for claim in claims)
