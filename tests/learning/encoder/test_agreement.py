import pytest

from redraft.learning.encoder.agreement import GoldTree, GoldWord


def links(language, sentence):
    """Each word is written as lemma/POS/head/relation, and may end in /VerbForm. Heads count from 1."""
    words = []
    for lemma, pos, head, relation, *form in (word.split("/") for word in sentence.split()):
        features = {"VerbForm": form[0]} if form else {}
        words.append(GoldWord(lemma, pos, features, int(head) - 1 if int(head) else None, relation))
    tree = GoldTree(words, language)
    found = ((word, tree.agrees_with(index)) for index, word in enumerate(words))
    return " ".join(f"{word.lemma}>{words[other].lemma}" for word, other in found if other is not None)


@pytest.mark.parametrize(
    ("language", "sentence", "expected"),
    [
        ("es", "mesa/NOUN/0/root alto/ADJ/1/amod y/CCONJ/4/cc ancho/ADJ/2/conj", "alto>mesa ancho>mesa"),
        ("es", "ella/PRON/3/nsubj haber/AUX/3/aux/Fin venir/VERB/0/root/Part", "haber>ella"),
        ("es", "dejar/VERB/0/root/Fin puerta/NOUN/1/obj abierto/ADJ/1/xcomp", "abierto>puerta"),
        (
            "es",
            "carta/NOUN/0/root que/PRON/4/nsubj:pass ser/AUX/4/aux:pass/Fin leer/VERB/1/acl:relcl/Part",
            "que>carta ser>carta leer>carta",
        ),
        (
            "fr",
            "lettre/NOUN/0/root que/PRON/5/obj il/PRON/5/nsubj avoir/AUX/5/aux/Fin lire/VERB/1/acl:relcl/Part",
            "que>lettre avoir>il lire>lettre",
        ),
    ],
)
def test_agreement_is_read_from_the_tree(language, sentence, expected):
    assert links(language, sentence) == expected
