"""What speaks for a draft's word being meant in the sense of a glossary entry, without another pass of the encoder."""

import math
import re
from typing import NamedTuple

from rapidfuzz.fuzz import partial_ratio

from redraft.core.entries import Entry, PartOfSpeech
from redraft.core.spans import Span
from redraft.core.trees import RELATION
from redraft.core.words import fold, rest_of_word, tokenize
from redraft.terms.ambiguity import sense_count
from redraft.terms.excerpts import Excerpt, Use
from redraft.terms.locating import copied_run
from redraft.terms.reading import Reader
from redraft.terms.syntax import Classes, classes_of, head_of, other_class

_SHORT_LABEL = re.compile(r"(?:\w+ ){0,3}\w+")


class Replacement(NamedTuple):
    """The entry's target is to take the place of the draft's old words at `span`."""

    excerpt: Excerpt
    use: Use
    span: Span
    entry: Entry

    @property
    def term(self) -> str:
        return self.use.span.of(self.excerpt.source)

    @property
    def old(self) -> str:
        return self.span.of(self.excerpt.draft)


class WordEvidence(NamedTuple):
    """From the source's term, the draft's old word, and the entry's target."""

    # The logarithm of the number of senses that the term has.
    ambiguity: float
    rough_old_to_target: float
    rough_term_to_target: float
    # Of the target to the two words of the source, other than the term, that it is most related to.
    target_to_topic: float
    old_affinity: float
    old_is_loan: float
    target_is_loan: float
    # Whether a thesaurus has the old word and the target in one sense.
    listed_together: float


class ClassEvidence(NamedTuple):
    """The chance that the draft's word has another part of speech than the entry, and that the source's has too."""

    other_class_in_draft: float
    other_class_in_both: float
    is_verb: float


class PhraseEvidence(NamedTuple):
    """Whether the word is bound up in something larger."""

    in_source_compound: float
    in_copied_name: float
    is_copied_capital: float


def first_evidence(reader: Reader, replacement: Replacement) -> tuple[WordEvidence, ClassEvidence, PhraseEvidence]:
    classes = _classes_of_entry(reader, replacement.entry)
    return (
        _word_evidence(reader, replacement, classes),
        _class_evidence(reader, replacement, classes),
        _phrase_evidence(reader, replacement),
    )


def _classes_of_entry(reader: Reader, entry: Entry) -> Classes:
    if stated := reader.target_language.part_of_speech(entry):
        return {} if stated is PartOfSpeech.OTHER else {stated: 1.0}
    return classes_of(head_of(reader.draft_tree(entry.target), Span(0, len(entry.target))))


def _word_evidence(reader: Reader, replacement: Replacement, classes: Classes) -> WordEvidence:
    (excerpt, use, span, entry), old, code = replacement, replacement.old, reader.source_language.code
    topic = [
        word.text for word in tokenize(fold(excerpt.source)) if len(word.text) > 3 and not word.span.overlaps(use.span)
    ]
    to_old, to_term, *to_topic = reader.aligner.rough_affinities([old, replacement.term, *topic], [entry.target])[
        0
    ].tolist()
    return WordEvidence(
        ambiguity=sum(chance * math.log(sense_count(entry.source, name, code)) for name, chance in classes.items()),
        rough_old_to_target=to_old,
        rough_term_to_target=to_term,
        target_to_topic=sum(sorted([0.1, 0.1, *to_topic])[-2:]) / 2,
        old_affinity=reader.aligner.affinities(excerpt.source, [use.span], excerpt.draft, [span]).item(),
        old_is_loan=_shared_spelling(old, entry.source),
        target_is_loan=_shared_spelling(entry.target, entry.source),
        listed_together=reader.target_language.are_synonyms(old, entry.target),
    )


def _shared_spelling(one: str, other: str) -> float:
    """From 0 for what any two words share, to 1 if one has the other in it."""
    return max(partial_ratio(fold(one), fold(other)) / 100 - 0.6, 0.0) / 0.4


def _class_evidence(reader: Reader, replacement: Replacement, classes: Classes) -> ClassEvidence:
    excerpt, use, span, _ = replacement
    in_source = other_class(classes, classes_of(head_of(reader.source_tree(excerpt.source), use.span)))
    in_draft = other_class(classes, classes_of(head_of(reader.draft_tree(excerpt.draft), span)))
    # The first part of a compound may be of any class.
    if rest_of_word(excerpt.draft, span)[1].islower():
        in_draft = in_source
    # A label such as "Print" may be a noun or a verb, and the draft's translator had to guess too.
    if _is_capitalised_inside(replacement) or _SHORT_LABEL.fullmatch(excerpt.source):
        in_source /= 2
    return ClassEvidence(in_draft, in_source * in_draft, classes.get(PartOfSpeech.VERB, 0.0))


def _is_capitalised_inside(replacement: Replacement) -> bool:
    before = replacement.excerpt.source[: replacement.use.span.start].rstrip()
    return replacement.term[0].isupper() and bool(before) and before[-1] not in ".!?"


def _phrase_evidence(reader: Reader, replacement: Replacement) -> PhraseEvidence:
    excerpt, use, span, _ = replacement
    tree = reader.source_tree(excerpt.source)
    head = head_of(tree, use.span)
    members = [head, *tree.children(head)] if head and len(tree.within(use.span)) == 1 else []
    copied = copied_run(excerpt.source, use.span, excerpt.draft, span)
    return PhraseEvidence(
        in_source_compound=max((token.chance(RELATION, "compound", "fixed") for token in members), default=0.0),
        in_copied_name=bool(copied) and copied != span,
        is_copied_capital=bool(copied) and _is_capitalised_inside(replacement),
    )
