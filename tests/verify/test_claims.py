"""Claims that tempt the engine into a wrong verdict, with answers known from the mathematics.

A line of claims/*.txt is `expected | ranges | LaTeX`. It expects one verdict; or it says that the
claim is true, false or void (a side has no value), and the engine may then also say less.
"""

from pathlib import Path

import pytest

FOLDER = Path(__file__).parent / "claims"
ALLOWED = {
    "true": {"proved", "supported", "undecided"},
    "false": {"refuted", "undecided"},
    "void": {"undecided", "unread"},
}


def listed():
    for path in sorted(FOLDER.glob("*.txt")):
        setting = [toml.read_text("utf-8") for toml in FOLDER.glob(f"{path.stem}.toml")]
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
            if line[:1] not in "#":
                expected, *claim = (part.strip() for part in line.split("|", 2))
                yield pytest.param(expected, claim + setting, id=f"{path.name}:{number}")


@pytest.mark.parametrize(("expected", "claim"), list(listed()))
def test_no_verdict_is_false(decided, expected, claim):
    assert decided(*claim).verdict in ALLOWED.get(expected, {expected})
