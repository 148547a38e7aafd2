"""The forms of German verbs."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache, lru_cache
from importlib.resources import files

from redraft.languages.de.tagging import lemma_as

PARTICLES = frozenset(
    "ab an auf aus bei bereit dar durch ein fern fest fort frei heran herauf heraus herein herunter hervor her hin "
    "hinauf hinaus hinein hinzu hoch los mit nach nieder sicher statt stumm teil um voraus vorbei vor wahr weg weiter "
    "wieder wiederher zurück zusammen zu zwischen offen überein entgegen".split()
)
_INSEPARABLE = ("be", "emp", "ent", "er", "ge", "miss", "ver", "zer", "über", "unter", "hinter", "wider", "voll")
# Verbs that only seem to open with a particle, or whose particle is unstressed.
_NEVER_SPLIT = re.compile(
    "abonn|analys|anim|annul|anonym|antwort|angel|ankern|einigen|festigen|teilen|sichern|weitern|hindern|zünd|zuck|"
    "zupf|beicht|beiß|beiz|herrsch|wahren|offenbar|wiederhol|durch(such|lauf|dring|quer|leucht|blätter)|"
    "um(fass|geb|geh|ring|arm|kreis|mantel|hüll|rahm)"
)
_NO_GE = ("wiederhol", "offenbar", "durch", "um")
# Regular verbs that end like a strong one.
_REGULAR = re.compile("beantrag|beauftrag|veranlass|bereit|begleit|beinhalt|handhab|veranschlag|bemitleid|beherberg")
# Each singular is followed by its plural.
AUXILIARIES = (
    "ist sind war waren wird werden wurde wurden hat haben hatte hatten kann können konnte konnten muss müssen musste "
    "mussten soll sollen sollte sollten darf dürfen will wollen möchte möchten"
).split()


class Form(Enum):
    INFINITIVE = auto()  # and the first and third person plural
    FIRST = auto()
    SECOND = auto()
    THIRD = auto()
    SECOND_PLURAL = auto()
    IMPERATIVE = auto()
    PAST = auto()
    PAST_SECOND = auto()
    PAST_PLURAL = auto()
    ZU_INFINITIVE = auto()
    PARTICIPLE = auto()
    PRESENT_PARTICIPLE = auto()


NEVER_SEPARATED = frozenset([Form.ZU_INFINITIVE, Form.PARTICIPLE, Form.PRESENT_PARTICIPLE])


@dataclass(frozen=True, slots=True)
class Verb:
    """`particle` is what a main clause moves to its end. It ends in a space if it is a word of its own."""

    particle: str
    base: str

    def bare(self, form: Form) -> str:
        return _conjugate(self.base)[form]

    def joined(self, form: Form) -> str:
        if form is Form.ZU_INFINITIVE and self.particle[-1:].isalpha():
            return f"{self.particle}zu{self.base}"
        return self.particle + self.bare(form)


def verb_of(infinitive: str) -> Verb:
    words, space, last = infinitive.rpartition(" ")
    particle = ""
    if not _NEVER_SPLIT.match(last):
        fitting = [p for p in PARTICLES if last.startswith(p) and re.search("[aeiouäöüy].*en$|e[lr]n$", last[len(p) :])]
        particle = max((p for p in fitting if len(last) - len(p) >= 4), key=len, default="")
    return Verb(words + space + particle, last.removeprefix(particle))


def forms_of(word: str) -> set[Form]:
    """Which forms a lower-case verb, with or without its particle, may be."""
    stems = {word.removesuffix(ending) for ending in ("", "e", "t", "et", "st", "est", "te", "ete", "ten", "d")}
    guessed = {stem + ending for stem in stems for ending in ("", "n", "en")}
    strong = {particle + base for particle in {"", verb_of(word + "en").particle} for base in _strong_verbs()}
    tagged = _forms_in({lemma_as(word, "VV(FIN)")}, word)
    tagged |= _forms_in({lemma_as(word, "VV(PP)"), lemma_as(word, "VV(IZU)")}, word) & NEVER_SEPARATED
    # The tagger takes a word that it cannot analyse for an infinitive.
    if Form.ZU_INFINITIVE in tagged:
        return {Form.ZU_INFINITIVE}
    return tagged or _forms_in(strong, word) or _forms_in(guessed, word)


def _forms_in(lemmas: set[str], word: str) -> set[Form]:
    verbs = [verb_of(lemma) for lemma in lemmas if lemma.endswith("n") and len(lemma) > 3]
    return {form for verb in verbs for form in Form if verb.joined(form) == word}


def other_number(word: str) -> list[str]:
    """The plural of a finite verb in the third person singular, and the other way round."""
    if word in AUXILIARIES:
        return [AUXILIARIES[AUXILIARIES.index(word) ^ 1]]
    verb = verb_of(lemma_as(word, "VV(FIN)"))
    pairs = [(Form.THIRD, Form.INFINITIVE), (Form.PAST, Form.PAST_PLURAL)]
    pairs += [(plural, singular) for singular, plural in pairs]
    return [verb.joined(other) for form, other in pairs if verb.joined(form) == word]


@cache
def _strong_verbs() -> dict[str, list[str]]:
    lines = files(__package__).joinpath("strong_verbs.txt").read_text(encoding="utf-8").splitlines()
    return {line.split()[0]: line.split()[1:] for line in lines if not line.startswith("#")}


def _principal_parts(verb: str) -> tuple[str, str, str] | None:
    strong = _strong_verbs()
    if verb in strong:
        third, past, participle = strong[verb]
        return third, past, participle
    for prefix in (*_INSEPARABLE, *_NO_GE):
        if verb.startswith(prefix) and not _REGULAR.match(verb) and (parts := _principal_parts(verb[len(prefix) :])):
            third, past, participle = parts
            return "-" if third == "-" else prefix + third, prefix + past, prefix + participle.removeprefix("ge")
    return None


def _takes_ge(verb: str) -> bool:
    if verb.endswith("ieren") and verb not in ("zieren", "schmieren"):
        return False
    prefixes = (*_INSEPARABLE, *_NO_GE)
    return not any(verb.startswith(p) and re.match("(?!ss).*[aeiouäöüy].*e[lr]?n$", verb[len(p) :]) for p in prefixes)


@lru_cache(maxsize=20_000)
def _conjugate(verb: str) -> dict[Form, str]:
    stem = verb.removesuffix("en") if verb.endswith("en") else verb.removesuffix("n")
    e = "e" if re.search(r"[dt]$|(?:[^aeiouäöülrhmn]|ch)[mn]$", stem) else ""
    first = (stem[:-2] + "l" if verb.endswith("eln") else stem) + "e"
    regular = stem + e + "t"
    third, past, participle = _principal_parts(verb) or ("-", regular + "e", "ge" * _takes_ge(verb) + regular)
    changes_vowel = third != "-"
    third = third if changes_vowel else regular
    present_stem = third if changes_vowel and stem.endswith("t") else third[:-1]
    return {
        Form.INFINITIVE: verb,
        Form.FIRST: first,
        Form.SECOND: present_stem + ("t" if present_stem.endswith(("s", "ß", "x", "z")) else "st"),
        Form.THIRD: third,
        Form.SECOND_PLURAL: regular,
        Form.IMPERATIVE: present_stem if changes_vowel and not re.search("[äö]|hat", third) else first,
        Form.PAST: past,
        Form.PAST_SECOND: past + ("est" if past.endswith(("s", "ß", "t", "d")) else "st"),
        Form.PAST_PLURAL: past.removesuffix("e") + "en",
        Form.ZU_INFINITIVE: "zu " + verb,
        Form.PARTICIPLE: participle,
        Form.PRESENT_PARTICIPLE: verb + "d",
    }
