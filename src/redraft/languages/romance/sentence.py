"""Questions about the words of a parsed text, answered by the parser and by their spelling together."""

from collections.abc import Sequence
from functools import cache

from redraft.core.stand_ins import BLOCK_BREAK, PLACEHOLDER
from redraft.core.trees import POS, Tree
from redraft.languages.agreement.evidence import doubt_of_features
from redraft.languages.agreement.paradigms import Features, Form
from redraft.languages.romance.declension import CELLS, GENDERS
from redraft.languages.romance.paradigms import RomanceParadigms
from redraft.languages.romance.sounds import SILENT, Sounds

STOPS = frozenset([*".!?;:", BLOCK_BREAK])
_ADVERB_ENDINGS = ("mente", "ment")
# In nats: how much less likely than the best a guess of the parser may be, and still count.
_CLOSE = 2.0


class Sentence:
    """Words are given by their indices. One outside the text is no word of any kind."""

    def __init__(self, tree: Tree, paradigms: RomanceParadigms, sounds: Sounds) -> None:
        self.tree, self.paradigms, self.sounds = tree, paradigms, sounds
        self.words, self.lower = paradigms.tables.words, tree.lower
        self.cells, self.determiners = cache(self._cells), cache(self._determiners)
        self.is_adverb, self.is_noun = cache(self._is_adverb), cache(self._is_noun)
        self.verbs, self.adjectives = cache(self._verbs), cache(self._adjectives)

    def has_trait(self, name: str) -> bool:
        return name in self.words("traits")

    def is_in(self, index: int, name: str) -> bool:
        return self.lower(index) in self.words(name)

    def chance(self, index: int, *parts_of_speech: str) -> float:
        return token.chance(POS, *parts_of_speech) if (token := self.tree.at(index)) else 0.0

    def readings(self, index: int) -> Sequence[Form]:
        return self.paradigms.readings(self.lower(index))

    def _verbs(self, index: int) -> list[Form]:
        return (
            [host.verb for host in self.paradigms.hosts(self.lower(index))] if self.lower(index)[:1].isalpha() else []
        )

    def is_verb(self, index: int, *kinds: str) -> bool:
        """The kinds are values of `VerbForm`."""
        if not any(not kinds or form.features["VerbForm"] in kinds for form in self.verbs(index)):
            return False
        is_nothing_else = all(form.pos == "VERB" and not form.is_guess for form in self.readings(index))
        is_nothing_else &= self.lower(index) not in self.paradigms.lexicon.others
        return is_nothing_else or self.chance(index, "VERB", "AUX") > 0.3

    def is_form_of(self, index: int, name: str) -> bool:
        """Whether the word is a form of one of the verbs in a list."""
        if not any(form.lemma in self.words(name) for form in self.verbs(index)):
            return False
        return self.is_in(index, "function") or self.is_verb(index)

    def _adjectives(self, index: int) -> list[Form]:
        """The word's readings as an adjective or a participle."""
        if self.is_in(index, "adverbs") and not self.is_in(index, "prenominal"):
            # The French "plus" is a participle too.
            return []
        is_gerund = any(form.features["VerbForm"] == "Ger" for form in self.verbs(index))
        if (
            is_gerund
            and self.preposition(index + 1) in self.paradigms.governed(self.verbs(index)[0].lemma)
            and self.is_noun(index - 1)
        ):
            # With a complement, "correspondant" is a verb and does not agree.
            return []
        forms = [form for form in self.readings(index) if form.pos == "ADJ" or form.features.get("VerbForm") == "Part"]
        if any(form.pos == "VERB" and form.features["Gender"] == "Fem" for form in forms):
            # The dictionary has some feminine participles as adjectives of their own.
            return [form for form in forms if form.lemma != form.text]
        if not forms and self.chance(index, "ADJ") > 0.9 and self.is_noun(index - 1):
            # The dictionary has it only as a noun.
            return self.paradigms.guessed_adjectives(self.lower(index))
        return forms

    def adjective_chance(self, index: int) -> float:
        """That the word is an adjective or a participle here."""
        token, readings = self.tree.at(index), self.readings(index)
        if not (token and (own := self.adjectives(index))):
            return 0.0
        if own == list(readings) and not own[0].is_guess and token.lower not in self.paradigms.lexicon.others:
            return 1.0
        if self.is_form_of(index - 1, "have") and any(form.pos == "VERB" for form in own):
            return 1.0
        chance = self.chance(index, "ADJ")
        has_other_verb = any(form.pos == "VERB" and form not in own for form in readings)
        chance += self.chance(index, "VERB", "AUX") * (token.chance("VerbForm", "Part") if has_other_verb else 1)
        return chance

    def _determiners(self, index: int) -> list[Form]:
        following = token.text if (token := self.tree.at(index + 1)) else ""
        return [form for form in self.sounds.attribute_readings(self.lower(index), following) if form.pos == "DET"]

    def opens_bare_phrase(self, index: int) -> bool:
        """Whether the word is a determiner with no preposition in it, such as begins a subject or an object."""
        if self.preposition(index) and self.chance(index, "DET") < 0.5:
            return False
        return bool(self.determiners(index))

    def is_object_pronoun(self, word: str) -> bool:
        readings = self.sounds.pronoun_readings(word)
        return any(form.pos == "PRON" and form.lemma in self.words("object pronouns") for form in readings)

    def preposition(self, index: int) -> str:
        """Also the one in a contraction."""
        return self.sounds.parts(self.lower(index))[0]

    def _is_noun(self, index: int) -> bool:
        if self.chance(index, "NOUN", "PROPN") < 0.5 or self.is_in(index, "function"):
            return False
        has_pronoun = bool(self.verbs(index)) and all(host.clitics for host in self.paradigms.hosts(self.lower(index)))
        return not (has_pronoun and all(form.pos == "VERB" and not form.is_guess for form in self.readings(index)))

    def _is_adverb(self, index: int) -> bool:
        is_derived = self.lower(index).endswith(_ADVERB_ENDINGS) and self.chance(index, "NOUN") < 0.5
        return (
            self.is_in(index, "adverbs")
            or is_derived
            or (self.chance(index, "ADV") > 0.8 and not self.adjectives(index))
        )

    def before(self, index: int) -> int:
        """The word before, past any adverbs."""
        index -= 1
        while self.is_adverb(index) or self.lower(index) in SILENT:
            index -= 1
        return index

    def after(self, index: int) -> int:
        index += 1
        while self.is_adverb(index):
            index += 1
        return index

    def stops_between(self, first: int, last: int) -> int:
        return sum(self.lower(index) in STOPS for index in range(first, last))

    def may_have(self, index: int, features: Features) -> bool:
        return any(cell.items() >= features.items() for cell in self.cells(index))

    def _cells(self, index: int) -> list[dict[str, str]]:
        """The genders and numbers that a noun or a pronoun may have, by its spelling and its determiner."""
        token = self.tree.tokens[index]
        nominal = [form for form in self.readings(index) if form.pos in ("NOUN", "PRON") and not form.is_guess]
        forms = nominal or [form for form in self.readings(index) if "Gender" in form.features and not form.is_guess]
        cells = [cell for cell in CELLS if not forms or any(form.fits(cell) for form in forms)]
        determiners = self.determiners(index - 1)
        if shown := [cell for cell in cells if any(form.fits(cell) for form in determiners)]:
            return shown
        if usual := next(filter(None, (self.paradigms.tables["two genders"].get(form.lemma) for form in forms)), None):
            return [cell for cell in cells if cell["Gender"] == GENDERS[usual[0]]]
        if not forms and self.is_verb(index, "Fin"):
            return []
        if forms or token.text == PLACEHOLDER or not self.is_noun(index):
            return cells
        doubts = [doubt_of_features(token, cell) for cell in cells]
        return [cell for cell, doubt in zip(cells, doubts, strict=True) if doubt < min(doubts) + _CLOSE]

    def auxiliary_of(self, index: int) -> int | None:
        """The form of "have", "be" or a copula before a participle or an adjective, or before the first of several."""
        at = self.before(index)
        while self.is_in(at, "coordinators") or self.lower(at) == ",":
            at = self.before(at)
            if self.adjective_chance(at) < 0.5:
                return None
            at = self.before(at)
        if self.lower(at) in ("tous", "toutes", "tutti", "tutte"):
            at = self.before(at)
        return at if self.is_form_of(at, "have") or self.is_form_of(at, "copulas") else None

    def is_perfect_with_have(self, index: int) -> bool:
        auxiliary = self.auxiliary_of(index)
        return auxiliary is not None and self.is_form_of(auxiliary, "have") and self.is_verb(index, "Part")
