"""The determiners and adjectives directly beside a noun, which its place shows better than the parser does."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from redraft.core.spans import Span
from redraft.core.stand_ins import PLACEHOLDER
from redraft.languages.agreement.brackets import BRACKETED_ENDING
from redraft.languages.agreement.paradigms import Form
from redraft.languages.romance.sentence import Sentence
from redraft.languages.romance.sounds import SILENT

_CLOSING_QUOTES = {"«": "»", "“": "”", '"': '"', "'": "'", "‘": "’"}
_LONGEST_NAME = 10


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
    return article / (article + preposition)


def _is_prenominal(sentence: Sentence, index: int, readings: Sequence[Form], is_joined: bool) -> bool:
    before = sentence.before(index)
    if sentence.determiners(before):
        is_listed = any(form.lemma in sentence.words("prenominal") for form in readings)
        return sentence.adjective_chance(index) > 0.5 or (is_listed and sentence.chance(index, "NOUN") < 0.9)
    if is_joined or (sentence.is_noun(before) and not sentence.is_in(before, "prenominal")):
        return False
    return any(form.lemma in sentence.words("prenominal") for form in readings)


def names_after(sentence: Sentence, noun: int) -> range:
    """The words that name or number the noun: "el archivo «Datos»", "la página 3"."""
    start = stop = noun + 1
    while token := sentence.tree.at(stop):
        closers = (
            at for at in range(stop + 1, stop + _LONGEST_NAME) if sentence.lower(at) == _CLOSING_QUOTES.get(token.text)
        )
        is_name = token.text[0].isupper() or token.text[0].isdigit() or token.text in (PLACEHOLDER, "»", "”")
        is_name |= token.lower in sentence.words("appositions") or (
            token.text in SILENT and not token.text.isprintable()
        )
        is_name |= sentence.is_noun(stop) and not sentence.adjectives(stop) and not sentence.verbs(stop)
        if bracket := BRACKETED_ENDING.match(sentence.tree.text, token.span.start):
            stop += len(sentence.tree.within(Span(*bracket.span())))
        elif (closer := next(closers, None)) is not None:
            stop = closer + 1
        elif is_name:
            stop += 1
        else:
            break
    return range(start, stop)


def is_coordinated_adjective(sentence: Sentence, index: int) -> bool:
    """The parser takes the second of "nueva y vacía" for a verb, but that would have an object."""
    if not (sentence.is_in(index - 1, "coordinators") and sentence.adjective_chance(index - 2) > 0.5):
        return False
    has_object = sentence.is_noun(index + 1) or (
        sentence.determiners(index + 1) and not sentence.preposition(index + 1)
    )
    return any(form.pos == "ADJ" for form in sentence.readings(index)) and not (has_object or sentence.is_noun(index))


def adjectives_after(sentence: Sentence, last: int) -> Iterator[int]:
    """The row of adjectives that follows this word, with the article of a superlative."""
    index = last
    while True:
        index = sentence.after(index)
        if index > last + 1 and (sentence.is_in(index, "coordinators") or sentence.lower(index) == ","):
            index = sentence.after(index)
        elif sentence.lower(index) == "(" or (sentence.lower(index) == "," and sentence.is_verb(index + 1, "Part")):
            index += 1
        if sentence.is_in(index + 1, "superlative") and sentence.determiners(index) and not sentence.preposition(index):
            yield index
            index = sentence.after(index)
        if sentence.adjective_chance(index) < 0.15 and not is_coordinated_adjective(sentence, index):
            return
        yield index
