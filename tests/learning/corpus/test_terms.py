"""Mining, augmenting and filtering."""

import itertools
import json

import pytest

from redraft import Entry
from redraft.core.language_tags import DEFAULT_PAIR
from redraft.formats.bilingual.jsonl import Example
from redraft.learning.corpus.augmentation import Augmenter
from redraft.learning.corpus.filtering import NoiseFilter
from redraft.learning.corpus.induction import discover_dictionary, induce_dictionary
from redraft.learning.corpus.mining import StemMiner
from redraft.learning.corpus.splitting import HeldOut
from redraft.learning.corpus.swaps import Swap
from redraft.terms.matching import matcher_for

MATCHER = matcher_for(DEFAULT_PAIR)
PAIRS = {"lamp": "Lampe", "door": "Tür", "front door": "Haustür", "the": "die", "key": "Taste", "old": "alt"}
DICTIONARY = [*itertools.starmap(Entry, PAIRS.items()), Entry("lamp", "Leuchte")]
EXAMPLE = Example(
    source="the old lamps light the front door key", reference="die alten Lampen erhellen die Haustür und die Esc-Taste"
)


def terms(example):
    return [(term.source, term.target) for term in example.glossary or ()]


def test_terms_are_found_by_stem_and_kept_as_written():
    [mined] = StemMiner(DICTIONARY, MATCHER).marked([EXAMPLE], keep=1)
    assert terms(mined) == [("old", "alten"), ("lamps", "Lampen"), ("front door", "Haustür")]
    assert not StemMiner(DICTIONARY, MATCHER).pairs("the cat", "die Katze")


def test_a_quarter_is_kept():
    mined = StemMiner(DICTIONARY, MATCHER).marked([EXAMPLE] * 400, keep=0.25)
    assert sum(len(terms(example)) for example in mined) == pytest.approx(300, abs=40)


def test_train_and_test_terms_are_disjoint_in_every_form():
    words = ["".join(letters) + "ork" for letters in itertools.product("bcdfg", "lr")]
    dictionary = [Entry(word, word.title()) for word in words]
    train, test = (
        {word for word in words if StemMiner(dictionary, MATCHER, part).pairs(word + ending, word.title())}
        for part, ending in (("train", ""), ("test", "s"))
    )
    assert train
    assert test
    assert sorted([*train, *test]) == sorted(words)


def test_a_swap_changes_term_and_reference_but_not_the_draft():
    glossary = [{"source": "lamp", "target": "Lampe"}]
    example = Example(source="a lamp", draft="eine Lampe", reference="eine Lampe", glossary=glossary)
    augmenter = Augmenter(DICTIONARY, MATCHER, 1, antonyms=[("Lampe", "Schatten")])
    for swap, words in (
        (Swap.SYNONYM, ["Leuchte"]),
        (Swap.ANTONYM, ["Schatten"]),
        (Swap.RANDOM, ["Tür", "Haustür", "Taste", "Leuchte"]),
    ):
        new = augmenter.swapped(example, swap)
        assert (word := new.glossary[0].target) in words
        assert (new.draft, new.reference) == ("eine Lampe", f"eine {word}")
    assert Augmenter(DICTIONARY, MATCHER, 1).swapped(example, Swap.ANTONYM) is None


def test_a_dictionary_is_induced_in_dictionary_form():
    words = [("lamp", "Leuchte"), ("doors", "Türen"), ("door", "Tür"), ("ship", "Schiff"), ("tree", "Baum")]
    examples = [
        Example(source=f"the {a} and {c}", reference=f"die {b} und {d}")
        for (a, b), (c, d) in itertools.permutations(words, 2)
    ]
    assert set(induce_dictionary(examples, MATCHER)) == {Entry(*pair, "noun") for pair in words if pair[0] != "doors"}


def test_each_kind_of_noise_is_dropped_for_its_reason():
    source, draft, good = "we open the old door today", "wir öffnen heute das alte Tür", "wir öffnen heute die alte Tür"
    noise = {
        "repeated": (source, draft, good),
        "empty": (source, " ", good),
        "held out": ("A Secret .", "Geheim", "Geheim"),
        "too long": (source * 9, draft * 9, good * 9),
        "not text": (source, draft, "12 34 56 78 90 12 34 56 ab"),
        "unequal lengths": (source, draft, "Tür"),
        "untranslated": (source, source, good),
        "wrong language": (source, draft, "they would close their window"),
        "draft unrelated to the reference": (source, "mein Hund schläft gern im Garten", good),
    }
    examples = [Example(source=a, draft=b, reference=c) for a, b, c in [(source, draft, good), *noise.values()]]
    sieve = NoiseFilter(MATCHER, HeldOut([Example(source="a secret.", reference="")]), 20, 2.5, 0.9)
    assert list(sieve.kept(examples)) == examples[:1]
    assert sieve.dropped == dict.fromkeys(noise, 1)


def test_the_commands_follow_each_other(redraft, write, tmp_path):
    write("a.csv", "source,mt,pe\n" + "a lamp,ein Lampe,eine Lampe\n" * 2)
    write("words.tsv", "lamp\tLampe\nlamp\tLeuchte\n")
    assert "1 dropped: repeated" in redraft("data", "filter", "a.csv", "-o", "clean.jsonl").stderr
    for part in ("train", "test"):
        redraft(
            "data",
            "mine",
            "clean.jsonl",
            "--dictionary",
            "words.tsv",
            "--keep",
            1,
            "--part",
            part,
            "-o",
            f"{part}.jsonl",
        )
    [mined] = [path for path in tmp_path.glob("t*.jsonl") if "glossary" in path.read_text()]
    redraft("data", "augment", mined, "--dictionary", "words.tsv", "-o", "more.jsonl")
    lines = (tmp_path / "more.jsonl").read_text().splitlines()
    assert [json.loads(line)["reference"] for line in lines] == ["eine Lampe", "eine Leuchte"]


def test_a_dictionary_is_discovered_in_a_larger_text():
    pairs = [
        ("Restart in safe mode.", "Starten Sie im sicheren Modus neu."),
        ("Photos stay in Acme Cloud.", "Fotos bleiben in Acme Cloud."),
    ]
    dictionary = discover_dictionary([Example(source=one, reference=other) for one, other in pairs] * 500, MATCHER)
    assert Entry("safe mode", "sicherer Modus", "noun") in dictionary
    assert all(entry.source != entry.target for entry in dictionary)
