"""The generated tests pass on the generated module, and fail on wrong ones."""

import runpy

import pytest

import kolmosym

CLAIMS = r"""
[define]
'g(x)' = '\Phi(x/\sigma)'
'h(t)' = '\sqrt{t^2 + 1} - t'
[[claim]]
label = 'symmetry'
latex = 'g(x) + g(-x) = 1'
[[claim]]
label = 'special'
assume = ['x = 0']
latex = 'h(x) = 1'
[[claim]]
label = 'bound'
latex = 'h(2y) > 0'
[[claim]]
label = 'false'
latex = 'h(x) < 1'
"""
OWN = """
import math
def h(x):
    if not math.isfinite(x):
        raise ValueError(x)
    return {}
"""
STABLE = "1 / (math.hypot(x, 1) + x) if x > 0 else math.hypot(x, 1) - x"


@pytest.fixture(scope="module")
def suite(paper):
    path = paper({"g": (r"x \sigma", "g(x)"), "h": ("x", "h(x)")}, CLAIMS)
    return kolmosym.emit(path, "python", path.parent).files[1]


def outcomes(suite):
    found = {}
    for name, test in runpy.run_path(str(suite)).items():
        if name.startswith("test_"):
            try:
                test()
                found[name] = "passed"
            except pytest.skip.Exception:
                found[name] = "skipped"
            except (AssertionError, ExceptionGroup):
                found[name] = "failed"
    return found


def with_own(suite, formula, tmp_path, monkeypatch):
    (tmp_path / "own.py").write_text(OWN.format(formula))
    monkeypatch.setenv("IMPLEMENTATION", str(tmp_path / "own.py"))
    return outcomes(suite)


def test_the_proved_claims_are_tests(suite):
    claims = ["claim_symmetry", "claim_special", "claim_bound"]
    functions = ["g_examples", "g_anywhere", "h_examples", "h_anywhere"]
    assert outcomes(suite) == {f"test_{name}": "passed" for name in claims + functions}


def test_a_right_implementation_of_one_function_passes(suite, tmp_path, monkeypatch):
    found = with_own(suite, STABLE, tmp_path, monkeypatch)
    assert found["test_h_examples"] == found["test_claim_bound"] == "passed"
    assert found["test_g_examples"] == found["test_claim_symmetry"] == "skipped"
    assert "failed" not in found.values()


@pytest.mark.parametrize(
    ("formula", "test"),
    [
        ("math.sqrt(x * x + 1) - x", "test_h_examples"),  # right, but unstable
        (f"({STABLE}) * (1 + 1e-10)", "test_claim_special"),
        (f"-({STABLE})", "test_claim_bound"),
    ],
)
def test_a_wrong_implementation_fails(suite, tmp_path, monkeypatch, formula, test):
    assert with_own(suite, formula, tmp_path, monkeypatch)[test] == "failed"
