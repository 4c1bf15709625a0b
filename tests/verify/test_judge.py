"""What surrounds a verdict: chains, records of errata, causes, and long papers."""

import pytest

import kolmosym

HEAD = "[symbols]\n'a, b' = '> 0'\n[define]\n'V' = 'a^2 + 3b'\n"


@pytest.fixture
def audited(written):
    def audit(*claims, **options):
        text = "".join(f"[[claim]]\nlabel = '{i}'\n{claim}\n" for i, claim in enumerate(claims, 1))
        return kolmosym.audit(written(HEAD + text), **options)

    return audit


def test_the_first_bad_link_of_a_chain_is_named(audited):
    assert audited("latex = '2V = V + V = 2a^2 + 5b = 2a^2 + 6b'")["1"].link == 2


def test_one_unreadable_claim_does_not_stop_the_others(audited):
    report = audited("latex = 'V = c'", "latex = 'V > 0'")
    assert [finding.verdict for finding in report] == ["unread", "proved"]
    assert "c is not declared" in report["1"].reason and report["1"].place.endswith(":5")
    assert not report.as_expected


def test_a_recorded_erratum_is_an_expectation_and_never_the_verdict(audited):
    erratum = "\nerratum.correction = 'V = a^2 + 3b'"
    wrong, right = audited("latex = 'V = a^2 + b'" + erratum, "latex = 'V = 3b + a^2'" + erratum)
    assert (wrong.verdict, wrong.as_expected, wrong.repair) == ("refuted", True, "V = a^2 + 3b")
    assert (right.verdict, right.as_expected, right.repair) == ("proved", False, None)


def test_a_wrong_correction_is_not_shown_and_fails_the_audit(audited):
    report = audited("latex = 'V = a^2 + b'\nerratum.correction = 'V = a^2 + 2b'")
    assert "refuted" in report["1"].correction_trouble
    assert "2b" not in report["1"].repair and not report.as_expected


def test_a_misprint_is_traced_and_condemns_nothing_else(audited):
    report = audited(
        "latex = 'V = a^2 + b'",
        "latex = '2V + 1 = 2a^2 + 2b + 1'",
        "latex = '2V + 1 = 2a^2 + 6b + 1'",
        "latex = '2V = 2a^2 + 4b'",
    )
    found = [(finding.verdict, finding.caused_by) for finding in report]
    assert found == [("refuted", []), ("refuted", ["1"]), ("proved", []), ("refuted", [])]


def test_contradictory_assumptions_are_an_error_in_the_file(audited):
    with pytest.raises(kolmosym.KolmosymError, match=r":5: .*contradict"):
        audited("assume = ['a > b', 'b > a + 1']\nlatex = 'a = b'")


def test_a_lost_glyph_may_be_any_of_its_values(audited):
    claim = "raw = 'V = a2 + ?b'\nlatex = 'V = a^2 + \\square b'\nlost.'\\square' = [%s]"
    holds, fails = audited(claim % "'2', '3', '5'", claim % "'2', '5'")
    assert (holds.verdict, holds.glyphs, fails.verdict) == ("proved", {"□": "3"}, "refuted")


def test_several_processes_give_the_same_findings(audited):
    claims = [f"latex = '{k}V = {k}a^2 + {3 * k if k % 50 else k}b'" for k in range(1, 111)]
    shared, alone = (audited(*claims, workers=workers) for workers in (2, 1))
    assert [(f.verdict, f.repair, f.counterexample) for f in shared] == [
        (f.verdict, f.repair, f.counterexample) for f in alone
    ]


def test_an_example_gives_the_names_that_an_assumption_makes_irrational(judged):
    finding = judged("y = 1 + x", {"x, y": "> 0"}, assume=["y = e^{2x}"])
    assert finding.counterexample.point == {"x": "1", "y": "exp(2)"}


def test_the_side_of_a_limit_is_named_only_where_it_matters(judged):
    names = {"x": "real"}
    assert judged(r"\lim_{x \to 0} \frac{e^x - 1}{x} = 2", names).counterexample.point == {}
    (side,) = judged(r"\lim_{x \to 0} \frac{|x|}{x} = 1", names).counterexample.point.values()
    assert side == "-1"
