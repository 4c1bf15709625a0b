import json
import os
import runpy

import pytest

import kolmosym
from kolmosym.codegen.running import RUNNERS

SYMBOLS = r"""
[symbols]
'x, y, l' = 'real'
'u, \lambda, \gamma, c, \sigma' = '> 0'
'q, s' = '(0, 1)'
'z' = '> -1'
'n, d' = 'integer >= 1'
"""


@pytest.fixture(scope="session")
def paper(tmp_path_factory):
    """Writes a derivation file from {name: (arguments, latex, further lines)} and other TOML."""

    def write(functions, more="", top="", name="paper"):
        entries = (
            f"[[function]]\nname = {json.dumps(label)}\narguments = {json.dumps(names.split())}\n"
            f"latex = '{latex}'\n" + "".join(f"{line}\n" for line in lines)
            for label, (names, latex, *lines) in functions.items()
        )
        path = tmp_path_factory.mktemp("paper") / f"{name}.toml"
        path.write_text(f"{top}\n{SYMBOLS}{more}\n{''.join(entries)}", encoding="utf-8")
        return path

    return write


@pytest.fixture(scope="session")
def emitted():
    """The names in the Python module that `emit` writes for a derivation."""

    def module(path):
        return runpy.run_path(str(kolmosym.emit(path, "python", path.parent / "out").files[0]))

    return module


@pytest.fixture(scope="session")
def needed():
    """Skips the test for want of a toolchain, except in CI."""

    def need(path, name):
        return path or (pytest.fail if os.environ.get("CI") else pytest.skip)(
            f"no {name} was found"
        )

    return need


@pytest.fixture(scope="session", params=list(RUNNERS))
def language(request, needed):
    runner = RUNNERS[request.param]
    needed(runner.find(), runner.toolchain)
    return request.param
