import io
import itertools

import pytest
import sentencepiece
import torch
from transformers import BertConfig, BertModel

NOUNS = {"libro": "Masc", "casa": "Fem", "puente": "Masc", "nube": "Fem", "lápiz": "Masc", "flor": "Fem"}
ADJECTIVES = ["roj", "nuev", "alt", "bonit", "clar"]


def toy_sentences():
    """Such as "La flor del libro es roja."; the predicate agrees with the farther noun."""
    for number, (first, second, stem) in enumerate(itertools.product(NOUNS, NOUNS, ADJECTIVES)):
        article, other_article = ("el" if NOUNS[noun] == "Masc" else "la" for noun in (first, second))
        adjective = stem + ("o" if NOUNS[first] == "Masc" else "a")
        own, other = (f"Gender={NOUNS[noun]}|Number=Sing" for noun in (first, second))
        rows = [
            f"1 {article.title()} el DET _ {own} 2 det _ _",
            f"2 {first} {first} NOUN _ {own} 7 nsubj _ _",
            *["3-4 del _ _ _ _ _ _ _ _"] * (other_article == "el"),
            "3 de de ADP _ _ 5 case _ _",
            f"4 {other_article} el DET _ {other} 5 det _ _",
            f"5 {second} {second} NOUN _ {other} 2 nmod _ _",
            "6 es ser AUX _ Number=Sing|VerbForm=Fin 7 cop _ _",
            f"7 {adjective} {stem}o ADJ _ {own} 0 root _ SpaceAfter=No",
            "8 . . PUNCT _ _ 7 punct _ _",
        ]
        yield f"# sent_id = {number}\n" + "".join(row.replace(" ", "\t") + "\n" for row in rows)


@pytest.fixture(scope="session")
def treebanks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("treebanks")
    (folder / "es_toy-ud-train.conllu").write_text("\n".join(toy_sentences()), encoding="utf-8")
    return folder


@pytest.fixture(scope="session")
def base(tmp_path_factory):
    """A tiny random BERT with a tokenizer in XLM-R's layout."""
    folder, pieces = tmp_path_factory.mktemp("bert"), io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter([*NOUNS, *ADJECTIVES, "El La el la de del es X ."] * 5),
        model_writer=pieces,
        vocab_size=60,
        hard_vocab_limit=False,
        minloglevel=2,
    )
    (folder / "sentencepiece.bpe.model").write_bytes(pieces.getvalue())
    torch.manual_seed(0)
    shape = {"hidden_size": 64, "intermediate_size": 64, "num_hidden_layers": 4, "num_attention_heads": 2}
    BertModel(BertConfig(vocab_size=64, initializer_range=0.1, **shape)).save_pretrained(folder)
    return folder
