"""The ways to put a term into a Dutch sentence."""

from collections.abc import Iterator

from redraft.core.entries import Entry, PartOfSpeech
from redraft.core.ports import Analyser, Repair, Site
from redraft.core.spans import Span
from redraft.core.trees import POS, Tree
from redraft.core.words import rest_of_word
from redraft.languages.agreement.evidence import head_of, surprise
from redraft.languages.nl import adjectives, nouns
from redraft.languages.nl.adjectives import Degree
from redraft.languages.nl.draft import Draft
from redraft.languages.nl.noun_phrases import noun_after, phrase_of
from redraft.languages.nl.noun_repairs import noun_repairs
from redraft.languages.nl.tables import words
from redraft.languages.nl.terms import AdjectiveTerm, NounTerm, VerbTerm, target_of, terms_of
from redraft.languages.nl.verb_repairs import verb_repairs

_PARTS_OF_SPEECH = {"NOUN": PartOfSpeech.NOUN, "VERB": PartOfSpeech.VERB, "ADJ": PartOfSpeech.ADJECTIVE}
# A repair that is this doubtful, in nats, is not proposed.
_HOPELESS = 5.0
_GUESSED_DEGREE = 1.0


class DutchGrammar:
    def __init__(self, analyser: Analyser) -> None:
        self._analyser = analyser

    def repairs(self, entry: Entry, text: str, site: Site) -> list[Repair]:
        tree, repairs = self._analyser.parse(text, "nl"), list[Repair]()
        for term in terms_of(entry):
            if isinstance(term, NounTerm):
                repairs += noun_repairs(term, tree, site)
            elif any(rest_of_word(text, site.span)):
                continue
            elif isinstance(term, VerbTerm):
                repairs += verb_repairs(term, tree, site)
            else:
                repairs += _adjective_repairs(term, tree, site)
        if not terms_of(entry) and not any(rest_of_word(text, site.span)):
            draft = Draft(tree)
            draft.put(site.span, target_of(entry))
            repairs.append(draft.repair(surprise(1 - head_of(tree.within(site.span)).chance(POS, "VERB", "AUX"))))
        return [repair for repair in repairs if repair.penalty < _HOPELESS]

    def part_of_speech_at(self, text: str, span: Span) -> PartOfSpeech | None:
        return _PARTS_OF_SPEECH.get(head_of(self._analyser.parse(text, "nl").within(span)).pos)


def _adjective_repairs(term: AdjectiveTerm, tree: Tree, site: Site) -> Iterator[Repair]:
    token = tree.within(site.span)[-1]
    old = adjectives.reading(token.lower)
    if token.span.end != site.span.end or (not old and nouns.readings(token.lower)):
        return
    if token.relation == "compound:prt" or token.lower in words("function words"):
        return
    old = old or adjectives.guessed(token.lower)
    doubt = surprise(token.chance(POS, "ADJ", "ADV", "X", *["VERB"] * old.is_participle))
    # A participle that makes a perfect is a verb.
    if old.is_participle and any(child.lower.startswith(("heb", "heeft", "had")) for child in tree.children(token)):
        return
    new, takes_e = term.adjective.in_degree(old.degree), token.lower != old.bare
    # An invariable word does not show what its place asks for.
    if old.bare == old.inflected and (noun := noun_after(tree, token)):
        phrase = phrase_of(tree, noun.span)
        takes_e = phrase.takes_e(phrase.agreement)
    form = new.inflected if takes_e else new.bare
    draft = Draft(tree)
    draft.put(site.span, " ".join([*term.before, form]))
    draft.guessed += [form] * (new.is_guess and form != term.adjective.bare)
    yield draft.repair(doubt + _GUESSED_DEGREE * (old.degree is not Degree.POSITIVE and new.is_participle))
