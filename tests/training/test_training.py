import io
import itertools
import json
import random

import pytest
import sentencepiece
import torch
from transformers import T5Config, T5ForConditionalGeneration

from redraft import Editor, RedraftError
from redraft.training.base import load_network
from redraft.training.recipe import Recipe
from redraft.training.run import CHECKPOINT_FILE, train

WORDS = {"dog": "Hund", "cat": "Katze", "tree": "Baum", "house": "Haus", "door": "Tor", "red": "rot", "old": "alt"}


def triplet(source):
    """The drafts always have "Kater" for "Katze"."""
    reference = " ".join(WORDS[word] for word in source)
    return {"source": " ".join(source), "draft": reference.replace("Katze", "Kater"), "reference": reference}


TRIPLETS = random.Random(0).sample([triplet(source) for source in itertools.permutations(WORDS, 3)], 210)
UNSEEN, SEEN = TRIPLETS[:30], TRIPLETS[30:]


@pytest.fixture(scope="module")
def task(tmp_path_factory):
    """A file of examples, and a recipe whose base is a tiny random T5."""
    folder = tmp_path_factory.mktemp("task")
    examples = [example | {"links": [[0, 3, 0, 3]]} for example in SEEN]
    (folder / "data.jsonl").write_text("".join(json.dumps(example) + "\n" for example in examples))
    model = io.BytesIO()
    texts = (example[field] for example in examples for field in ("source", "draft", "reference"))
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=texts,
        model_writer=model,
        vocab_size=60,
        hard_vocab_limit=False,
        pad_id=0,
        eos_id=1,
        unk_id=2,
        bos_id=-1,
        minloglevel=2,
    )
    (folder / "spiece.model").write_bytes(model.getvalue())
    torch.manual_seed(0)
    config = T5Config(vocab_size=64, d_model=64, d_kv=16, d_ff=128, num_layers=2, num_heads=4)
    T5ForConditionalGeneration(config).save_pretrained(folder)
    (folder / "recipe.toml").write_text(
        f"base = '{folder}'\nprefix = ''\nepochs = 70\nbatch_pieces = 500\nlearning_rate = 3e-3\nkeep_bonus = 2\n"
        "alignment_head = 0\nnext_word_heads = [[1, 1]]\ncheckpoint_steps = 4\n"
    )
    return folder / "data.jsonl", folder / "recipe.toml"


def test_a_model_learns_a_correction_and_edits_with_it(task, redraft, tmp_path):
    done = redraft("train", "--data", task[0], "--recipe", task[1], "--out", "model")
    assert done.returncode == 0, done.stderr
    editor = Editor.load(tmp_path / "model")
    outputs = [editor.edit(one["source"], one["draft"], scope="full").output for one in UNSEEN]
    assert sum(one["draft"] != one["reference"] for one in UNSEEN) > 10
    assert sum(output != one["reference"] for output, one in zip(outputs, UNSEEN, strict=True)) <= 3
    assert not (tmp_path / "model" / CHECKPOINT_FILE).exists()
    assert b"/redraft/" not in (tmp_path / "model/decoder.onnx").read_bytes()


def test_an_interrupted_run_resumes_to_the_same_weights(task, tmp_path):
    data, recipe = task[0], Recipe.read(str(task[1]))

    def interrupt(step, total, loss):
        if step == 6:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(data, tmp_path / "resumed", recipe, 10, interrupt)
    with pytest.raises(RedraftError, match="other data or settings"):
        train(data, tmp_path / "resumed", recipe, 11)
    steps = []
    train(data, tmp_path / "resumed", recipe, 10, lambda step, total, loss: steps.append(step))
    train(data, tmp_path / "straight", recipe, 10)
    with pytest.raises(RedraftError, match="is not empty"):
        train(data, tmp_path / "straight", recipe, 10)
    assert steps == [5, 6, 7, 8, 9, 10]
    resumed, straight = (load_network(tmp_path / name).state_dict() for name in ("resumed", "straight"))
    torch.testing.assert_close(resumed, straight, atol=0, rtol=0)


def test_an_unknown_setting_is_an_error(write):
    with pytest.raises(RedraftError, match="the field 'epoch' is unknown"):
        Recipe.read(str(write("recipe.toml", "epoch = 2")))
