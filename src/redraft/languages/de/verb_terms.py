"""Finding a German verb term in a draft, and putting it in."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from redraft.core.entries import PartOfSpeech
from redraft.core.ports import Repair, Site
from redraft.core.spans import Change, Span
from redraft.core.words import capitalise, fold, longest_first, rest_of_word
from redraft.languages.de import clauses, nouns
from redraft.languages.de.conjugation import NEVER_SEPARATED, Form, Verb, forms_of
from redraft.languages.de.declension import ADJECTIVE_ENDINGS, N, split_ending
from redraft.languages.de.noun_repairs import as_head
from redraft.languages.de.noun_terms import NounTerm
from redraft.languages.de.tagging import Sentence, word_tag

_PARTICIPLES = (Form.PARTICIPLE, Form.PRESENT_PARTICIPLE)
_REFLEXIVES = frozenset("sich mich dich uns euch".split())
_AGAINST_TAGGER = 1.5
_LATER_PLACE = 1.0


@dataclass(frozen=True)
class VerbTerm:
    verb: Verb
    reflexive: bool = False

    @cached_property
    def _surfaces(self) -> frozenset[str]:
        forms = {self.verb.joined(form).removeprefix("zu ") for form in Form}
        forms |= {self.verb.joined(form) + ending for form in _PARTICIPLES for ending in ADJECTIVE_ENDINGS}
        forms |= {self.verb.joined(Form.INFINITIVE) + "s", self.verb.joined(Form.IMPERATIVE).removesuffix("e")}
        return frozenset(map(fold, forms))

    @cached_property
    def _separated(self) -> frozenset[str]:
        """The forms that leave their particle at the end of the clause."""
        forms = {self.verb.bare(form) for form in Form if form not in NEVER_SEPARATED}
        return frozenset([*forms, self.verb.bare(Form.IMPERATIVE).removesuffix("e")])

    def find(self, sentence: Sentence) -> list[Span]:
        found = [span for span in sentence.places(self._surfaces) if rest_of_word(sentence.folded, span) == ("", "")]
        if not self.verb.particle:
            # With a particle it is another verb.
            return longest_first(s for s in found if not clauses.particle_of(sentence, sentence.index_at(s.start)))
        particle = fold(self.verb.particle).strip()
        if particle in sentence.folded and any(form in sentence.folded for form in self._separated):
            found += [
                word.span
                for index, word in enumerate(sentence.words)
                if fold(word.text) in self._separated and clauses.is_closed_by(sentence, index, particle)
            ]
        return longest_first(found)

    def repairs(self, sentence: Sentence, site: Site) -> list[Repair]:
        indices = sentence.indices(site.span)
        index = clauses.verb_of_particle(sentence, indices[0])
        if sentence.is_noun(index) and len(indices) == 1:
            return self._nominalised(sentence, site, index)
        # A verb's site is that one word; its particle is found by the grammar.
        may_be_verb = sentence.tag(index).startswith(("VV", "ADJ", "N", "FM")) or sentence.word(index + 1) == "Sie"
        if len(indices) > 1 or not may_be_verb:
            return []
        if self.reflexive and not any(sentence.lower(other) in _REFLEXIVES for other in range(len(sentence))):
            return []
        return [*self._attributive(sentence, index), *self._conjugated(sentence, index)]

    def _nominalised(self, sentence: Sentence, site: Site, index: int) -> list[Repair]:
        """An action stays a noun: "beim Öffnen", "vor der Prüfung"."""
        word = sentence.lower(index)
        is_infinitive = word_tag(word.removesuffix("s")).startswith("VV") and word.removesuffix("s").endswith("n")
        # An English word that opens a label is a command, as in "Export selection".
        is_command = site.untranslated and sentence.opens(index) and sentence.word(index + 1).isalpha()
        is_action = is_infinitive or ((word.endswith("ung") or is_command) and site.used_as is not PartOfSpeech.NOUN)
        infinitive = self.verb.joined(Form.INFINITIVE)
        if not is_action or " " in infinitive or site.span != sentence.words[index].span:
            return []
        term = NounTerm(capitalise(infinitive), (nouns.Noun(infinitive, N, (infinitive + "s",)),))
        return list(as_head(term, sentence, Site(site.span), index))

    def _attributive(self, sentence: Sentence, index: int) -> Iterator[Repair]:
        """A participle before its noun keeps its ending."""
        stem, ending = split_ending(sentence.lower(index))
        if not ending or not (sentence.tag(index) == "ADJ(A)" or sentence.is_noun(index + 1)):
            return
        penalty = _AGAINST_TAGGER * (sentence.tag(index) != "ADJ(A)")
        for form in sorted(forms_of(stem).intersection(_PARTICIPLES), key=lambda form: form.value):
            if form is Form.PRESENT_PARTICIPLE and sentence.lower(index - 1) == "zu" and self.verb.particle:
                gerundive = self.verb.joined(Form.ZU_INFINITIVE) + "d" + ending
                yield Repair((sentence.remove(index - 1), sentence.rewrite(index, gerundive)), penalty)
            else:
                yield Repair((sentence.rewrite(index, self.verb.joined(form) + ending),), penalty)

    def _conjugated(self, sentence: Sentence, index: int) -> Iterator[Repair]:
        tag = sentence.tag(index)
        if tag == "ADJ(A)" and sentence.is_noun(index + 1) and not sentence.opens(index):
            return
        forms = forms_of(sentence.lower(index))
        if Form.INFINITIVE in forms and sentence.lower(index - 1) == "zu":
            if self.verb.particle:
                yield Repair(
                    (sentence.remove(index - 1), sentence.rewrite(index, self.verb.joined(Form.ZU_INFINITIVE)))
                )
            else:
                yield Repair((sentence.rewrite(index, self.verb.base),))
            return
        old_particle = clauses.particle_of(sentence, index)
        is_last = clauses.ends_clause(sentence, index)
        for form in sorted(forms, key=lambda form: form.value):
            is_participle = form is Form.PARTICIPLE
            if is_participle and old_particle:
                continue
            penalty = _AGAINST_TAGGER * (is_participle != (tag in ("VV(PP)", "ADJ(D)")))
            penalty += 2 * _AGAINST_TAGGER * (form is Form.SECOND_PLURAL)
            if form in NEVER_SEPARATED or not (self.verb.particle or old_particle):
                yield Repair((sentence.rewrite(index, self.verb.joined(form)),), penalty)
                continue
            subordinate = clauses.is_subordinate(sentence, index)
            if not old_particle and (is_last or subordinate):
                yield Repair((sentence.rewrite(index, self.verb.joined(form)),), penalty)
            if old_particle or not is_last or not (subordinate or tag == "VV(INF)"):
                for rank, change in enumerate(self._particle_changes(sentence, index, old_particle)):
                    yield Repair((sentence.rewrite(index, self.verb.bare(form)), change), penalty + rank * _LATER_PLACE)

    def _particle_changes(self, sentence: Sentence, index: int, old_particle: int | None) -> list[Change]:
        particle = self.verb.particle.strip()
        if old_particle:
            return [sentence.rewrite(old_particle, particle) if particle else sentence.remove(old_particle)]
        ends = [sentence.words[last].span.end for last in clauses.possible_ends(sentence, index)]
        return [Change(Span(end, end), " " + particle) for end in ends]
