"""Polish verbs, with "się" as a word of its own."""

from redraft.languages.agreement.paradigms import Form
from redraft.languages.agreement.terms import Spelled
from redraft.languages.slavic.lexicon.forms import has
from redraft.languages.slavic.lexicon.terms import Term
from redraft.languages.slavic.reading.sentence import Sentence
from redraft.languages.slavic.reading.syntax import LESS_USUAL
from redraft.languages.slavic.reading.words import Word
from redraft.languages.slavic.repairs.following import Rewriting
from redraft.languages.slavic.repairs.verbs import SlavicVerbs

_PARTICLE = "się"


class PolishVerbs(SlavicVerbs):
    def has_particle(self, sentence: Sentence) -> bool:
        return _particle(sentence) is not None

    def with_particle(self, rewriting: Rewriting, term: Term, old: Form, spelled: Spelled) -> tuple[Spelled, float]:
        if has(old, "Voice", "Pass"):
            return spelled, 0.0
        particle = _particle(rewriting.sentence)
        # With a transitive verb, "się" makes a passive: "plik otwiera się".
        may_be_passive = self.dictionary.is_transitive(term.head.lemma) and not self.frames.of(old.lemma, True)
        is_passive = particle is not None and may_be_passive and not term.is_reflexive
        is_needed = term.is_reflexive or is_passive
        if particle and particle not in rewriting.sentence.inside:
            if not is_needed:
                rewriting.wording.remove(rewriting.spot(particle))
        elif is_needed:
            words = spelled.text.split()
            words.insert(len(words) - len(term.words) + term.head_index + 1, _PARTICLE)
            spelled = spelled._replace(text=" ".join(words))
        return spelled, LESS_USUAL * is_passive


def _particle(sentence: Sentence) -> Word | None:
    """That of the verb at the site. It may stand anywhere in the clause, except right after another verb."""
    for word in sentence.clause(sentence.inside[0]):
        before = sentence.before(word)
        follows_another = before not in sentence.inside and (before.is_verb or before.is_noun)
        is_own = not follows_another or before.is_in("auxiliaries") or sentence.after(word) in sentence.inside
        if word.text == _PARTICLE and is_own:
            return word
    return None
