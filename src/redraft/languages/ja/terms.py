"""What a Japanese term can be: a verb, an i-adjective, a word that does not inflect, or several of these."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from redraft.core.entries import PartOfSpeech
from redraft.core.spans import Span
from redraft.languages.ja.lexicon import COSTS, LISTS, UNINFLECTED, UNKNOWN, WORDS, Tag, tags_of
from redraft.languages.ja.paradigms import (
    CAUSATIVE,
    CONTINUATIVE,
    GODAN_LETTERS,
    I_ENDINGS,
    PASSIVE,
    POTENTIAL,
    Conjugation,
    Verb,
    adjective_ending,
    verb_of_noun,
    verbs_with_stem,
)
from redraft.languages.ja.segmenting import lattice_of, words_of
from redraft.languages.unspaced.lattice import ClearnessTest, Kind
from redraft.languages.unspaced.scripts import (
    IDEOGRAPHS,
    KATAKANA,
    is_hiragana,
    is_ideographic,
    is_katakana,
    narrowed,
    spelling_pattern,
)

# Glossaries mark what comes before a verb as in "～を保存する", and a noun that is a verb too as in "保存（する）".
_MARKS = re.compile(r"^[~～〜…]+[をにがと]?|[(（](?=(?:する|な|の)[)）]$)|(?<=[(（]する)[)）]$|(?<=[(（][なの])[)）]$")
_SURU = re.compile("(.+?)(する|します|できる|される|させる)")
_VOICES = {"できる": (POTENTIAL,), "される": (PASSIVE,), "させる": (CAUSATIVE,)}
_LOOKS_ICHIDAN = re.compile("[いきぎしじちにびみりえけげせぜてでねべめれ]る$")
_LOOKS_LIKE_VERB = re.compile(f"[{IDEOGRAPHS}{KATAKANA}][ぁ-ん]{{0,3}}(?<!ま)(?<!で)[{''.join(GODAN_LETTERS)}]$")
_INFLECTED_TAIL = re.compile("(?:[たてだで]|ない|ます|ません|です|ください|[てで]いる)$")
_COMPOUND_VERB = re.compile(f"[{IDEOGRAPHS}][ぁ-ん]{{0,2}}[{IDEOGRAPHS}]")
_WORD_COST = 8.0


@dataclass(frozen=True, slots=True)
class Term:
    """`word` is the form that takes particles, with its `tags`, and `adjective` is the stem of an i-adjective.

    `voices` are part of the verb's meaning, as in 利用できる. A `phrase` is inflected already, and stays as it is.
    """

    word: str | None = None
    tags: Tag = UNKNOWN
    verb: Verb | None = None
    voices: tuple[str, ...] = ()
    is_verb_guessed: bool = False
    adjective: str | None = None
    phrase: str | None = None
    part_of_speech: PartOfSpeech | None = None

    def find(self, text: str, is_clear_in: ClearnessTest | None = None) -> list[Span]:
        """The longest form at each place."""
        found: dict[int, Span] = {}
        for stem, end in self._forms(text):
            lattice = lattice_of(text)
            span = Span(stem.start, end)
            is_longer = end > found.get(span.start, Span(0, 0)).end
            if is_longer and lattice.has_word(span, _WORD_COST, is_clear_in):
                found[span.start] = span
        return sorted(found.values())

    def _forms(self, text: str) -> Iterator[tuple[Span, int]]:
        for span in _places(self.word or self.phrase, text):
            yield span, span.end
        if self.verb:
            for span in _places(self.verb.stem, text):
                yield from ((span, inflected.end) for inflected in self.verb.read(text, span.end))
        if self.word and (action := self.word.removesuffix("可能")) != self.word:
            # As a predicate, 使用可能 is 使用できる.
            yield from ((span, span.end) for span in _places(action and action + "でき", text))
        if self.adjective and (denied := self.adjective.removesuffix("な")) != self.adjective:
            yield from ((span, span.end) for span in _places(denied + "ありません", text))
        for span in _places(self.adjective, text):
            if ending := adjective_ending(I_ENDINGS, text, span.end):
                yield span, span.end + len(ending.text)
            elif text.startswith("さ", span.end):
                yield span, span.end + 1


def _places(spelling: str | None, text: str) -> list[Span]:
    return [Span(*match.span()) for match in spelling_pattern(spelling).finditer(narrowed(text))] if spelling else []


@lru_cache(maxsize=50_000)
def term_of(spelling: str, pos: PartOfSpeech | None = None) -> Term:
    text = _MARKS.sub("", spelling.strip()) or spelling
    last = words_of(text)[-1]
    if pos is PartOfSpeech.NOUN or not is_hiragana(text[-1]):
        return _uninflected(text, pos)
    if term := _suru_verb(text) or _native_verb(text, last.span.start):
        return term
    if Tag.ADJECTIVE in WORDS.get(last.span.of(text), UNKNOWN) and text.endswith("い"):
        return Term(adjective=text[:-1], part_of_speech=PartOfSpeech.ADJECTIVE)
    if last.kind is Kind.ADJECTIVE and text.endswith("な"):
        return Term(phrase=text, adjective=text[:-1], part_of_speech=PartOfSpeech.ADJECTIVE)
    if last.kind is Kind.WORD and (last.span.start == 0 or not is_hiragana(text)):
        return _uninflected(text, pos)
    if last.span.of(text) in ("な", "の", "に") and len(text) > 1:
        tags = {"な": Tag.NA, "の": Tag.NO, "に": Tag.NA | Tag.ADVERB}[text[-1]]
        return Term(text[:-1], tags | (_tags(text[:-1]) & Tag.NOUN))
    if _LOOKS_LIKE_VERB.search(text) and not _INFLECTED_TAIL.search(text):
        conjugation = Conjugation.ICHIDAN if _LOOKS_ICHIDAN.search(text) else Conjugation.GODAN
        return Term(verb=Verb(text, conjugation), is_verb_guessed=True, part_of_speech=PartOfSpeech.VERB)
    if pos is PartOfSpeech.ADJECTIVE and text.endswith("い"):
        return Term(adjective=text[:-1], part_of_speech=pos)
    if text.endswith(("くない", "でない", "ではない")):
        return Term(phrase=text, adjective=text[:-1])
    return Term(phrase=text) if _INFLECTED_TAIL.search(text) else _uninflected(text, pos)


def _tags(text: str) -> Tag:
    """A compound has the tags of its last part."""
    return tags_of(text) or tags_of(words_of(text)[-1].span.of(text))


def _uninflected(text: str, pos: PartOfSpeech | None) -> Term:
    tags, last = _tags(text), words_of(text)[-1].span
    term = Term(text, tags | Tag.NA if pos is PartOfSpeech.ADJECTIVE and not tags else tags)
    if any(word.span.of(text) == "の" for word in words_of(text)):
        return term
    if is_hiragana(text[-1]) and (verb := verb_of_noun(last.of(text))):
        return replace(term, verb=verb._replace(lemma=text[: last.start] + verb.lemma))
    is_verb = Tag.SURU in tags or pos is PartOfSpeech.VERB
    # Any loanword may be made a verb, and so may a word that the dictionary lacks.
    may_be_verb = not (tags or is_hiragana(text)) or is_katakana(last.of(text))
    if (is_verb and len(text) > 1) or may_be_verb:
        return replace(term, verb=Verb(text + "する", Conjugation.SURU), is_verb_guessed=not is_verb)
    is_only_noun = tags & UNINFLECTED == Tag.NOUN
    return replace(term, part_of_speech=PartOfSpeech.NOUN if is_only_noun else None)


def _suru_verb(text: str) -> Term | None:
    match = _SURU.fullmatch(text)
    if not match or WORDS.get(text, UNKNOWN) & (Tag.GODAN | Tag.ICHIDAN):
        return None
    stem, voices = match[1], _VOICES.get(match[2], ())
    if match[2] == "します" and (verb := verb_of_noun(stem + "し")) and Tag.SURU not in _tags(stem):
        return Term(verb=verb, part_of_speech=PartOfSpeech.VERB)
    term = Term(verb=Verb(stem + "する", Conjugation.SURU), voices=voices, part_of_speech=PartOfSpeech.VERB)
    if stem.endswith("く") and Tag.ADJECTIVE in WORDS.get(stem[:-1] + "い", UNKNOWN):
        return replace(term, adjective=stem[:-1])
    word = stem.removesuffix("に").removesuffix("を")
    # The 属 of 属する is no word by itself.
    if len(word) < 2 and is_ideographic(stem):
        return term
    return replace(term, word=word or None, tags=_tags(word) if word else UNKNOWN)


def _native_verb(text: str, last_start: int) -> Term | None:
    if text.endswith("ます") and (verb := verb_of_noun(text[:-2])):
        text, last_start = verb.lemma, 0
    lemma = text[last_start:]
    verbs = [verb for verb in verbs_with_stem(lemma[:-1]) if verb.lemma == lemma]
    if not verbs or (lemma in COSTS and Tag.ADVERB in WORDS[lemma]):
        return None
    verb = verbs[0]._replace(lemma=text)
    noun = verb.inflect(CONTINUATIVE)
    is_compound = bool(_COMPOUND_VERB.match(lemma))
    is_noun = noun in LISTS["action noun"] or (
        is_compound and (noun in COSTS or noun.endswith(("込み", "出し", "直し", "替え", "付け")))
    )
    return Term(noun if is_noun else None, Tag.NOUN, verb, part_of_speech=PartOfSpeech.VERB)
