import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from redraft.learning.statistical.language_model import END, START, LanguageModel
from redraft.learning.statistical.lexicon import Lexicon
from redraft.learning.statistical.tokens import join, split
from redraft.research.phrase_based.decoder import FEATURES, KeyedWord, PhraseDecoder
from redraft.research.phrase_based.phrases import PhraseTable, PostEdit, phrase_pairs

sentences = st.lists(st.sampled_from("abc"), max_size=5).map(tuple)


@given(st.text("ab-.,(' #<>", max_size=12))
def test_tokens_join_to_their_text(text):
    assert join(split(text)) == " ".join(text.split())


def test_a_word_is_one_token_beside_any_punctuation():
    assert [token for token in split('("Ebene", E-Mail.)') if token[0].isalpha()] == ["Ebene", "E-Mail"]


@given(st.lists(sentences, min_size=1, max_size=6), sentences, st.integers(1, 4))
def test_the_language_model_is_a_distribution_and_survives_its_file(corpus, history, order):
    learnt = LanguageModel.learnt(corpus, order)
    words = {END, "unseen", *(word for sentence in corpus for word in sentence)}
    for model in (learnt, LanguageModel.from_lines(learnt.lines())):
        total = sum(math.exp(model.log_prob((START, *history), (word,))) for word in words)
        assert total == pytest.approx(1, abs=1e-3)


def test_a_word_that_follows_many_is_likelier_after_a_new_one():
    corpus = [("san", "francisco")] * 5 + [(word, "glasses") for word in "abc"]
    model = LanguageModel.learnt(corpus, 2)
    assert model.log_prob(("my",), ("glasses",)) > model.log_prob(("my",), ("francisco",))


def edit(draft, reference):
    return PostEdit(split(draft), split(draft), split(reference))


def test_phrases_do_not_cut_through_a_change():
    pairs = {tuple(map(join, pair)) for pair in phrase_pairs(edit("a b c d", "a x d e"), 2)}
    assert pairs == {("a", "a"), ("b c", "x"), ("d", "d"), ("d", "d e")}


def test_the_decoder_edits_in_context_and_scores_as_its_features_say():
    edits = [edit("auf Knopf klicken", "auf den Knopf klicken")] * 3 + [edit("der Knopf fehlt", "der Knopf fehlt")] * 3
    table = PhraseTable.from_lines(PhraseTable.learnt(edits, 3).lines())
    weights = [*FEATURES.values(), 0, 0, 0]
    decoder = PhraseDecoder(table, LanguageModel.learnt([one.reference for one in edits], 3), weights, 5)
    options = decoder.run([KeyedWord(word, word) for word in split("Bitte auf Knopf klicken!")])
    assert options[0].text == "Bitte auf den Knopf klicken!"
    scores = [sum(weight * value for weight, value in zip(weights, one.features, strict=True)) for one in options]
    assert len(scores) > 1
    assert scores == sorted(scores, reverse=True)
    assert decoder.run([KeyedWord(word, None) for word in split("auf Knopf klicken")])[0].text == "auf Knopf klicken"


def test_the_lexicon_links_words_across_their_order():
    nouns, colours = {"house": "maison", "car": "voiture", "door": "porte"}, {"red": "rouge", "green": "verte"}
    pairs = [((a, b), (nouns[b], colours[a])) for a in colours for b in nouns]
    pairs += [((word,), (other,)) for word, other in (nouns | colours).items()] * 3
    lexicon = Lexicon.from_lines(Lexicon.learnt(pairs).lines())
    assert lexicon.in_context(("Red", "car"), ("voiture", "rouge")) == ("voiture#car", "rouge#red")
    assert lexicon.in_context((), ("voiture",)) == ("voiture",)
