"""Putting a verb in: in the old verb's form and aspect, with its object in the case that the new verb takes."""

from collections.abc import Iterator, Sequence

from redraft.languages.agreement.nouns import Proposal
from redraft.languages.agreement.paradigms import Form, only
from redraft.languages.agreement.terms import Spelled
from redraft.languages.slavic.lexicon.aspects import Aspects
from redraft.languages.slavic.lexicon.forms import AGREEING, NOUNS, has, is_infinitive, kind_of
from redraft.languages.slavic.lexicon.frames import DIRECT, Frame, Frames
from redraft.languages.slavic.lexicon.paradigms import SlavicParadigms
from redraft.languages.slavic.lexicon.terms import Term
from redraft.languages.slavic.reading.links import Links
from redraft.languages.slavic.reading.sentence import Sentence
from redraft.languages.slavic.reading.syntax import IMPOSSIBLE, LESS_USUAL, UNLIKELY, UNUSUAL
from redraft.languages.slavic.reading.words import SENTENCE_ENDS, Word
from redraft.languages.slavic.repairs.adjectives import in_context, with_head
from redraft.languages.slavic.repairs.following import Rewriting
from redraft.languages.slavic.repairs.objects import reframe

_GENITIVE = [Frame("Gen")]
# In nats. Where the old verb has both aspects, the term keeps its own.
_PARTNER = 0.2


class SlavicVerbs:
    def __init__(self, paradigms: SlavicParadigms, aspects: Aspects, frames: Frames) -> None:
        self.paradigms, self.dictionary, self.aspects, self.frames = paradigms, paradigms.dictionary, aspects, frames

    def proposals(self, term: Term, links: Links) -> Iterator[Proposal]:
        sentence = links.sentence
        possible = [word for word in sentence.inside if any(form.pos == "VERB" for form in word.forms)]
        sure = [word for word in possible if word.best.pos == "VERB"]
        loses_negation = any(word.is_in("negations") for word in sentence.inside) and term.head_index == 0
        if not possible or len(sure) > 1 or loses_negation:
            return
        verb = (sure or possible)[0]
        readings = [(form, doubt + _doubt_of_mood(sentence, verb, form)) for form, doubt in verb.readings]
        for old, doubt in in_context(links, verb, [item for item in readings if item[0].pos == "VERB"]):
            lemma, doubt_of_lemma = self.lemma_for(term, old)
            if conjugated := self._conjugated(term, lemma, sentence, verb, old):
                rewriting, (spelled, doubt_of_aspect) = Rewriting(links), conjugated
                spelled, doubt_of_particle = self.with_particle(rewriting, term, old, spelled)
                doubt += doubt_of_lemma + doubt_of_aspect + doubt_of_particle
                yield Proposal(rewriting.wording, spelled, doubt + self._mend_object(rewriting, term, lemma, old))

    # Where the languages' reflexive verbs differ

    def lemma_for(self, term: Term, old: Form) -> tuple[str, float]:
        """The verb to conjugate, with the doubt of it."""
        return term.head.lemma, 0.0

    def with_particle(self, rewriting: Rewriting, term: Term, old: Form, spelled: Spelled) -> tuple[Spelled, float]:
        return spelled, 0.0

    def has_particle(self, sentence: Sentence) -> bool:
        """Whether the verb at the site has."""
        return False

    # Form and aspect

    def _conjugated(
        self, term: Term, lemma: str, sentence: Sentence, verb: Word, old: Form
    ) -> tuple[Spelled, float] | None:
        infinitives = self.aspects.infinitives(lemma)
        is_bound = _must_be_imperfective(sentence, verb, old)
        if is_infinitive(old) and not is_bound and _takes_either_aspect(sentence, verb):
            alike = infinitives
        else:
            alike = [form for form in infinitives if form.fits(only(old.features, ["Aspect"]))]
        if form := self._first_like(alike, old):
            return with_head(term, form), _PARTNER * (form.lemma != lemma)
        if has(old, "Tense", "Fut") and infinitives:
            # An imperfective has no future of one word.
            auxiliary = self._first_like(self.aspects.infinitives(sentence.tables["words"]["future"][0]), old)
            spelled = with_head(term, infinitives[0])
            return (spelled._replace(text=f"{auxiliary.text} {spelled.text}"), LESS_USUAL) if auxiliary else None
        if is_bound or not (form := self._first_like(infinitives, old)):
            return None
        return with_head(term, form), LESS_USUAL

    def _first_like(self, infinitives: Sequence[Form], old: Form) -> Form | None:
        """The form that is like the old one but for its aspect, of the first verb that has such a form."""
        agreeing, kind = only(old.features, AGREEING), kind_of(old) | {"Aspect": ""}
        forms = (form for infinitive in infinitives for form in self.paradigms.paradigm(infinitive))
        return next((form for form in forms if form.fits(agreeing) and kind_of(form) | {"Aspect": ""} == kind), None)

    # The object

    def _mend_object(self, rewriting: Rewriting, term: Term, lemma: str, old: Form) -> float:
        sentence, inside = rewriting.sentence, rewriting.sentence.inside
        before = self.frames.of(old.lemma, self.has_particle(sentence))
        after = self.frames.of(lemma, term.is_reflexive)
        if has(old, "Voice", "Pass"):
            return IMPOSSIBLE * bool(term.followers)
        # The object of "выполнить поиск" is a genitive.
        if len(inside) > 1 and inside[-1].is_noun and not any(word.is_preposition for word in inside):
            before = _GENITIVE
        if any(form.pos in NOUNS for form in term.followers.values()):
            after = _GENITIVE
        if rewriting.syntax.genitive_of_negation and sentence.is_negated(inside[0]):
            before, after = ([Frame("Gen") if one == DIRECT else one for one in own] for own in (before, after))
        return reframe(rewriting, before, after)


def _doubt_of_mood(sentence: Sentence, verb: Word, form: Form) -> float:
    """The form "удалите" is an order, or with "вы" a future. "удалим" is seldom an order."""
    if not {"Imp", "Ind"} <= {other.features.get("Mood") for other in verb.forms if other.pos == "VERB"}:
        # In a verb of both aspects, "преобразует", the present is far more usual than the future.
        return UNUSUAL * (has(form, "Tense", "Fut") and any(has(other, "Tense", "Pres") for other in verb.forms))
    clause = sentence.clause(verb)
    has_subject = any(word.is_in("you") for word in (sentence.earlier(verb) if clause[0].is_coordinator else clause))
    is_statement = has_subject or sentence.is_subordinate(clause) or not has(form, "Person", "2")
    return UNLIKELY if is_statement == has(form, "Mood", "Imp") else 0.0


def _must_be_imperfective(sentence: Sentence, verb: Word, old: Form) -> bool:
    """Only an imperfective follows "will", "begin" and "stop", or forbids."""
    if not has(old, "Aspect", "Imp") or has(old, "Tense", "Pres"):
        return False
    if has(old, "Mood", "Imp"):
        return sentence.is_negated(verb)
    governors = [word for word in sentence.earlier(verb) if word.is_verb]
    return any(word.is_in("phase_verbs") for word in governors[-2:])


def _takes_either_aspect(sentence: Sentence, verb: Word) -> bool:
    """There an infinitive keeps the aspect in which its term is entered."""
    if sentence.is_label(verb):
        return True
    if sentence.before(verb).text in SENTENCE_ENDS:
        # A native imperfective there names a setting and not a command: "Удалять старые файлы".
        is_borrowed = sentence.tables.ends(verb.text, "borrowed_verb_endings")
        return verb.has("Aspect", "Perf") or is_borrowed or sentence.after(verb).text in SENTENCE_ENDS
    earlier = sentence.earlier(verb)
    governors = [word for word in earlier if word.is_in("either_aspect") or word.is_in("subordinators")]
    return bool(governors) and governors[-1].is_in("either_aspect") and not sentence.is_negated(verb)
