import shutil
from pathlib import Path

import pytest


@pytest.fixture
def example(tmp_path):
    """The README's files, in the test's folder."""
    shutil.copytree(Path(__file__).parents[2] / "examples", tmp_path, dirs_exist_ok=True)
    return tmp_path / "manual.xlf"
