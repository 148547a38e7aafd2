"""Russian word forms, from pymorphy3 and its OpenCorpora dictionary."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from pymorphy3 import MorphAnalyzer
from pymorphy3.units import DictionaryAnalyzer

from redraft.languages.agreement.paradigms import Features, Form
from redraft.languages.slavic.lexicon.dictionary import Dictionary
from redraft.languages.slavic.lexicon.forms import has
from redraft.languages.slavic.lexicon.tables import Tables

# Misspelled, colloquial, dated and poetic variants, and the cases that only a few nouns have.
_MARGINAL = frozenset("Erro Dist Infr Arch Slng V-oy V-ey V-be V-bi V-sh Cmp2 V-ej gen2 acc2 loc2 voct".split())
_NAMES_OF_PEOPLE = frozenset(["Name", "Surn", "Patr", "Init"])
_PERSONAL = ("он", "она", "оно", "они")


class RussianDictionary(Dictionary):
    def __init__(self, tables: Tables) -> None:
        super().__init__(tables)
        self._analyser = MorphAnalyzer(units=[DictionaryAnalyzer()])
        self._meanings = cache(self._meanings_of)

    def plain(self, word: str) -> str:
        return word.replace("ё", "е")

    def readings(self, word: str) -> list[Form]:
        parses = self._parses(word)
        usual = [parse for parse in parses if not self._is_marginal(parse.tag)]
        # The second locative, as in "в углу", shares its spelling with the dative.
        second_locatives = [parse for parse in parses if "loc2" in parse.tag.grammemes and usual]
        return [form for parse in [*(usual or parses), *second_locatives] for form in self._forms(parse)]

    def forms(self, lemma: str) -> list[Form]:
        lemmas = _PERSONAL if lemma == _PERSONAL[0] else [lemma]
        parses = [parse for one in lemmas for parse in self._parses(one) if parse.normal_form == one]
        lexemes = {parse.methods_stack[0][2]: parse for parse in parses}.values()
        forms: list[Form] = []
        for paradigm in sorted((lexeme.lexeme for lexeme in lexemes), key=self._rank_of_paradigm):
            # A word that is colloquial as a whole keeps its forms.
            usual = [parse for parse in paradigm if not self._is_marginal(parse.tag)] or paradigm
            forms += [form for parse in sorted(usual, key=self._rank_of_form) for form in self._forms(parse)]
        return forms

    def after_preposition(self, noun: Form, preposition: str | None) -> Form:
        """One says "в углу", but "об угле"."""
        is_place = preposition in ("в", "на") and has(noun, "Case", "Loc") and has(noun, "Number", "Sing")
        second = self.second_locative(noun.lemma) if is_place else None
        return replace(noun, text=second) if second else noun

    def second_locative(self, lemma: str) -> str | None:
        """The form that "в" and "на" need, of the nouns that must have it."""
        if lemma not in self.tables.words("second_locatives"):
            return None
        forms = (one for parse in self._parses(lemma) for one in parse.lexeme if "loc2" in one.tag.grammemes)
        return next((str(form.word) for form in forms), None)

    def is_transitive(self, lemma: str) -> bool:
        if lemma.endswith(("ся", "сь")):
            return False
        return not (parses := self._parses(lemma)) or any("tran" in parse.tag.grammemes for parse in parses)

    def verbal_nouns(self, lemma: str) -> list[str]:
        """Of those that the rules give, only the first counts: "измена" is not what "изменить" does."""
        verb = lemma.removesuffix("ся")
        if verb in self.tables["irregular verbal nouns"]:
            return self.tables["irregular verbal nouns"][verb]
        return [form.lemma for form in self.derived(verb, "verbal nouns", "NOUN") if has(form, "Animacy", "Inan")][:1]

    def _rank_of_paradigm(self, paradigm: list[Any]) -> tuple[int, int]:
        return min(map(self._rank_of_form, paradigm)), max(map(self._rank_of_form, paradigm))

    def _rank_of_form(self, parse: Any) -> int:
        """Of two plurals, "договоры" is the usual one and "договора" is not, unless the table says so."""
        if parse.word in self.tables.words("usual_plurals"):
            return 0
        is_masculine_plural = {"NOUN", "masc", "plur"} <= parse.tag.grammemes
        return 2 if is_masculine_plural and parse.word.endswith(("а", "я")) else 1

    def _parses(self, word: str) -> list[Any]:
        parses = [parse for parse in self._analyser.parse(word) if _NAMES_OF_PEOPLE.isdisjoint(parse.tag.grammemes)]
        if any("Abbr" not in parse.tag.grammemes for parse in parses):
            parses = [parse for parse in parses if "Abbr" not in parse.tag.grammemes]
        common = [parse for parse in parses if parse.normal_form not in self.tables.words("rare_homographs")]
        parses = common or parses
        # "его", "её" and "их" are listed as adjectives too, in every case and gender.
        return [parse for parse in parses if not {"ADJF", "Fixd", "Anph"} <= parse.tag.grammemes]

    def _is_marginal(self, tag: Any) -> bool:
        return not _MARGINAL.isdisjoint(tag.grammemes)

    def _forms(self, parse: Any) -> Iterator[Form]:
        lemma = _PERSONAL[0] if parse.normal_form in _PERSONAL else parse.normal_form
        for pos, features in self._meanings(parse.tag.grammemes):
            yield Form(parse.word, lemma, pos, features)
            if lemma in self.tables.words("imperfective_too") and features.get("Tense") == "Fut":
                yield Form(parse.word, lemma, pos, {**features, "Aspect": "Imp", "Tense": "Pres"})

    def _meanings_of(self, grammemes: frozenset[str]) -> list[tuple[str, Features]]:
        """OpenCorpora's tag in the terms of Universal Dependencies."""
        tags = self.tables["tags"]
        pairs = (pair for grammeme, said in tags.items() if grammeme in map(str.lower, grammemes) for pair in said)
        features = {name: value for name, _, value in (pair.partition(":") for pair in pairs)}
        pos = features.pop("Pos", "X")
        if pos == "PRON" and features.get("Person") == "3":
            features.setdefault("PrepCase", "Npr")
        if "ms-f" in grammemes:
            return [(pos, {**features, "Gender": gender}) for gender in ("Masc", "Fem")]
        return [(pos, features)]
