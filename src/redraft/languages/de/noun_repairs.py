"""Putting a noun term into a German draft: as the head of a phrase, or as a part of a compound."""

from dataclasses import replace

from redraft.core.ports import Repair, Site
from redraft.core.spans import Change, Span
from redraft.core.words import fold, rest_of_word
from redraft.languages.de import abbreviations, nouns, persons, splitting
from redraft.languages.de.heads import as_head, attached, is_action
from redraft.languages.de.modifiers import readings_before
from redraft.languages.de.noun_terms import NounTerm
from redraft.languages.de.punctuation import FEMININE_ENDING, QUOTES
from redraft.languages.de.sentence import COORDINATORS, Sentence
from redraft.languages.de.tagging import is_stem_of

_LONGEST_COMPOUND = 4
# In nats.
_BOUND_PART = 2.0


def noun_repairs(term: NounTerm, sentence: Sentence, site: Site) -> list[Repair]:
    indices = sentence.indices(site.span)
    if site.untranslated and len(run := sentence.indices(site.untranslated)) > len(indices):
        return _in_english_compound(term, sentence, site, run)
    last = sentence.words[indices[-1]]
    before, after = (
        sentence.text[sentence.words[indices[0]].span.start : site.span.start],
        sentence.text[site.span.end : last.span.end],
    )
    if "." in before[-1:] + after[:-1][:1] or before in ("-", "--"):
        return []
    if after == ".":
        site, after = site._replace(span=Span(site.span.start, last.span.end)), ""
    noun_indices = [
        index
        for index in indices
        if sentence.is_noun(index) or (site.untranslated and not sentence.tag(index).startswith("ADJ"))
    ]
    left, right = rest_of_word(sentence.text, site.span)
    if len(indices) > 1 and (left or (right and noun_indices[:-1])):
        return []
    if after or sentence.folded[site.span.end : site.span.end + 1] == "-":
        return _as_modifier(term, sentence, site.span) if " " not in before + after else []
    if indices[-1] not in noun_indices or _is_shared(
        sentence, indices[-1], bool(before) or _ends_alike(term, last.text)
    ):
        return []
    # The head ends the first run of nouns: "Liste" in "neue Liste der Namen".
    head = next(index for index in noun_indices if index + 1 not in noun_indices)
    if len(indices) == 1 and (compound := _in_open_compound(term, sentence, site.span, head)):
        return compound
    return _for_people(term, sentence, site, head)


def _ends_alike(term: NounTerm, word: str) -> bool:
    last_parts = (fold(word)[cut:] for cut in splitting.cuts(fold(word)))
    return any(fold(term.head).endswith(noun.lemma) for part in last_parts for noun in nouns.listed(part))


def _is_shared(sentence: Sentence, index: int, keeps_last_part: bool) -> bool:
    """Whether another word depends on this one's form: "Ein- und Ausgabe", "zum Lesen und Drucken"."""
    for step in (-1, 1):
        if sentence.lower(index + step) in COORDINATORS:
            if step < 0 and sentence.word(index - 2) == "-" and not keeps_last_part:
                return True
            if is_action(sentence, index) and is_action(sentence, index + 2 * step):
                return True
    return False


def _for_people(term: NounTerm, sentence: Sentence, site: Site, head: int) -> list[Repair]:
    """As `as_head`, but a draft that names women goes on doing so."""
    mark = FEMININE_ENDING.match(sentence.text, site.span.end)
    if pair := persons.pair_at(sentence, head):
        return _for_pair(term, sentence, site, head, *pair)
    ending = "" if mark else persons.feminine_ending(sentence.lower(head))
    if not (mark or ending):
        return list(as_head(term, sentence, site, head))
    if term.feminine and len(sentence.indices(site.span)) == 1 and term.forms_compounds:
        span = Span(site.span.start, site.span.end - len(ending))
        stem = attached(term, sentence, span, term.feminine.head.removesuffix("in"))
        return [Repair((Change(span, stem),))] if stem and span.length > 0 else []
    if not mark:
        return list(as_head(term.feminine or term, sentence, site, head))
    # Only a word for either gender can stand for both, and only the plural has determiners for both.
    if not mark[0].rstrip(")").endswith("nnen") or term.readings[0].plurals[:1] == (fold(term.head),):
        return []
    repairs = as_head(term, sentence, site._replace(plural=True), head, is_plural=True)
    return [replace(repair, changes=(*repair.changes, Change(Span(*mark.span()), ""))) for repair in repairs]


def _for_pair(term: NounTerm, sentence: Sentence, site: Site, head: int, feminine: int, masculine: int) -> list[Repair]:
    """Both nouns change, or neither."""
    first, last = sorted((feminine, masculine))
    is_plural = sentence.lower(feminine).endswith("innen")
    # In a compound, the same part of each word is replaced.
    kept = max(site.span.start - sentence.words[head].span.start, 0)
    spans = {index: sentence.words[index].span for index in (first, last)}
    sites = {index: Site(Span(span.start + kept, span.end), is_plural) for index, span in spans.items()}
    if not term.feminine:
        if not (is_plural and last == first + 2):
            return []
        rest = Change(Span(spans[first].end, spans[last].end), "")
        return [replace(one, changes=(*one.changes, rest)) for one in as_head(term, sentence, sites[first], first)]
    for_women = min(as_head(term.feminine, sentence, sites[feminine], feminine), key=_penalty, default=None)
    if not for_women:
        return []
    repairs = as_head(term, sentence, sites[masculine], masculine)
    return [replace(one, changes=(*one.changes, *for_women.changes)) for one in repairs]


def _penalty(repair: Repair) -> float:
    return repair.penalty


def _as_modifier(term: NounTerm, sentence: Sentence, span: Span) -> list[Repair]:
    word = sentence.words[sentence.index_at(span.end - 1)]
    rest = sentence.text[span.end : word.span.end]
    # A word in quotes is cited: '"Baum"-Objekt'.
    if not term.forms_compounds or not (
        text := attached(term, sentence, span, term.head if rest[:1] in QUOTES else term.modifier)
    ):
        return []
    if term.needs_hyphen and rest[:1].isalnum():
        first = rest[0].upper() if sentence.is_noun(sentence.index_at(span.end)) else rest[0]
        return [Repair((Change(Span(span.start, span.end + 1), f"{text}-{first}"),))]
    has_linking_s = text.endswith("s") and not fold(term.head).endswith("s")
    if has_linking_s and rest.startswith("-") and rest[1:].isalpha() and rest[1:].istitle():
        return [Repair((Change(Span(span.start, span.end + 2), text + rest[1].lower()),))]
    # The "Schalt" of "Schaltfläche" names no thing by itself.
    old = span.of(sentence.folded)
    is_bound = bool(nouns.listed(fold(word.text))) and is_stem_of(old, "VV") and not nouns.listed(old)
    text = text.lower() if word.text.islower() and rest.isalpha() else text
    return [Repair((Change(span, text),), _BOUND_PART * is_bound)]


def _in_open_compound(term: NounTerm, sentence: Sentence, span: Span, index: int) -> list[Repair]:
    """In "die Commit Nachricht" the determiner shows that the next noun is the head."""
    if not (sentence.is_noun(index + 1) and term.forms_compounds) or sentence.text[span.end] != " ":
        return []
    phrase = next(readings_before(sentence, index))[0]
    own, following = (phrase.slots(word, nouns.analyse(word)) for word in map(sentence.lower, (index, index + 1)))
    if own or not following or abbreviations.full_noun(sentence.lower(index)):
        return []
    text = attached(term, sentence, span, term.modifier)
    return [Repair((Change(Span(span.start, span.end + 1), text + "-"),))] if text else []


def _in_english_compound(term: NounTerm, sentence: Sentence, site: Site, run: range) -> list[Repair]:
    """A German word needs hyphens to join "Acme Chart Viewer". A longer run is a name, and stays."""
    span = Span(sentence.words[run[0]].span.start, sentence.words[run[-1]].span.end)
    if len(span.of(sentence.text).replace("-", " ").split()) > _LONGEST_COMPOUND or not term.forms_compounds:
        return []
    before = sentence.text[span.start : site.span.start].replace(" ", "-")
    after = sentence.text[site.span.end : span.end].replace(" ", "-")
    if after:
        return [Repair((Change(span, before + term.modifier + after),))]
    readings = tuple(noun.prefixed(fold(before)) for noun in term.readings)
    compound = replace(term, head=before + term.head, readings=readings)
    return list(as_head(compound, sentence, site._replace(span=span), run[-1]))
