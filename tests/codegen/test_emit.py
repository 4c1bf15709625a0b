import os
import runpy
import subprocess
import sys
from dataclasses import replace

import pytest
from scipy.special import ndtr
from typer.testing import CliRunner

import kolmosym
from kolmosym import KolmosymError
from kolmosym.api import emit as api
from kolmosym.cli import app
from kolmosym.codegen.c import CPrinter
from kolmosym.codegen.python import NumPyPrinter
from kolmosym.codegen.r import RPrinter
from kolmosym.codegen.running import RUNNERS

RISK = {"risk": (r"n d \sigma", r"\sigma^2 \frac{d}{n - d - 1}", "assume = ['n > d + 1']")}
# A third difference, which no rewrite mends.
HOPELESS = ("u", r"\Phi(3u + 1) - 3\Phi(2u + 1) + 3\Phi(u + 1) - \Phi(1)")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def run(*arguments):
    return CliRunner().invoke(app, ["emit", *map(str, arguments)])


def test_command(paper, tmp_path):
    done = run(paper(RISK, name="ridge-risk"), "--out", tmp_path / "a" / "b")
    assert done.exit_code == 0
    assert "risk  verified; worst relative error" in done.stdout
    assert runpy.run_path(str(tmp_path / "a/b/ridge_risk.py"))["risk"](10, 3, 2) == 2


def test_output_is_the_same_on_every_run(paper, tmp_path):
    path = paper(RISK | {"f": ("x u", r"\sqrt{x^2 + u} - x, \Phi(x + u) - \Phi(x)")})
    kolmosym.emit(path, out=tmp_path)
    first = contents(tmp_path)
    command = [sys.executable, "-m", "kolmosym", "emit", path, "--out", tmp_path]
    subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": "7"}, check=True)
    assert contents(tmp_path) == first


def test_missing_the_bar_fails_with_the_worst_input(paper, tmp_path):
    done = run(paper(RISK | {"third": HOPELESS}), "--out", tmp_path / "out")
    assert done.exit_code == 1
    assert "third(u=" in done.stderr
    assert not (tmp_path / "out").exists()


def test_within_narrows_the_code(paper, emitted):
    third = emitted(paper({"third": (*HOPELESS, r"within = ['1 \le u \le 2']")}))["third"]
    assert third(1) == pytest.approx(ndtr(4) - 3 * ndtr(3) + 3 * ndtr(2) - ndtr(1))
    assert third(0.5) != third(0.5)


def test_a_fault_in_the_printer_is_caught_by_running(paper, tmp_path, monkeypatch):
    monkeypatch.setattr(NumPyPrinter, "sqrt", "np.cbrt")
    with pytest.raises(KolmosymError, match=r"f\(u=.*a relative error of"):
        kolmosym.emit(paper({"f": ("u", r"\sqrt{u}")}), out=tmp_path)


def test_a_missing_check_is_caught_by_running(paper, tmp_path, monkeypatch):
    monkeypatch.setattr(NumPyPrinter, "tests", lambda *_: [])
    with pytest.raises(KolmosymError, match="outside its domain"):
        kolmosym.emit(paper({"f": ("u", "2u")}), out=tmp_path)


@pytest.mark.parametrize("target", ["c", "r"])
def test_without_a_toolchain_the_file_and_the_message_say_so(paper, tmp_path, monkeypatch, target):
    monkeypatch.setitem(RUNNERS, target, replace(RUNNERS[target], find=lambda: None))
    done = run(paper(RISK), "--language", target, "--out", tmp_path)
    assert done.exit_code == 0
    assert "was not run" in done.stderr
    for text in map(bytes.decode, contents(tmp_path).values()):
        assert "NOT VERIFIED: this code was not run" in text
        assert "Verified" not in text


def test_a_foreign_file_is_not_overwritten(paper, tmp_path):
    (tmp_path / "test_paper.py").write_text("mine")
    with pytest.raises(KolmosymError, match=r"test_paper\.py: `kolmosym emit` did not write"):
        kolmosym.emit(paper(RISK), out=tmp_path)
    assert contents(tmp_path) == {tmp_path / "test_paper.py": b"mine"}


@pytest.mark.parametrize("earlier", [False, True])
def test_a_failed_write_leaves_the_folder_as_it_was(paper, tmp_path, monkeypatch, earlier):
    if earlier:
        kolmosym.emit(paper({"f": ("x", "x")}), out=tmp_path / "out")
    before, write = contents(tmp_path), api.write_whole

    def failing(path, content):
        if path.name.startswith("test_"):
            raise KolmosymError("the disk is full")
        write(path, content)

    monkeypatch.setattr(api, "write_whole", failing)
    with pytest.raises(KolmosymError, match="disk is full"):
        kolmosym.emit(paper(RISK), out=tmp_path / "out")
    assert contents(tmp_path) == before
    assert (tmp_path / "out").exists() is earlier


@pytest.mark.parametrize(
    ("functions", "options", "message"),
    [
        ({}, {}, r"no \[\[function\]\]"),
        (RISK, {"language": "julia"}, "language must be one of"),
        (RISK, {"functions": ["rsk"]}, "try risk"),
        ({"a-b": ("x", "x"), "a.b": ("x", "x")}, {}, "would have one name"),
        ({"f": ("x", "x = 2x")}, {}, "not a relation"),
        ({"f": ("x", "x + y")}, {}, "also depends on y"),
        ({"f": ("n", "P(Z < 1)")}, {}, r"paper.toml:\d+: f has no closed form"),
    ],
)
def test_unusable(paper, tmp_path, functions, options, message):
    path = paper(functions, "[random]\nZ = { chi_square = 'n' }")
    with pytest.raises(KolmosymError, match=message):
        kolmosym.emit(path, out=tmp_path, **options)
    assert not contents(tmp_path)


def test_an_r_function_does_not_mask_c():
    assert [RPrinter().function_name(name) for name in ("c", "c_", "cost")] == ["c_", "c__", "cost"]
    assert RPrinter().identifier("c") == "c"


def test_reserved_names_stay_distinct():
    names = [CPrinter().identifier(name) for name in ("gamma", "gamma_", "y0", "3.1/a", "n")]
    assert names == ["gamma_", "gamma__", "y0_", "f_3_1_a", "n"]


def test_latex_keeps_text_as_text(paper, tmp_path):
    about = r"about = 'λ₁ at 5% \input{x} & more'"
    path = paper({"my_risk": (*RISK["risk"], about)}, top='title = "A\\n\\\\input{y}"')
    text = kolmosym.emit(path, "latex", tmp_path).files[0].read_text(encoding="utf-8")
    assert r"\ensuremath{\lambda}\ensuremath{{}_1} at 5\% \textbackslash{}input\{x\} \&" in text
    assert r"\texttt{my\_risk}}(n, d, \sigma) &= " in text
    assert "$n > d + 1$" in text
    assert all(line.startswith("%") for line in text.splitlines() if r"\input" in line)


def test_latex_keeps_each_letter_and_states_ranges(paper, tmp_path):
    path = paper({"f": ("q", "q", "about = 'σ π θ ρ'")})
    text = kolmosym.emit(path, "latex", tmp_path).files[0].read_text(encoding="utf-8")
    assert "\\var" not in text
    assert "for $0 < q < 1$." in text


def test_latex_sets_no_command_from_a_name(paper, tmp_path):
    name = r"w_{\input secret}"
    path = paper({"f": ("x", "x")}, f"'{name}' = 'real'")
    path.write_text(path.read_text().replace('["x"]', f"['x', '{name}']"))
    with pytest.raises(KolmosymError, match="input"):
        kolmosym.emit(path, "latex", tmp_path)


def test_the_papers_formulas(tmp_path):
    """At the point P of the paper's audit: ν with the corrected root and its δ²."""
    emission = kolmosym.emit("zollanvari-genton", out=tmp_path, functions=["smoothed_nu"])
    nu = runpy.run_path(str(emission.files[0]))["smoothed_nu"](5, 8, 2, 0.5)
    rho = (13 / 181) ** 0.5
    right = [80 / (1 + s * rho) * (13**-0.5 + s * 181**-0.5) ** 2 for s in (1, -1)]
    assert nu == pytest.approx(right, rel=1e-14)
    assert "def test_claim_thm3_3_nu(" in emission.files[1].read_text(encoding="utf-8")
