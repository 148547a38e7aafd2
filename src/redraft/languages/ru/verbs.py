"""Russian verbs, whose passive is the reflexive."""

from redraft.languages.agreement.paradigms import Form
from redraft.languages.slavic.lexicon.forms import has
from redraft.languages.slavic.lexicon.terms import Term
from redraft.languages.slavic.reading.syntax import IMPOSSIBLE, UNUSUAL
from redraft.languages.slavic.repairs.verbs import SlavicVerbs

REFLEXIVE = "ся"


def reflexive_of(lemma: str) -> str:
    return lemma + ("сь" if lemma.endswith("и") else REFLEXIVE)


class RussianVerbs(SlavicVerbs):
    def lemma_for(self, term: Term, old: Form) -> tuple[str, float]:
        """For "удаляется", the term "стереть" becomes "стирается"."""
        lemma, is_transitive = term.head.lemma, self.dictionary.is_transitive
        if not old.lemma.endswith((REFLEXIVE, "сь")) or self.frames.of(old.lemma):
            return lemma, 0.0
        active = old.lemma[: -len(REFLEXIVE)]
        is_passive = bool(self.dictionary.readings(active)) and is_transitive(active)
        if not is_transitive(lemma):
            # A verb with an object in another case, as "пользоваться", has no passive.
            return lemma, IMPOSSIBLE if is_passive and self.frames.of(lemma) else 0.0
        if term.followers:
            return lemma, IMPOSSIBLE
        alike = (form.lemma for form in self.aspects.infinitives(lemma) if has(form, "Aspect", old.features["Aspect"]))
        return reflexive_of(next(alike, lemma)), 0.0 if is_passive else UNUSUAL
