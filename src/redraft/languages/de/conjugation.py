"""The forms of German verbs."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from importlib.resources import files

from redraft.core.once import once
from redraft.languages.de.spelling import swiss, with_sharp_s
from redraft.languages.de.tagging import is_stem_of, lemma_as

PARTICLES = frozenset(
    "ab an auf aus bei bereit dar durch ein fern fest fort frei heran herauf heraus herein herunter hervor her hin "
    "hinauf hinaus hinein hinzu hoch los mit nach nieder sicher statt stumm teil um voraus vorbei vor wahr weg weiter "
    "wieder wiederher zurück zusammen zu zwischen offen überein entgegen".split()
)
_ANY_PARTICLE = "|".join(sorted(PARTICLES))
_WITH_ZU = re.compile(rf"(?!hinzu(?!zu))(?:{_ANY_PARTICLE})zu(?!ck|pf)\w{{2,}}e[lr]?n(d?)")
_LOAN_PARTICIPLE = re.compile(rf"(?:{_ANY_PARTICLE}|up|down|re)?ge\w{{3,}}ed")
_INSEPARABLE = ("be", "emp", "ent", "er", "ge", "miss", "ver", "zer", "über", "unter", "hinter", "wider", "voll")
# Verbs that only seem to open with a particle, or whose particle is unstressed.
_NEVER_SPLIT = re.compile(
    "abonn|analys|anim|annul|anonym|antwort|angel|ankern|einigen|festigen|teilen|sichern|weitern|hindern|zünd|zuck|"
    "zupf|beicht|beiß|beiz|herrsch|wahren|offenbar|wiederhol|durch(such|lauf|dring|quer|leucht|blätter)|"
    "um(fass|geb|geh|ring|arm|kreis|mantel|hüll|rahm)"
)
_WITH_GE = frozenset("fallen raten stehen bieten".split())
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
    GERUNDIVE = auto()  # "die zu prüfende Liste"


NEVER_SEPARATED = frozenset([Form.ZU_INFINITIVE, Form.PARTICIPLE, Form.PRESENT_PARTICIPLE, Form.GERUNDIVE])


@dataclass(frozen=True, slots=True)
class Verb:
    """`particle` is what a main clause moves to its end. It ends in a space if it is a word of its own."""

    particle: str
    base: str

    def bare(self, form: Form) -> str:
        return _conjugate(self.base)[form]

    def joined(self, form: Form) -> str:
        text = self.bare(form)
        return self.particle + (text.replace("zu ", "zu") if self.particle[-1:].isalpha() else text)

    @property
    def is_known(self) -> bool:
        """Whether the table of strong verbs or the tagger has it. All verbs in "-ieren" are regular."""
        stems = {self.base.removeprefix(prefix) for prefix in ("", *_INSEPARABLE)}
        stems = {stem.removesuffix("n").removesuffix("e") for stem in stems}
        is_learnt = any(is_stem_of(stem, "VV", "VVnp") for stem in stems)
        return is_learnt or self.base.endswith("ieren") or bool(_principal_parts(self.base))


def verb_of(infinitive: str) -> Verb:
    words, space, last = infinitive.rpartition(" ")
    particle = ""
    if not _NEVER_SPLIT.match(last):
        fitting = [p for p in PARTICLES if last.startswith(p) and re.search("[aeiouäöüy].*en$|e[lr]n$", last[len(p) :])]
        particle = max((p for p in fitting if len(last) - len(p) >= 4), key=len, default="")
    return Verb(words + space + particle, last.removeprefix(particle))


@lru_cache(maxsize=20_000)
def forms_of(word: str) -> frozenset[Form]:
    """Which forms a lower-case verb, with or without its particle, may be."""
    # The tagger takes a word that it cannot analyse for an infinitive.
    if with_zu := _WITH_ZU.fullmatch(word):
        return frozenset([Form.GERUNDIVE if with_zu[1] else Form.ZU_INFINITIVE])
    strong = {word[:cut] + verb for cut in range(len(word) - 2) for verb in _strong_forms().get(word[cut:], ())}
    strong |= {
        word[:cut] + verb for cut in range(2, len(word) - 3) for verb in _strong_forms().get("ge" + word[cut:], ())
    }
    found = _forms_in({verb for verb in strong if _is_strong(verb_of(verb).base)}, word)
    if not found and _LOAN_PARTICIPLE.fullmatch(word):
        return frozenset([Form.PARTICIPLE])
    found = found or _forms_in({lemma_as(word, "VV(PP)")} - {word}, word) | _forms_in({lemma_as(word, "VV(FIN)")}, word)
    stems = {word.removesuffix(ending) for ending in ("", "e", "t", "et", "st", "est", "te", "ete", "ten", "d")}
    return frozenset(found or _forms_in({stem + ending for stem in stems for ending in ("", "n", "en")}, word))


def _is_strong(verb: str) -> bool:
    """Few verbs open with "ge", as every participle does."""
    return bool(_principal_parts(verb)) and not (
        verb.startswith("ge") and verb[2:] in _strong_verbs().keys() - _WITH_GE
    )


@once
def _strong_forms() -> dict[str, list[str]]:
    """The strong verbs that have each form."""
    verbs: dict[str, list[str]] = {}
    for verb in _strong_verbs():
        for form in set(_conjugate(verb).values()):
            verbs.setdefault(form, []).append(verb)
    return verbs


def _forms_in(lemmas: set[str], word: str) -> set[Form]:
    verbs = [verb_of(lemma) for lemma in lemmas if lemma.endswith("n") and len(lemma) > 3]
    return {form for verb in verbs for form in Form if verb.joined(form) == word}


def looks_plural(verb: str) -> bool:
    """True of infinitives too."""
    return verb.endswith(("en", "ln", "rn")) or verb in ("sind", "tun", "sein")


def is_infinitive(word: str) -> bool:
    """Of a verb that is known."""
    return looks_plural(word) and verb_of(word).is_known


def other_number(word: str) -> list[str]:
    """The plural of a finite verb in the third person singular, and the other way round."""
    if word in AUXILIARIES:
        return [AUXILIARIES[AUXILIARIES.index(word) ^ 1]]
    verb = verb_of(lemma_as(word, "VV(FIN)"))
    pairs = [(Form.THIRD, Form.INFINITIVE), (Form.PAST, Form.PAST_PLURAL)]
    pairs += [(plural, singular) for singular, plural in pairs]
    return [verb.joined(other) for form, other in pairs if verb.joined(form) == word]


@once
def _strong_verbs() -> dict[str, list[str]]:
    lines = files(__package__).joinpath("strong_verbs.txt").read_text(encoding="utf-8").splitlines()
    return {line.split()[0]: line.split()[1:] for line in lines if not line.startswith("#")}


def _principal_parts(verb: str) -> tuple[str, str, str] | None:
    strong = _strong_verbs()
    if verb in strong:
        third, past, participle = strong[verb]
        return third, past, participle
    if sharp := next((one for one in with_sharp_s(verb) if one in strong), None):
        third, past, participle = map(swiss, strong[sharp])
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
        Form.GERUNDIVE: f"zu {verb}d",
    }
