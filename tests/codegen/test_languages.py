"""One table of examples through Python, C and R, against formulas written again in mpmath."""

import math
import shutil
import subprocess
import sys

import mpmath
import numpy as np
import pytest

import kolmosym
from kolmosym.codegen.routine import Routine
from kolmosym.codegen.running import RUNNERS, rscript

mp = mpmath.mp.clone()
mp.dps = 400
NAN, INF = math.nan, math.inf

# name: arguments, LaTeX, the same in mpmath, points inside, points outside
TABLE = {
    "conjugate": (
        "x u",
        r"\sqrt{x^2 + u} - x",
        lambda x, u: mp.sqrt(x**2 + u) - x,
        [(1e8, 1e-3), (-1e8, 1e-3), (0, 4)],
        [(1, 0), (INF, 1), (NAN, 1)],
    ),
    "two_roots": (
        "u",
        r"\sqrt{u + 1} - \sqrt{u}",
        lambda u: mp.sqrt(u + 1) - mp.sqrt(u),
        [(1e15,)],
        [(-0.5,)],
    ),
    "log_of": ("z", r"\log(1 + z)", lambda z: mp.log(1 + z), [(1e-18,), (-0.999,)], [(-1,)]),
    "log_tail": (
        "z",
        r"z - \log(1 + z)",
        lambda z: z - mp.log(1 + z),
        [(1e-9,), (0.24,), (-0.24,), (3,)],
        [],
    ),
    "exp_rest": ("x", "e^x - 1 - x", lambda x: mp.exp(x) - 1 - x, [(1e-9,), (-0.24,), (5,)], []),
    "ratio_at_zero": ("x", "(e^x - 1)/x", lambda x: mp.expm1(x) / x, [(1e-20,), (-700,)], [(0,)]),
    "sidak": (
        "q n",
        "1 - (1 - q)^n",
        lambda q, n: 1 - (1 - q) ** n,
        [(1e-17, 3), (0.5, 2000)],
        [(0.5, 1.5), (1, 2)],
    ),
    "divergence": (
        "q s",
        r"q \log(q/s) + (1 - q) \log((1 - q)/(1 - s))",
        lambda q, s: q * mp.log(q / s) + (1 - q) * mp.log((1 - q) / (1 - s)),
        [(1e-18, 0.25), (1 - 2**-53, 0.3), (0.5, 0.25)],
        [],
    ),
    "softplus": ("x", r"\log(1 + e^x)", lambda x: mp.log(1 + mp.exp(x)), [(-50,), (900,)], []),
    "logistic": ("x", "e^x/(1 + e^x)", lambda x: 1 / (1 + mp.exp(-x)), [(900,), (-30,)], []),
    "upper_tail": ("x", r"1 - \Phi(x)", lambda x: mp.ncdf(-x), [(9,), (-9,), (20,)], []),
    "mass": (
        "x u",
        r"\Phi(x + u) - \Phi(x)",
        lambda x, u: mp.ncdf(x + u) - mp.ncdf(x),
        [(10, 1), (-11, 1), (1, 1e-12), (3, 0.19), (-0.24, 0.48)],
        [],
    ),
    "coverage": (
        "x",
        r"2\Phi(x) - 1",
        lambda x: 2 * mp.ncdf(x) - 1,
        [(1e-200,), (1e-7,), (-2,)],
        [],
    ),
    "hazard": (
        "x",
        r"\phi(x)/(1 - \Phi(x))",
        lambda x: mp.npdf(x) / mp.ncdf(-x),
        [(7,), (6.9,), (1e4,), (-3,)],
        [],
    ),
    "log_cdf": ("x", r"\log \Phi(x)", lambda x: mp.log(mp.ncdf(x)), [(-1e3,), (9,), (0,)], []),
    "critical": (
        "q",
        r"\Phi^{-1}(1 - q/2)",
        lambda q: mp.sqrt(2) * mp.erfinv(1 - q),
        [(1e-100,), (0.05,), (0.7,)],
        [(0,), (1.5,)],
    ),
    "sample_size": (
        "q u",
        r"\lceil (\Phi^{-1}(1 - q/2)/u)^2 \rceil",
        lambda q, u: mp.ceil(2 * (mp.erfinv(1 - q) / u) ** 2),
        [(0.05, 0.5), (1e-20, 0.01)],
        [],
    ),
    "half_width": (
        "q",
        r"\Phi^{-1}((1 + q)/2)",
        lambda q: mp.sqrt(2) * mp.erfinv(q),
        [(1e-12,), (0.019,), (0.95,)],
        [],
    ),
    "unbiasing": (
        "n",
        r"\Gamma((n + 1)/2)/\Gamma(n/2)",
        lambda n: mp.gammaprod([(n + 1) / 2], [n / 2]),
        [(3,), (10**8,)],
        [],
    ),
    "poisson": (
        "n u",
        "e^{-u} u^n/n!",
        lambda n, u: mp.exp(-u) * u**n / mp.factorial(n),
        [(3, 2), (10**9, 1e9 + 100), (20, 1e-3)],
        [],
    ),
    "weibull": (
        "u c",
        r"1 - \exp(-u^c)",
        lambda u, c: -mp.expm1(-(u**c)),
        [(1e-9, 3), (2, 0.5)],
        [],
    ),
    "call": (
        "c u",
        r"c \Phi(\log(c)/u + u/2) - \Phi(\log(c)/u - u/2)",
        lambda c, u: c * mp.ncdf(mp.log(c) / u + u / 2) - mp.ncdf(mp.log(c) / u - u / 2),
        [(1.25, 0.25), (1, 1), (1e-9, 2)],
        [],
    ),
    "threshold_risk": (
        "u",
        r"2(1 + u^2)\Phi(-u) - 2u\phi(u)",
        lambda u: 2 * (1 + u**2) * mp.ncdf(-u) - 2 * u * mp.npdf(u),
        [(1,), (2,), (20,)],
        [],
    ),
    "per_gamma": ("x", r"1/\Gamma(x)", mp.rgamma, [(-1.5,), (5,)], [(0,), (-3,)]),
    "choose": ("n d", r"\binom{n}{d}", mp.binomial, [(5, 2), (2, 5), (10**6, 3), (60, 57)], []),
    "huber": (
        "x u",
        r"\begin{cases} x^2/2 & |x| \le u \\ u|x| - u^2/2 & \text{otherwise} \end{cases}",
        lambda x, u: x**2 / 2 if abs(x) <= u else u * abs(x) - u**2 / 2,
        [(1, 2), (-3, 2)],
        [],
    ),
    "extremes": (
        "x y",
        r"\max(x, y) - \min(x, 0)",
        lambda x, y: max(x, y) - min(x, 0),
        [(-1, 2), (3, 2)],
        [],
    ),
    "angles": (
        "x",
        r"1 - \cos(x), \tan(x) + \arctan(x) + \sin(x)",
        lambda x: (1 - mp.cos(x), mp.tan(x) + mp.atan(x) + mp.sin(x)),
        [(1e-9,), (3,)],
        [],
    ),
    "cube_root": ("x", r"\sqrt[3]{x}", lambda x: mp.sign(x) * mp.cbrt(abs(x)), [(-27,), (2,)], []),
    "overflowing": ("n", "1/(1 + n^3)", lambda n: 1 / (1 + n**3), [(3_000_000,)], [(0,)]),
    "quotient": ("n d", "n/d", lambda n, d: n / d, [(7, 4)], [(7, 4.5)]),
    "cancelled": ("x", r"(\sqrt{x})^2", lambda x: x, [(2,)], [(-2,)]),
    "double_root": (
        "x y",
        "x^2 - 6xy + 9y^2 + 10^{-9}",
        lambda x, y: (x - 3 * y) ** 2 + mp.mpf(10) ** -9,
        [(3, 1), (3072.5, 1024)],
        [],
    ),
    "gamma": (
        r"\lambda \gamma c l",
        r"\lambda^2/\gamma - c l",
        lambda a, b, c, d: a**2 / b - c * d,
        [(2, 3, 4, -5)],
        [(2, 0, 4, 5)],
    ),
    "risk": (
        "n d",
        r"\frac{d}{n - d - 1}",
        lambda n, d: d / (n - d - 1),
        [(5, 3)],
        [(4, 3), (2, 3)],
    ),
    "both": ("x u", r"x u, \pi/2", lambda x, u: (x * u, mp.pi / 2), [(2, 3)], [(2, -3)]),
    "constant": ("", r"\sqrt{2} e", lambda: mp.sqrt(2) * mp.e, [()], []),
}
TEXT = r'''title = "A \"title\" */ /* ??/\n\"\"\" \\N \u202e ends in \\"'''


@pytest.fixture(scope="module")
def source(paper):
    functions = {name: entry[:2] for name, entry in TABLE.items()}
    functions["risk"] += ("assume = ['n > d + 1']", TEXT.replace("title =", "about ="))
    return paper(functions, top=TEXT, name="my-table")


@pytest.fixture(scope="module")
def emission(source, language):
    return kolmosym.emit(source, language, source.parent / language)


@pytest.fixture(scope="module")
def computed(emission, language):
    jobs = []
    for name, (arguments, _, exact, inside, outside) in TABLE.items():
        rows = np.array(inside + outside, float).reshape(len(inside + outside), -1)
        outputs = np.ravel(exact(*map(mp.mpf, inside[0]))).tolist()
        jobs.append((Routine(name, arguments.split(), outputs), rows))
    files = {path.name: path.read_text(encoding="utf-8") for path in emission.files}
    return dict(zip(TABLE, RUNNERS[language].run(files, "my_table", jobs), strict=True))


@pytest.mark.parametrize("name", TABLE)
def test_example(computed, name):
    _, _, exact, inside, _ = TABLE[name]
    expected = np.array([np.ravel(exact(*map(mp.mpf, point))) for point in inside], float)
    np.testing.assert_allclose(computed[name][: len(inside)], expected, rtol=1e-13)
    assert np.isnan(computed[name][len(inside) :]).all()


def test_files_say_what_was_verified(emission, language):
    names = {"python": ["my_table.py", "test_my_table.py"], "c": ["my_table.c", "my_table.h"]}
    assert [path.name for path in emission.files] == names.get(language, ["my_table.R"])
    text = emission.files[0].read_text(encoding="utf-8")
    assert emission.verified
    assert text.count("Verified at") == len(TABLE) - 1  # the constant has no points
    assert "Domain: n ≥ 1; d ≥ 1; n > d + 1; n, d whole." in text
    assert "import kolmosym" not in text


@pytest.mark.parametrize("language", ["python"], indirect=True)
def test_python_passes_ruff_and_its_own_tests(emission):
    folder = emission.files[0].parent
    tests = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
    done = subprocess.run(tests, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    ruff = [sys.executable, "-m", "ruff", "check", "--isolated", "--no-cache", "."]
    done = subprocess.run(ruff, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("language", ["r"], indirect=True)
def test_r_recycles_and_takes_integers(emission):
    script = """source("my_table.R"); options(warn = 2)
    stopifnot(identical(dim(conjugate(1, matrix(1:6, 2))), c(2L, 3L)))
    stopifnot(identical(is.na(risk(c(5L, 4L, NA), 3L)), c(FALSE, TRUE, TRUE)))
    stopifnot(both(100000L, 100000L)[[1]] == 1e10, length(both(1:3, 2)[[2]]) == 3)"""
    folder = emission.files[0].parent
    (folder / "use.R").write_text(script)
    subprocess.run([rscript(), "--vanilla", "use.R"], cwd=folder, check=True)


def test_latex_compiles(source, needed, tmp_path):
    command = [needed(shutil.which("pdflatex"), "pdflatex"), "-halt-on-error", "main.tex"]
    kolmosym.emit(source, "latex", tmp_path)
    (tmp_path / "main.tex").write_text(
        r"\documentclass{article}\usepackage{amsmath}"
        r"\begin{document}\input{my_table}\end{document}"
    )
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, stdin=subprocess.DEVNULL)
    assert done.returncode == 0, done.stdout
