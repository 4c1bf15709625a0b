from functools import cache
from itertools import count

import pytest
from hypothesis import HealthCheck, settings

import kolmosym

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile("thorough", parent=settings.get_profile("seeded"), max_examples=2000)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def audits():
    """The report on a bundled paper, by its name."""
    return cache(kolmosym.audit)


@pytest.fixture(scope="session")
def derivations():
    return cache(kolmosym.derive)


@pytest.fixture(scope="session")
def written(tmp_path_factory):
    """Writes the text of a derivation file, and gives its path."""
    folder, numbers = tmp_path_factory.mktemp("derivations"), count()

    def write(text):
        path = folder / f"paper{next(numbers)}.toml"
        path.write_text(text, encoding="utf-8")
        return path

    return write


@pytest.fixture(scope="session")
def judged(written):
    """The finding on one claim. `tables` is any more TOML, such as a [regime]."""

    def judge(latex, symbols=None, *, define=None, assume=(), tables="", **options):
        lines = [tables]
        for table, entries in (("symbols", symbols), ("define", define)):
            lines += [f"[{table}]", *(f"'{k}' = '''{v} '''" for k, v in (entries or {}).items())]
        assumed = ", ".join(f"'''{relation} '''" for relation in assume)
        lines += [
            "[[claim]]",
            "label = 'claim'",
            f"assume = [{assumed}]",
            f"latex = '''{latex} '''",
        ]
        return kolmosym.audit(written("\n".join(lines)), **options)["claim"]

    return judge
