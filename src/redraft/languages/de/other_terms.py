"""German terms that are neither nouns nor verbs: adjectives, names and fixed phrases."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from redraft.core.ports import Repair, Site
from redraft.core.spans import Change, Span
from redraft.core.words import capitalise, cased_like, fold, longest_first, occurrences, rest_of_word
from redraft.languages.de import compounds, nouns
from redraft.languages.de.attributes import is_adjective
from redraft.languages.de.clauses import BECOMING, HAVING
from redraft.languages.de.conjugation import Form, forms_of
from redraft.languages.de.declension import ADJECTIVE_ENDINGS, adjective_stem, split_ending
from redraft.languages.de.heads import as_head
from redraft.languages.de.noun_terms import NounTerm
from redraft.languages.de.sentence import Sentence
from redraft.languages.de.spelling import with_swiss
from redraft.languages.de.tagging import lemma_as, word_tag
from redraft.languages.de.verb_forms import has_auxiliary

_UMLAUTED = frozenset("alt arm grob hart jung kalt klug krank kurz lang scharf schwach stark warm".split())
_IRREGULAR = {
    "gut": ("besser", "best"),
    "hoch": ("höher", "höchst"),
    "nah": ("näher", "nächst"),
    "groß": ("größer", "größt"),
}
# These stand only before a noun.
_ATTRIBUTIVE = frozenset("link ober unter inner äußer vorder hinter mittler besonder letzt nächst vorig heutig".split())
_UMLAUTS = str.maketrans("aou", "äöü")
_UNINFLECTED = 2.0


@dataclass(frozen=True)
class AdjectiveTerm:
    adjective: str

    def _stems(self) -> tuple[str, str, str]:
        """Positive, comparative and superlative, without endings."""
        word, stem = self.adjective, adjective_stem(self.adjective)
        if word in _IRREGULAR:
            return stem, *_IRREGULAR[word]
        raised = word.translate(_UMLAUTS) if word in _UMLAUTED else word
        superlative = raised + ("est" if re.search(r"(?<!en)d$|[tsßxz]$", word) else "st")
        return stem, (raised if word in _UMLAUTED else stem) + "er", superlative

    def _inflect(self, degree: int, ending: str) -> str:
        if not (degree or ending) or self.adjective.endswith(("a", "o", "y")):
            return self.adjective
        return self._stems()[degree] + ending

    @cached_property
    def _surfaces(self) -> frozenset[str]:
        return with_swiss(fold(self._inflect(degree, end)) for degree in range(3) for end in ("", *ADJECTIVE_ENDINGS))

    def find(self, sentence: Sentence) -> list[Span]:
        found = []
        for span in sentence.places(self._surfaces):
            left, right = rest_of_word(sentence.folded, span)
            if (not left or compounds.is_modifier(left)) and (not right or compounds.is_head(right)):
                found.append(span)
        return longest_first(found)

    def repairs(self, sentence: Sentence, site: Site) -> list[Repair]:
        indices = sentence.indices(site.span)
        index, word = indices[-1], sentence.words[indices[-1]]
        if site.span.start != sentence.words[indices[0]].span.start:
            return []
        if site.span.end < word.span.end:
            return self._out_of_compound(sentence, site, index) if len(indices) == 1 else []
        if sentence.is_noun(index) or not sentence.tag(index).startswith(("ADJ", "ADV", "VV", "PI", "FM", "PTKVZ")):
            return []
        stem, ending = split_ending(sentence.lower(index))
        lemma = lemma_as(sentence.lower(index), "ADJ(A)")
        attributive = "ADJ(A)" in (sentence.tag(index), word_tag(sentence.lower(index))) or sentence.is_noun(index + 1)
        is_participle = Form.PARTICIPLE in forms_of(sentence.lower(index)) and not sentence.is_finite(index)
        if sentence.tag(index).startswith("VV") and not (is_participle or (attributive and ending)):
            return []
        # "wurde behoben" tells of an action, which only another participle can.
        is_action = (
            is_participle and sentence.tag(index) == "VV(PP)" and has_auxiliary(sentence, index, BECOMING | HAVING)
        )
        if is_action and Form.PARTICIPLE not in forms_of(fold(self.adjective).split()[-1]):
            return []
        if ending and is_adjective(sentence, index) and sentence.is_noun(index + 1):
            return [Repair((_replace_words(sentence, site.span, self._inflect(_degree(stem, lemma), ending)),))]
        if adjective_stem(self.adjective) in _ATTRIBUTIVE and not is_adjective(sentence, index):
            return []
        options = [(self._inflect(_degree(stem, lemma), ending), _UNINFLECTED * (not attributive))] if ending else []
        if sentence.tag(index) != "ADJ(A)" or not ending or not sentence.is_noun(index + 1):
            degree = _degree(sentence.lower(index), lemma_as(sentence.lower(index), "ADJ(D)"))
            options.append((self._inflect(degree, ""), _UNINFLECTED * (attributive and bool(ending))))
        if attributive and not ending:
            # "lila" and "online" do not show the ending that their replacement needs.
            options += [(self._inflect(0, ending), 0.0) for ending in ADJECTIVE_ENDINGS]
        return [Repair((_replace_words(sentence, site.span, text),), penalty) for text, penalty in options]

    def _out_of_compound(self, sentence: Sentence, site: Site, index: int) -> list[Repair]:
        """The first part of a compound becomes an adjective: "Tageslimit", "tägliches Limit"."""
        end = sentence.words[index].span.end
        rest = capitalise(sentence.text[site.span.end : end].lstrip("-"))
        readings = nouns.analyse(fold(rest))
        if not readings or not sentence.is_noun(index):
            return []
        term = NounTerm(rest, readings, (adjective_stem(self.adjective),))
        plural = any(fold(rest) != noun.lemma for noun in readings)
        return [
            replace(r, choices=()) for r in as_head(term, sentence, Site(Span(site.span.start, end), plural), index)
        ]


def _degree(stem: str, lemma: str) -> int:
    if stem in (lemma, adjective_stem(lemma)):
        return 0
    return 1 if stem.endswith("er") else 2 if stem.endswith(("st", "ößt")) and not lemma.endswith("en") else 0


def _replace_words(sentence: Sentence, span: Span, text: str) -> Change:
    opens = sentence.opens(sentence.index_at(span.start))
    return Change(span, cased_like(span.of(sentence.text), text) if opens else text)


@dataclass(frozen=True)
class FixedTerm:
    """Words that never inflect. A name keeps its capitals too, and may be part of a compound."""

    text: str
    is_name: bool = False

    def find(self, sentence: Sentence) -> list[Span]:
        found = []
        for surface in {self.text, self.text.replace(" ", "-")}:
            for span in occurrences(fold(surface), sentence.folded):
                written = " ".join(span.of(sentence.text).replace("’", "'").split())
                left, right = rest_of_word(sentence.folded, span)
                spelled = (
                    written in (surface.replace("’", "'"), surface.upper()) or not self.is_name or surface.islower()
                )
                if spelled and not left and right in ("", "s" * self.is_name):
                    found.append(span)
        return longest_first(found)

    def repairs(self, sentence: Sentence, site: Site) -> list[Repair]:
        span, text = site.span, sentence.text
        before, after = text[span.start - 1 : span.start], text[span.end : span.end + 1]
        if not self.is_name:
            had_noun = any(sentence.is_noun(index) for index in sentence.indices(span))
            inflects = any(sentence.tag(index).startswith(("V", "ADJ(A)")) for index in sentence.indices(span))
            if before.isalnum() or after.isalnum() or (inflects and not had_noun) or (had_noun and self.text.islower()):
                return []
            return [Repair((_replace_words(sentence, span, self.text),))]
        # The draft may have left some of the name's words as they are.
        words = self.text.split()
        for count in range(1, len(words)):
            opening, closing = " ".join(words[:count]) + " ", " " + " ".join(words[-count:])
            if text.endswith(opening, 0, site.span.start):
                span = Span(site.span.start - len(opening), span.end)
            if re.match(re.escape(closing) + r"\b", text[site.span.end :]):
                span = Span(span.start, site.span.end + len(closing))
        span = self._with_translated_words(sentence, span)
        before, after = text[span.start - 1 : span.start], text[span.end : span.end + 1]
        name = "-" * before.isalnum() + self.text
        if after.isalnum():
            return [Repair((Change(Span(span.start, span.end + 1), f"{name}-{after.upper()}"),))]
        return [Repair((Change(span, name),))]

    def _with_translated_words(self, sentence: Sentence, span: Span) -> Span:
        """If the span has only the start of the name, nouns right after it are the rest: "Maple Kiste"."""
        written, words = span.of(sentence.text).split(), self.text.split()
        last = sentence.index_at(span.end - 1)
        if written == words[: len(written)]:
            for index in range(last + 1, last + 1 + len(words) - len(written)):
                if not sentence.is_noun(index):
                    break
                span = Span(span.start, sentence.words[index].span.end)
        return span
