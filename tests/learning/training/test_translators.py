"""Pretrained translation models. These are tiny and random, so only the way to them is tested."""

import json
import shutil
from pathlib import Path

import pytest
import torch
from transformers import (
    AutoModelForSeq2SeqLM,
    AutoTokenizer,
    M2M100Config,
    M2M100ForConditionalGeneration,
    M2M100Tokenizer,
)

from redraft import RedraftError
from redraft.core.language_tags import Languages
from redraft.learning.corpus.synthetic import Translator, load_translator

TEXTS = ["dog house road wood", "cat", "ship lamp"]


def directly(folder, text):
    tokenizer, model = AutoTokenizer.from_pretrained(folder), AutoModelForSeq2SeqLM.from_pretrained(folder)
    output = model.generate(**tokenizer(text, return_tensors="pt"), max_new_tokens=4)
    return tokenizer.decode(output[0][:-1], skip_special_tokens=True)


def test_marian_translates_each_text_as_it_would_alone(marian):
    outputs = Translator.of_model(marian, Languages("en", "nl")).translate([*TEXTS, "dog " * 500])
    starts = [directly(marian, text) for text in TEXTS]
    assert all(starts)
    assert [output[: len(start)] for output, start in zip(outputs, starts, strict=False)] == starts
    assert outputs[-1] == ""
    with pytest.raises(RedraftError, match="covers en to nl, not nl to en"):
        load_translator(marian, Languages("nl", "en"))


def test_t5_translates_only_what_it_was_taught(t5, tmp_path):
    config = shutil.copytree(t5, tmp_path / "t5") / "config.json"
    config.write_text(
        json.dumps(json.loads(config.read_text()) | {"task_specific_params": {"translation_en_to_de": {}}})
    )
    assert len(Translator.of_model(str(config.parent), Languages("en", "de")).translate(TEXTS)) == 3
    with pytest.raises(RedraftError, match="does not translate de to en"):
        load_translator(str(config.parent), Languages("de", "en"))


def test_a_multilingual_model_is_told_the_languages(marian, tmp_path):
    pieces = ["<s>", "<pad>", "</s>", "<unk>", *json.loads(Path(marian, "vocab.json").read_text())]
    (tmp_path / "vocab.json").write_text(json.dumps({piece: at for at, piece in enumerate(dict.fromkeys(pieces))}))
    M2M100Tokenizer(tmp_path / "vocab.json", f"{marian}/source.spm").save_pretrained(tmp_path / "m")
    torch.manual_seed(0)
    sizes = {f"{side}_{key}": 1 for side in ("encoder", "decoder") for key in ("layers", "attention_heads", "ffn_dim")}
    M2M100ForConditionalGeneration(M2M100Config(vocab_size=300, d_model=8, **sizes)).save_pretrained(tmp_path / "m")
    translate = load_translator(str(tmp_path / "m"), Languages("de-CH", "fr"))
    tokenizer = translate._tokenizer
    assert (tokenizer.src_lang, translate._settings["forced_bos_token_id"]) == ("de", tokenizer.get_lang_id("fr"))
    assert len(translate(TEXTS)) == 3
    with pytest.raises(RedraftError, match="does not translate eo to fr"):
        load_translator(str(tmp_path / "m"), Languages("eo", "fr"))


def test_a_post_editor_is_no_translator():
    with pytest.raises(RedraftError, match="is a post-editor"):
        load_translator("bundled", Languages("en", "de"))
