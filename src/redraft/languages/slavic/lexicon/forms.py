"""Questions about a single word form."""

from dataclasses import replace

from redraft.languages.agreement.paradigms import Features, Form, only

NOUNS = ("NOUN", "PROPN")
# The part of speech of a word that the dictionary lacks, or that is in another script.
FOREIGN = "X"
CASES = ("Nom", "Acc", "Gen", "Dat", "Ins", "Loc")
# What a noun has of itself, what a pronoun shares with it, and what an adjective does.
INHERENT = ("Gender", "Animacy")
GENDER_AND_NUMBER = ("Number", *INHERENT)
AGREEING = ("Case", *GENDER_AND_NUMBER)
# What tells one participle of a verb from another.
PARTICIPLE = ("VerbForm", "Voice", "Tense", "Polarity")


def kind_of(form: Form) -> dict[str, str]:
    """What stays the same when a word changes to agree: a short passive participle remains one."""
    return {name: value for name, value in form.features.items() if name not in (*AGREEING, "NumGov")}


def has(form: Form, name: str, *values: str) -> bool:
    """Unlike `Form.fits`, this is false of a form that lacks the feature."""
    return form.features.get(name) in values


def is_adjectival(form: Form) -> bool:
    return form.pos == "ADJ" or has(form, "VerbForm", "Part")


def is_attribute(form: Form) -> bool:
    return is_adjectival(form) and "Case" in form.features


def is_infinitive(form: Form) -> bool:
    return has(form, "VerbForm", "Inf")


def as_noun(adjective: Form) -> Form:
    """An adjective that stands for a noun, as "переменная" does."""
    features = {"Animacy": "Inan", **only(adjective.features, AGREEING)}
    return replace(adjective, pos="NOUN", features=features, origin=adjective)


def indeclinable(word: str, inherent: Features) -> Form:
    return Form(word, word, "NOUN", inherent)
