"""Notation, what is refused, the limits, and any text at all."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kolmosym.algebra.errors import Undecided
from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.macros import DEEPEST_MACRO, read_macros
from kolmosym.paper.latex.parser import MOST_FACTORS
from kolmosym.paper.latex.plain import plain
from kolmosym.paper.latex.tokens import DEEPEST_NESTING, LONGEST_FORMULA
from kolmosym.paper.latex.typeset import typeset


@pytest.mark.parametrize(
    ("printed", "plainly"),
    [
        (r"{a \over b + c}", r"\frac{a}{b + c}"),
        (r"{n \choose k}", r"\binom{n}{k}"),
        (r"\log x \log y", r"\log(x) \log(y)"),
        (r"\log^2 x", r"(\log(x))^2"),
        (r"\tanh x^2", r"\tanh(x^2)"),
        (r"{\rm e}^{x}", r"\exp(x)"),
        (r"{\rm erf}(x)", r"\operatorname{erf}(x)"),
        (r"a \wedge b", r"\min(a, b)"),
        (r"\max\{a, b\}", r"\max(a, b)"),
        (r"(a - b)_+", r"\max(a - b, 0)"),
        (r"x^2 \big|_{x = a}", "a^2"),
        (r"\lfloor 7/2 \rfloor + 2 \left\lceil 7/2 \right\rceil + ⌊-0.5⌋", "10"),
        (r"7!! + (3!)!", "825"),
        (r"|a|b|c|", r"\lvert a \rvert b \lvert c \rvert"),
        (r"x⁻¹ + ½ − √y", r"\frac{1}{x} + \frac12 - \sqrt{y}"),
        (r"\mathbb{1}\{x > 0\}", r"I(x > 0)"),
        (r"\mathds 1_{\{x \le a\}}", r"I(x \le a)"),
        (r"2 \cdot 1_{x < 0}", r"2 I(x < 0)"),
        (r"I_{[x > 0]}", r"I(x > 0)"),
        (r"\mathbf{1}(x > 0)", r"I(x > 0)"),
    ],
)
def test_two_spellings_of_one_formula(read, printed, plainly):
    assert read(printed) == read(plainly)


@pytest.mark.parametrize(
    ("latex", "shown", "reason"),
    [
        (r"\sup_{t \in T} t x - a", "sup[…] tx − a", "sup over a set"),
        (r"\max_{1 \le i \le n} i", "max[…] i", "max over a set"),
        (r"\underset{t}{\operatorname{arg\,min}} (t - a)^2", "argmin[…] (t − a)²", "argmin"),
        (r"\arg\max_t -t^2", "argmax[…] −t²", "argmax"),
        (r"\inf\{x : x^2 > a\}", "inf[…] x : …", "inf over a set"),
        (r"\limsup_{n \to \infty} n", "limsup[…] n", "limsup"),
        (r"\int x \, dx", "∫ x d…", "between two ends"),
        (r"\int_0^1 x \, dF(x)", "∫ x d…", "between two ends"),
        (r"\iint_A x y \, dx \, dy", "∫ ∫ xy d… d…", "between two ends"),
        (r"\left[ x^2 \right]_0^1", "[x²]_…", "subscript on a bracket"),
        (r"x^2 \big|_0^1", "x²_…", "subscript on a bracket"),
        (r"\mathbb{1}_{\{k = 0\}}", "I(k = 0)", "one inequality"),
        (r"\mathbb{1}_A(x)", "I(x)", "one inequality"),
        (r"\mathbb{1}\{x \in (0, 1]\}", "I(x ∈ …)", "one inequality"),
        (r"\{x \in A : x < 0\}", "{x, …}", "a set"),
        (r"\sin^{-1}(x)", "sin⁻¹(x)", "this superscript"),
        (r"\sum_{i \not= k} i", "∑ i", "only with a range"),
        (r"1 + \cdots + n", "1 + … + n", "ellipsis"),
    ],
)
def test_what_is_read_but_not_worked_out_has_no_value(read, latex, shown, reason):
    assert plain(*read.scope.parse(latex)) == shown
    with pytest.raises(Undecided, match=reason):
        read(latex)


@pytest.mark.parametrize(
    "latex",
    [
        r"\int_0^1 dx \, x",
        r"a {b + c}",
        r"x^a^b",
        r"q_12",
        r"\frac123",
        r"1e5",
        r"a + b \wedge c",
        r"\log(x)^2",
        r"\frac{d}{dx} (x + 1) x",
    ],
)
def test_what_has_two_readings_gets_neither(read, latex):
    with pytest.raises(ReadError, match="ambiguous"):
        read(latex)


def test_length(read):
    assert read("x".ljust(LONGEST_FORMULA)) == read("x")
    with pytest.raises(ReadError, match="longer than 20000 characters"):
        read("x".ljust(LONGEST_FORMULA + 1))
    assert read("x" * MOST_FACTORS) == read("x") ** MOST_FACTORS
    with pytest.raises(ReadError, match="more than 100 factors"):
        read("x" * (MOST_FACTORS + 1))


def test_brackets_nest_up_to_the_limit(read):
    assert read("(" * DEEPEST_NESTING + "x" + ")" * DEEPEST_NESTING) == read("x")
    with pytest.raises(ReadError, match="nest more than 40 deep"):
        read("(" * (DEEPEST_NESTING + 1) + "x" + ")" * (DEEPEST_NESTING + 1))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("{", "}"),
        (r"\sqrt{", "}"),
        (r"\frac{1}{", "}"),
        ("x^{", "}"),
        (r"\exp(", ")"),
        (r"\hat ", ""),
        (r"\log ", ""),
        (r"\sum_k", ""),
        (r"\sup_k", ""),
        (r"\lim ", ""),
        (r"\int_0^1", "dx"),
        (r"\lfloor ", r"\rfloor "),
        (r"\substack{", "}"),
        ("", "^2!"),
        ("", "^+"),
        ("", "/x"),
    ],
)
def test_any_deep_nesting_is_refused(read, before, after):
    with pytest.raises(ReadError):
        read(r"\lim_{" + before * 1000 + r"x \to 0" + after * 1000 + "} x")
    with pytest.raises(ReadError, match=r"more than \d+|not known"):
        read(before * 1000 + "x" + after * 1000)


def test_deep_trees_without_deep_brackets_are_refused(read):
    with pytest.raises(ReadError, match="operations nest more than"):
        read("(" * 30 + "x" + ("/x" * 90 + ")") * 30)
    with pytest.raises(ReadError, match="too many ways"):
        read("a/b(" * 30 + "x" + ")" * 30)


def test_macro_depth(reader):
    def chain(length):
        names = [rf"\m{'m' * index}" for index in range(length)]
        bodies = [*names[1:], "x"]
        return "".join(rf"\def{name}{{{body}}}" for name, body in zip(names, bodies, strict=True))

    assert reader({"x": "real"}, macros=chain(DEEPEST_MACRO))(r"\m").is_Symbol
    with pytest.raises(ReadError, match="macros nest more than 30 deep"):
        reader({"x": "real"}, macros=chain(DEEPEST_MACRO + 1))(r"\m")
    with pytest.raises(ReadError, match="more than 50000 tokens"):
        reader({"x": "real"}, macros=r"\def\m#1{\m{#1#1}}")(r"\m x")


FRAGMENTS = r"""a b x n k d e E I P 0 1 2 . , ; : + - / * ^ _ ' ! = < | { } { } ( ) ( ) [ ] \{ \} &
\\ \quad \frac \sqrt \binom \over \sum \prod \int \iint \lim \to \infty \log \exp \max \sup \arg
\hat \mathbb \rm \text \mathrm \left \right \begin{cases} \end{cases} \begin{array} \end{array}
\partial \pm \wedge \in \mid \lfloor \rfloor \dots \cdot \underset \overset \underbrace \substack
\xrightarrow \tag \top \| $ # % \ ² ₁ ½ δ ̂ ٣ _{k=1}^n _{x\to0} dx \def\m#1 \m""".split()  # noqa: SIM905
TEXTS = st.text(max_size=20) | st.builds(
    str.join, st.sampled_from(["", " "]), st.lists(st.sampled_from(FRAGMENTS), max_size=14)
)


@settings(max_examples=8 * settings().max_examples)
@given(TEXTS)
def test_any_text_is_read_or_refused(read, text):
    with suppress(ReadError):
        read_macros(text)
    with suppress(ReadError, Undecided):
        for tree in read.scope.parse(text):
            assert plain(tree) and typeset(tree)
        read(text)
