"""Recipes, bases, dev data and the order of examples."""

import shutil
from collections import Counter
from contextlib import closing
from dataclasses import replace

import pytest
from transformers import MarianTokenizer, T5Tokenizer

from redraft import RedraftError
from redraft.formats.bilingual.jsonl import Example
from redraft.formats.language_choice import Wanted
from redraft.learning.corpus.reading import Corpus, Stream
from redraft.learning.training.base import load_base
from redraft.learning.training.data import REAL, TrainingData
from redraft.learning.training.encoding import Encoded, Plan, Store
from redraft.learning.training.job import Job
from redraft.learning.training.loop import learning_rate
from redraft.learning.training.recipe import SHIPPED, Recipe
from redraft.research.levt.expert import affinity, common_places, partly_edited


def test_the_shipped_recipes_are_the_papers_figure_2():
    models = {name: (one.kind, one.terms, one.draft_input) for name in SHIPPED if (one := Recipe.read(name))}
    for suffix, terms in {"": "plain", "-append": "append", "-replace": "replace"}.items():
        assert models[f"mst{suffix}"] == ("transformer", terms, "encoder")
        assert models[f"levt{suffix}"] == ("levenshtein", terms, "none")
    assert models["ms-levt"] == ("levenshtein", "plain", "encoder")
    assert (models["mt"], models["mt-append"]) == (("transformer", "plain", "none"), ("transformer", "append", "none"))
    full = Recipe.read("ms-levt", "full-size-levt")
    assert (full.kind, full.base, full.moses, full.vocabulary, full.upsample) == (
        "levenshtein",
        "scratch",
        True,
        32000,
        10,
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("epoch = 2", "the field 'epoch' is unknown"),
        ("extends = 'mine'", "not a shipped recipe"),
        ("heads = 7", "multiple of 'heads'"),
        ("kind = 'levenshtein'", "draft_input"),
        ("keep_bonus = []", "keep_bonus"),
        ("learning_rate = inf", "learning_rate"),
    ],
)
def test_a_bad_recipe_is_named(write, text, message):
    with pytest.raises(RedraftError, match=f"recipe.toml: .*{message}"):
        Recipe.read(str(write("recipe.toml", text)))


def test_the_languages_choose_the_base_or_come_from_it(task, marian, tmp_path):
    job = Job(task.plain, tmp_path)
    bases = [replace(job, wanted=Wanted(None, target)).open()[0].base for target in (None, "fr-CA", "es")]
    assert bases == ["bundled", "google-t5/t5-small", "Helsinki-NLP/opus-mt-en-es"]
    assert replace(job, base=marian).open()[0].languages.codes == ("en", "nl")


def test_marian_pieces_have_the_numbers_that_transformers_gives_them(marian):
    ours = load_base(Recipe.read().model_copy(update={"base": marian}), []).tokenizer
    theirs = MarianTokenizer(f"{marian}/source.spm", f"{marian}/target.spm", f"{marian}/vocab.json")
    assert [*ours.source.encode(">>nld<< doghouse road"), ours.end] == theirs(">>nld<< doghouse road").input_ids
    assert [*ours.encode("Hundehaus Pfad"), ours.end] == theirs(text_target="Hundehaus Pfad").input_ids
    assert ours.start == theirs.pad_token_id
    assert ours.decode(ours.encode("Öl 📦")) == "Öl 📦"


def test_a_t5_without_its_sentencepiece_file_has_the_same_pieces(t5, tmp_path):
    folder = shutil.copytree(t5, tmp_path / "saved", ignore=shutil.ignore_patterns("spiece.model"))
    T5Tokenizer.from_pretrained(t5).save_pretrained(folder)
    (folder / "spiece.model").unlink(missing_ok=True)
    old, new = (load_base(Recipe.read().model_copy(update={"base": str(base)}), []) for base in (t5, folder))
    text = "Hundehaus ﬁeld Ｐfad Öl 📦"
    assert new.tokenizer.encode(text) == old.tokenizer.encode(text)
    assert (new.tokenizer.start, new.tokenizer.end, new.tokenizer.unknown) == (0, 1, 2)
    assert new.network.embedding.weight.equal(old.network.embedding.weight)


def test_a_hub_id_is_found_beside_a_folder_with_its_owners_name(t5, tmp_path, monkeypatch):
    cached, commit = tmp_path / "cache/models--owner--tiny", "0" * 40
    shutil.copytree(t5, cached / "snapshots" / commit)
    (cached / "refs").mkdir()
    (cached / "refs/main").write_text(commit)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(cached.parent))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "owner").mkdir()
    assert load_base(Recipe.read().model_copy(update={"base": "owner/tiny"}), []).network.config.width == 64


def test_another_family_is_refused(write):
    base = str(write("config.json", '{"model_type": "bert"}').parent)
    with pytest.raises(RedraftError, match="'bert', not T5 or Marian"):
        load_base(Recipe.read().model_copy(update={"base": base}), [])


def test_no_source_of_dev_or_test_is_trained_on():
    examples = [
        Example(source=f"{word} {n}", draft="a", reference="b") for n in range(300) for word in ("Line", "line ")
    ]
    corpus = Corpus(Stream(examples.copy), test=Stream(examples[:20].copy))
    data = TrainingData({REAL: corpus}, None, Recipe.read())
    trained, dev = ({int(one.source.split()[1]) for one in part} for part in (data.examples(REAL, [], False), data.dev))
    assert 15 < len(dev) == len(data.dev) < 45
    assert trained == set(range(10, 300)) - dev


def test_term_examples_are_added_without_a_dictionary():
    nouns = {"lamp": "Lampe", "door": "Tür", "wall": "Wand", "road": "Straße"}
    pairs = [
        Example(source=f"we see the {a} today {n}", reference=f"wir sehen heute die {b} {n}")
        for n in range(50)
        for a, b in nouns.items()
    ]
    data = TrainingData({REAL: Corpus(Stream(pairs.copy))}, None, Recipe.read())
    added = list(data.examples(REAL, [], by_grammar=True))[len(pairs) :]
    assert len(added) == data.counts["added"] == 12
    assert all(example.links for example in added)
    assert any(example.glossary for example in added)


def test_an_epoch_has_each_example_as_often_as_it_is_upsampled(tmp_path):
    recipe = Recipe.read().model_copy(update={"shuffle_window": 30, "batch_pieces": 40})
    with closing(Store(tmp_path)) as store:
        real, more = (
            store.add(Encoded((1,) * (n % 9), (), (), (), (n, 2), []) for n in range(size)) for size in (10, 95)
        )
        assert store[more[7]].output == (7, 2)
        batches = list(Plan(store, [real, real, real, more], 2, recipe))
        assert len(batches) * 0.7 < len(list(Plan(store, [real, real, real, more], 1.5, recipe))) < len(batches)
    assert Counter(number for batch in batches for number in batch) == dict.fromkeys(real, 6) | dict.fromkeys(more, 2)


def test_the_schedules():
    linear = Recipe.read().model_copy(update={"learning_rate": 1, "warmup_steps": 3})
    root = linear.model_copy(update={"schedule": "inverse-sqrt"})
    assert [learning_rate(linear, step, 20) for step in (0, 10)] == [0.25, 0.5]
    assert [learning_rate(root, step, 20) for step in (0, 3, 15)] == [0.25, 1, 0.5]


def test_the_oracle_keeps_a_longest_common_subsequence():
    assert common_places((0, 5, 6, 7, 1), (0, 6, 8, 8, 7, 1)) == ([0, 2, 3, 4], [0, 1, 4, 5])
    assert common_places((0, 1), (0, 6, 1)) == ([0, 1], [0, 2])


def test_the_expert_mends_all_flaws_or_leaves_them():
    draft, wanted = (0, 5, 6, 7, 1), (0, 8, 8, 6, 9, 7, 1)
    assert partly_edited(draft, wanted, 0) == (wanted, [0, 3, 5, 6])
    assert partly_edited(draft, wanted, 1) == ((0, 5, 6, 9, 7, 1), [0, 1, 2, 4, 5])


def test_the_expert_puts_a_term_on_the_piece_that_the_reference_drops():
    assert affinity((8, 8), (0, 4, 5, 6, 7, 3, 1), (0, 4, 5, 8, 8, 7, 1)).argmax() == 2
