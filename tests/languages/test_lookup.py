import subprocess
import sys


def test_a_language_is_loaded_only_when_it_is_used():
    code = """
import sys
from redraft.cli import main
from redraft.languages.lookup import WITH_FOLDER, language_for
language_for("en-GB")
print(*(code for code in WITH_FOLDER if f"redraft.languages.{code}" in sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["en"]
