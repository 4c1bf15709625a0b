import re
from dataclasses import replace

import pytest

from kolmosym import minimax
from kolmosym.crosscheck.simulated import simulate
from kolmosym.moments.gaussian import GaussianModel
from kolmosym.paper.derivation import load
from kolmosym.verify.judge import judge_all

# A model that no bundled paper has: a scalar covariance, and a mean of unknown length.
SHRINKAGE = r"""
[symbols]
'n' = 'integer >= 2'
'd' = 'integer >= 1'
'\sigma' = '>= 0'
'\theta' = 'vector'

[gaussian]
dimension = 'd'
covariance = '\sigma^2'

[random]
'M' = { mean = '\theta', average_of = 'n', including = ['X'] }
'X' = { mean = '\theta' }
'Q' = { chi_square = 'd' }

[define]
'L' = '(X - M)^T (X - M)'
'm(n)' = 'E(L)'
"""
CLAIMS = {
    "right": r"E(M^T M) = \theta^T \theta + d\sigma^2/n",
    "wrong": r"E(L) = d\sigma^2 (1 + 1/n)",
    "ratio": r"\sqrt{\mathrm{Var}(Q)}/E(Q) = \sqrt{2/d}",
    "beyond the engine": r"E(\exp(-Q/2)) = 2^{-d/2}",
    "wrong and beyond": r"E(\exp(-Q/2)) = 3^{-d/2}",
    "substituted": r"m(n + 1) = d\sigma^2 n/(n + 1)",
    "too rare": r"P(Q > 200 + d) < 1/2",
    "nothing random": r"(n + 1)^2 = n^2 + 2n + 1",
    "random itself": r"Q - E(Q) = 0",
    "a vector": r"E(Q) \theta = d \theta",
    "unread": r"E(L) = (d",
}


def audited(paper, labels=None, **options):
    paper = load(paper)
    if labels:
        paper = replace(paper, claims=[c for c in paper.claims if c.entry.label in labels])
    return {check.subject: check for check in simulate(paper, judge_all(paper), **options)}


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    path = tmp_path_factory.mktemp("simulated") / "shrinkage.toml"
    claims = (f"[[claim]]\nlabel = '{label}'\nlatex = '{text}'" for label, text in CLAIMS.items())
    path.write_text("\n".join([SHRINKAGE, *claims]))
    return path


def test_a_users_model_is_drawn_from_its_definitions(own):
    seen = []
    checks = audited(own, progress=lambda *counts: seen.append(counts))
    assert {label: (c.passed, "rejected" in c.detail) for label, c in checks.items()} == {
        "right": (True, False),
        "wrong": (True, True),
        "ratio": (True, False),
        "beyond the engine": (True, False),
        "wrong and beyond": (False, True),
    }
    assert seen[-1] == (10, 10)


def test_a_seed_fixes_the_evidence(own):
    first, again, other = (audited(own, ["right"], rng=seed) for seed in (1, 1, 2))
    assert first == again != other


def test_a_fault_in_the_engine_is_caught(own, monkeypatch):
    covary = GaussianModel.covary
    monkeypatch.setattr(GaussianModel, "covary", lambda *vectors: covary(*vectors) * 11 / 10)
    assert not audited(own, ["wrong"])["wrong"].passed


def test_the_printed_theorem_is_rejected_and_the_derived_one_is_not():
    refuted = ["thm3.3/U", "thm3.3/rho-in-proof", "thm3.3/mu1", "3.16/variance", "5.1/f"]
    labels = [*refuted, "thm3.3/representation", "2.2/mean", "sec2.5/leave-one-out"]
    checks = audited("zollanvari-genton", labels)
    assert set(checks) == set(labels)
    for label, check in checks.items():
        assert check.passed
        assert bool(re.search(r"(printed|left side) [^;]*rejected", check.detail)) == (
            label in refuted
        )


def test_the_minimax_rule_agrees_with_its_expansion_and_not_with_a_wrong_one(monkeypatch):
    paper = load("wakaki")
    assert [check.passed for check in simulate(paper, [])] == [True] * 4
    expansion = minimax.expansion
    monkeypatch.setattr(minimax, "expansion", lambda *law, kappa: expansion(*law, kappa + 0.5))
    assert not any(check.passed for check in simulate(paper, []))


def test_the_variance_of_a_vector_keeps_a_scalar_covariance(tmp_path):
    claim = "[[claim]]\nlabel = 'mean'\nlatex = '\\mathrm{Var}(M) = \\sigma^2/n'\n"
    (path := tmp_path / "mean.toml").write_text(SHRINKAGE.split("[define]")[0] + claim)
    check = audited(path, ["mean"])["mean"]
    assert check.passed and "σ = 1" not in check.detail
