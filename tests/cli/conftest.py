import shutil
from pathlib import Path

import pytest


@pytest.fixture
def example(tmp_path):
    """The README's files, in the test's folder."""
    shutil.copytree(Path(__file__).parents[2] / "examples", tmp_path, dirs_exist_ok=True)
    return tmp_path / "manual.xlf"


@pytest.fixture
def project(tmp_path):
    """Write files into a repository in the test's folder. It has a glossary from the start."""

    def write(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())

    (tmp_path / ".git").mkdir()
    write({"terms.csv": "en,de,forbidden\nbattery,Akku,Batterie\ndisplay,Bildschirm,\n"})
    return write
