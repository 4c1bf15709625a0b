"""Ctrl-C, a closed pipe and a full disk, in real processes."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from kolmosym.files import write_whole

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")

HEAD = "[symbols]\n'x' = '> 0'\n"
# Each command runs as it does for a user, but presses Ctrl-C itself at a chosen step.
PRESSING = """
import os, signal, sys, time
from pathlib import Path
from kolmosym.cli import main

def press(*_, **__):
    os.killpg(0, signal.SIGINT)
    time.sleep(60)

{}
main()
"""


def started(arguments, folder, setup="", **streams):
    return subprocess.Popen(
        [sys.executable, "-c", PRESSING.format(setup), *arguments.split()],
        cwd=folder,
        env=os.environ | {"TMPDIR": str(folder)},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams,
    )


def members(group):
    """The live processes of a process group."""
    found = []
    for path in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, _, owner = path.read_text().rpartition(")")[2].split()[:3]
        except OSError:
            continue
        found += [path.parent.name] * (int(owner) == group and state != "Z")
    return found


def assert_ends_cleanly(process, folder, kept):
    assert process.communicate(timeout=100) == (b"", b"")
    assert process.returncode == 130
    for _ in range(100):  # a server that forks the workers leaves just after its owner
        if not members(process.pid):
            break
        time.sleep(0.05)
    assert not members(process.pid)
    assert {path.name for path in folder.iterdir()} == kept


def test_ctrl_c_with_workers(tmp_path):
    claims = (f"[[claim]]\nlabel = '{n}'\nlatex = '(x + {n})^2 > x'\n" for n in range(1, 400))
    (tmp_path / "paper.toml").write_text(HEAD + "".join(claims))
    (tmp_path / "report.html").write_text("as it was")
    setup = (
        "import multiprocessing, rich.progress\n"
        "os.cpu_count = lambda: 2\n"
        "rich.progress.Progress.update = lambda *_, **__: "
        "len(multiprocessing.active_children()) >= 2 and press()"
    )
    process = started("audit paper.toml --out report.html", tmp_path, setup)
    assert_ends_cleanly(process, tmp_path, {"paper.toml", "report.html"})
    assert (tmp_path / "report.html").read_text() == "as it was"


def test_ctrl_c_between_the_files_of_emit(tmp_path):
    function = "[[function]]\nname = 'f'\narguments = ['x']\nlatex = 'x^2'"
    (tmp_path / "paper.toml").write_text(HEAD + function)
    setup = (
        "replace = Path.replace\n"
        "Path.replace = lambda a, b: (press if b.name[:4] == 'test' else replace)(a, b)"
    )
    process = started("emit paper.toml --out code", tmp_path, setup)
    assert_ends_cleanly(process, tmp_path, {"paper.toml"})


@pytest.mark.parametrize(
    "handling",
    ["raise ImportError('an extension failed')", "time.sleep(60)"],
    ids=["made over", "swallowed"],
)
def test_ctrl_c_that_a_library_mishandles(tmp_path, handling):
    setup = (
        "import kolmosym, kolmosym.cli.interrupt as interrupt\n"
        "interrupt.PATIENCE = 0.2\n"
        "def init(*_, **__):\n"
        "    try: press()\n"
        "    except KeyboardInterrupt: pass\n"
        f"    {handling}\n"
        "kolmosym.init = init"
    )
    assert_ends_cleanly(started("init paper.tex", tmp_path, setup), tmp_path, set())


def test_ctrl_c_in_the_middle_of_a_file(tmp_path, monkeypatch):
    def half(path, data):
        path.write_text(data[:2].decode())
        raise KeyboardInterrupt

    (file := tmp_path / "report").write_text("as it was")
    monkeypatch.setattr(Path, "write_bytes", half)
    with pytest.raises(KeyboardInterrupt):
        write_whole(file, "new text")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["as it was"]


def test_a_closed_pipe(tmp_path):
    (tmp_path / "paper.toml").write_text(HEAD + "[[claim]]\nlabel = '1'\nlatex = 'x = x'")
    reader, writer = os.pipe()
    os.close(reader)
    process = started("derive paper.toml", tmp_path, stdout=writer)
    os.close(writer)
    assert process.communicate(timeout=100)[1] == b""
    assert process.returncode == -signal.SIGPIPE


def test_a_full_disk(tmp_path):
    setup = (
        "import kolmosym, kolmosym.cli.output as output\n"
        "kolmosym.init = lambda *_, **__: output.write('text', None)"
    )
    with Path("/dev/full").open("wb") as full:
        process = started("init paper.tex", tmp_path, setup, stdout=full)
    said = process.communicate(timeout=100)[1]
    assert said == b"kolmosym: standard output cannot be written: No space left on device\n"
    assert process.returncode == 2
