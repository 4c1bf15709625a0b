"""An audit follows the manuscript through its author's edits."""

import shutil
from pathlib import Path

import pytest

import kolmosym
from kolmosym import KolmosymError
from kolmosym.paper.derivation import load

PAPER = r"""Define
\begin{equation} \label{def} R = (a + b)^2 \end{equation}
Expanding the square,
\begin{align}
  R &= (a + b)(a + b) \notag \\
    &= a^2 + 3ab + b^2 \label{square}
\end{align}
And we have \[ a + a = 3a \]
And we have \[ b + b = 2b \]
"""


@pytest.fixture
def confirmed(desk):
    desk.init(PAPER)
    desk.confirm()
    return desk


def lines(desk):
    return [Path(claim.place).name for claim in load(desk.file).claims]


def test_findings_stand_in_the_manuscript(confirmed):
    assert confirmed.verdicts() == ["refuted", "refuted", "proved"]
    assert lines(confirmed) == ["paper.tex:5", "paper.tex:8", "paper.tex:9"]
    claim = load(confirmed.file).claims[0]
    assert claim.place_at(claim.entry.latex.index("3ab")).endswith("paper.tex:6")


def test_mended_formulas_are_seen(confirmed):
    confirmed.edit("3ab", "2ab")
    confirmed.edit("= 3a ", "= 2a ")
    assert confirmed.verdicts() == ["proved"] * 3
    confirmed.edit("R = (a + b)^2", "R = (a - b)^2")
    assert confirmed.verdicts() == ["refuted", "proved", "proved"]


def test_a_key_outlasts_new_prose_and_new_equations(confirmed):
    confirmed.edit(r"And we have \[ a", "And we have \\[ a^2 = 4 \\]\nClearly \\[ a")
    assert lines(confirmed) == ["paper.tex:5", "paper.tex:9", "paper.tex:10"]
    assert "(paper.tex:8)" in load(confirmed.file).unchecked[-1].text


def test_a_lost_equation_is_not_replaced_by_its_neighbour(confirmed):
    confirmed.edit("And we have \\[ a + a = 3a \\]\n", "")
    confirmed.edit("{square}", "{squares}")
    square, lost, kept = confirmed.audit()
    assert (square.verdict, lost.verdict, kept.verdict) == ("unread", "unread", "proved")
    assert "did you mean squares?" in square.reason


def test_a_key_that_fits_two_equations_takes_neither(confirmed):
    confirmed.edit(r"\[ a + a = 3a \]", r"\[ a^2 = 4 \] And we have \[ a + a = 2a \]")
    assert confirmed.verdicts()[1] == "unread"


def test_a_new_condition_is_assumed_or_else_withholds_the_verdict(confirmed):
    confirmed.edit("= 3a ", r"= 3a \quad \text{if } a = 0 ")
    assert confirmed.verdicts()[1] == "proved"
    confirmed.edit("a = 0", r"a \in K")
    assert confirmed.verdicts()[1] == "undecided"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("R = (a", "S = (a", r"paper.toml:\d+: the equation at .*paper.tex:2 no longer defines R"),
        ("(a + b)^2", "(a + c)^2", r"paper.tex:2: c is not declared"),
        ("{def}", "{gone}", r"paper.toml:\d+: paper.tex has no equation def"),
    ],
)
def test_a_broken_definition_is_named(confirmed, old, new, message):
    confirmed.edit(old, new)
    with pytest.raises(KolmosymError, match=message):
        confirmed.audit()


def test_both_files_can_move_together(confirmed, tmp_path_factory):
    copy = shutil.copytree(confirmed.folder, tmp_path_factory.mktemp("moved") / "copy")
    confirmed.manuscript.unlink()
    assert len(load(copy / "paper.toml").claims) == 3
    with pytest.raises(KolmosymError, match=r"paper.toml:\d+: the manuscript .* is not found"):
        confirmed.audit()


def test_a_file_by_hand(desk):
    desk.write(PAPER)
    text = """manuscript = 'paper.tex'
    symbols = { 'a, b' = '> 0' }
    define = { R = 'a^2 + 2ab + b^2' }
    claim = [
        { equation = 'square', to_side = 2 },
        { equation = 'square', label = 'rest', from_side = 2 },
        { equation = 'square', label = 'beyond', from_side = 3 },
        { label = 'own', latex = 'R > 0' },
    ]"""
    report = kolmosym.audit(desk.write(text, "paper.toml"))
    verdicts = {finding.label: finding.verdict for finding in report}
    assert verdicts == {"square": "proved", "rest": "refuted", "beyond": "unread", "own": "proved"}
