"""A derivation file that cannot be used is refused with its place and a remedy."""

import pytest

from kolmosym import KolmosymError
from kolmosym.paper.derivation import load

GOOD = """title = "Squares"

[symbols]
'α, b' = '> 0'

[[claim]]
label = 'one'
latex = '''
α b = b α'''
"""


def loaded(folder, content, name="file.toml"):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return load(folder / name)


@pytest.mark.parametrize("text", [GOOD, "\ufeff" + GOOD, GOOD.replace("\n", "\r\n")])
def test_a_file_as_editors_save_it(tmp_path, text):
    paper = loaded(tmp_path, text)
    (claim,) = paper.claims
    assert (paper.title, claim.entry.latex) == ("Squares", "α b = b α")
    assert claim.place.endswith("file.toml:6")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("label = 'one'", "label = one", r"file.toml: not valid TOML: .*line 7"),
        ("label", "lable", "file.toml:7: unknown key lable; did you mean label"),
        ("[symbols]", "[cymbals]", "file.toml:3: unknown key cymbals"),
        ("label = 'one'", "label = 1", "file.toml:6: claim.label: expected text in quotes"),
        ("label = 'one'", "", "file.toml:6: claim: missing key label"),
        ("label = 'one'", "equation = 'one'", "file.toml:6: claim: give `latex` or `equation`"),
        ("'one'", "'one'\nfrom_side = 2", "file.toml:6: claim: sides are chosen only from"),
        ("'one'", "'one'\nfrom_side = 0", "file.toml:6: claim.from_side: expected int >= 1"),
        ("'one'", '"\\frac"', "file.toml:7: a backslash in double quotes is an escape"),
        ("'> 0'", "'large'", "file.toml:4: 'large' is not a range"),
        ("'> 0'", "'> 1, < 0'", "file.toml:4: the ranges and assumptions contradict"),
        ('title = "Squares"', "format = 2", "format 2 is not known"),
        ('title = "Squares"', "extends = '../x.toml'", "file.toml:1: ../x.toml is not a file in"),
        ('title = "Squares"', "extends = 'file.toml'", "file.toml:1: the files extend each other"),
        ('title = "Squares"', "claim = 3\n[x]", "file.toml"),
        ("[[claim]]", "[[claim]]\nequation = 'x'\n[[claim]]", "name it at the top of the file"),
        ("[[claim]]", "[[claim]]\nlabel = 'one'\nlatex = '1 = 1'\n[[claim]]", ":9: the label one"),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_bad_file(tmp_path, old, new, message, newline):
    with pytest.raises(KolmosymError, match=message):
        loaded(tmp_path, GOOD.replace(old, new).replace("\n", newline))


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        (GOOD.encode("utf-16"), "file.toml", "byte 0 is not UTF-8"),
        (b" " * 5_000_001, "file.toml", "larger than 5 MB"),
        (b"$$a = b$$", "paper.tex", "draft its derivation file with `kolmosym init`"),
    ],
    ids=["encoding", "size", "manuscript"],
)
def test_a_file_of_another_kind(tmp_path, content, name, message):
    with pytest.raises(KolmosymError, match=message):
        loaded(tmp_path, content, name)


def test_a_missing_file_or_an_empty_folder(tmp_path):
    with pytest.raises(KolmosymError, match=r"absent.toml: no such file or folder"):
        load(tmp_path / "absent.toml")
    with pytest.raises(KolmosymError, match=r"holds no .toml file"):
        load(tmp_path)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("title\u00a0= 'a'", "NO-BREAK SPACE"),
        ("title = ‘a’", "SINGLE QUOTATION MARK"),
        ("```toml\ntitle = 'a'\n```", "Remove the ```"),
    ],
)
def test_pasted_text_is_refused_with_its_cause(written, text, cause):
    with pytest.raises(KolmosymError, match=cause):
        load(written(text))
