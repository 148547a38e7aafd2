"""A German sentence with its parts of speech."""

from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property, lru_cache

from redraft.core.spans import Change, Span
from redraft.core.stand_ins import PLACEHOLDER
from redraft.core.words import Word, cased_like, fold, occurrences
from redraft.languages.de import nouns, punctuation
from redraft.languages.de.conjugation import AUXILIARIES, Form, forms_of
from redraft.languages.de.declension import ADJECTIVE_ENDINGS, CONTRACTIONS, DETERMINERS, PREPOSITIONS, split_ending
from redraft.languages.de.punctuation import OPTIONAL_ENDING, QUOTES, SENTENCE_ENDS
from redraft.languages.de.retagging import with_mended_verbs
from redraft.languages.de.tagging import is_stem_of, tags_in_context, word_tag

COORDINATORS = frozenset("und oder sowie bzw bzw. aber sondern".split())
_PRONOUNS = "ich du er sie es wir ihn ihm ihnen sich uns man dessen deren denen".split()
FUNCTION_WORDS = frozenset(
    [*DETERMINERS, *CONTRACTIONS, *PREPOSITIONS, *COORDINATORS, *_PRONOUNS, *AUXILIARIES, "als", "wie"]
)
_BEFORE_ATTRIBUTE = frozenset("des der eines einer dieses dieser aller von Ihrer Ihres".split())


def _is_code(word: str) -> bool:
    """A flag, a file's ending or a key."""
    return (
        word[-1:].isalnum()
        and not word[0].isdigit()
        and not word.rpartition("-")[2].istitle()
        and (word[0] in "-.*" or "." in word)
    )


class Sentence:
    """Words by index. Indices outside the text give empty strings, so that scans need no bounds checks."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.folded = fold(text)

    @cached_property
    def words(self) -> list[Word]:
        return punctuation.split_words(self.text)

    def __len__(self) -> int:
        return len(self.words)

    def word(self, index: int) -> str:
        return self.words[index].text if 0 <= index < len(self.words) else ""

    def lower(self, index: int) -> str:
        return fold(self.word(index))

    def tag(self, index: int) -> str:
        return self._tags[index] if 0 <= index < len(self.words) else ""

    @cached_property
    def _tags(self) -> list[str]:
        # The tagger has learnt from whole sentences.
        tags = tags_in_context((*map(self._for_tagger, range(len(self))), "."))[:-1]
        tags = ["ADJ(A)" if self._is_capitalised_adjective(index) else tag for index, tag in enumerate(tags)]
        return with_mended_verbs([word.text for word in self.words], tags)

    def _for_tagger(self, index: int) -> str:
        word = self.word(index)
        if self._is_capitalised_adjective(index):
            return word.lower()
        # A long capitalised word inside a sentence is a noun, and analysing it is what takes the tagger's time.
        if word.rpartition("-")[2].istitle() and ("-" in word or (len(word) > 9 and not self.opens(index))):
            return "Haus"
        return "X" if word == PLACEHOLDER or _is_code(word) else word

    def _is_capitalised_adjective(self, index: int) -> bool:
        """Labels and careless drafts capitalise the adjective before a noun."""
        word = self.lower(index)
        following = self.word(index + 1)
        is_before_noun = following.istitle() or following == PLACEHOLDER or _is_code(following)
        if not (self.word(index).istitle() and is_before_noun and word.endswith(ADJECTIVE_ENDINGS)):
            return False
        endings = (word[cut:] for cut in range(max(len(word) - 5, 1)))
        is_noun = any(not noun.adjectival or following.istitle() for ending in endings for noun in nouns.listed(ending))
        return not is_noun and word not in DETERMINERS and word_tag(word) == "ADJ(A)"

    def places(self, surfaces: Iterable[str]) -> list[Span]:
        """Where the text has any of these lower-case spellings. Most are absent, which is quick to see."""
        return [span for surface in surfaces if surface in self.folded for span in occurrences(surface, self.folded)]

    @cached_property
    def _enclosures(self) -> list[int | None]:
        return punctuation.enclosures(self.text, self.words)

    def enclosure(self, index: int) -> int | None:
        """The bracket or quotation mark that the word stands inside."""
        return self._enclosures[index] if 0 <= index < len(self.words) else None

    def optional_ending(self, index: int) -> Span | None:
        """The "(en)" of "Datei(en)", or the ":innen" of "Kund:innen"."""
        match = OPTIONAL_ENDING.match(self.text, self.words[index].span.end)
        return Span(*match.span()) if match else None

    def stands_apart(self, index: int) -> bool:
        start, end = self.words[index].span
        return not (self.text[start - 1 : start] + self.text[end : end + 1]).strip()

    def starts_line(self, index: int) -> bool:
        """Whether the word opens an item of a list, or a paragraph. A single line break may only wrap a sentence."""
        if not 0 < index < len(self.words):
            return False
        gap = self.text[self.words[index - 1].span.end : self.words[index].span.start]
        is_item = "\n" in gap and self.word(index)[0] in "*•-" and self.word(index - 1).isalpha()
        return len(gap) > 2 or gap == "\n\n" or is_item

    def index_at(self, offset: int) -> int:
        return bisect_right(self.words, offset, key=lambda word: word.span.start) - 1

    def indices(self, span: Span) -> range:
        return range(self.index_at(span.start), self.index_at(span.end - 1) + 1)

    def opens(self, index: int) -> bool:
        """Whether a word here would be capitalised whatever its class."""
        before = self.word(index - 1)
        return before in SENTENCE_ENDS or (before != "," and not before[-1].isalpha())

    def opens_clause(self, index: int) -> bool:
        return self.lower(index - 1) in (",", "(", *SENTENCE_ENDS)

    def needs_capital(self, index: int) -> bool:
        """Whether the word opens a sentence, or a label in quotes."""
        if self.word(index - 1) in QUOTES and self.enclosure(index) == index - 1:
            return True
        while self.word(index - 1) in ("(", "*", "-", "•", "–"):
            index -= 1
        return self.word(index - 1) in SENTENCE_ENDS - {";"}

    def is_label(self, index: int) -> bool:
        """Whether the word is no German prose: a placeholder, a flag, or a closing quotation mark."""
        word = self.word(index)
        is_closing = word in (*QUOTES, ">") and self.enclosure(index - 1) not in (None, self.enclosure(index))
        return word == PLACEHOLDER or is_closing or _is_code(word)

    def start_of_label(self, index: int) -> int:
        """The opening mark, if the word is a closing one."""
        opening = self.enclosure(index - 1)
        return opening if opening is not None and opening != self.enclosure(index) else index

    def is_noun(self, index: int) -> bool:
        word, following = self.word(index), self.word(index + 1)
        if word.isalpha() and self.word(index - 1) == "-" and self.lower(index - 2) in (",", *COORDINATORS):
            return True
        last_part = word.rpartition("-")[2]
        if not last_part[:1].isupper() and not (last_part[:1].islower() and not last_part.islower()):
            return False
        if self.lower(index) in ("sie", "ihnen", "z.b.", "z. b.") or self.tag(index) in ("PPOSAT", "ART"):
            return False
        if self._is_capitalised_adjective(index) or _is_code(word):
            return False
        if not self.opens(index) or "-" in word or self._follows_count(index):
            return True
        if following == "Sie":
            return False
        if self.tag(index).startswith(("N", "FM", "XY", "TRUNC")):
            return not self._is_opening_verb(index)
        if following in ("ist", "wird", "wurde", "muss", "kann") and self.tag(index).startswith(("ADJ", "V")):
            return any(noun.lemma == self.lower(index) for noun in nouns.listed(self.lower(index))) or word.endswith(
                "n"
            )
        # An infinitive before another verb or an attribute is a noun: "Senden fehlgeschlagen", "Senden der Daten".
        is_action = self.tag(index + 1).startswith(("V", "ADJ(D)")) or following in _BEFORE_ATTRIBUTE
        return self.tag(index).startswith("VV") and is_action and Form.INFINITIVE in forms_of(self.lower(index))

    def _follows_count(self, index: int) -> bool:
        """After "%d" or a number a capital most often marks a noun, though a message may start there."""
        is_count = self.word(index - 1) == PLACEHOLDER or self.word(index - 1).isdigit()
        return is_count and bool(nouns.listed(self.lower(index))) and self.tag(index).startswith(("N", "VV", "ADJ"))

    def _is_opening_verb(self, index: int) -> bool:
        """The tagger takes "Lösche" and "Entpacke" for nouns."""
        word, following = self.lower(index), self.lower(index + 1)
        if not word.endswith("e") or not is_stem_of(word[:-1], "VV", "VVnp"):
            return False
        has_object = following in ("den", "die", "das", "ein", "eine", "einen", "alle") or self.tag(index + 1) == "NN"
        return has_object or not nouns.listed(word)

    def is_finite(self, index: int) -> bool:
        if self.opens(index) and self.tag(index).startswith("N"):
            return self._is_opening_verb(index) and not self.is_noun(index)
        return self.tag(index).endswith(("(FIN)", "(IMP)")) and not self.is_noun(index)

    def rewrite(self, index: int, text: str) -> Change:
        """Replace a word, keeping its initial capital."""
        return Change(self.words[index].span, cased_like(self.word(index), text))

    def with_ending(self, index: int, ending: str) -> Change:
        """Replace only an adjective's ending, so that markup inside the word stays where it is."""
        end = self.words[index].span.end
        return Change(Span(end - len(split_ending(self.lower(index))[1]), end), ending)

    def remove(self, index: int) -> Change:
        """Delete a word with one of the spaces beside it, the one before if there is one."""
        start, end = self.words[index].span
        if self.text[start - 1 : start] == " ":
            return Change(Span(start - 1, end), "")
        return Change(Span(start, end + (self.text[end : end + 1] == " ")), "")


@lru_cache(maxsize=64)
def sentence_of(text: str) -> Sentence:
    return Sentence(text)
