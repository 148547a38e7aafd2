"""The endings of Japanese verbs and adjectives, read and written."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from redraft.languages.ja.lexicon import BY_STEM, WORDS, Tag, read_rows

PLAIN, PAST, TE, CONTINUATIVE = "plain", "past", "te", "continuative"
POTENTIAL, PASSIVE, CAUSATIVE = VOICES = "potential", "passive", "causative"
ATTRIBUTIVE, ADVERBIAL, LABEL = "attributive", "adverbial", "label"

# A godan verb's last syllable with each of the vowels, and in its te and past forms.
_SYLLABLES = {
    row[2]: dict(zip("AIUEOTP", row, strict=True))
    for row in map(
        str.split,
        [
            "わ い う え お って った",
            "か き く け こ いて いた",
            "が ぎ ぐ げ ご いで いだ",
            "さ し す せ そ して した",
            "た ち つ て と って った",
            "な に ぬ ね の んで んだ",
            "ば び ぶ べ ぼ んで んだ",
            "ま み む め も んで んだ",
            "ら り る れ ろ って った",
        ],
    )
}
GODAN_LETTERS = tuple(_SYLLABLES)
_IRREGULAR = {
    "行く": {"T": "って", "P": "った"},
    "いく": {"T": "って", "P": "った"},
    "問う": {"T": "うて", "P": "うた"},
}
_VERB_ROWS = read_rows("endings.txt")


class Conjugation(Enum):
    """Each value is a column of endings.txt."""

    GODAN = 1
    ICHIDAN = auto()
    SURU = auto()


class Ending(NamedTuple):
    form: str
    text: str
    followed_by: re.Pattern[str]

    def is_at(self, text: str, start: int) -> bool:
        return text.startswith(self.text, start) and bool(self.followed_by.match(text, start + len(self.text)))


class Inflected(NamedTuple):
    """A form of a verb that was read in a text, and the offset at which it ends."""

    voices: tuple[str, ...]
    form: str
    end: int


class Verb(NamedTuple):
    lemma: str
    conjugation: Conjugation

    @property
    def stem(self) -> str:
        return self.lemma[: -2 if self.conjugation is Conjugation.SURU else -1]

    def inflect(self, form: str, voices: tuple[str, ...] = ()) -> str:
        wanted = voices[0] if voices else form
        word = self.stem + next(ending.text for ending in self._endings if ending.form == wanted)
        return Verb(word + "る", Conjugation.ICHIDAN).inflect(form, voices[1:]) if voices else word

    def read(self, text: str, start: int, voices: tuple[str, ...] = ()) -> Iterator[Inflected]:
        """The forms that the text may have, where this verb's stem ends at `start`."""
        for ending in self._endings:
            if not ending.is_at(text, start):
                continue
            end = start + len(ending.text)
            if ending.form not in VOICES:
                yield Inflected(voices, ending.form, end)
            elif not voices or (voices == (CAUSATIVE,) and ending.form == PASSIVE):
                yield from _ANY_ICHIDAN.read(text, end, (*voices, ending.form))

    @property
    def _endings(self) -> list[Ending]:
        return _endings(self.conjugation, self.lemma[-2:] if self.lemma[-2:] in _IRREGULAR else self.lemma[-1])


SURU = Verb("する", Conjugation.SURU)
NARU = Verb("なる", Conjugation.GODAN)
_ANY_ICHIDAN = Verb("る", Conjugation.ICHIDAN)


@cache
def _endings(conjugation: Conjugation, last_letters: str) -> list[Ending]:
    syllables = str.maketrans(_SYLLABLES[last_letters[-1]] | _IRREGULAR.get(last_letters, {}))
    return [Ending(row[0], row[conjugation.value].translate(syllables), re.compile(row[4])) for row in _VERB_ROWS]


def verbs_with_stem(stem: str) -> Iterator[Verb]:
    for lemma in BY_STEM.get(stem, ()):
        if Tag.ICHIDAN in WORDS[lemma] and lemma.endswith("る"):
            yield Verb(lemma, Conjugation.ICHIDAN)
        if Tag.GODAN in WORDS[lemma] and lemma.endswith(GODAN_LETTERS):
            yield Verb(lemma, Conjugation.GODAN)


def verb_of_noun(noun: str) -> Verb | None:
    """The verb whose continuative form the noun is, as 取り消す for 取り消し."""
    verbs = (*verbs_with_stem(noun[:-1]), *verbs_with_stem(noun))
    return next((verb for verb in verbs if verb.inflect(CONTINUATIVE) == noun), None)


_ADJECTIVE_ROWS = read_rows("adjectives.txt")
I_ENDINGS = [Ending(form, text, re.compile(followed_by)) for form, text, _, followed_by in _ADJECTIVE_ROWS]
NA_ENDINGS = [Ending(form, text, re.compile(followed_by)) for form, _, text, followed_by in _ADJECTIVE_ROWS]


def adjective_ending(endings: list[Ending], text: str, start: int) -> Ending | None:
    return next((ending for ending in endings if ending.is_at(text, start)), None)


def ending_for(endings: list[Ending], form: str, text: str, end: int) -> str:
    """The ending of a form, for an adjective that is to end at this offset of the text."""
    return next(one.text for one in endings if one.form == form and one.followed_by.match(text, end))
