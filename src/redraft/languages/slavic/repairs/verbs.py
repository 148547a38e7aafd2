"""Putting a verb in: in the old verb's form and aspect, with its object in the case that the new verb takes."""

from collections.abc import Iterator, Sequence

from redraft.languages.agreement.nouns import Proposal
from redraft.languages.agreement.paradigms import Form, only
from redraft.languages.agreement.terms import Spelled
from redraft.languages.agreement.wording import Wording
from redraft.languages.slavic.lexicon.aspects import Aspects
from redraft.languages.slavic.lexicon.forms import AGREEING, NOUNS, is_infinitive, kind_of
from redraft.languages.slavic.lexicon.frames import Frame, Frames
from redraft.languages.slavic.lexicon.paradigms import SlavicParadigms
from redraft.languages.slavic.lexicon.terms import Term
from redraft.languages.slavic.reading.links import NO_SUCH_FORM, Links
from redraft.languages.slavic.reading.sentence import SENTENCE_ENDS, Sentence, Word
from redraft.languages.slavic.repairs.adjectives import in_context, with_head
from redraft.languages.slavic.repairs.objects import as_used, reframe

# Penalties, in nats.
_OTHER_ASPECT = 0.7
_UNLIKELY = 3.5
DOUBTFUL_REFLEXIVE = 0.7


class SlavicVerbs:
    def __init__(self, paradigms: SlavicParadigms, aspects: Aspects, frames: Frames) -> None:
        self.paradigms, self.aspects, self.frames = paradigms, aspects, frames

    def proposals(self, term: Term, links: Links) -> Iterator[Proposal]:
        sentence = links.sentence
        verbs = [word for word in sentence.inside if any(form.pos == "VERB" for form in word.forms)]
        sure = [word for word in verbs if word.best.pos == "VERB"]
        if not verbs or len(sure) > 1:
            yield from self._for_label(term, sentence)
            return
        verb = (sure or verbs)[0]
        if any(sentence.has(word, "negations") for word in sentence.inside) and not term.head_index:
            return
        readings = [(form, doubt + self._doubt_of_mood(sentence, verb, form)) for form, doubt in verb.readings]
        for old, doubt in in_context(links, verb, [item for item in readings if item[0].pos == "VERB"]):
            lemma, penalty = self.lemma_for(term, old)
            if conjugated := self._conjugated(term, lemma, sentence, verb, old):
                wording, (spelled, doubt_of_aspect) = Wording(sentence.tree), conjugated
                spelled, doubt_of_particle = self.with_particle(wording, sentence, term, old, spelled)
                penalty += doubt_of_aspect + doubt_of_particle + self._mend_object(links, wording, term, lemma, old)
                yield Proposal(wording, spelled, doubt + penalty)

    def lemma_for(self, term: Term, old: Form) -> tuple[str, float]:
        """The verb to conjugate, with the doubt of it."""
        return term.head.lemma, 0.0

    def with_particle(
        self, wording: Wording, sentence: Sentence, term: Term, old: Form, spelled: Spelled
    ) -> tuple[Spelled, float]:
        """For a language whose reflexive verbs have a word of their own."""
        return spelled, 0.0

    def frames_of(self, lemma: str, is_reflexive: bool) -> Sequence[Frame]:
        return self.frames.of(lemma)

    def is_reflexive(self, sentence: Sentence) -> bool:
        return False

    def _for_label(self, term: Term, sentence: Sentence) -> Iterator[Proposal]:
        """An untranslated label takes the term as it is entered."""
        first, last = sentence.inside[0], sentence.inside[-1]
        is_alone = {sentence[first.index - 1].text, sentence[last.index + 1].text} <= SENTENCE_ENDS
        if all(word.best.pos == "X" for word in sentence.inside) and (is_alone or sentence.is_label(first)):
            yield Proposal(Wording(sentence.tree), Spelled(" ".join(term.words)), 0.0)

    def _doubt_of_mood(self, sentence: Sentence, verb: Word, form: Form) -> float:
        """ "удалите" is an order, or with "вы" a future. "удалим" is seldom an order."""
        moods = {other.features.get("Mood") for other in verb.forms if other.pos == "VERB"}
        if not {"Imp", "Ind"} <= moods:
            return 0.0
        earlier = [word for word in sentence.words[: verb.index] if not sentence.sentences_between(word, verb)]
        clause = sentence.clause(verb)
        has_subject = any(
            word.text in sentence.tables.words("you")
            for word in (earlier if sentence.is_coordinator(clause[0]) else clause)
        )
        is_statement = has_subject or sentence.is_subordinate(clause) or not form.fits({"Person": "2"})
        return _UNLIKELY * (is_statement == (form.features.get("Mood") == "Imp"))

    def _conjugated(
        self, term: Term, lemma: str, sentence: Sentence, verb: Word, old: Form
    ) -> tuple[Spelled, float] | None:
        infinitives = self.aspects.infinitives(lemma)
        aspect, is_bound = old.features.get("Aspect"), self._needs_its_aspect(sentence, verb, old)
        if is_infinitive(old) and not is_bound and self._takes_either_aspect(sentence, verb):
            alike = infinitives
        else:
            alike = [form for form in infinitives if form.fits({"Aspect": aspect})] if aspect else infinitives
        if form := self._first_like(alike, old):
            return with_head(term, form), 0.0
        if old.features.get("Tense") == "Fut" and infinitives:
            # An imperfective has no future of one word.
            auxiliary = self._first_like(self.aspects.infinitives(sentence.tables["words"]["future"][0]), old)
            spelled = with_head(term, infinitives[0])
            return auxiliary and (spelled._replace(text=f"{auxiliary.text} {spelled.text}"), _OTHER_ASPECT)
        if is_bound or not (form := self._first_like(infinitives, old)):
            return None
        return with_head(term, form), _OTHER_ASPECT

    def _first_like(self, infinitives: Sequence[Form], old: Form) -> Form | None:
        kind = {name: value for name, value in kind_of(old).items() if name != "Aspect"}
        for infinitive in infinitives:
            for form in self.paradigms.paradigm(infinitive):
                is_of_kind = {name: value for name, value in kind_of(form).items() if name != "Aspect"} == kind
                if is_of_kind and form.fits(only(old.features, AGREEING)):
                    return form
        return None

    def _needs_its_aspect(self, sentence: Sentence, verb: Word, old: Form) -> bool:
        """Only an imperfective follows "will", "begin" and "stop", or forbids."""
        if old.features.get("Aspect") != "Imp":
            return False
        if old.features.get("Mood") == "Imp":
            return sentence.is_negated(verb)
        earlier = [word for word in sentence.words[: verb.index] if word.is_verb and not is_infinitive(word.best)]
        return bool(earlier) and sentence.has(earlier[-1], "phase_verbs") and old.features.get("Tense") != "Pres"

    def _takes_either_aspect(self, sentence: Sentence, verb: Word) -> bool:
        """There the term keeps the aspect in which it is entered."""
        if sentence[verb.index - 1].text in SENTENCE_ENDS or sentence.is_label(verb):
            return True
        earlier = [word for word in sentence.words[: verb.index] if not sentence.sentences_between(word, verb)]
        governors = [word for word in earlier if sentence.has(word, "either_aspect") or sentence.is_subordinate([word])]
        return bool(governors) and sentence.has(governors[-1], "either_aspect") and not sentence.is_negated(verb)

    def _mend_object(self, links: Links, wording: Wording, term: Term, lemma: str, old: Form) -> float:
        sentence = links.sentence
        if old.features.get("Voice") == "Pass":
            return NO_SUCH_FORM * bool(term.followers)
        before = self.frames_of(old.lemma, self.is_reflexive(sentence))
        after = self.frames_of(lemma, term.is_reflexive)
        # The object of "выполнить поиск" is a genitive.
        if (
            len(sentence.inside) > 1
            and sentence.inside[-1].is_noun
            and not any(map(sentence.is_preposition, sentence.inside))
        ):
            before = [Frame("Gen")]
        if any(form.pos in NOUNS for form in term.followers.values()):
            after = [Frame("Gen")]
        return reframe(links, wording, as_used(links, before), as_used(links, after))
