import pytest

REALS = {"a, b, x": "real", "n_0, n_1": "integer >= 1", r"\sigma": "> 0"}
GROWS = "[regime]\ngrows = 'n_0'"


@pytest.mark.parametrize(
    ("printed", "mended"),
    [
        ("(a - b)^2 = a^2 + 2ab + b^2", "(a - b)^2 = a^2 - 2ab + b^2"),
        ("(a + b)^3 = a^3 + 2a^2 b + 3ab^2 + b^3", "(a + b)^3 = a^3 + 3a^2 b + 3ab^2 + b^3"),
        ("(a + b)(a - b) = a^3 - b^2", "(a + b)(a - b) = a^2 - b^2"),
        (
            r"\frac1{n_0} + \frac1{n_1} = \dfrac{n_0 + n_0}{n_0 n_1}",
            r"\frac1{n_0} + \frac1{n_1} = \dfrac{n_0 + n_1}{n_0 n_1}",
        ),
        (
            r"\sigma^2 a + \sigma^2 b + x = x + (a + b)",
            r"\sigma^2 a + \sigma^2 b + x = x + (a + b) \sigma^2",
        ),
        ("ax + bx - 1 = a + b x - 1", "ax + bx - 1 = (a + b) x - 1"),
        (
            r"\sum_{i=1}^{n_0} i = \frac{n_0(n_0 - 1)}{2}",
            r"\sum_{i=1}^{n_0} i = \frac{n_0(n_0 + 1)}{2}",
        ),
        (r"\sqrt{2} \approx 1.4152", r"\sqrt{2} \approx 1.4142"),
        (r"x(1 - x) \le \frac{1}{5}", r"x(1 - x) \le \frac{1}{4}"),
        (r"e^x \ge 2 + x", r"e^x \ge 1 + x"),
        (r"\lim_{x \to 1} \frac{e^{ax} - 1}{x} = a", r"\lim_{x \to 0} \frac{e^{ax} - 1}{x} = a"),
        (r"\int_a^\infty a\phi(z) dz = \phi(a)", r"\int_a^\infty z\phi(z) dz = \phi(a)"),
        ("a^2 + 2ab + b^2 = a + b^2", "a^2 + 2ab + b^2 = (a + b)^2"),
        (
            r"\Phi(a + 1/n_0) = \Phi(a) + \phi(a) + O(n_0^{-2})",
            r"\Phi(a + 1/n_0) = \Phi(a) + \phi(a)/n_0 + O(n_0^{-2})",
        ),
        (
            r"\sqrt{1 + 1/n_0} = 1 + \frac{1}{2n_0} + O(n_0^{-3})",
            r"\sqrt{1 + 1/n_0} = 1 + \frac{1}{2n_0} + O(n_0^{-2})",
        ),
        ("2x = x + x + 1", "2x = x + x"),
        (
            r"(1 + a)^2\cos x = (1 + a^2)\cos x + 2\cos x",
            r"(1 + a)^2\cos x = (1 + a^2)\cos x + 2 a \cos x",
        ),
        (
            r"(a + 1)^3 - (a + 1)^2 a - (a + 1) a - 1 = b",
            r"(a + 1)^3 - (a + 1)^2 a - (a + 1) a - 1 = a",
        ),
        ("x^2 > 0", r"x^2 \ge 0"),
        ("(a + b)^2 = a^2 - 2ab + b^3", "(a + b)^2 = a^2 + 2ab + b^2"),
        ("2(a + b) = 2a + b = 2b + 2a", "2(a + b) = 2a + 2b = 2b + 2a"),
        (
            r"\frac{n_0}{n_0 + 1} = 1 + \frac{1}{n_0} + O(n_0^{-2})",
            r"\frac{n_0}{n_0 + 1} = 1 - \frac{1}{n_0} + O(n_0^{-2})",
        ),
    ],
)
def test_the_typo_is_undone_in_the_authors_spelling(judged, printed, mended):
    finding = judged(printed, REALS, tables=GROWS)
    assert (finding.verdict, finding.repair.strip()) == ("refuted", mended)


def test_the_change_is_marked(judged):
    finding = judged("(a + b)^2 = a^2 + 3ab + b^2", REALS)
    (change,) = finding.changes
    assert finding.claim.latex[slice(*change.printed)] == "3"
    assert finding.repair[slice(*change.mended)] == "2"


def test_without_a_small_repair_the_difference_is_given(judged):
    finding = judged(r"(a + b)^2 = a^2 + 2ab + b^2 + 7x^5\sigma + 11x + 13\sigma^3 + 17", REALS)
    assert finding.repair is None
    assert finding.derived.text.startswith("left − right")
