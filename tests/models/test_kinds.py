import json
import shutil
import subprocess
import sys

import pytest

from redraft import Editor, Entry
from redraft.models.config import ModelConfig, Preparation
from redraft.models.folder import BUNDLED


def test_editing_with_the_bundled_model_loads_no_research():
    program = "import sys, redraft; redraft.Editor.load().edit('a door', 'ein Tür', scope='full'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert "redraft.models.seq2seq.onnx_model" in loaded
    assert "redraft.research" not in loaded


@pytest.mark.parametrize(
    ("kind", "terms", "draft", "is_shown"),
    [
        ("transformer", "append", "encoder", True),
        ("transformer", "plain", "encoder", False),
        ("levenshtein", "plain", "encoder", True),
        ("levenshtein", "plain", "none", False),
        ("phrase-based", "word#source", "inline", False),
    ],
)
def test_the_config_says_whether_a_model_is_shown_terms(kind, terms, draft, is_shown):
    config = ModelConfig.read(BUNDLED).changed(kind=kind, preparation=Preparation(kind=terms, draft=draft))
    assert config.is_shown_terms == is_shown


def test_a_plain_model_of_format_2_forces_terms_without_a_lexicon(tmp_path):
    folder = shutil.copytree(BUNDLED, tmp_path / "model")
    config = json.loads((folder / "config.json").read_text())
    config["preparation"]["kind"] = "plain"
    config |= {"format_version": 2, "target_lang": "sv", "aligns": False}
    (folder / "config.json").write_text(json.dumps(config))
    result = Editor.load(folder).edit("Open the door.", "Öffnen Sie die Tür.", [Entry("door", "Pforte")])
    assert "Pforte" in result.output
