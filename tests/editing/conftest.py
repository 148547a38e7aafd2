import json
import shutil

import pytest

from redraft import Editor
from redraft.models.folder import BUNDLED


@pytest.fixture(scope="session")
def bundled_with(tmp_path_factory):
    """Loads the bundled model with other settings in its config.json."""

    def load(**settings):
        config = shutil.copytree(BUNDLED, tmp_path_factory.mktemp("bundled") / "model") / "config.json"
        config.write_text(json.dumps(json.loads(config.read_text()) | settings))
        return Editor.load(config.parent)

    return load


@pytest.fixture(scope="session")
def eager(bundled_with):
    """The bundled model hardly ever edits in full scope. This one is rewarded for pieces that the draft lacks."""
    return bundled_with(keep_bonus=0, penalty=-2, most_changed=1)
