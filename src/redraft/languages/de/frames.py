"""What German verbs ask of their objects. A repair keeps the draft's objects, so the new verb must ask the same."""

from redraft.languages.de.clauses import clause_at
from redraft.languages.de.conjugation import Form, Verb, forms_of, verb_of
from redraft.languages.de.declension import CONTRACTIONS
from redraft.languages.de.sentence import Sentence

_DATIVE = "dative"
_FRAMES = {
    frame: [verb_of(verb) for verb in verbs.split()]
    for frame, verbs in {
        "auf": "klicken doppelklicken tippen drücken warten zugreifen verweisen hinweisen zeigen achten antworten "
        "reagieren basieren beruhen verzichten",
        "an": "teilnehmen denken erinnern zweifeln",
        "aus": "bestehen",
        "mit": "beginnen anfangen aufhören fortfahren rechnen übereinstimmen",
        "nach": "suchen fragen",
        "über": "verfügen informieren benachrichtigen unterrichten",
        "um": "bitten ersuchen kümmern",
        "von": "abhängen profitieren abweichen",
        _DATIVE: "helfen folgen entsprechen ähneln gehören vertrauen zustimmen widersprechen beitreten danken genügen "
        "schaden gleichen",
    }.items()
}


def has_other_frame(sentence: Sentence, index: int, particle: int | None, new: Verb) -> bool:
    """Whether the verb at the index has an object that the new one cannot take: "auf OK klicken", "OK anklicken"."""
    word, clause = sentence.lower(index), clause_at(sentence, index)
    written = (sentence.lower(particle) if particle else "") + word
    forms = forms_of(word) or set(Form)
    old = {frame for frame, verbs in _FRAMES.items() if any(v.joined(form) == written for v in verbs for form in forms)}
    words = {CONTRACTIONS.get(sentence.lower(at), [sentence.lower(at)])[0] for at in clause.indices if at != particle}
    wanted = {frame for frame, verbs in _FRAMES.items() if new in verbs}
    return bool((old & words) - wanted) or (_DATIVE in old) != (_DATIVE in wanted)
