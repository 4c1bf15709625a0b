import subprocess
import sys

import pytest

pytest_plugins = ["pytester"]

HEAD = "[symbols]\nx = 'real'\n"
TRUE = "[[claim]]\nlabel = '1.1/a'\nlatex = '(x + 1)^2 = x^2 + 2x + 1'\n"
FALSE = "[[claim]]\nlabel = '1.2'\nlatex = '(x + 1)^2 = x^2 + 1'\n"
ERRATUM = "erratum.correction = '(x + 1)^2 = x^2 + 2x + 1'\nerratum.note = 'A lost term.'\n"


@pytest.mark.parametrize(
    ("claims", "outcome", "said"),
    [
        (TRUE, "passed", "paper.toml::1.1/a PASSED*"),
        (FALSE, "failed", "*at x = *: left = *"),
        (FALSE + ERRATUM, "xfailed", "*recorded as refuted: A lost term.*"),
        (TRUE + ERRATUM, "failed", "*is proved, but is recorded as refuted*"),
        (FALSE + ERRATUM.replace("2x", "3x"), "failed", "*recorded correction is refuted*"),
        (FALSE.replace("^2 + 1", "^") + ERRATUM, "failed", "*unread, but is recorded as refuted*"),
        (TRUE + "lable = 1", "errors", "*paper.toml:6: unknown key lable*"),
    ],
)
def test_a_named_file(pytester, claims, outcome, said):
    pytester.makefile(".toml", paper=HEAD + claims)
    result = pytester.runpytest("paper.toml", "-v", "-rx")
    result.assert_outcomes(**{outcome: 1})
    result.stdout.fnmatch_lines([said])


def test_one_claim_can_be_chosen(pytester):
    pytester.makefile(".toml", paper=HEAD + TRUE + FALSE)
    pytester.runpytest("paper.toml::1.1/a").assert_outcomes(passed=1)


@pytest.mark.parametrize(("setting", "passed"), [("", 0), ("maths/*.toml", 1), ("maths", 1)])
def test_only_configured_files_are_found(pytester, setting, passed):
    pytester.makepyprojecttoml(f"[tool.pytest.ini_options]\nkolmosym_derivations = '{setting}'")
    (pytester.mkdir("maths") / "paper.toml").write_text(HEAD + TRUE)
    pytester.makefile(".toml", other=HEAD + FALSE)
    pytester.runpytest().assert_outcomes(passed=passed)


def test_other_projects_do_not_load_the_engine():
    code = "import sys, kolmosym.pytest_plugin; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert "pytest" in loaded.stdout.split()
    assert not {"sympy", "numpy", "mpmath", "kolmosym.paper"} & set(loaded.stdout.split())
