"""A small editing task, and tiny random models of the pretrained families to start from."""

import io
import itertools
import json
import random
from types import SimpleNamespace

import pytest
import sentencepiece
import torch
from transformers import MarianConfig, MarianMTModel, T5Config, T5ForConditionalGeneration

# Each word's usual translation, and another.
TRANSLATIONS = {
    "dog": ("Hund", "Köter"),
    "tree": ("Baum", "Eiche"),
    "house": ("Haus", "Heim"),
    "cat": ("Katze", "Mieze"),
    "door": ("Tor", "Pforte"),
    "lamp": ("Lampe", "Leuchte"),
    "ship": ("Boot", "Kahn"),
    "road": ("Weg", "Pfad"),
    "wood": ("Wald", "Forst"),
    "field": ("Feld", "Acker"),
}
SOURCE_WORDS, TARGET_WORDS = [*TRANSLATIONS], ["Kater", *itertools.chain(*TRANSLATIONS.values())]
MARIAN_SIZES = {"layers": 1, "ffn_dim": 128, "attention_heads": 4}

TINY = """
width = 48
inner_width = 96
heads = 4
layers = 1
vocabulary = 500
batch_pieces = 500
learning_rate = 8e-3
warmup_steps = 20
dev_size = 20
checkpoint_steps = 1000
"""


def triplet(source, rng):
    """The drafts always have "Kater" for "Katze". Half of the examples have a term, with its unusual target."""
    words = [TRANSLATIONS[word][0] for word in source]
    example = {"source": " ".join(source), "draft": " ".join(words).replace("Katze", "Kater")}
    if rng.random() < 0.5:
        at = rng.randrange(len(source))
        words[at] = TRANSLATIONS[source[at]][1]
        example["glossary"] = [{"source": source[at], "target": words[at]}]
    return example | {"reference": " ".join(words)}


def write_lines(path, examples):
    path.write_text("".join(json.dumps(example) + "\n" for example in examples))
    return path


@pytest.fixture(scope="session")
def task(tmp_path_factory):
    """`terms` is the file with terms and `plain` one without. The `unseen` examples are in neither."""
    rng, folder = random.Random(0), tmp_path_factory.mktemp("task")
    sources = [source for length in (3, 4, 5) for source in itertools.combinations(SOURCE_WORDS, length)]
    rng.shuffle(sources)
    seen = [triplet(source, rng) for source in sources[60:]]
    (folder / "tiny.toml").write_text(TINY)
    return SimpleNamespace(
        terms=write_lines(folder / "terms.jsonl", seen),
        plain=write_lines(folder / "plain.jsonl", [example for example in seen if "glossary" not in example]),
        tiny=str(folder / "tiny.toml"),
        unseen=[triplet(source, rng) for source in sources[:60]],
    )


def pieces_of(words, **settings):
    model, rng = io.BytesIO(), random.Random(0)
    texts = (" ".join(rng.sample(words, 3)) for _ in range(300))
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=texts, model_writer=model, vocab_size=90, hard_vocab_limit=False, minloglevel=2, **settings
    )
    return model.getvalue()


@pytest.fixture(scope="session")
def t5(tmp_path_factory):
    folder = tmp_path_factory.mktemp("t5")
    words = SOURCE_WORDS + TARGET_WORDS
    (folder / "spiece.model").write_bytes(pieces_of(words, pad_id=0, eos_id=1, unk_id=2, bos_id=-1))
    torch.manual_seed(0)
    config = T5Config(vocab_size=100, d_model=64, d_kv=16, d_ff=128, num_layers=1, num_heads=4)
    T5ForConditionalGeneration(config).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="session")
def marian(tmp_path_factory):
    """It claims Dutch, for which redraft has no grammar."""
    folder = tmp_path_factory.mktemp("marian")
    pieces = ["</s>", "<unk>"]
    for name, words in {"source": SOURCE_WORDS, "target": TARGET_WORDS}.items():
        (folder / f"{name}.spm").write_bytes(model := pieces_of(words))
        processor = sentencepiece.SentencePieceProcessor(model_proto=model)
        pieces += processor.id_to_piece(list(range(3, len(processor))))
    numbers = {piece: number for number, piece in enumerate(dict.fromkeys([*pieces, ">>nld<<", "<pad>"]))}
    (folder / "vocab.json").write_text(json.dumps(numbers))
    (folder / "tokenizer_config.json").write_text('{"source_lang": "eng", "target_lang": "nld"}')
    torch.manual_seed(0)
    sizes = {f"{side}_{key}": value for side in ("encoder", "decoder") for key, value in MARIAN_SIZES.items()}
    config = MarianConfig(
        vocab_size=len(numbers),
        d_model=64,
        pad_token_id=numbers["<pad>"],
        decoder_start_token_id=numbers["<pad>"],
        scale_embedding=True,
        init_std=0.12,
        activation_function="swish",
        **sizes,
    )
    MarianMTModel(config).save_pretrained(folder)
    return str(folder)
