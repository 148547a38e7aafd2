"""The determiners and adjectives directly beside a noun, which its place shows better than the parser does."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from redraft.core.spans import Span
from redraft.core.stand_ins import CLOSING_TAG, OPENING_TAG, PLACEHOLDER
from redraft.core.trees import Token
from redraft.languages.agreement.brackets import BRACKETED_ENDING
from redraft.languages.agreement.paradigms import Form
from redraft.languages.romance.sentence import Sentence
from redraft.languages.romance.sounds import SILENT

_CLOSING_QUOTES = {"«": "»", "“": "”", '"': '"', "'": "'", "‘": "’"}
_PARTS_OF_NAMES = frozenset([PLACEHOLDER, OPENING_TAG, CLOSING_TAG, "»", "”"])
_LONGEST_NAME = 10
# How much more often than the parser thinks the word after a verb opens its object.
_ARTICLE_AFTER_VERB = 60
# Directly after a noun: how much more an adjective is to be expected, and the least chance of one in the dictionary.
_TRUST_IN_PLACE, _LISTED_ADJECTIVE, _LEAST_CHANCE = 3.0, 0.7, 0.4


class Attribute(NamedTuple):
    """A word before the noun. One that `stands_apart` is the first of two, with a number of its own: "uno o más"."""

    at: int
    readings: Sequence[Form]
    chance: float = 1.0
    stands_apart: bool = False


def attributes_before(sentence: Sentence, noun: int) -> list[Attribute]:
    """From right to left."""
    found: list[Attribute] = []
    index, following, is_closed, is_joined = noun, sentence.tree.tokens[noun].text, False, False
    while token := sentence.tree.at(index := index - 1):
        if token.text in SILENT and (token.text in "«“" or not sentence.tree.text[token.span.end].isspace()):
            continue
        readings = sentence.sounds.attribute_readings(token.lower, following)
        if determiners := [form for form in readings if form.pos == "DET"]:
            lemma = determiners[0].lemma
            if is_closed and lemma not in sentence.words("predeterminers") and not is_joined:
                break
            if is_closed and is_joined and lemma != found[-1].readings[0].lemma:
                break
            found.append(Attribute(index, determiners, _chance_of_determiner(sentence, index), is_joined))
            if " " in lemma or is_closed or is_joined:
                break
            is_closed = is_article(sentence, determiners[0])
        elif readings and not is_closed and _is_prenominal(sentence, index, readings, is_joined):
            found.append(Attribute(index, readings))
        elif index < noun - 1 and not is_joined and (sentence.is_in(index, "coordinators") or token.text == "/"):
            is_joined = True
            continue
        elif sentence.is_in(index, "comparative") and is_numeral(sentence, index + 1):
            # The article of "pelo menos três" is not the noun's.
            break
        elif is_closed or is_joined or not (is_numeral(sentence, index) or sentence.is_in(index, "adverbs")):
            break
        following, is_joined = token.text, False
    return found


def is_article(sentence: Sentence, form: Form) -> bool:
    return form.lemma.split()[-1] in sentence.words("articles")


def is_numeral(sentence: Sentence, index: int) -> bool:
    word = sentence.lower(index)
    return word[:1].isdigit() or word == PLACEHOLDER or sentence.chance(index, "NUM") > 0.7


def _chance_of_determiner(sentence: Sentence, index: int) -> float:
    """The Portuguese "a" is a preposition too."""
    if not sentence.is_in(index, "prepositions") or index == 0 or sentence.is_in(index - 1, "prepositions"):
        return 1.0
    article, preposition = sentence.chance(index, "DET", "PRON") + 0.02, sentence.chance(index, "ADP")
    takes_it = sentence.paradigms.tables["object with"].get(sentence.lower(index), ())
    verbs = sentence.verbs(index - 1) if sentence.is_verb(index - 1) and not sentence.adjectives(index - 1) else []
    if (verbs and not any(form.lemma in takes_it for form in verbs)) or not sentence.lower(index - 1).isalpha():
        article *= _ARTICLE_AFTER_VERB
    return article / (article + preposition)


def _is_prenominal(sentence: Sentence, index: int, readings: Sequence[Form], is_joined: bool) -> bool:
    before = sentence.before(index)
    if sentence.lower(index - 1) in _CLOSING_QUOTES and not sentence.determiners(before):
        # A quoted name begins here.
        before = index - 1
    if sentence.determiners(before):
        is_listed = any(form.lemma in sentence.words("prenominal") for form in readings)
        if not is_listed and sentence.is_in(index + 1, "appositions"):
            return False
        return sentence.adjective_chance(index) > 0.5 or (is_listed and sentence.chance(index, "NOUN") < 0.9)
    if is_joined or (sentence.is_noun(before) and not sentence.is_in(before, "prenominal")):
        return False
    return any(form.lemma in sentence.words("prenominal") for form in readings)


def names_after(sentence: Sentence, noun: int) -> range:
    """The words that name or number the noun: "el archivo «Datos»", "la página 3". A plural in brackets counts too."""
    stop = noun + 1
    while token := sentence.tree.at(stop):
        ahead = range(stop + 1, stop + _LONGEST_NAME)
        closer = next((at for at in ahead if sentence.lower(at) == _CLOSING_QUOTES.get(token.text)), None)
        if bracket := BRACKETED_ENDING.match(sentence.tree.text, token.span.start):
            stop += len(sentence.tree.within(Span(*bracket.span())))
        elif closer is not None or _is_name(sentence, token):
            stop = (closer or stop) + 1
        else:
            break
    return range(noun + 1, stop)


def _is_name(sentence: Sentence, token: Token) -> bool:
    index, is_known = token.index, sentence.paradigms.is_known(token.lower)
    if token.text[0].isupper():
        # In a title, an adjective has a capital as its noun does.
        is_title = sentence.tree.tokens[index - 1].text.istitle() and is_known
        return not (is_title and sentence.adjectives(index) and sentence.chance(index, "ADJ", "PROPN") > 0.5)
    if token.text[0].isdigit() or token.text in _PARTS_OF_NAMES or sentence.is_in(index, "appositions"):
        return True
    if token.text.isalpha() and not is_known:
        return not sentence.adjectives(index) and sentence.chance(index, "NOUN", "PROPN", "X", "ADJ") > 0.5
    return sentence.is_noun(index) and not (sentence.adjectives(index) or sentence.verbs(index))


def complement_after(sentence: Sentence, last: int) -> range:
    """The words of "de entrada" in "el archivo de entrada": nouns with a preposition and no determiner."""
    stop = last + 1
    while sentence.is_in(stop, "of") and sentence.is_noun(stop + 1):
        stop = names_after(sentence, stop + 1).stop
    return range(last + 1, stop)


def attribute_chance(sentence: Sentence, index: int) -> float:
    """That a word in an adjective's place is one. The parser may take "vacía" for a verb, but that has an object."""
    chance = min(_TRUST_IN_PLACE * sentence.adjective_chance(index), 1.0)
    is_listed = any(form.pos == "ADJ" and not form.is_guess for form in sentence.readings(index))
    goes_on = sentence.opens_bare_phrase(index + 1) or sentence.is_noun(index + 1) or sentence.is_in(index + 1, "that")
    is_conjunct = sentence.is_noun(index) and not sentence.is_noun(index - 1) and not sentence.adjectives(index - 1)
    is_conjunct |= sentence.is_noun(index) and sentence.is_in(index - 1, "appositions")
    is_other = goes_on or is_conjunct or sentence.is_in(index, "function") or sentence.is_in(index, "prepositions")
    return max(chance, _LISTED_ADJECTIVE * (is_listed and not is_other))


def adjectives_after(sentence: Sentence, last: int) -> Iterator[int]:
    """The row of adjectives that follows this word, with the article of a superlative."""
    index, is_first = last, True
    while True:
        index = sentence.after(index)
        is_joined = sentence.is_in(index, "coordinators") or sentence.lower(index) == ","
        if is_joined and not is_first:
            index = sentence.after(index)
        elif sentence.lower(index) == "(" or (sentence.lower(index) == "," and sentence.is_verb(index + 1, "Part")):
            index += 1
        if sentence.is_in(index + 1, "superlative") and sentence.opens_bare_phrase(index):
            yield index
            index = sentence.after(index)
        if attribute_chance(sentence, index) < _LEAST_CHANCE:
            return
        yield index
        is_first = False
        if sentence.lower(index + 1) in (PLACEHOLDER, *_CLOSING_QUOTES):
            index = names_after(sentence, index).stop - 1
