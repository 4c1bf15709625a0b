from pathlib import Path

import pytest

from kolmosym.paper import schema
from kolmosym.paper.reading import Bindings
from kolmosym.paper.scope import Scope
from kolmosym.paper.setting import Setting
from kolmosym.paper.source import Source


class Reader:
    def __init__(self, symbols, **tables):
        contents = schema.File(symbols=symbols, **tables)
        self.scope = Scope().extended(Source(Path(), "", contents))
        self.interpreter = Setting(self.scope).interpreter((), "")

    def __call__(self, latex):
        return self.interpreter.read_latex(latex, Bindings()).expr


@pytest.fixture(scope="session")
def reader():
    """Takes the tables of a derivation file, and gives a function from LaTeX to its value."""
    return Reader


@pytest.fixture(scope="session")
def read():
    return Reader({r"a, b, c, p, q, q_1, x, y, \delta_p, \hat\delta": "real", "n, k": "integer"})
