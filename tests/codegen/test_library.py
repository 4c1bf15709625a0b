import pytest

from kolmosym.codegen.library import MODULES, sources


@pytest.mark.parametrize("paper", MODULES)
def test_generated_modules_are_fresh(paper):
    stale = [path.name for path, text in sources(paper).items() if path.read_text("utf-8") != text]
    assert not stale, "run python -m kolmosym.codegen.library"
