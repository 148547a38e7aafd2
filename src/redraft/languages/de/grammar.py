"""German behind the `Grammar` port."""

from dataclasses import dataclass, replace

from redraft.core.entries import Entry, PartOfSpeech
from redraft.core.ports import Repair, Site
from redraft.core.spans import Span
from redraft.core.words import rest_of_word
from redraft.languages.de import extent
from redraft.languages.de.declension import PREPOSITIONS
from redraft.languages.de.entries import term_of
from redraft.languages.de.noun_repairs import noun_repairs
from redraft.languages.de.noun_terms import NounTerm
from redraft.languages.de.sentence import Sentence, sentence_of
from redraft.languages.de.spelling import swiss
from redraft.languages.de.verb_terms import VerbTerm

# No ranker would bring a repair back that costs this many nats more than the best.
_HOPELESS = 8.5


@dataclass(frozen=True, slots=True)
class GermanGrammar:
    """Rules over the tags of `tagging.py`. They tell a noun's case better than the encoder's parser does."""

    is_swiss: bool

    def part_of_speech_at(self, text: str, span: Span) -> PartOfSpeech | None:
        sentence = sentence_of(text)
        index = sentence.indices(span)[-1]
        if sentence.is_noun(index):
            return PartOfSpeech.NOUN
        if sentence.tag(index).startswith("V") or sentence.word(index + 1) == "Sie":
            return PartOfSpeech.VERB
        return PartOfSpeech.ADJECTIVE if sentence.tag(index).startswith("ADJ") else None

    def repairs(self, entry: Entry, text: str, site: Site) -> list[Repair]:
        term, sentence = term_of(entry), sentence_of(text)
        # A preposition may well render a verb, as "mithilfe" does "using", but no verb fits in its place.
        if isinstance(term, VerbTerm) and all(sentence.lower(at) in PREPOSITIONS for at in sentence.indices(site.span)):
            return []
        repairs = _for_noun(entry, term, sentence, site) if isinstance(term, NounTerm) else term.repairs(sentence, site)
        least = min((repair.penalty for repair in repairs), default=0.0)
        repairs = [repair for repair in repairs if repair.penalty < least + _HOPELESS]
        return list(map(_in_swiss_spelling, repairs)) if self.is_swiss else repairs


def _for_noun(entry: Entry, term: NounTerm, sentence: Sentence, site: Site) -> list[Repair]:
    """A site may be too long by an adjective, which then stays, or too short by the last part of its compound."""
    loss = extent.loss(entry, site.span.of(sentence.text))
    left_over = extent.left_over(entry, sentence.text, site.span)
    doubt = loss + left_over + extent.stacking(entry, sentence.text, site.span)
    repairs = [replace(repair, penalty=repair.penalty + doubt) for repair in noun_repairs(term, sentence, site)]
    first, *others = sentence.indices(site.span)
    if loss and others and not sentence.is_noun(first):
        rest = Span(sentence.words[others[0]].span.start, site.span.end)
        repairs += _for_noun(entry, term, sentence, site._replace(span=rest))
    elif left_over and (after := rest_of_word(sentence.text, site.span)[1]):
        whole = Span(site.span.start, site.span.end + len(after))
        repairs += _for_noun(entry, term, sentence, site._replace(span=whole)) if extent.is_one_part(after) else []
    return repairs


def _in_swiss_spelling(repair: Repair) -> Repair:
    return replace(repair, changes=tuple(change._replace(text=swiss(change.text)) for change in repair.changes))
