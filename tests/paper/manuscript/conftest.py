import re

import pytest

import kolmosym


class Desk:
    """A manuscript and its derivation file, as an author works on them."""

    def __init__(self, folder):
        self.folder, self.file = folder, folder / "paper.toml"

    def write(self, text, name="paper.tex"):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def init(self, text, name="paper.tex", **options):
        self.manuscript = self.write(text, name)
        return kolmosym.init(self.manuscript, self.file, **options)

    def edit(self, old, new, path=None):
        path = path or self.manuscript
        text = path.read_text(encoding="utf-8")
        assert old in text
        path.write_text(text.replace(old, new), encoding="utf-8")

    def confirm(self, ranges=True, claims=True):
        text = self.file.read_text(encoding="utf-8")
        text = text.replace("?'", "'") if ranges else text
        text = re.sub(r"(?m)^unconfirmed = .*\n", "", text) if claims else text
        self.file.write_text(text, encoding="utf-8")

    def audit(self):
        return kolmosym.audit(self.file)

    def verdicts(self):
        return [finding.verdict for finding in self.audit()]


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)
