"""Polish verbs, with "się" as a word of its own."""

from collections.abc import Sequence

from redraft.languages.agreement.paradigms import Form
from redraft.languages.agreement.terms import Spelled
from redraft.languages.agreement.wording import Wording
from redraft.languages.slavic.lexicon.frames import Frame
from redraft.languages.slavic.lexicon.terms import Term
from redraft.languages.slavic.reading.sentence import Sentence, Word
from redraft.languages.slavic.repairs.verbs import DOUBTFUL_REFLEXIVE, SlavicVerbs

_PARTICLE = "się"


def _particle(sentence: Sentence) -> Word | None:
    """That of the verb at the site. It may stand anywhere in the clause, except right after another verb."""
    for word in sentence.clause(sentence.inside[0]):
        before = sentence[word.index - 1]
        is_taken = (before.is_verb or before.is_noun) and before not in sentence.inside
        is_taken &= not sentence.has(before, "auxiliaries") and sentence[word.index + 1] not in sentence.inside
        if word.text == _PARTICLE and not is_taken:
            return word
    return None


class PolishVerbs(SlavicVerbs):
    def is_reflexive(self, sentence: Sentence) -> bool:
        return _particle(sentence) is not None

    def frames_of(self, lemma: str, is_reflexive: bool) -> Sequence[Frame]:
        return self.frames.of_reflexive(lemma) if is_reflexive else self.frames.of(lemma)

    def with_particle(
        self, wording: Wording, sentence: Sentence, term: Term, old: Form, spelled: Spelled
    ) -> tuple[Spelled, float]:
        particle = _particle(sentence)
        if old.features.get("Voice") == "Pass":
            return spelled, 0.0
        # With a transitive verb, "się" makes a passive: "plik otwiera się".
        is_passive = (
            particle
            and not self.frames.of_reflexive(old.lemma)
            and self.paradigms.dictionary.is_transitive(term.head.lemma)
        )
        doubt = DOUBTFUL_REFLEXIVE * bool(is_passive and not term.is_reflexive)
        stays_outside = particle and particle not in sentence.inside
        if (term.is_reflexive or is_passive) and not stays_outside:
            words = spelled.text.split()
            words.insert(len(words) - len(term.words) + term.head_index + 1, _PARTICLE)
            return spelled._replace(text=" ".join(words)), doubt
        if particle and stays_outside and not (term.is_reflexive or is_passive):
            wording.remove(wording.spot_of(sentence.token(particle)))
        return spelled, doubt
