"""The ways to put a term into an English sentence."""

import re
from collections.abc import Iterator

from redraft.core.entries import Entry, PartOfSpeech
from redraft.core.ports import Analyser, Repair, Site
from redraft.core.spans import Span
from redraft.core.trees import POS, Tree
from redraft.languages.agreement.evidence import head_of, surprise
from redraft.languages.en.draft import Draft
from redraft.languages.en.lexicon import Slot, adverb_of, listed_forms, readings
from redraft.languages.en.noun_repairs import noun_repairs
from redraft.languages.en.terms import Term, target_of, terms_of
from redraft.languages.en.verb_repairs import verb_repairs

_PARTS_OF_SPEECH = {"NOUN": PartOfSpeech.NOUN, "VERB": PartOfSpeech.VERB, "ADJ": PartOfSpeech.ADJECTIVE}
_DEGREE_WORDS = {Slot.COMPARATIVE: "more", Slot.SUPERLATIVE: "most"}
_SHORT = re.compile(r"[^aeiou]*[aeiouy]+[^aeiouy]*(?:e|le|ow|er|y)?|quiet")
# A repair that is this doubtful, in nats, is not proposed.
_HOPELESS = 3.5


class EnglishGrammar:
    def __init__(self, analyser: Analyser) -> None:
        self._analyser = analyser

    def repairs(self, entry: Entry, text: str, site: Site) -> list[Repair]:
        tree, terms = self._analyser.parse(text, "en"), terms_of(entry)
        ways = {"noun": noun_repairs, "verb": verb_repairs, "adj": _adjective_repairs}
        repairs = [repair for term in terms for repair in ways[term.pos](term, tree, site)]
        if not terms:
            draft = Draft(tree)
            draft.put_term(site.span, target_of(entry))
            repairs.append(draft.repair(surprise(1 - head_of(tree.within(site.span)).chance(POS, "VERB", "AUX"))))
        return [repair for repair in repairs if repair.penalty < _HOPELESS]

    def part_of_speech_at(self, text: str, span: Span) -> PartOfSpeech | None:
        return _PARTS_OF_SPEECH.get(head_of(self._analyser.parse(text, "en").within(span)).pos)


def _takes_ending(adjective: str, degree: Slot) -> bool:
    """The table has rare forms too, such as "rapider"."""
    return bool(listed_forms(adjective, degree) and _SHORT.fullmatch(adjective))


def _adjective_repairs(term: Term, tree: Tree, site: Site) -> Iterator[Repair]:
    inside, span = tree.within(site.span), site.span
    token, before = inside[-1], tree.at(inside[0].index - 1)
    slots = [slot for _, slot in readings(token.lower, "adj")]
    slot = next((slot for slot in slots if slot is not Slot.POSITIVE), Slot.POSITIVE)
    if inside[0].lower in _DEGREE_WORDS.values() and len(inside) > 1:
        before, span = inside[0], Span(inside[1].span.start, span.end)
    is_adverb = token.pos == "ADV" or (token.lower.endswith("ly") and not slots)
    form = adverb_of(term.lemma) if is_adverb else term.lemma
    if not form:
        return
    degree_word = _DEGREE_WORDS.get(slot, "")
    for degree, word in _DEGREE_WORDS.items():
        # In "more stable versions" it may count the noun.
        if before and before.lower == word and before.head == token.index and _takes_ending(form, degree):
            slot, span = degree, Span(before.span.start, span.end)
    compared = listed_forms(form, slot) if len(term.words) == 1 and _takes_ending(form, slot) else []
    draft = Draft(tree)
    draft.put_term(span, term.with_head(compared[0]) if compared else f"{degree_word} {term.with_head(form)}".strip())
    is_participle = any(one.slot in (Slot.PARTICIPLE, Slot.GERUND) for one in readings(token.lower, "verb"))
    is_attribute = is_participle and token.relation == "amod"
    yield draft.repair(surprise(token.chance(POS, "ADJ", "ADV", *["VERB"] * is_attribute)))
