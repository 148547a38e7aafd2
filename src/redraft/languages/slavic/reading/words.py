"""A word of a draft, with the readings that the dictionary and the parser leave it."""

from collections.abc import Sequence

from redraft.core.stand_ins import BLOCK_BREAK
from redraft.core.trees import POS, Token
from redraft.languages.agreement.evidence import doubt_of_pos
from redraft.languages.agreement.paradigms import Features, Form, only
from redraft.languages.slavic.lexicon.forms import AGREEING, FOREIGN, NOUNS, as_noun, has, is_adjectival, is_attribute
from redraft.languages.slavic.lexicon.paradigms import SlavicParadigms
from redraft.languages.slavic.lexicon.tables import Tables

QUOTES = frozenset("\"«»„“”‘’'`")
SENTENCE_ENDS = frozenset(["", ".", "!", "?", "…", "|", "•", BLOCK_BREAK])
_NOMINAL = (*NOUNS, "PRON", FOREIGN)
_CLOSED_CLASSES = ("determiners", "relatives", "pickers", "few", "copulas", "auxiliaries")

# In nats. The dictionaries list many a common adjective as a rare noun too.
_ADJECTIVE_AS_NOUN = 1.0
_ADJECTIVE_LIKE_PARTICIPLE = 0.1
_RARE_HOMOGRAPH = 3.0
# The parser is sometimes sure and wrong. It has seen few imperatives, and takes one that opens a sentence for a noun.
_MOST_AGAINST_ORDER, _MOST_AGAINST_ADJECTIVE, _MOST_DOUBT = 1.5, 2.5, 4.2


class Word:
    """`readings` has each with the doubt of its part of speech, the likeliest first. The first has none."""

    def __init__(self, index: int, text: str, readings: Sequence[tuple[Form, float]], tables: Tables) -> None:
        self.index, self.text, self.readings, self._tables = index, text, readings, tables
        self.forms = [form for form, _ in readings]
        self.best = best = self.forms[0]
        self.is_foreign = best.pos == FOREIGN
        self.is_noun = best.pos in NOUNS or self.is_foreign
        self.is_nominal = self.is_noun or best.pos == "PRON"
        self.is_attribute = is_attribute(best)
        # Any form but a participle that has a case.
        self.is_verb = best.pos == "VERB" and not self.is_attribute

    def is_in(self, word_class: str) -> bool:
        words = self._tables.words(word_class)
        return self.text in words or self.best.lemma in words

    def has(self, name: str, *values: str) -> bool:
        return has(self.best, name, *values)

    @property
    def is_predicate(self) -> bool:
        return self.is_verb or (is_adjectival(self.best) and self.has("Variant", "Short"))

    @property
    def is_preposition(self) -> bool:
        return self.text in self._tables["prepositions"] and not self.is_noun

    @property
    def is_determiner(self) -> bool:
        """It may be a pronoun too, which the parser often takes it for."""
        return any(is_attribute(form) and form.lemma in self._tables.words("determiners") for form in self.forms)

    @property
    def is_numeral(self) -> bool:
        return self.best.pos == "NUM" or self.text in self._tables.words("quantifiers")

    @property
    def is_coordinator(self) -> bool:
        return self.text in (",", "/") or self.text in self._tables.words("coordinators")

    def agrees(self, features: Features) -> bool:
        """As an attribute or a numeral."""
        return any((is_attribute(form) or form.pos == "NUM") and form.fits(features) for form in self.forms)

    def agrees_with(self, noun: "Word") -> bool:
        return any(form.pos in _NOMINAL and self.agrees(only(form.features, AGREEING)) for form in noun.forms)


def read_word(token: Token, text: str, opens_sentence: bool, paradigms: SlavicParadigms) -> Word:
    forms, tables = list(paradigms.readings(text)), paradigms.tables
    if opens_sentence or token.text.islower():
        forms = [form for form in forms if form.pos != "PROPN"] or forms
    if opens_sentence and any(has(form, "Mood", "Imp") for form in forms):
        # "Oblicz" is "compute" there, and not "of faces".
        forms = [form for form in forms if form.fits({"Case": "Nom"})]
    if token.chance(POS, *NOUNS) > 0.5 and not any(form.pos in _NOMINAL for form in forms):
        forms += [as_noun(form) for form in forms if is_attribute(form)]
    if len({form.pos for form in forms}) == 1:
        return Word(token.index, text, [(form, 0.0) for form in forms], tables)
    doubts = _doubts_of_homographs(token, forms, opens_sentence, paradigms)
    readings = [(form, doubt - min(doubts)) for form, doubt in zip(forms, doubts, strict=True)]
    return Word(token.index, text, sorted(readings, key=lambda reading: reading[1]), tables)


def _doubts_of_homographs(
    token: Token, forms: Sequence[Form], opens_sentence: bool, paradigms: SlavicParadigms
) -> list[float]:
    """The parser's doubt of each form's part of speech, with how much rarer it is than the others in any sentence."""

    def is_closed(form: Form) -> bool:
        return form.pos not in NOUNS and any(form.lemma in paradigms.tables.words(name) for name in _CLOSED_CLASSES)

    has_closed = any(map(is_closed, forms))
    nouns = [form for form in forms if form.pos in NOUNS and not form.is_guess]
    is_adjective_first = any(map(is_attribute, forms)) and all(map(paradigms.declines_like_adjective, nouns))

    def doubt(form: Form) -> float:
        parsed = min(doubt_of_pos(token, form), _MOST_DOUBT)
        if opens_sentence and has(form, "Mood", "Imp"):
            parsed = min(parsed, _MOST_AGAINST_ORDER)
        # "весь" is seldom an order to weigh, and "była" seldom a former wife.
        if has_closed and not is_closed(form) and form.pos in (*NOUNS, "VERB", "ADJ"):
            return parsed + _RARE_HOMOGRAPH
        if is_adjective_first and form in nouns:
            return parsed + _ADJECTIVE_AS_NOUN
        if is_adjective_first and nouns and is_attribute(form):
            parsed = min(parsed, _MOST_AGAINST_ADJECTIVE)
        return parsed + _ADJECTIVE_LIKE_PARTICIPLE * (form.pos == "ADJ")

    return list(map(doubt, forms))
