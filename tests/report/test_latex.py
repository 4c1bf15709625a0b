import re
import subprocess
from dataclasses import replace

import pytest

from kolmosym.report.as_latex import results_latex
from kolmosym.report.formats import render
from kolmosym.report.results import result_entry
from kolmosym.verify.finding import Formula

BASE_PACKAGES = {"geometry", "amsmath", "amssymb", "color", "graphicx"}


@pytest.fixture
def compiled(program, tmp_path):
    """Compiles a document in which nothing may stick out or be missing; gives its pages."""

    def compile_(source):
        (tmp_path / "secret.tex").write_text(r"\errmessage{a file was read}")
        (tmp_path / "note.tex").write_text(source, "ascii")
        command = [program("pdflatex"), "-interaction=batchmode", "-halt-on-error", "note"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=120)
        log = (tmp_path / "note.log").read_text("latin-1")
        assert done.returncode == 0, log[-2000:]
        assert not re.findall(r"Overfull.*|Missing character.*|\d+pk>|runsystem", log)
        return int(re.search(r"Output written on note.pdf \((\d+) page", log)[1])

    return compile_


def test_the_note_on_both_papers(bundled, compiled):
    source = render(bundled, "latex")
    packages = ",".join(re.findall(r"\\usepackage.*\{(.*)\}", source))
    assert set(packages.split(",")) == BASE_PACKAGES
    assert r"n_{0} - {\markgood{3}} n_{1}" in source
    assert compiled(source) <= 14


def test_hostile_text_stays_text(awkward, compiled):
    source = awkward.render("latex", everything=True)
    assert not re.search(r"\\(input|write|verb|section|def\\x)|\^\^", source)
    assert source.count(r"\end{document}") == 1
    assert r"Gr\"{o}\ss{}e" in source
    assert compiled(source) > 3


def test_every_alphabet_and_any_size(awkward, compiled):
    codes = [*range(0x530), *range(0x1D00, 0x2C00), *range(0x1D400, 0x1D800, 7), 0xD800, 0x4E2D]
    wide = "x^{" + " + ".join(["y"] * 3000) + "}"
    deep = r"\frac{1}{1 + " * 45 + "x" + "}" * 45
    findings = [
        replace(awkward["defined"], label=label, claim=Formula("", latex, latex), correction=None)
        for label, latex in (("wide", wide), ("deep", deep))
    ]
    report = replace(awkward, title="W" * 300, citation="".join(map(chr, codes)), findings=findings)
    assert compiled(report.render("latex")) > 1


def test_derived_results(derivations, compiled):
    results = derivations("wakaki").results(["4.4", "4.11"])
    body = results_latex(map(result_entry, results))
    preamble = r"\documentclass{article}\usepackage{amsmath,amssymb}\begin{document}"
    assert compiled(f"{preamble}\n{body}\\end{{document}}") >= 1
