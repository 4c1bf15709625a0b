"""The examples in the manual and in the docstrings run, and print what they are shown to print."""

import doctest
import importlib
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
FENCE = re.compile(r"^```(\w+)(?: (\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)
WITH_EXAMPLES = [
    p for p in sorted((ROOT / "kolmosym").rglob("*.py")) if "    >>> " in p.read_text("utf-8")
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "docs" / "examples", tmp_path, dirs_exist_ok=True)
    shutil.copytree(ROOT / "docs" / "examples", tmp_path / "docs" / "examples")
    monkeypatch.chdir(tmp_path)
    text, names = page.read_text(encoding="utf-8"), {}
    for language, file, body in FENCE.findall(text):
        if file:
            Path(file).write_text(body, encoding="utf-8")
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(body, names, page.name, str(page), 0)
            assert not doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed
            names = test.globs
        elif language == "console":
            for command, shown in re.findall(r"^\$ (kolmosym .*)\n((?:(?!\$ ).*\n)*)", body, re.M):
                _check_command(command, shown)
    for target in re.findall(r"\]\((?!https?:|#)([\w./-]+)(?:#[\w-]*)?\)", FENCE.sub("", text)):
        assert "." not in target or (page.parent / target).exists(), target


@pytest.mark.parametrize("path", WITH_EXAMPLES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_docstrings(path):
    module = importlib.import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
    result = doctest.testmod(module, optionflags=FLAGS)
    assert result.attempted and not result.failed


def _check_command(command, shown):
    arguments = [sys.executable, "-X", "utf8", "-m", *shlex.split(command, comments=True)]
    done = subprocess.run(
        arguments, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
    )
    assert "Traceback" not in done.stdout
    assert doctest.OutputChecker().check_output(shown, done.stdout, FLAGS), done.stdout
