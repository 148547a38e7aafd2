"""German behind the `Grammar` port."""

import re
from dataclasses import dataclass, replace

from redraft.core.entries import Entry, PartOfSpeech
from redraft.core.ports import Analyser, Repair, Site
from redraft.core.spans import Span
from redraft.core.words import fold, token_key
from redraft.languages.de import nouns, splitting
from redraft.languages.de.entries import term_of
from redraft.languages.de.noun_repairs import noun_repairs
from redraft.languages.de.noun_terms import NounTerm
from redraft.languages.de.sentence import FUNCTION_WORDS, Sentence, sentence_of
from redraft.languages.de.spelling import swiss

# No ranker would bring a repair back that costs this many nats more than the best.
_HOPELESS = 8.5
_LOST_PART = 3.0
_LOST_WORD = 6.0


@dataclass(frozen=True, slots=True)
class GermanGrammar:
    """Rules over the tags of `tagging.py`. The analyser has a say only where they leave the case in doubt."""

    analyser: Analyser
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
        term, sentence = term_of(entry), Sentence(text, self.analyser)
        repairs = _for_noun(entry, term, sentence, site) if isinstance(term, NounTerm) else term.repairs(sentence, site)
        least = min((repair.penalty for repair in repairs), default=0.0)
        repairs = [repair for repair in repairs if repair.penalty < least + _HOPELESS]
        return list(map(_in_swiss_spelling, repairs)) if self.is_swiss else repairs


def _for_noun(entry: Entry, term: NounTerm, sentence: Sentence, site: Site) -> list[Repair]:
    """An adjective that the entry has no word for stays, though the site may include it."""
    loss = _loss(entry, site.span.of(sentence.text))
    repairs = [replace(repair, penalty=repair.penalty + loss) for repair in noun_repairs(term, sentence, site)]
    first, *others = sentence.indices(site.span)
    if loss and others and not sentence.is_noun(first):
        rest = Span(sentence.words[others[0]].span.start, site.span.end)
        repairs += _for_noun(entry, term, sentence, site._replace(span=rest))
    return repairs


def _loss(entry: Entry, old: str) -> float:
    """Where the old words are more than the entry's, the others most often say something of their own."""
    if not entry.source.isascii() or entry.source.isupper():
        return 0.0
    written = [word for word in re.findall(r"\w\w+", fold(old)) if word not in FUNCTION_WORDS]
    wanted = max(len(token_key(entry.source)), len(token_key(entry.target)))
    if len(written) != 1 or nouns.listed(written[0]):
        return _LOST_WORD * max(len(written) - wanted, 0)
    cuts = len(splitting.cuts(written[0]))
    return _LOST_PART * (cuts >= wanted and cuts > len(splitting.cuts(fold(entry.target))))


def _in_swiss_spelling(repair: Repair) -> Repair:
    return replace(repair, changes=tuple(change._replace(text=swiss(change.text)) for change in repair.changes))
