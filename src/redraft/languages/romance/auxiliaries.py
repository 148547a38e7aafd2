"""French and Italian make the perfect of some verbs with "be": "a atteint", but "est arrivée"."""

from redraft.languages.agreement.paradigms import Features, inflected
from redraft.languages.agreement.wording import Wording
from redraft.languages.romance.adjectives import agreement_at
from redraft.languages.romance.declension import CELLS
from redraft.languages.romance.old_verbs import OldVerb
from redraft.languages.romance.reflexives import Reflexives
from redraft.languages.romance.sounds import respell

_CHANGED = 0.2


def with_auxiliary(old: OldVerb, lemma: str, wording: Wording, reflexives: Reflexives) -> tuple[Features, float] | None:
    """Changes the auxiliary if the new verb has the other one. Then the participle's agreement, and the doubt."""
    sentence, words, at = old.sentence, old.sentence.words, old.auxiliary
    if at is None or not words("perfect with be") or old.is_passive:
        return None
    forms = [form for form in sentence.verbs(at) if form.lemma in words("have") | words("be")]
    if not forms or forms[0].features["VerbForm"] == "Part":
        return None
    form = max(forms, key=lambda form: (form.features.get("Mood") == "Ind", form.features.get("Person") == "3"))
    has_be, needs_be = form.lemma in words("be"), reflexives.is_wanted or lemma in words("perfect with be")
    # "È cambiato" is also a passive, which most verbs have.
    may_stay = old.form.lemma in words("perfect with either") and lemma not in words("intransitive")
    if has_be == needs_be or (has_be and (may_stay or lemma in words("perfect with either"))):
        return None
    other = sentence.paradigms.verb(min(words("be" if needs_be else "have")))[0]
    if not (changed := inflected(sentence.paradigms, other, form.features)):
        return None
    respell(wording, wording.spots[at], changed.text)
    if not needs_be:
        return CELLS[0], _CHANGED
    is_polite = (form.features.get("Person"), form.features.get("Number")) == ("2", "Plur")
    number = "Sing" if is_polite else form.features.get("Number", "Sing")
    participles = [one for one in sentence.paradigms.paradigm(old.form) if one.features.get("Number") == number]
    cell, doubt = agreement_at(sentence, old.head, [one for one in participles if "Gender" in one.features])
    return cell, _CHANGED + doubt
