"""A reflexive pronoun comes or goes with the verb whose part it is. One that makes a passive stays."""

from itertools import count, takewhile

from redraft.core.ports import Site
from redraft.languages.agreement.paradigms import Form
from redraft.languages.agreement.wording import Wording
from redraft.languages.romance.moods import Clause, before_verb, clause_of, doubt_of_reading
from redraft.languages.romance.objects import Objects
from redraft.languages.romance.old_verbs import OldVerb
from redraft.languages.romance.sounds import joined, respell
from redraft.languages.romance.targets import VerbTerm

_THIRD_PERSON = 2
_ELIDED = {"s'": "se", "m'": "me", "t'": "te", "toi": "te"}


class Reflexives:
    def __init__(self, old: OldVerb, term: VerbTerm, objects: Objects) -> None:
        self._old, self._sentence = old, old.sentence
        self._pronouns, words = old.sentence.paradigms.tables["words"]["reflexives"], old.sentence.words
        self._before = next((at for at in old.pronouns_before if self._is_own(old.sentence.lower(at))), None)
        self._attached = next(filter(self._is_own, old.clitics), None)
        self.was_there = self._before is not None or self._attached is not None
        self.is_possible = True
        if term.is_reflexive:
            has_object = objects.is_direct and not objects.wanted(is_reflexive=True)
            self.is_wanted = self.was_there or not (old.is_passive or old.has_object_pronoun or has_object)
        elif self.was_there and term.head.lemma not in words("pronominal"):
            is_part_of_verb = old.form.lemma in words("pronominal") and not objects.is_direct
            self.is_wanted = not (is_part_of_verb or objects.takes_no_object)
            if not is_part_of_verb and objects.takes_no_object and self._makes_passive(objects):
                # "Se accede al archivo" has no subject. A verb with a preposition has no other passive.
                self.is_wanted, self.is_possible = True, objects.is_direct and old.form.features.get("Number") == "Sing"
        else:
            self.is_wanted = self.was_there

    def with_pronouns(self, wording: Wording, verb: Form) -> str | None:
        """The new verb with the pronouns that it is to have. Those that stand apart from it are changed in place."""
        old, sentence, enclitics = self._old, self._sentence, self._sentence.paradigms.enclitics
        clitics = old.clitics
        if self.was_there and not self.is_wanted:
            clitics = tuple(one for one in clitics if one != self._attached)
            if self._before is not None:
                wording.remove(wording.spots[self._before])
        elif self.is_wanted and not self.was_there:
            pronoun = self._pronouns[self._person()]
            if old.auxiliary is not None:
                spot = wording.spots[old.auxiliary]
                respell(wording, spot, joined(sentence.sounds.particle_before(pronoun, spot.text), spot.lower))
            elif (
                enclitics.follow(verb, old.clause is Clause.COMMAND, self._is_drawn_forward()) and not old.is_participle
            ):
                clitics = (pronoun, *clitics)
            elif not old.is_participle:
                text = enclitics.attached(verb, clitics) if clitics else verb.text
                return text and joined(sentence.sounds.particle_before(pronoun, text), text)
        return enclitics.attached(verb, clitics) if clitics else verb.text

    def _makes_passive(self, objects: Objects) -> bool:
        is_third_person = self._before is not None and self._old.form.features.get("Person") == "3"
        return is_third_person and not objects.is_governed and bool(objects.wanted(is_reflexive=False))

    def _is_own(self, word: str) -> bool:
        word = _ELIDED.get(word, word)
        if self._old.form.features["VerbForm"] in ("Inf", "Ger") and word in self._pronouns:
            return word == self._pronouns[_THIRD_PERSON] or word == self._pronouns[self._person()]
        return word == self._pronouns[self._person()]

    def _person(self) -> int:
        """Its place among the six. An infinitive or a participle has that of the finite verb before it, or after it."""
        old, sentence = self._old, self._sentence
        if "Person" in old.form.features:
            return _place(old.form)
        nearest = (*range(old.head - 1, -1, -1), *range(old.head + 1, len(sentence.tree.tokens)))
        if (finite := next((at for at in nearest if sentence.is_verb(at, "Fin")), None)) is None:
            return _THIRD_PERSON
        clause, site = clause_of(sentence, finite), Site(sentence.tree.tokens[finite].span)
        forms = (form for form in sentence.verbs(finite) if "Person" in form.features)
        return _place(min(forms, key=lambda form: doubt_of_reading(sentence, finite, form, clause, site)))

    def _is_drawn_forward(self) -> bool:
        sentence, head = self._sentence, self._old.head
        before = before_verb(sentence, head)
        is_negated = any(sentence.is_in(at, "negations") for at in range(before + 1, head))
        clause = takewhile(
            lambda at: sentence.lower(at).isalnum() and not sentence.is_verb(at, "Fin"), count(before, -1)
        )
        is_subordinate = any(sentence.is_in(at, "subordinators") for at in clause)
        return is_negated or (is_subordinate and self._old.form.features["VerbForm"] == "Fin")


def _place(form: Form) -> int:
    return int(form.features["Person"]) - 1 + 3 * (form.features["Number"] == "Plur")
