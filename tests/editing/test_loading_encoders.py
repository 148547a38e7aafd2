import pytest

from redraft import Editor
from redraft.core.errors import InputError
from redraft.models.encoder.model import BUNDLED_ENCODER


@pytest.mark.parametrize("name", ["tokenizer.model", "embedding.safetensors", "upper.safetensors"])
def test_a_damaged_encoder_is_refused_when_it_is_loaded(tmp_path, name):
    for path in BUNDLED_ENCODER.iterdir():
        if path.name != name:
            (tmp_path / path.name).symlink_to(path)
    (tmp_path / name).write_bytes(b"damaged")
    with pytest.raises(InputError, match=name):
        Editor.load(tmp_path)
