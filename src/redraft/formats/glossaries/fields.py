"""The fields of a glossary entry, with their values in the spellings that people and tools use."""

import re
import unicodedata
from collections.abc import Mapping
from enum import StrEnum
from functools import lru_cache
from typing import Annotated, Generic, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator

from redraft.core.entries import Entry, Gender, PartOfSpeech
from redraft.formats.fields import tidy

T = TypeVar("T")


class TermStatus(StrEnum):
    PREFERRED = "preferred"
    ADMITTED = "admitted"
    FORBIDDEN = "forbidden"


@lru_cache(maxsize=1000)
def _key(spelling: str) -> str:
    """The same for "Not recommended" and "notRecommended", and for "preferredTerm-admn-sts" and "preferred"."""
    key = re.sub(r"(?<=\w)[\s_-]+", "", unicodedata.normalize("NFKC", spelling).strip().lower()).rstrip(".")
    return key.removesuffix("admnsts").removesuffix("term") or key


class Vocabulary(Generic[T]):
    """Spellings are separated by commas. Those of None say nothing that editing can use."""

    def __init__(self, kind: str, spellings: Mapping[T, str], silent: str = "-") -> None:
        self._kind = kind
        self._meanings: dict[str, T | None] = dict.fromkeys(["", *map(_key, silent.split(","))])
        self._meanings |= {_key(one): meaning for meaning, many in spellings.items() for one in many.split(",")}
        self._examples = ", ".join(many.split(",")[0] for many in spellings.values())

    def knows(self, text: str) -> bool:
        return _key(text) in self._meanings

    def get(self, text: str) -> T | None:
        return self._meanings.get(_key(text))

    def complaint(self, text: str) -> str:
        return f"'{text}' is not {self._kind}; use one of: {self._examples}"

    def read(self, value: object) -> T | None:
        if not self.knows(text := "" if value is None else str(value)):
            raise ValueError(self.complaint(text))
        return self.get(text)


PARTS_OF_SPEECH = Vocabulary(
    "a part of speech",
    {
        PartOfSpeech.NOUN: "noun, n, substantiv, subst, nomen, proper noun, proper name, name, noun phrase, eigenname, "
        "substantive, common noun, nom, sustantivo, sostantivo, sust, sost, s, nombre, nome, substantif, substantivo, "
        "nom commun, nom propre, nombre propio, nome proprio, nome próprio, zelfstandig naamwoord, zn, znw, "
        "substantief, eigennaam, rzeczownik, rzecz, rz, nazwa własna, существительное, имя существительное, сущ, "
        "имя собственное, 名詞, 名词, 名, 固有名詞, 专有名词, 專有名詞",
        PartOfSpeech.VERB: "verb, v, vb, verb phrase, verbe, verbo, werkwoord, ww, czasownik, czas, cz, глагол, гл, "
        "глаг, 動詞, 动词, 動, 动, サ変動詞",
        PartOfSpeech.ADJECTIVE: "adjective, adj, a, adjektiv, adjectif, adjetivo, aggettivo, agg, adjectivo, "
        "bijvoeglijk naamwoord, bn, bnw, adjectief, przymiotnik, przym, прилагательное, имя прилагательное, прил, "
        "形容詞, 形容词, 形, 形容動詞",
        PartOfSpeech.OTHER: "other, adverb, adv, preposition, conjunction, interjection, pronoun, adverbe, "
        "adverbio, advérbio, avverbio, avv, bijwoord, bw, przysłówek, наречие, нареч, 副詞, 副词",
    },
    silent="-, phrase, abbreviation, acronym, unknown, none, n/a, not selected",
)
GENDERS = Vocabulary(
    "a gender",
    {
        Gender.MASCULINE: "m, masculine, masc, maskulin, maskulinum, männlich, der, male, masculin, "
        "masculino, maschile, el, le, il, mannelijk, męski, rodzaj męski, m1, m2, m3, męskoosobowy, męskozwierzęcy, "
        "męskorzeczowy, мужской, мужской род, муж, м, м.р",
        Gender.FEMININE: "f, feminine, fem, feminin, femininum, weiblich, w, die, female, féminin, "
        "fém, femenino, feminino, femminile, la, vrouwelijk, v, żeński, rodzaj żeński, ż, женский, женский род, жен, "
        "ж, ж.р",
        Gender.NEUTER: "n, neuter, neut, nt, neutrum, neutral, sächlich, das, neutre, neutro, onzijdig, het, "
        "nijaki, rodzaj nijaki, средний, средний род, сред, ср, с, ср.р, с.р",
        Gender.COMMON: "c, common, common gender, de, de-woord, m/v, zijdig, utrum",
    },
    # "o" is the Dutch neuter and the Portuguese masculine article.
    silent="-, pl, plural, other, other gender, none, n/a, m/f, m/n, f/n, der/die, der/das, de/het, el/la, o, мн",
)
TRUTH = Vocabulary(
    "a truth value",
    {
        True: "true, yes, y, 1, 1.0, x, ja, j, wahr, case sensitive, sensitive",
        False: "false, no, n, 0, 0.0, -, nein, falsch, case insensitive, insensitive, permissive",
    },
)
STATUSES = Vocabulary(
    "a status",
    {
        TermStatus.PREFERRED: "preferred, recommended, standard, standardized, standardised, legal, regulated, "
        "official, mandatory, required, bevorzugt, empfohlen, vorzugsbenennung, genormt",
        TermStatus.ADMITTED: "admitted, approved, allowed, accepted, acceptable, permitted, valid, validated, active, "
        "confirmed, ok, synonym, erlaubt, zulässig, zugelassen, freigegeben, gültig",
        TermStatus.FORBIDDEN: "forbidden, deprecated, superseded, rejected, do not use, don't use, not recommended, "
        "not approved, not allowed, obsolete, outdated, prohibited, banned, blocked, blacklisted, avoid, non-term, "
        "verboten, veraltet, abgelehnt, gesperrt, unzulässig, nicht verwenden, nicht empfohlen, nicht erlaubt",
    },
)


def _term(text: str) -> str:
    if not (term := tidy(text)):
        raise ValueError("is empty")
    return term


def plural_of(text: str | None) -> str | None:
    return (text and tidy(text).strip("-")) or None


class EntryFields(BaseModel):
    source: Annotated[str, AfterValidator(_term)]
    target: Annotated[str, AfterValidator(_term)]
    pos: Annotated[PartOfSpeech | None, BeforeValidator(PARTS_OF_SPEECH.read)] = None
    gender: Annotated[Gender | None, BeforeValidator(GENDERS.read)] = None
    plural: str | None = None
    case_sensitive: Annotated[bool | None, BeforeValidator(TRUTH.read)] = None
    forbidden: Annotated[bool | None, BeforeValidator(TRUTH.read)] = None
    status: Annotated[TermStatus | None, BeforeValidator(STATUSES.read)] = None
    definition: str | None = None

    def entry(self) -> Entry:
        forbidden = bool(self.forbidden) or self.status is TermStatus.FORBIDDEN
        plural, definition = plural_of(self.plural), tidy(self.definition or "") or None
        return Entry(
            self.source, self.target, self.pos, self.gender, plural, self.case_sensitive, forbidden, definition
        )
