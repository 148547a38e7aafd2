import json
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="needs git")

WRONG = "Charge the battery.\tLaden Sie die Batterie.\n"
COMMIT = ("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--quiet", "--message=test")


def test_the_hook_stops_a_commit_with_a_new_violation(project, command, tmp_path, tmp_path_factory):
    clone = tmp_path_factory.mktemp("redraft")
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")} | {
        "PATH": os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]]),
        "PRE_COMMIT_HOME": str(tmp_path_factory.mktemp("cache")),
        "GIT_CONFIG_GLOBAL": os.devnull,
    }

    def run(*arguments, cwd=tmp_path, check=True):
        return subprocess.run(arguments, cwd=cwd, env=environment, capture_output=True, encoding="utf-8", check=check)

    shutil.copy(Path(__file__).parents[2] / ".pre-commit-hooks.yaml", clone)
    for arguments in (("git", "init"), ("git", "add", "."), COMMIT):
        run(*arguments, cwd=clone)
    # `system` takes the redraft under test. pre-commit would take minutes to install another.
    hook = {"id": "redraft", "language": "system"}
    repo = {"repo": str(clone), "rev": run("git", "rev-parse", "HEAD", cwd=clone).stdout.strip(), "hooks": [hook]}
    settings = 'files = ["app"]\nexclude = ["old"]\nglossaries = ["terms.csv"]\nbaseline = "known.json"\nquick = true\n'
    project({".pre-commit-config.yaml": json.dumps({"repos": [repo]}), "redraft.toml": settings})
    project({"app/a.tsv": WRONG, "app/b.tsv": WRONG})
    command("check", "--write-baseline", "known.json")
    for arguments in (("git", "init"), ("git", "add", "."), COMMIT, (sys.executable, "-m", "pre_commit", "install")):
        run(*arguments)

    project({"app/a.tsv": WRONG * 2, "app/old/c.tsv": WRONG, "main.py": "", "logo.png": b"\x89PNG\0", "--help": ""})
    run("git", "add", ".")
    refused = run(*COMMIT, check=False)
    assert refused.returncode == 1
    assert "app/a.tsv:2: segment 2: 'battery' -> 'Akku'" in refused.stderr
    assert "Segments: 1 of 2 with new violations. Terms: 1 violated, 1 in the baseline" in refused.stderr
    assert "no longer found" not in refused.stderr

    project({"app/a.tsv": WRONG + "Charge the battery.\tLaden Sie den Akku.\n"})
    run("git", "add", ".")
    assert "Passed" in run(*COMMIT).stderr
