"""The commands, through `main`, in this process."""

import gc
import io
import json
import signal
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from kolmosym.cli import main

SYMBOLS = "[symbols]\n'x, \\lambda' = 'real'\n"
TRUE = "[[claim]]\nlabel = 'true'\nlatex = '(x + 1)^2 = x^2 + 2x + 1'\n"
FALSE = "[[claim]]\nlabel = 'false'\nlatex = '(x + \\lambda)^2 = x^2 + 3x\\lambda + \\lambda^2'\n"
UNREAD = "[[claim]]\nlabel = 'unread'\nlatex = '\\frac{x = q'\n"


class Stream(io.TextIOWrapper):
    def __init__(self, encoding, terminal):
        super().__init__(io.BytesIO(), encoding, write_through=True)
        self.isatty = lambda: terminal


@pytest.fixture
def run(monkeypatch, tmp_path):
    """Runs a command in a folder that has `paper` as paper.toml."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(gc, "set_threshold", lambda *_: None)
    for name in ("NO_COLOR", "COLUMNS", "TERM"):
        monkeypatch.delenv(name, raising=False)

    def run(command, paper="", encoding="utf-8", terminal=False):
        Path("paper.toml").write_text(paper, "utf-8")
        out, err = Stream(encoding, terminal), Stream(encoding, False)
        with monkeypatch.context() as patch, pytest.raises(SystemExit) as ended:
            for name, value in (("argv", command.split()), ("stdout", out), ("stderr", err)):
                patch.setattr(sys, name, value)
            main()
        text, errors = (stream.buffer.getvalue() for stream in (out, err))
        return SimpleNamespace(status=ended.value.code, out=text, err=errors.decode(encoding))

    return run


@pytest.mark.parametrize(
    ("claims", "status"),
    [
        (TRUE, 0),
        (TRUE + FALSE, 1),
        (TRUE + UNREAD, 1),
        (FALSE + "expect = 'refuted'", 0),
        (TRUE + "expect = 'refuted'", 1),
        (FALSE + "erratum = { correction = 'x = 2x' }", 1),
    ],
)
def test_exit_status(run, claims, status):
    done = run("kolmosym audit paper.toml", SYMBOLS + claims)
    assert (done.status, done.err) == (status, "")
    assert (b"Not as recorded" in done.out) == (status == 1 and "\ne" in claims)


@pytest.mark.parametrize(
    ("arguments", "paper", "said"),
    [
        ("audit missing.toml", "", ["missing.toml", "no such file"]),
        ("audit paper.toml", "title = 'a'\n[symbols\n", ["paper.toml", "line 2"]),
        ("audit paper.toml", SYMBOLS + TRUE + "asume = []", ["paper.toml:", "asume"]),
        ("audit paper.toml", SYMBOLS + "[define]\nR = 'q'\n" + TRUE, ["paper.toml:4", "q"]),
        ("audit paper.toml", SYMBOLS, ["paper.toml", "no [[claim]]"]),
        ("audit paper.toml", SYMBOLS + TRUE + '"\\u001b[2J" = 1', ["paper.toml"]),
        ("audit paper.toml --format pdf", SYMBOLS + TRUE, ["--format", "html"]),
        ("audit paper.toml --out no/r.html", SYMBOLS + TRUE, ["no/r.html", "no folder"]),
        ("audit paper.toml --out .", SYMBOLS + TRUE, ["cannot be written"]),
        ("audit paper.toml --out paper.toml", SYMBOLS + TRUE, ["must not replace"]),
        ("derive paper.toml --out paper.toml", SYMBOLS + TRUE, ["must not replace"]),
        ("derive paper.toml ture", SYMBOLS + TRUE, ["ture", "try true"]),
    ],
    ids=lambda value: value if str(value).startswith(("audit", "derive")) else "",
)
def test_what_cannot_be_used(run, arguments, paper, said):
    done = run(f"kolmosym {arguments}", paper)
    assert (done.status, done.out) == (2, b"")
    assert all(part in done.err for part in said) and "\x1b" not in done.err, done.err
    assert [path.read_text("utf-8") for path in Path().iterdir()] == [paper]


@pytest.mark.parametrize("command", ["audit", "derive"])
def test_a_note_never_replaces_the_manuscript(run, command):
    manuscript = (
        r"\begin{document}\begin{equation}\label{a} x + x = 2x \end{equation}\end{document}"
    )
    Path("paper.tex").write_text(manuscript)
    paper = f"manuscript = 'paper.tex'\n{SYMBOLS}[[claim]]\nequation = 'a'"
    assert run(f"kolmosym {command} paper.toml --out paper.tex", paper).status == 2
    assert Path("paper.tex").read_text() == manuscript


@pytest.mark.parametrize("command", ["audit", "derive"])
@pytest.mark.parametrize("name", ["main.tex", "README.md", "paper.Rmd", "paper.pdf", "notes"])
def test_out_replaces_only_what_it_wrote_and_nobody_edited(run, command, name):
    def again():
        return run(f"kolmosym {command} paper.toml --out {name}", SYMBOLS + TRUE)

    assert again().status == 0
    ours = Path(name).read_bytes()
    Path(name).write_bytes(ours.replace(b"\n", b"\r\n"))
    assert again().status == 0 and Path(name).read_bytes() == ours
    for theirs in (rb"\input{proofs}", b"\xff\x00", b"Dear editor,\n" + ours, ours + b"Yours\n"):
        Path(name).write_bytes(theirs)
        done = again()
        assert done.status == 2 and "did not write this file" in done.err
        assert Path(name).read_bytes() == theirs


def test_json_has_its_shape_and_one_unread_claim_stops_nothing(run):
    done = run("kolmosym audit paper.toml --format json", SYMBOLS + UNREAD + FALSE + TRUE)
    [paper] = json.loads(done.out)["papers"]
    unread, false, true = paper["claims"]
    assert paper["title"] == "paper"
    assert unread["verdict"] == "unread" and "at character" in unread["reason"]
    fixed = {"label": "true", "verdict": "proved", "as_read": False, "caused_by": []}
    fixed |= dict.fromkeys(["expected", "reason", "link", "counterexample", "repair"])
    assert {key: true[key] for key in fixed} == fixed
    example = false["counterexample"]
    x, y = (int(example["point"][name]) for name in ("x", r"\lambda"))
    assert (int(example["left"]), int(example["right"])) == ((x + y) ** 2, (x + y) ** 2 + x * y)
    assert false["link"] == 1 and "2x" in false["repair"] and "mpmath" in example["python"]


def test_out_takes_the_format_from_its_suffix_and_keeps_the_mode(run):
    (report := Path("r.tex")).touch(0o600)
    assert run("kolmosym audit paper.toml --out r.tex", SYMBOLS + TRUE).out == b""
    assert report.read_text().startswith(r"\documentclass") and report.stat().st_mode & 0o77 == 0
    run("kolmosym derive paper.toml --out r.tex", SYMBOLS + TRUE)
    assert report.read_text().startswith("% true\n\\[")


@pytest.mark.parametrize(
    ("terminal", "environment", "coloured"),
    [
        (True, {}, True),
        (True, {"NO_COLOR": ""}, True),
        (True, {"NO_COLOR": "1"}, False),
        (True, {"TERM": "dumb"}, False),
        (False, {}, False),
    ],
)
def test_colour(run, monkeypatch, terminal, environment, coloured):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    for command in ("audit", "derive"):
        done = run(f"kolmosym {command} paper.toml", SYMBOLS + FALSE, terminal=terminal)
        assert (b"\x1b" in done.out) == coloured


def test_closed_streams_leave_the_status(run, monkeypatch):
    run("kolmosym audit paper.toml", SYMBOLS + FALSE)
    for name, value in (("argv", ["k", "audit", "paper.toml"]), ("stdout", None), ("stderr", None)):
        monkeypatch.setattr(sys, name, value)
    with pytest.raises(SystemExit, match="1"):
        main()


def test_a_narrow_terminal(run, monkeypatch):
    monkeypatch.setenv("COLUMNS", "28")
    lines = run("kolmosym audit paper.toml", SYMBOLS + FALSE).out.decode().splitlines()
    assert max(map(len, lines)) <= 28


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_terminal_without_unicode(run, encoding):
    paper = "title = 'On δ'\n" + SYMBOLS + FALSE
    assert b"(x + lambda)^2 = x^2 + 3x lambda" in run("k audit paper.toml", paper, encoding).out
    assert b"(x + lambda)^2" in run("k derive paper.toml", paper, encoding).out
    assert "delta_1.toml: no such file" in run("k audit δ₁.toml", paper, encoding).err
    assert "On δ".encode() in run("k audit paper.toml --format markdown", paper, encoding).out
