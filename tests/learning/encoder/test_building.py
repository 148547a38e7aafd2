import numpy as np
import pytest
import torch
from transformers import BertModel

from redraft import Editor, RedraftError
from redraft.learning.encoder.building import Settings, build_encoder
from redraft.models.encoder.analyser import EncoderAnalyser
from redraft.models.encoder.model import Encoder, unit_length


def settings(base, epochs):
    return Settings(str(base), pieces=100, epochs=epochs, parser_layers=2, bfloat16=False)


@pytest.fixture(scope="module")
def built(base, treebanks, tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoder")
    return folder, build_encoder(settings(base, 60), treebanks, [], folder, print)


def test_the_parser_learns_gender_and_agreement(built):
    folder, scores = built
    assert min(scores["es"].values()) > 95
    tree = EncoderAnalyser(Encoder(folder)).parse("La flor del libro es alta.", "es")
    assert [token.feature("Gender") for token in tree] == ["Fem", "Fem", "Masc", "Masc", None, "Fem", None]
    assert [token.agrees_with for token in tree] == [1, None, 3, None, 1, 1, None]


def test_the_frozen_layers_are_the_pretrained_ones(built, base):
    encoder, text = Encoder(built[0]), "La flor del libro es alta."
    encoded = encoder.encode(text)
    rows = [0, *(encoded.pieces.numbers[1:-1] + 1), 2]
    with torch.no_grad():
        states = BertModel.from_pretrained(base)(torch.tensor([rows]), output_hidden_states=True).hidden_states
    assert np.sum(unit_length(encoded.states) * unit_length(states[2][0].numpy()), axis=1).min() > 0.99
    assert encoder.meaning(text) @ unit_length(states[4][0].mean(dim=0).numpy()) > 0.99


def test_an_editor_takes_the_folder_as_its_model(built):
    editor = Editor.load(built[0], target_lang="es")
    assert editor._pipeline.term_rewriter.proposer
    # This encoder parses only Spanish, so French gets no grammar.
    assert not Editor.load(built[0], target_lang="fr")._pipeline.term_rewriter.proposer
    assert not editor.edit("The flower is tall.", "La flor es alta.").changed


def test_an_interrupted_run_resumes(base, treebanks, tmp_path):
    def interrupt(line):
        if line.startswith("Epoch 2"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        build_encoder(settings(base, 3), treebanks, [], tmp_path / "resumed", interrupt)
    lines = []
    build_encoder(settings(base, 3), treebanks, [], tmp_path / "resumed", lines.append)
    build_encoder(settings(base, 3), treebanks, [], tmp_path / "whole", print)
    assert [line[:7] for line in lines if line.startswith("Epoch")] == ["Epoch 3"]
    resumed, whole = ((tmp_path / name / "parser.safetensors").read_bytes() for name in ("resumed", "whole"))
    assert resumed == whole


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [("notes.txt", "", "has no .conllu"), ("es_x-ud-train.conllu", "1\tcasa\nx\ty\n", "not in the CoNLL-U format")],
)
def test_bad_treebanks_are_refused(base, tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(RedraftError, match=message):
        build_encoder(settings(base, 1), tmp_path, [], tmp_path / "out", print)
