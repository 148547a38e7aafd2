"""Programs written against the release keep working."""

import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
REQUIRES = " requires "


def test_the_interface_has_all_that_was_released_and_requires_no_more():
    done = subprocess.run([sys.executable, HERE / "list_interface.py"], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    today, released = set(done.stdout.splitlines()), set((HERE / "released_interface.txt").read_text().splitlines())

    lost = [fact for fact in released - today if REQUIRES not in fact]
    assert sorted(lost) == []
    # Only a command, function or field that is itself new may require something new.
    demanded = [fact for fact in today - released if REQUIRES in fact and fact.split(REQUIRES)[0] in released]
    assert sorted(demanded) == []
