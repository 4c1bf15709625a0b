import subprocess
import sys

import pandas as pd
import pytest
from matplotlib.figure import Figure
from matplotlib.image import imread

from kolmosym.errors import KolmosymError
from kolmosym.report import figures
from kolmosym.report.figures import minimax_errata
from kolmosym.report.figures.printed import Printed
from kolmosym.report.figures.style import Drawing


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    out = tmp_path_factory.mktemp("figures") / "not yet" / "made"
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(figures.SETTINGS, "savefig.dpi", 60)
        patch.setattr(minimax_errata, "SIZES", (15, 60))
        patch.setattr(minimax_errata, "REPLICATES", 10_000)
        assert sorted(figures.write_figures(out)) == sorted(out.iterdir())
    return out


def numbers(folder, name):
    return pd.read_csv(folder / f"{name}.csv")


@pytest.mark.parametrize("name", figures.FIGURES)
def test_each_figure_has_ink_and_numbers(folder, name):
    picture = imread(folder / f"{name}.png")[..., :3]
    assert 0.5 < picture.mean() < 0.99
    assert picture[:, [0, -1]].min() == 1, "something runs off the side"
    assert len(numbers(folder, name)) > 20


@pytest.mark.parametrize("name", ["figure1", "figure2", "figure3", "errata-lda"])
def test_simulation_agrees_with_the_exact_curves(folder, name):
    rows = numbers(folder, name).dropna(subset="simulation")
    assert len(rows) > 20
    assert (abs(rows.simulation - rows.exact) < 4 * rows.standard_error).all()


def test_figure_3_starts_where_its_smoothing_does(folder):
    rows = numbers(folder, "figure3").query("p == 30").iloc[0]
    assert rows.n0 + rows.n1 == 34
    assert rows.b**2 == pytest.approx((32 * 16 + 16) / 17)


def test_each_order_is_more_accurate(folder):
    rows = numbers(folder, "accuracy").query("n0 >= 10")
    worst = [abs(rows[name] - rows.exact).max() for name in ("limit", "order1", "order2")]
    assert worst[0] > 5 * worst[1] > 25 * worst[2]


def test_the_printed_lda_formulas_and_their_rejection(folder):
    rows = numbers(folder, "errata-lda").set_index(["formula", "n0"])
    theorem = rows.loc["Theorem 3.3"]
    assert theorem.printed_with_delta[5] == pytest.approx(0.11487, abs=1e-5)
    for printed in (theorem.printed, theorem.printed_with_delta):
        assert (printed - theorem.simulation > 20 * theorem.standard_error).all()
    line = rows.loc["(5.1), line 1", 10]
    assert (line.printed, line.corrected) == pytest.approx((0.4848, 0.3026), abs=1e-4)


def test_the_printed_minimax_correction_leaves_a_bias(folder):
    rows = numbers(folder, "errata-minimax").query("`class` == 1 and n1 == 60")
    bias = rows.pivot(index="law", columns="estimator", values="n_times_bias").abs()
    assert (bias["corrected"] < bias["plug-in"] / 10).all()
    assert (bias["printed"] > bias["plug-in"] / 3).all()


def test_the_glyphs_chosen_leave_only_the_sign_slip_in_a():
    at = {"k1": 0.3, "y": 1.4, "kappa": 0.2, "beta12": 2.5, "beta112": 3.1, "gamma1": 4.2, "p": 3}
    k, y, kappa, beta12, beta112, gamma, _ = at.values()
    right = k * (beta112 / beta12 - gamma) * (1 + y**2 * (kappa + 1)) / y
    right -= y * (3 * kappa + 2) * (3 - 2 * k) / 8
    beta1 = (y / k) ** 2
    square = (2 * kappa + 1) * (beta1 - (1 - k) * beta12) / k + (kappa + 1) * beta1 * gamma
    printed = Printed("wakaki").function("3.9/A", minimax_errata.GLYPHS["3.9/A"])(**at)[0]
    assert printed == pytest.approx(right + 2 * k**3 * square / y)  # of n E(δ′V²δ)


def test_the_command_writes_a_pdf_with_the_same_numbers(folder, tmp_path):
    command = [sys.executable, "-m", "kolmosym", "figures", "figure3", "--format", "pdf"]
    ended = subprocess.run(
        [*command, "--out", tmp_path], capture_output=True, text=True, check=True
    )
    assert ended.stdout.splitlines() == [str(tmp_path / f"figure3.{end}") for end in ("pdf", "csv")]
    assert (tmp_path / "figure3.pdf").read_bytes().startswith(b"%PDF")
    assert (tmp_path / "figure3.csv").read_text() == (folder / "figure3.csv").read_text()


def test_bad_input_is_refused_before_anything_is_written(tmp_path):
    with pytest.raises(KolmosymError, match="choose from figure1"):
        figures.write_figures(tmp_path / "out", ["figure1", "figure9"])
    assert not list(tmp_path.iterdir())
    (tmp_path / "out").touch()
    with pytest.raises(KolmosymError, match="cannot be made a folder"):
        figures.write_figures(tmp_path / "out")


@pytest.mark.parametrize(("format", "theirs"), [("png", "png"), ("pdf", "pdf"), ("png", "csv")])
def test_only_our_own_figures_are_replaced(tmp_path, monkeypatch, format, theirs):
    monkeypatch.setitem(figures.FIGURES, "figure1", lambda _: Drawing(Figure((1, 1)), [{"n": [1]}]))
    (kept := tmp_path / f"figure1.{theirs}").write_text("the author's own")
    with pytest.raises(KolmosymError, match="did not write this file"):
        figures.write_figures(tmp_path, ["figure1"], format)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["the author's own"]
    kept.unlink()
    written = figures.write_figures(tmp_path, ["figure1"], format)
    assert figures.write_figures(tmp_path, ["figure1"], format) == written
