"""Finding a German verb term in a draft, and putting it in."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from redraft.core.entries import PartOfSpeech
from redraft.core.ports import Repair, Site
from redraft.core.spans import Change, Span
from redraft.core.words import capitalise, fold, longest_first, rest_of_word
from redraft.languages.de import nouns, particles
from redraft.languages.de.attributes import is_adjective
from redraft.languages.de.clauses import AUXILIARY_FORMS, conjuncts_at
from redraft.languages.de.conjugation import NEVER_SEPARATED, Form, Verb, forms_of
from redraft.languages.de.declension import ADJECTIVE_ENDINGS, N, split_ending
from redraft.languages.de.frames import has_other_frame
from redraft.languages.de.heads import as_head
from redraft.languages.de.noun_terms import NounTerm
from redraft.languages.de.paradigms import Noun
from redraft.languages.de.sentence import Sentence
from redraft.languages.de.spelling import with_swiss
from redraft.languages.de.tagging import word_tag
from redraft.languages.de.verb_forms import for_staying_whole, form_costs

_PARTICIPLES = (Form.PARTICIPLE, Form.PRESENT_PARTICIPLE, Form.GERUNDIVE)
_REFLEXIVES = frozenset("sich mich dich uns euch".split())
# Penalties, in nats.
_OTHER_CLASS = 4.0
_OTHER_FRAME = 8.0
# "die Prüfung" may be a thing, and "das Prüfen" is only the action.
_ACTION_FOR_NOUN = 3.0


@dataclass(frozen=True)
class VerbTerm:
    verb: Verb
    reflexive: bool = False

    @cached_property
    def _surfaces(self) -> frozenset[str]:
        forms = {self.verb.joined(form) for form in Form if form is not Form.IMPERATIVE}
        forms |= {self.verb.joined(form) + ending for form in _PARTICIPLES for ending in ADJECTIVE_ENDINGS}
        forms |= {self.verb.joined(Form.INFINITIVE) + "s", *(() if self.verb.particle else self._separated)}
        return with_swiss(fold(form.removeprefix("zu ")) for form in forms)

    @cached_property
    def _separated(self) -> frozenset[str]:
        """The forms that leave their particle at the end of the clause."""
        forms = {self.verb.bare(form) for form in Form if form not in NEVER_SEPARATED}
        return with_swiss([*forms, self.verb.bare(Form.IMPERATIVE).removesuffix("e")])

    def find(self, sentence: Sentence) -> list[Span]:
        whole = (span for span in sentence.places(self._surfaces) if rest_of_word(sentence.folded, span) == ("", ""))
        found = [span for span in whole if not self._is_other_noun(sentence, span)]
        if not self.verb.particle:
            # With a particle it is another verb.
            return longest_first(s for s in found if not particles.particle_of(sentence, sentence.index_at(s.start)))
        particle = fold(self.verb.particle).strip()
        if particle in sentence.folded and any(form in sentence.folded for form in self._separated):
            found += [
                word.span
                for index, word in enumerate(sentence.words)
                if fold(word.text) in self._separated and particles.is_closed_by(sentence, index, particle)
            ]
        return longest_first(found)

    def _is_other_noun(self, sentence: Sentence, span: Span) -> bool:
        """The noun "Suche" is no form of "suchen", as "das Suchen" is."""
        word = span.of(sentence.folded)
        if not span.of(sentence.text).istitle() or word.removesuffix("s") == fold(self.verb.joined(Form.INFINITIVE)):
            return False
        is_noun = any(not noun.adjectival for noun in nouns.listed(word))
        return is_noun and bool(self.verb.particle or not sentence.opens(sentence.index_at(span.start)))

    def repairs(self, sentence: Sentence, site: Site) -> list[Repair]:
        indices = sentence.indices(site.span)
        index = particles.verb_of_particle(sentence, indices[0])
        if sentence.is_noun(index) and len(indices) == 1:
            return self._nominalised(sentence, site, index)
        # A verb's site is that one word; its particle is found by the grammar.
        others = [other for other in indices if other != index and sentence.lower(other) not in ("zu", "sie", "sich")]
        if others and others != [particles.particle_of(sentence, index)]:
            return []
        may_be_verb = sentence.tag(index).startswith(("VV", "ADJ", "N", "FM")) or sentence.word(index + 1) == "Sie"
        is_english = site.untranslated and not sentence.lower(index).endswith("n")
        if (
            not may_be_verb
            or is_english
            or not sentence.word(index).isalpha()
            or sentence.lower(index) in AUXILIARY_FORMS
        ):
            return []
        if self.reflexive and _REFLEXIVES.isdisjoint(conjuncts_at(sentence, index).words):
            return []
        doubt = _OTHER_FRAME * has_other_frame(sentence, index, particles.particle_of(sentence, index), self.verb)
        conjugated = (replace(one, penalty=one.penalty + doubt) for one in self._conjugated(sentence, site, index))
        return [*self._attributive(sentence, index), *conjugated]

    def _nominalised(self, sentence: Sentence, site: Site, index: int) -> list[Repair]:
        """An action stays a noun: "beim Öffnen", "vor der Prüfung"."""
        word, infinitive = sentence.lower(index), self.verb.joined(Form.INFINITIVE)
        if " " in infinitive or site.span != sentence.words[index].span:
            return []
        verb = word.removesuffix("s")
        is_after_article = sentence.lower(index - 1) in ("beim", "zum", "das", "vom") and not nouns.listed(verb)
        is_infinitive = verb.endswith("n") and (word_tag(verb).startswith("VV") or is_after_article)
        # An English word that opens a label is a command, as in "Export selection".
        is_command = site.untranslated and sentence.opens(index) and sentence.word(index + 1).isalpha()
        is_derived = word.endswith("ung") and not infinitive.startswith(word[:-4])
        if not is_infinitive and (not (is_derived or is_command) or site.used_as is PartOfSpeech.NOUN):
            return []
        term = NounTerm(capitalise(infinitive), (Noun(infinitive, N, (infinitive + "s",)),))
        repairs = as_head(term, sentence, Site(site.span, plural=False), index)
        return [replace(repair, penalty=repair.penalty + _ACTION_FOR_NOUN * is_derived) for repair in repairs]

    def _attributive(self, sentence: Sentence, index: int) -> Iterator[Repair]:
        """A participle before its noun keeps its ending."""
        stem, ending = split_ending(sentence.lower(index))
        if not ending or not (
            sentence.tag(index) == "ADJ(A)" or sentence.is_noun(index + 1) or is_adjective(sentence, index)
        ):
            return
        penalty = _OTHER_CLASS * (not is_adjective(sentence, index))
        for form in filter(forms_of(stem).__contains__, _PARTICIPLES):
            if form is Form.PRESENT_PARTICIPLE and sentence.lower(index - 1) == "zu":
                yield self._after_zu(sentence, index, Form.GERUNDIVE, ending, penalty)
            else:
                yield self._repair(form, [sentence.rewrite(index, self.verb.joined(form) + ending)], penalty)

    def _after_zu(self, sentence: Sentence, index: int, form: Form, ending: str = "", penalty: float = 0.0) -> Repair:
        """A separable verb takes the "zu" in."""
        text = self.verb.joined(form) + ending
        if text.startswith("zu "):
            return self._repair(form, [sentence.rewrite(index, text.removeprefix("zu "))], penalty)
        opening = sentence.rewrite(index - 1, text).text
        return self._repair(form, [sentence.remove(index - 1), Change(sentence.words[index].span, opening)], penalty)

    def _conjugated(self, sentence: Sentence, site: Site, index: int) -> Iterator[Repair]:
        costs = form_costs(sentence, index, source_has_s=bool(site.plural))
        doubt = _OTHER_CLASS * (is_adjective(sentence, index) and sentence.is_noun(index + 1))
        if doubt and not sentence.opens(index):
            return
        if Form.INFINITIVE in costs and sentence.lower(index - 1) == "zu":
            yield self._after_zu(sentence, index, Form.ZU_INFINITIVE)
            return
        old_particle = particles.particle_of(sentence, index)
        for form, cost in costs.items():
            whole = sentence.rewrite(index, self.verb.joined(form))
            if form in NEVER_SEPARATED or not (self.verb.particle or old_particle):
                if not old_particle:
                    yield self._repair(form, [whole], doubt + cost)
                continue
            odds = -math.inf if old_particle else for_staying_whole(sentence, index, form)
            if not old_particle:
                yield self._repair(form, [whole], doubt + cost + max(-odds, 0.0))
            for change, place in self._particle_changes(sentence, index, old_particle):
                bare = sentence.rewrite(index, self.verb.bare(form))
                yield self._repair(form, [bare, change], doubt + cost + place + max(odds, 0.0))

    def _repair(self, form: Form, changes: list[Change], penalty: float) -> Repair:
        is_guess = form not in (Form.INFINITIVE, Form.ZU_INFINITIVE) and not self.verb.is_known
        return Repair(tuple(changes), penalty, guessed=(self.verb.joined(form),) * is_guess)

    def _particle_changes(self, sentence: Sentence, index: int, old_particle: int | None) -> list[tuple[Change, float]]:
        particle = self.verb.particle.strip()
        if old_particle:
            return [(sentence.rewrite(old_particle, particle) if particle else sentence.remove(old_particle), 0.0)]
        places = particles.possible_ends(sentence, index).items()
        ends = {(sentence.optional_ending(last) or sentence.words[last].span).end: cost for last, cost in places}
        return [(Change(Span(end, end), " " + particle), cost) for end, cost in ends.items()]
