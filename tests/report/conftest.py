import json
import shutil
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def manual(tmp_path, command):
    """Edits the README's example, making every repair unless told otherwise."""
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    usual = ("edit", "manual.xlf", "-g", "terms.tbx", "-o", "edited.xlf", "--min-confidence", 0)
    return lambda *options: command(*usual, *options)


@pytest.fixture
def drafts(write):
    """Writes pairs of source and draft as JSON Lines, with ids from 1."""

    def drafts(*pairs, name="drafts.jsonl", **fields):
        return write(name, "".join(json.dumps({"source": one, "draft": other} | fields) + "\n" for one, other in pairs))

    return drafts
