"""A function may not rest on a refuted formula."""

import math

import pytest

import kolmosym
from kolmosym import KolmosymError

SQUARE = "[[claim]]\nlabel = '2.1'\nlatex = '(x + y)^2 = x^2 + 3xy + y^2'\n"
MENDED = "erratum.correction = '(x + y)^2 = x^2 + 2xy + y^2'\n"
NAMED = "[define]\nR = 'n/d'\nS = '2R'\n[[claim]]\nlabel = '3'\nlatex = 'R = d/n'\n"
VARIANCE = r"""
[random]
Z = { chi_square = 'n' }
[define]
V = '3n'
[[claim]]
label = '4'
latex = '\mathrm{Var}(Z) = V'
"""
ROOT = r"""
[define]
a = '1 + u'
m = '\sqrt{a^2 + 4} + a'
[[claim]]
label = '7'
latex = 'm^2 + 2 a m = 4'
"""


@pytest.mark.parametrize(
    ("function", "claims"),
    [
        (("x y", "x^2 + 3xy + y^2"), SQUARE),
        (("x y", "(x + y)^2 + xy"), SQUARE),  # the same, written otherwise
        (("x y", "(x + y)^2 + xy"), SQUARE + MENDED),  # it may be meant as something else
        (("x y", "(x + y)^2"), SQUARE),  # nothing tells which side is wrong
        (("x y", r"\exp(x^2 + 3xy + y^2)"), SQUARE + MENDED),
        (("x y", "x - y", "source = 'Eq. (2.1)'"), SQUARE + MENDED),
        (("x y", "x^2 + 3xy + y^2"), SQUARE + MENDED.replace("2xy", "4xy")),
        (("n d", "R"), NAMED),
        (("n d", "S + 1", "new = true"), NAMED),
        (("n", "V"), VARIANCE),
        (("n", "E(Z), 3n"), VARIANCE),
        (("n", "V"), VARIANCE.replace("= V", "= 2V")),
        (("u", "m"), ROOT),
        (("u", "1/m"), ROOT + "[[claim]]\nlabel = '8'\nlatex = 'm > 0'"),
    ],
)
def test_refused(paper, function, claims):
    path = paper({"f": function}, claims)
    with pytest.raises(KolmosymError, match=r"paper.toml:\d+: f is not emitted: .* is refuted"):
        kolmosym.emit(path, "latex", path.parent / "out")
    assert not (path.parent / "out").exists()


@pytest.mark.parametrize(
    ("function", "claims", "point", "value", "corrected"),
    [
        (("x y", "x^2 + 3xy + y^2"), SQUARE + MENDED, (2, 3), 25, True),
        (("x y", "(x + y)^2"), SQUARE + MENDED, (2, 3), 25, False),
        (("x y", "x^2 + 3xy + y^2", "new = true"), SQUARE, (2, 3), 31, False),
        (("x y", "x - y", "source = '(2.11)'"), SQUARE, (2, 3), -1, False),
        (("n d", "S"), NAMED + "erratum.correction = 'R = n/d'", (7, 4), 3.5, False),
        (("u", "a"), ROOT, (2,), 3, False),
        (("u", "m"), ROOT + "erratum.correction = 'm^2 - 2 a m = 4'", (0.5,), 4, False),
        (("u", "m"), ROOT + "[[claim]]\nlabel = '8'\nlatex = 'm - 4/m = 2a'", (0.5,), 4, False),
        (("n", r"\mathrm{Var}(Z)"), VARIANCE, (5,), 10, False),
        (("n", "V"), VARIANCE + r"erratum.correction = '\mathrm{Var}(Z) = 2n'", (5,), 10, True),
    ],
)
def test_emitted(paper, emitted, function, claims, point, value, corrected):
    f = emitted(paper({"f": function}, claims))["f"]
    assert f(*point) == value
    assert ("is refuted as printed" in f.__doc__) is corrected


def test_a_correction_by_assumption_narrows_the_domain(paper, emitted):
    claim = r"""[[claim]]
label = '5'
latex = '\sqrt{x^2 y^2} = x y + x - x'
erratum.assume = ['x y > 0']"""
    f = emitted(paper({"f": ("x y", "x y")}, claim))["f"]
    assert f(2, 3) == 6
    assert math.isnan(f(2, -3))


def test_each_case_of_a_family_gets_its_own_correction(paper, emitted):
    claim = r"""[indices]
i = [1, 2]
[define]
'w_i' = 'x + (-1)^i y'
[[claim]]
label = '6'
latex = 'w_i = x - (-1)^i y'
erratum.correction = 'w_i = x + (-1)^i y'"""
    module = emitted(paper({"printed": ("x y", "x - (-1)^i y"), "named": ("x y", "w_i")}, claim))
    assert module["printed"](5, 1) == module["named"](5, 1) == (4, 6)
