"""Notes on grammar that people write after a term: "file (noun)", "See (f)", "table(s)"."""

import re
from typing import NamedTuple

from redraft.core.entries import Gender, PartOfSpeech
from redraft.formats.glossaries.fields import GENDERS, PARTS_OF_SPEECH

_NOTE = re.compile(r"(?<=[\w.])(?P<space> *)[({\[（](?P<text>[^(){}\[\]（）]{1,30}?)\.?[)}\]）]$")
_GENDERS = frozenset("m f n nt der die das de het ż м ж ср".split())
_NUMBERS = frozenset("pl plural sg sing singular".split())
# Of the short names for a part of speech, others are as often a unit or a word.
_SHORT_PARTS_OF_SPEECH = frozenset("n v vb adj adv сущ гл 名詞 名词 動詞 动词 形容詞 形容词".split())
_ORDINARY_WORDS = frozenset(["name", "other", "nombre", "nome"])
_OPTIONAL_PLURALS = ("s", "es", "n", "en", "e")


class Noted(NamedTuple):
    """A pair of terms without their notes, and what those say."""

    source: str
    target: str
    pos: PartOfSpeech | None = None
    gender: Gender | None = None


def without_notes(source: str, target: str) -> Noted:
    on_source, on_target = _NOTE.search(source), _NOTE.search(target)
    if not (on_source or on_target):
        return Noted(source, target)
    bare_source = source[: on_source.start()] if on_source else source
    bare_target = target[: on_target.start()] if on_target else target
    of_source, of_target = (note["text"] if note else "" for note in (on_source, on_target))
    if on_source and not on_source["space"] and of_source in _OPTIONAL_PLURALS:
        return Noted(bare_source, bare_target if on_target and not on_target["space"] else target)
    # What both languages have is part of the term, as in "length (m)".
    if of_source == of_target and len(of_source) == 1 and of_source != "v":
        return Noted(source, target)
    gender = GENDERS.get(of_target) if of_target in _GENDERS else None
    source_pos, target_pos = _part_of_speech(of_source), None if gender else _part_of_speech(of_target)
    return Noted(
        bare_source if source_pos or of_source in _GENDERS or of_source.lower() in _NUMBERS else source,
        bare_target if target_pos or gender or of_target.lower() in _NUMBERS else target,
        target_pos or source_pos,
        gender,
    )


def _part_of_speech(note: str) -> PartOfSpeech | None:
    is_plain = note in _SHORT_PARTS_OF_SPEECH or note.lower() in ("adj", "adv")
    return PARTS_OF_SPEECH.get(note) if is_plain or (len(note) > 3 and note.lower() not in _ORDINARY_WORDS) else None
