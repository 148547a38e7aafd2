"""The words of a text, and the noun phrases that their order and spelling show."""

from collections.abc import Sequence
from functools import cache

from redraft.core.spans import Span
from redraft.core.stand_ins import PLACEHOLDER
from redraft.core.trees import Token, Tree
from redraft.core.words import fold
from redraft.languages.agreement.paradigms import Form, only
from redraft.languages.slavic.lexicon.forms import AGREEING, is_attribute
from redraft.languages.slavic.lexicon.paradigms import SlavicParadigms
from redraft.languages.slavic.lexicon.terms import NOMINATIVE
from redraft.languages.slavic.reading.words import QUOTES, SENTENCE_ENDS, Word, read_word


class Phrases:
    """`inside` has the words at the site. Of a hyphenated word that the site cuts, only that part is read."""

    def __init__(self, tree: Tree, paradigms: SlavicParadigms, site: Span) -> None:
        self.tree, self.paradigms, self.tables, self.site = tree, paradigms, paradigms.tables, site
        self.words = [self._read(token) for token in tree]
        self.inside = [self.words[token.index] for token in tree.within(site)]
        self.modifiers, self.modified = cache(self._modifiers), cache(self._modified)
        self.is_label = cache(self._is_label)

    def __getitem__(self, index: int) -> Word:
        """Outside the text there is an empty word, so that scans need no bounds checks."""
        if 0 <= index < len(self.words):
            return self.words[index]
        return Word(index, "", [(Form("", "", "PUNCT"), 0.0)], self.tables)

    def before(self, word: Word) -> Word:
        return self[word.index - 1]

    def after(self, word: Word) -> Word:
        return self[word.index + 1]

    def between(self, one: Word, other: Word) -> list[Word]:
        return self.words[min(one.index, other.index) + 1 : max(one.index, other.index)]

    def token(self, word: Word) -> Token:
        return self.tree.tokens[word.index]

    def before_phrase(self, noun: Word) -> Word:
        modifiers = self.modifiers(noun)
        return self.before(modifiers[-1] if modifiers else noun)

    def preposition(self, noun: Word) -> Word | None:
        return before if (before := self.before_phrase(noun)).is_preposition else None

    def numeral(self, noun: Word) -> Word | None:
        """A placeholder may stand for one."""
        return next((word for word in self.modifiers(noun) if word.is_numeral or word.text == PLACEHOLDER), None)

    def is_possessive(self, word: Word) -> bool:
        """As "его" is in "его имя", and not in "удалите его"."""
        return word.is_in("possessives") and self.modified(word) is not None

    def is_relative(self, word: Word) -> bool:
        if not word.is_in("relatives"):
            return False
        earlier = self.words[: word.index]
        return any(one.is_nominal for one in earlier) and any(one.text in (",", "(") for one in earlier)

    def is_noun_like(self, word: Word) -> bool:
        """A noun, or any pronoun that stands for one."""
        return word.is_nominal or self.is_relative(word)

    def own_case(self, adjective: Word) -> str | None:
        """That of an adjective which shares only its gender with a noun: "быстрее старой", "uznać za ważną"."""
        before = self.before(adjective)
        if before.is_in("taken_for"):
            return "Acc"
        comparative = self.before(before) if before.is_in("than") else before
        return "Gen" if comparative.has("Degree", "Cmp") and comparative.best.pos == "ADJ" else None

    def is_name_of_another(self, word: Word) -> bool:
        """As in "кнопка «Пуск»" and "пакет Debian", where other words agree with the first noun."""
        return (word.is_foreign or self.is_label(word)) and self.before_phrase(word).is_noun

    def _read(self, token: Token) -> Word:
        span = token.span
        if span.overlaps(self.site):
            span = Span(max(span.start, self.site.start), min(span.end, self.site.end))
        before = self.tree.lower(token.index - 1)
        opens_sentence = before in SENTENCE_ENDS or (before in QUOTES and token.text.istitle())
        return read_word(token, fold(span.of(self.tree.text)), opens_sentence, self.paradigms)

    def _is_label(self, word: Word) -> bool:
        """Whether it, or its phrase, is quoted or capitalised as the name of a button or a field is."""
        for first in [word, *(self.modifiers(word) if word.is_noun else [])]:
            # A label is in the nominative, unlike "Европейского союза".
            if first.is_attribute and not first.agrees(NOMINATIVE):
                continue
            before, token = self.before(first), self.token(first)
            is_quoted = before.text in QUOTES and self.token(before).span.end == token.span.start
            if is_quoted:
                before = self.before(before)
            is_capitalised = token.text[0].isupper() and not token.text.isupper()
            if before.text not in SENTENCE_ENDS and before.text != ":" and is_capitalised:
                return True
            if is_quoted and before.is_noun:
                return True
        return False

    def _modified(self, word: Word) -> Word | None:
        """The noun among whose modifiers the word stands."""
        noun = next((other for other in self.words[word.index + 1 :] if other.is_noun), None)
        return noun if noun and word in self.modifiers(noun) else None

    def _modifiers(self, noun: Word) -> list[Word]:
        """The words between a noun and the place of its preposition, from right to left."""
        found: list[Word] = []
        # These belong to the phrase only if a modifier or a preposition comes before them.
        pending: list[Word] = []
        for word in reversed(self.words[: noun.index]):
            if self._is_modifier(word, noun, [*found, *pending]):
                found, pending = [*found, *pending, word], []
            elif _may_stand_among_modifiers(word, has_modifier=bool(found)):
                pending.append(word)
            else:
                is_whole = word.is_preposition and not any(one.is_coordinator for one in pending)
                return found + pending if is_whole else found
        return found

    def _is_modifier(self, word: Word, noun: Word, later: Sequence[Word]) -> bool:
        is_joined = bool(later) and later[-1].is_coordinator
        if word.text == PLACEHOLDER or word.text in QUOTES or word.is_in("possessives"):
            return not is_joined
        is_counted = any(one.is_numeral for one in later)
        is_determiner = word.is_determiner and (is_counted or word.agrees_with(noun))
        if self.is_relative(word) or not (word.is_attribute or word.is_numeral or is_determiner):
            return False
        # In "файлы, имеющие другой формат" the participle has the noun for its object.
        if word.has("Voice", "Act") and not (is_counted or _all_agree([word, *later], noun)):
            return self.before(word).is_numeral
        return self._opens_list(word, later) if is_joined else True

    def _opens_list(self, word: Word, later: Sequence[Word]) -> bool:
        """Before a comma or "and", an adjective may as well end the phrase or the clause before."""
        before = self.before(word)
        if (before.is_noun and word.agrees_with(before)) or before.is_in("copulas"):
            return False
        others = [form for other in later for form in other.forms if is_attribute(form) or form.pos == "NUM"]
        return any(word.agrees(only(form.features, ["Case"])) for form in others)


def _all_agree(words: Sequence[Word], noun: Word) -> bool:
    attributes = [word for word in words if word.is_attribute]
    return any(all(word.agrees(only(form.features, AGREEING)) for word in attributes) for form in noun.forms)


def _may_stand_among_modifiers(word: Word, has_modifier: bool) -> bool:
    if word.is_in("emphatic_particles") or (word.is_foreign and len(word.forms) == 1):
        return True
    return has_modifier and (word.best.pos in ("ADV", "PART") or word.is_coordinator or word.is_in("adversatives"))
