"""Universal Dependencies treebanks, with their labels carried over to the words as redraft splits them."""

import gzip
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import conllu

from redraft.core.errors import InputError
from redraft.core.spans import Span
from redraft.core.stand_ins import PLACEHOLDER
from redraft.core.trees import CONTINUES, POS, RELATION, split_words
from redraft.core.words import capitalise
from redraft.learning.encoder.agreement import GoldTree, GoldWord

FEATURES = "Gender Number Case Animacy Person Tense Mood VerbForm Aspect Voice Variant Degree Definite PronType".split()

_SUBTYPES = frozenset(["acl:relcl", "aux:pass", "nsubj:pass", "compound:prt", "nmod:poss"])
_HELD_OUT_ONE_IN = 25
_LONGEST_FRAGMENT = 14


class Labels(NamedTuple):
    """Of one word. `head` and `agrees_with` are the indices of other words."""

    features: dict[str, str]
    head: int | None
    agrees_with: int | None


@dataclass(frozen=True, slots=True)
class Sentence:
    """`spans` has the place of each of the tree's words. Those of a contraction share one."""

    treebank: str
    language: str
    text: str
    tree: GoldTree
    spans: Sequence[Span]
    is_held_out: bool

    def labels(self) -> list[Labels]:
        """One for each word of `split_words`."""
        members = [
            [at for at, span in enumerate(self.spans) if span.overlaps(word.span)] for word in split_words(self.text)
        ]
        first_word = {at: index for index, own in reversed(list(enumerate(members))) for at in own}

        def word_of(at: int | None) -> int | None:
            return None if at is None else first_word.get(at)

        labels = []
        for index, own in enumerate(members):
            words = self.tree.words
            main = next((at for at in own if words[at].head not in own), own[0])
            # "del" is a preposition with an article's features and agreement.
            inflected = next((at for at in own if words[at].pos == "DET"), main)
            features = {name: value for name, value in words[inflected].features.items() if name in FEATURES}
            relation = words[main].relation if words[main].relation in _SUBTYPES else words[main].role
            features |= {POS: words[main].pos, RELATION: relation}
            if first_word[main] != index:
                labels.append(Labels(features | {CONTINUES: "Yes"}, index - 1, None))
                continue
            agrees_with = word_of(self.tree.agrees_with(inflected))
            labels.append(Labels(features, word_of(words[main].head), None if agrees_with == index else agrees_with))
        return labels

    def fragment(self, chance: random.Random) -> "Sentence | None":
        """A phrase or clause by itself. Interfaces and manuals are full of such, and treebanks have few."""
        words = self.tree.words
        tops = [at for at, word in enumerate(words) if word.pos in ("NOUN", "VERB") and word.head is not None]
        if not tops:
            return None
        top = chance.choice(tops)
        dropped = ("case", "mark", "cc", "punct", "cop", "conj", *["det"] * (chance.random() < 0.5))
        kept = [top, *(at for at in self.tree.children(top) if words[at].role not in dropped)]
        for at in kept:
            kept += self.tree.children(at) if at != top else []
        first, last = min(kept), max(kept)
        is_cut_from_contraction = first > 0 and self.spans[first - 1] == self.spans[first]
        # A phrase that has lost its preposition keeps the case that it governed.
        is_oblique = words[top].features.get("Case", "Nom") != "Nom"
        if last - first + 1 != len(kept) or len(kept) > _LONGEST_FRAGMENT or is_cut_from_contraction or is_oblique:
            return None
        own = [
            GoldWord(word.lemma, word.pos, word.features, None, "root")
            if at == top
            else GoldWord(word.lemma, word.pos, word.features, (word.head or 0) - first, word.relation)
            for at, word in enumerate(words[first : last + 1], start=first)
        ]
        start, end = self.spans[first].start, self.spans[last].end
        text = self.text[start:end]
        if len(capitalise(text)) != len(text):
            return None
        spans = [span.shifted(-start) for span in self.spans[first : last + 1]]
        text = _with_placeholder(capitalise(text), own, spans, chance)
        return Sentence(self.treebank, self.language, text, GoldTree(own, self.language), spans, self.is_held_out)


def _with_placeholder(text: str, words: Sequence[GoldWord], spans: list[Span], chance: random.Random) -> str:
    """A name or a number may give way to a placeholder. The spans follow."""
    names = [span for word, span in zip(words, spans, strict=True) if word.pos in ("PROPN", "NUM")]
    if not names or chance.random() < 0.5:
        return text
    start, end = name = chance.choice(names)
    for at, span in enumerate(spans):
        if span.start >= start:
            spans[at] = Span(start, start + 1) if span == name else span.shifted(1 - name.length)
    return text[:start] + PLACEHOLDER + text[end:]


def read_treebanks(folder: Path) -> Iterator[Sentence]:
    """Files are named as Universal Dependencies names them, such as es_gsd-ud-dev.conllu, and may be gzipped."""
    if not (paths := sorted([*folder.rglob("*.conllu"), *folder.rglob("*.conllu.gz")])):
        raise InputError(folder, "has no .conllu or .conllu.gz file")
    for path in paths:
        try:
            with (
                gzip.open(path, "rt", encoding="utf-8") if path.suffix == ".gz" else path.open(encoding="utf-8") as file
            ):
                yield from (_sentence(path.name.partition("-")[0], tokens) for tokens in conllu.parse_incr(file))
        except (conllu.exceptions.ParseException, OSError, ValueError, KeyError, TypeError) as error:
            raise InputError(path, f"is not in the CoNLL-U format: {error}") from error


def _sentence(treebank: str, tokens: conllu.TokenList) -> Sentence:
    text, words, spans = "", [], []
    contraction_ends, span = 0, Span(0, 0)
    for token in tokens:
        number = token["id"]
        is_word = isinstance(number, int)
        if number > contraction_ends if is_word else number[1] == "-":
            span = Span(len(text), len(text) + len(token["form"]))
            text += token["form"] + ("" if (token["misc"] or {}).get("SpaceAfter") == "No" else " ")
            contraction_ends = 0 if is_word else number[2]
        if is_word:
            head = token["head"] - 1 if token["head"] else None
            words.append(GoldWord(token["lemma"].lower(), token["upos"], token["feats"] or {}, head, token["deprel"]))
            spans.append(span)
    language = treebank.partition("_")[0]
    # By its id, so that the translations of one sentence in the parallel treebanks stay together.
    is_held_out = crc32(tokens.metadata.get("sent_id", text).encode()) % _HELD_OUT_ONE_IN == 0
    return Sentence(treebank, language, text.rstrip(), GoldTree(words, language), spans, is_held_out)
