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

# In these the verb means little by itself, so another verb would have to replace the noun too.
_EXPRESSIONS = {
    "bringen": "zum ausdruck, in erfahrung, zum abschluss",
    "geben": "in auftrag",
    "kommen": "zum einsatz, zur anwendung, in frage, in betracht",
    "nehmen": "in anspruch, in betrieb, außer betrieb, zur kenntnis, in kauf",
    "setzen": "in kraft, außer kraft, in kenntnis, in verbindung, in gang",
    "stehen": "zur verfügung, zur auswahl, in konflikt",
    "stellen": "zur verfügung, in rechnung, in frage",
    "treten": "in kraft, außer kraft, in verbindung",
    "ziehen": "in betracht, in erwägung",
}


def has_other_frame(sentence: Sentence, index: int, particle: int | None, new: Verb) -> bool:
    """Whether the verb at the index has an object that the new one cannot take: "auf OK klicken", "OK anklicken"."""
    word, clause = sentence.lower(index), clause_at(sentence, index)
    written = (sentence.lower(particle) if particle else "") + word
    forms = forms_of(word) or set(Form)
    in_clause = " ".join(map(sentence.lower, clause.indices))
    for verb, expressions in _EXPRESSIONS.items():
        has_noun = any(expression in in_clause for expression in expressions.split(", "))
        if has_noun and any(verb_of(verb).joined(form) == written for form in forms):
            return True
    old = {frame for frame, verbs in _FRAMES.items() if any(v.joined(form) == written for v in verbs for form in forms)}
    words = {CONTRACTIONS.get(sentence.lower(at), [sentence.lower(at)])[0] for at in clause.indices if at != particle}
    wanted = {frame for frame, verbs in _FRAMES.items() if new in verbs}
    return bool((old & words) - wanted) or (_DATIVE in old) != (_DATIVE in wanted)
