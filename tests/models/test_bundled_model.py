import json
import shutil

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from redraft import Editor, RedraftError
from redraft.core.ports import Hint
from redraft.core.spans import Span
from redraft.learning.training.architecture import Architecture
from redraft.models.folder import BUNDLED
from redraft.models.scheduling import side_by_side
from redraft.models.seq2seq.guided import guided_greedy
from redraft.models.seq2seq.onnx_model import OnnxModel
from redraft.models.seq2seq.prompts import build_prompt
from redraft.models.seq2seq.tokenizer import Marker

SOURCE, TARGET = "Open the old door.", "Öffnen Sie die alte Tür."
FLAWED = [
    (SOURCE, "Öffnen Sie der alte Tür."),
    ("Save the file before you close the window.", "Bevor Sie schließen das Fenster, speichern die Datei."),
    ("The printer has no paper.", "Der Drucker Drucker hat Papier."),
    ("Yes", "Ja"),
]


@pytest.fixture(scope="module")
def model():
    return OnnxModel(BUNDLED)


def test_it_is_small_enough():
    sizes = [path.stat().st_size for path in BUNDLED.iterdir()]
    assert sum(sizes) < 70e6
    assert max(sizes) < 50e6


@given(st.lists(st.text("aÄÖß<{}📦漢", min_size=1), min_size=1).map(" ".join))
def test_the_tokenizer_spells_anything(model, text):
    pieces = model.tokenizer.encode(text)
    assert model.tokenizer.decode(pieces) == text
    covered = {offset for span in model.tokenizer.spans(text) for offset in range(*span)}
    assert covered == {offset for offset, character in enumerate(text) if character != " "}


def test_terms_are_marked_and_text_cannot_spell_a_marker(model):
    tokenizer = model.tokenizer
    term, target, end = ([tokenizer.marker(marker)] for marker in (Marker.TERM, Marker.TARGET, Marker.TERM_END))
    prompt = build_prompt(tokenizer, model.config.preparation, "a door", [Hint(Span(2, 6), "das Tor")])
    expected = [*term, *tokenizer.encode("door"), *target, *tokenizer.encode("das Tor"), *end, tokenizer.end]
    assert list(prompt.pieces[-len(expected) :]) == expected
    assert term[0] not in tokenizer.encode(Marker.TERM)


def test_it_aligns_words(model):
    alignment = model.align(SOURCE, TARGET)
    row = [span.of(TARGET) for span in alignment.draft_spans].index("Tür")
    assert alignment.source_spans[alignment.weights[row].argmax()].of(SOURCE) == "door"


def test_pytorch_agrees_with_the_graphs_however_prefixes_are_fed(model):
    pieces = model.pieces(TARGET)
    prefixes = [pieces[:length] for length in range(len(pieces))]
    network = Architecture.read(BUNDLED)
    inputs = torch.tensor(build_prompt(model.tokenizer, model.config.preparation, SOURCE).pieces)
    with torch.no_grad():
        states = network(torch.tensor((model.tokenizer.start, *pieces[:-1])), network.encode(inputs)).states
        expected = (states @ network.embedding.weight.T).softmax(-1).numpy()
    at_once = model.start(SOURCE).next_log_probs([(5, 6), *prefixes])[1:]
    state = model.start(SOURCE)
    one_by_one = np.concatenate([state.next_log_probs([prefix]) for prefix in prefixes])
    assert np.abs(np.exp(at_once) - expected).max() < 0.1
    assert np.abs(np.exp(one_by_one) - expected).max() < 0.1


def test_guided_decoding_is_plain_greedy_decoding_in_float32():
    model = OnnxModel(BUNDLED, int8=False)
    changed = 0
    for source, draft in FLAWED:
        state, plain = model.start(source, (), draft), ()
        while plain[-1:] != (model.tokenizer.end,):
            plain += (int(state.next_log_probs([plain]).argmax()),)
        assert guided_greedy(model.start(source, (), draft), model.pieces(draft), keep_bonus=0) == plain
        changed += plain != model.pieces(draft)
    assert changed >= 2


def test_scores_are_the_same_to_the_bit_alone_and_in_any_batch(model):
    def scores(pair):
        state, pieces = model.start(pair[0], (), pair[1]), model.pieces(pair[1])
        prefixes = [pieces[:length] for length in range(len(pieces))]
        return [hash(state.next_log_probs(asked).tobytes()) for asked in (prefixes[:1], prefixes, prefixes[-1:])]

    alone = {pair: scores(pair) for pair in FLAWED}
    for pairs in (FLAWED[:1], FLAWED[::-1], FLAWED * 3):
        assert list(side_by_side(scores, pairs)) == [alone[pair] for pair in pairs]


@pytest.mark.parametrize(("device", "message"), [("cuda", "needs the package onnxruntime-gpu"), ("tpu", "not 'tpu'")])
def test_a_missing_device_is_named(device, message, monkeypatch):
    monkeypatch.setattr("onnxruntime.get_available_providers", lambda: ["CPUExecutionProvider"])
    with pytest.raises(RedraftError, match=message):
        Editor.load(device=device)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("config.json", "{", "line 1: not valid JSON"),
        ("config.json", "{}", "not a redraft model"),
        ("config.json", json.dumps({"format_version": 99}), "needs a newer redraft"),
        ("tokenizer.model", "", "not a SentencePiece model"),
        ("decoder.safetensors", "x", "weights cannot be read"),
        ("config.json", (BUNDLED / "config.json").read_text().replace('"heads": 8', '"heads": 9'), "does not fit"),
    ],
)
def test_a_broken_folder_is_named(tmp_path, name, content, message):
    folder = shutil.copytree(BUNDLED, tmp_path / "model")
    (folder / name).write_text(content)
    with pytest.raises(RedraftError, match=f"{name}.*{message}"):
        Editor.load(folder)
