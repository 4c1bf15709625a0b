"""The audit of the second paper, and the same calculus on Fisher's rule."""

import json
import re
import shutil
from fractions import Fraction

import numpy as np
import pytest
import sympy as sp

from kolmosym import minimax
from kolmosym.paper.derivation import bundled, load
from kolmosym.verify.claim import decision_on

REFUTED = {
    "2.13": [],
    "3.4": [],
    "3.7/1": ["3.4"],
    "3.7/2": [],
    "3.8": [],
    "3.9/A": ["3.4"],
    "3.9/B": [],
    "4.4": [],
    "4.5": [],
    "4.6": [],
    "4.7": [],
    "4.9/Cs": [],
    "4.11/quadratic": [],
}
ILLEGIBLE = {"2.7/F", "3.3/Zf", "4.11"}


@pytest.fixture(scope="module")
def report(audits):
    return audits("wakaki")


def test_what_holds_what_fails_as_read_and_what_is_illegible(report):
    assert {f.label: f.caused_by for f in report if f.verdict == "refuted"} == REFUTED
    assert {f.label for f in report if f.verdict == "unread"} == ILLEGIBLE
    assert all(f.verdict == "proved" for f in report if f.label not in {*REFUTED, *ILLEGIBLE})
    assert all(finding.as_read for finding in report)
    assert report.as_expected and all(check.passed for check in report.checks)


def test_lost_glyphs_are_filled_in_by_what_holds(report):
    assert "β₁₂" in report["2.5"].glyphs.values()
    assert list(report["3.9/A"].glyphs.values()) == ["2", "1/4", "1/8"]
    assert list(report["3.9/B"].glyphs.values()) == ["1/4"]


def test_the_terms_that_differ_are_named(report):
    assert {term.term.text for term in report["3.4"].terms} == {"(δᵀV₁δ)²", "δᵀV₁²δ"}
    assert len(report["2.13"].terms) == 2  # one for each sample
    assert all("K_f" in term.term.text for term in report["4.9/Cs"].terms)


def test_a_counterexample_is_a_real_pair_of_populations(report):
    example = report["3.9/B"].counterexample

    def number(text):
        return np.array(
            json.loads(re.sub(r"(-?[\d/]+)", lambda m: str(float(Fraction(m[1]))), text))
        )

    names = (r"\mu_1", r"\mu_2", r"\Sigma_1", r"\Sigma_2", r"\kappa")
    e = minimax.expansion(*(number(example.point[name]) for name in names))
    assert e.k == pytest.approx(number(example.point["k_1"]))
    assert number(example.left) == pytest.approx(e.variance["Z1"][0] - e.variance["Y"][0])


def test_the_derived_bias_correction_is_the_known_one(derivations):
    k, y, kappa, gamma, b12, b112 = sp.symbols("k1 y kappa gamma1 beta12 beta112")
    u, t = 1 + y**2 * (kappa + 1), 3 * kappa + 2
    a, b = derivations("wakaki")["bias_correction"]
    assert sp.cancel(a - (k * (b112 / b12 - gamma) * u / y - y * t * (3 - 2 * k) / 8)) == 0
    assert sp.cancel(b - (2 * k - 1) * (1 + y**2 * t / 4)) == 0


def test_the_two_samples_read_alike_in_the_papers_notation(derivations):
    for label in ("3.9/A", "4.4", "4.11"):
        (value,) = derivations("wakaki").result(label).distinct
        assert "k_j" in value.shown and "k_1" not in value.shown


def test_an_abbreviation_never_drops_terms(derivations):
    assert r"\beta_{12}^{-1}" in derivations("wakaki").result("2.10/Ys").values[0].shown


def test_okamotos_expansion_is_proved_from_fishers_rule(audits):
    assert audits("okamoto")["error"].verdict == "proved"


@pytest.mark.parametrize(
    ("paper", "file", "old", "new", "label", "verdict"),
    [
        ("okamoto", "okamoto", "12(p - 1)", "12(p + 1)", "error", "refuted"),
        ("okamoto", "okamoto", "4(n_1 + n_2 - 2)", "4n_1", "error", "refuted"),
        ("okamoto", "okamoto", "n_2)^{-2})", "n_2)^{-3})", "error", "undecided"),
        ("wakaki", "2-plug-in", r"(2\kappa + 1)\alpha", r"(\kappa + 1)\alpha", "2.3/3", "refuted"),
        (
            "wakaki",
            "2-plug-in",
            r"\Sigma_1 V_i\Sigma_2",
            r"V_i\Sigma_1\Sigma_2",
            "2.7/G",
            "refuted",
        ),
        ("wakaki", "3-coordinates", r"k_2 R)^{-2}R d", r"k_2 R)^{-2}R' d", "3.10/beta", "refuted"),
    ],
)
def test_an_edit_to_a_proved_claim_is_noticed(tmp_path, paper, file, old, new, label, verdict):
    path = shutil.copytree(bundled()[paper], tmp_path / "paper") / f"{file}.toml"
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")
    claim = next(claim for claim in load(path).claims if claim.entry.label == label)
    assert decision_on(claim).verdict == verdict
