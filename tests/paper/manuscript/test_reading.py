"""How displays are read when nothing is declared."""

import pytest

from kolmosym.paper.latex.plain import plain
from kolmosym.paper.manuscript.document import Manuscript
from kolmosym.paper.manuscript.survey import Survey


def last_display(desk, text, name="paper.tex"):
    """Each statement as it is read, and the names that are taken for unknown functions."""
    survey = Survey(manuscript := Manuscript(desk.write(text, name)))
    statements, calls = [], set()
    for equation in manuscript.equations:
        if equation.passage is manuscript.equations[-1].passage:
            sides = survey.read(equation)
            signs = ["", *(f" {relation.text} " for relation in equation.relations)]
            texts = (side.unread or plain(side.tree) for side in sides)
            statements.append("".join(map(str.__add__, signs, texts)))
            calls |= {str(call) for side in sides for call in side.calls}
    return "; ".join(statements), " ".join(sorted(calls))


@pytest.mark.parametrize(
    ("display", "reading", "functions"),
    [
        (r"n!=n(n-1)! + 0n", "n! = n(n − 1)! + 0n", ""),
        (r"(2n)!!=2^n n!", "(2n)!! = 2ⁿn!", ""),
        (r"H_0: a = b \text{ vs. } H_1: a + 1 = b", "a = b; a + 1 = b", ""),
        (r"\text{HC1:} \quad w ={}& 2u", "w = 2u", ""),
        (r"a = b ~~ c = 2b", "a = b; c = 2b", ""),
        (r"a = b \hspace{1cm} c = 2b", "a = b; c = 2b", ""),
        (r"= a + b", "… = a + b", ""),
        (r"y = b_0 + b_1 x1 + b_2 x12", "y = b₀ + b₁x1 + b₂x12", ""),
        (r"y = b_0 + b_1 (x - c)", "y = b₀ + b₁(x − c)", ""),
        (r"y = a + \text{weight}", "y = a + weight", ""),
        (r"y = a \left(\frac{x}{k}\right)^2 + a", "y = a(x/k)² + a", ""),
        (r"y = \rho(Z(u))", "y = ρ(Z(u))", "Z ρ"),
        (r"h = h(n)", "h = h(n)", "h"),
        (r"\mathop{\rm logit} p = a", "logit(p) = a", "logit"),
        (r"\mathbb{C}\text{or}(X, Y) = r", "Cor(X, Y) = r", "Cor"),
        (r"sk(X) = \widehat{sk}", "sk(X) = sk̂", "sk"),
        (r"y = {}_2F_1(a, b; c; z)", "y = hyp2F1(a, b, c, z)", "hyp2F1"),
        (r"\Delta y = a \Delta x", "Δ(y) = aΔ(x)", "Δ"),
        (r"dM(t) = dN(t) - Y(t-)", "d(M(t)) = d(N(t)) − Y(t−)", "M N Y d"),
        (r"U = \int_0^t Z \, dM^g", "U = ∫ Z d…", ""),
        (r"p = P(i \text{ beats } j)", "p = P(“…”)", "P"),
        (
            r"y = \begin{cases} 1 & n \text{ even} \\ 0 & \text{else} \end{cases}",
            "y = {1 if “…”; 0 otherwise}",
            "",
        ),
        (r"m = \max |x|", "m = max[…] |x|", ""),
        (r"m = \overline{x + y}", "m = ⟦x + y⟧", ""),
        (r"w = \binom{n}{a, b}", "w = C(n, a, …)", ""),
        (r"p = \#\{x > 0\} + 5\%", "p = #x > 0 + 5%", ""),
        (r"y = a + \Sexpr{fit$b} x", "y = a + …x", ""),
        (r"\frac{{dz}}{{dt}} = z", "∂/∂t z = z", ""),
        (r"\frac{{\rm d}z}{{\rm d}t} = z", "∂/∂t z = z", ""),
        (r"y = \beta_0 + \beta_1 (\mathtt{temp}_i)", "y = β₀ + β₁(tempᵢ)", ""),
        (r"v = E(X - m)^2", "v = E((X − m)²)", ""),
    ],
)
def test_a_display_is_read_as_a_statistician_reads_it(desk, display, reading, functions):
    assert last_display(desk, rf"\[ {display} \]") == (reading, functions)


def test_a_value_computed_in_r_markdown_is_not_dropped(desk):
    assert last_display(desk, "$$ y = `r a` + 2x $$", "a.Rmd") == ("y = … + 2x", "")


def test_a_constant_of_the_prose_is_no_function(desk):
    display = r"\[ y = b (x - c) \]"
    assert "ambiguous" in last_display(desk, display)[0]
    assert last_display(desk, f"The coefficient $b$ gives {display}") == ("y = b(x − c)", "")


@pytest.mark.parametrize(
    ("name", "head"), [("a.tex", r"\documentclass{jss}"), ("a.Rmd", "documentclass: jss\n")]
)
def test_the_macros_of_jss_are_known(desk, name, head):
    display = r"$$ \VAR(X) = \E(X^2) \Prob(X > 0) $$"
    assert last_display(desk, head + display, name) == ("Var(X) = E(X²)P(X > 0)", "")


@pytest.mark.parametrize(
    "text",
    [
        r"\[ 4!=24 \]",
        r"\[ \int_{t=0}^a t \, dt = \frac{a^2}{2} \]",
        r"\[ \prod_{k=1}^2 k \prod_{k=3}^4 k = 24 \]",
        r"\[ \prod_{i=1}^2 i \prod_{j=3}^4 j = 24 \]",
        r"\[ \prod_{i=1}^3 i \prod_{j=1}^i 2 = 384 \]",
        r"\[ \sum_{k=1}^3 -k = -6 \]",
        r"\[ 4^\frac{1}{2} = 2 \]",
        r"\[ (x1 + x2)^2 = x1 \cdot x1 + 2 x1 \cdot x2 + x2 \cdot x2 \]",
        r"\[ R = a t^2 \] So \[ \partial R / \partial t = 2 a t \]",
    ],
)
def test_it_is_proved_as_read(desk, text):
    desk.init(text)
    assert desk.verdicts() == ["proved"]


@pytest.mark.parametrize(
    "text",
    [
        r"\[ n!=n + 1 + n! \]",
        r"\[ \prod_{k=1}^2 k \prod_{j=1}^2 j = 8 \]",
        r"\[ \prod_{k=1}^2 k \, c = 2 c^2 \]",
        r"\[ \prod_{k=1}^2 k \, c = 2 c \]",
        r"\[ \Delta (x y) + \Delta y = y \Delta x + \Delta y \]",
        r"\[ \Delta x^2 = x \Delta x \]",
        r"The age of it: \[ age = ega \]",
        r"\[ E(a - b)^2 = (a - b)^2 \]",
        r"The CD test has $C$, $D$ and \[ CD - DC = 0 \]",
        r"With the Hessian $H$, \[ H g = g H \]",
        r"\[ \frac{{dz}}{{dt}} t = z \]",
        r"\begin{align} 2 + c = 2 & (a + b) \\ & + c \end{align}",
        r"\[ f^{t+1}(u) = u \] \[ a^{t+1} = a \, a^t \]",
        r"\[ L(H_1) = c/2 \] \[ L(H_2) = c/2 \]",
    ],
)
def test_nothing_is_decided_by_a_guess(desk, text):
    desk.init(text + r"\[ u + u = 2u \]")
    assert set(desk.verdicts()[:-1]) <= {"undecided"}
