"""Claims in one line each, decided without the search for a repair."""

import pytest

from kolmosym.algebra.errors import Undecided
from kolmosym.paper.derivation import load
from kolmosym.paper.latex.errors import ReadError
from kolmosym.verify.claim import decision_on
from kolmosym.verify.decide import Decision


@pytest.fixture(scope="session")
def claimed(written):
    """The file of one claim. `ranges` is such as `n:integer; f(x):=x^2; assume:n > 1; regime:`."""

    def write(ranges, latex, setting="[symbols]\n[define]\n"):
        tables, assumed = {"[symbols]": [], "[define]": []}, []
        for name, _, value in (part.strip().partition(":") for part in ranges.split(";")):
            if name == "regime":
                limits = f"'{value}'" if value else ""
                setting += f"[regime]\ngrows = 'n'\nlimits = [{limits}]\n"
            elif name == "assume":
                assumed.append(f"'{value}'")
            elif name:
                table = "[define]" if value.startswith("=") else "[symbols]"
                tables[table].append(f"'{name}' = '{value.removeprefix('=')}'")
        for header, entries in tables.items():
            setting = setting.replace(header, "\n".join([header, *entries]))
        claim = f"label = 'claim'\nassume = [{', '.join(assumed)}]\nlatex = '''{latex} '''"
        return written(f"{setting}\n[[claim]]\n{claim}")

    return write


@pytest.fixture(scope="session")
def decided(claimed):
    """Unlike an audit, it lets a fault of the engine's own come through."""

    def decide(*claim):
        try:
            return decision_on(load(claimed(*claim)).claims[0])
        except ReadError as error:
            return Decision("unread", str(error))
        except Undecided as error:
            return Decision("undecided", str(error))

    return decide
