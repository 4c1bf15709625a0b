import os
import shutil
from pathlib import Path

import pytest

import kolmosym


@pytest.fixture(scope="session")
def bundled(audits):
    return [audits("zollanvari-genton"), audits("wakaki")]


@pytest.fixture(scope="session")
def awkward():
    """The report on a file of hostile text and of every kind of formula."""
    return kolmosym.audit(Path(__file__).with_name("awkward.toml"))


@pytest.fixture(scope="session")
def program():
    """The path of a program that CI must have."""

    def find(name):
        if not (path := shutil.which(name)):
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
        return path

    return find
